//! Takes a source's balls, and keeps those in view as stamps.

use glam::{Vec2, Vec3};
use smoke_core::optics::{
    self, Ball, Cuts, Hole, Lamp, Layer, Look, MIN_STRENGTH, Mixing, Optics, Palette, Profile, Sink, Source, Sprite,
    Surroundings,
};

use super::heat::Embers;
use super::palettes::{OwnColors, Palettes};
use super::sprites::{Pool, Sprites};
use super::stamps::Group;
use super::{Details, HeatSpot, Holes, Material, Part, Spot, StampCuts, StampLight, Tag, specks};
use crate::constants::{HEAT_FADE, VARIANTS, heat_gain};
use crate::light::{Firelight, Lighting};
use crate::list::Frustum;
use crate::{Stamp, Style, Textures, View};

const LOOKS: usize = 2;

/// All of a source that is in view.
#[derive(Debug, Default)]
pub(super) struct Gathered {
    /// For each look and then each palette, a group for each layer. Under a 3D camera everything is in the first.
    groups: Vec<[Group; Layer::ALL.len()]>,
    pub palettes: Palettes,
    pub sprites: Sprites,
    /// Worlds of one look share their layers, with the numbers of the first.
    optics: [Option<Optics>; LOOKS],
    pub first_look: Look,
    cuts: Vec<StampCuts>,
    holes: Holes,
    embers: Embers,
    /// With lights, every ball: one that is out of view may still shade or glow.
    pub balls: Vec<Ball>,
    pub firelight: Firelight,
}

impl Gathered {
    pub fn fill(
        &mut self,
        smoke: &dyn Source,
        part: Part,
        view: &View,
        (style, textures): (&Style, &Textures),
        is_lit: bool,
    ) {
        self.groups.resize_with(self.groups.len().max(LOOKS), Default::default);
        self.palettes.clear();
        self.sprites.clear();
        self.firelight.clear();
        self.groups.as_flattened_mut().iter_mut().for_each(Group::clear);
        self.cuts.clear();
        self.holes.clear();
        self.balls.clear();
        let (optics, divisor) = (smoke.optics(), style.resolution.divisor());
        (self.optics, self.first_look) = (Default::default(), optics.look);
        let layer_view = view.reduced(divisor);
        let mut gatherer = Gatherer {
            into: self,
            view,
            style,
            textures,
            surroundings: smoke.surroundings(),
            frustum: Frustum::of(&layer_view),
            bleed: if view.is_3d() || divisor == 1 { 0.0 } else { layer_view.focal.min_element().recip() },
            wanted: Layer::ALL.map(|layer| part.has(layer)),
            is_lit,
            optics,
            has_holes: false,
            taken: 0,
            palette: 0,
            sprites: None,
        };
        smoke.visit(&mut gatherer);
        gatherer.end_pool();
        self.sprites.finish();
        self.holes.trim(view);
        self.groups.as_flattened_mut().iter_mut().for_each(|group| group.finish(view));
    }

    pub fn light(&mut self, lighting: &Lighting, spots: &[Spot], view: &View) {
        self.sprites.light(lighting, &self.balls);
        for Group { stamps, tags, lights, .. } in self.groups.iter_mut().flat_map(|it| &mut it[..Layer::Flash as usize])
        {
            lights.extend(stamps.iter().zip(tags).map(|(stamp, tag)| {
                StampLight::seen(&lighting.ball(tag.ball as usize), stamp, tag.material, spots, view)
            }));
        }
    }

    /// Under a 2D camera, the groups of a layer that hold anything.
    pub fn groups_of(&self, layer: Layer) -> impl Iterator<Item = (Optics, Option<&OwnColors>, &Group)> {
        let groups = self.groups.iter().map(move |groups| &groups[layer as usize]).enumerate();
        groups.filter(|(_, group)| !group.stamps.is_empty()).filter_map(|(place, group)| {
            let own = place.checked_sub(LOOKS).map(|palette| &self.palettes.all[palette]);
            Some((self.optics[own.map_or(place, |own| slot(own.look))]?, own, group))
        })
    }

    /// Under a 3D camera, everything.
    pub fn volume(&self) -> &Group {
        &self.groups[0][0]
    }

    /// The most that the classic bottom and top layers hide.
    pub fn ceilings(&self) -> [f32; 2] {
        let optics = self.optics[slot(Look::Classic)].unwrap_or_default();
        [Layer::Bottom, Layer::Top].map(|layer| optics.layer(layer).opacity)
    }

    pub fn details<'a>(&'a self, group: &'a Group, spots: &'a [Spot]) -> Details<'a> {
        Details { tags: &group.tags, lights: &group.lights, cuts: &self.cuts, holes: &self.holes, spots }
    }
}

fn slot(look: Look) -> usize {
    usize::from(look == Look::Billow)
}

struct Gatherer<'a> {
    into: &'a mut Gathered,
    view: &'a View,
    style: &'a Style,
    textures: &'a Textures,
    surroundings: Option<Surroundings>,
    frustum: Frustum,
    /// As [`StampCuts::seen`] takes it.
    bleed: f32,
    wanted: [bool; Layer::ALL.len()],
    is_lit: bool,
    /// Of the current world.
    optics: Optics,
    has_holes: bool,
    /// How many balls of the current pool have come before this batch.
    taken: u32,
    /// The number of the current palette.
    palette: u8,
    /// The current pool, if it is of sprites that are wanted.
    sprites: Option<Pool<'a>>,
}

impl Sink for Gatherer<'_> {
    fn next_world(&mut self, optics: Optics, holes: &[Hole]) {
        self.end_pool();
        (self.optics, self.has_holes) = (optics, !holes.is_empty());
        self.into.holes.add(holes, self.view);
    }

    fn next_pool(&mut self) {
        self.end_pool();
        self.taken = 0;
        self.into.groups.as_flattened_mut().iter_mut().for_each(|group| group.order.next_pool());
    }

    fn take(&mut self, balls: &[Ball]) {
        if self.view.is_3d() || self.is_lit || self.has_holes {
            self.take_all::<true>(balls, &[]);
        } else {
            self.take_all::<false>(balls, &[]);
        }
    }

    fn take_cut(&mut self, balls: &[Ball], cuts: &[Cuts]) {
        self.take_all::<true>(balls, cuts);
    }

    fn next_palette(&mut self, palette: &Palette) {
        let into = &mut *self.into;
        self.palette = into.palettes.number(palette, self.optics.look, self.style);
        into.groups.resize_with(into.groups.len().max(LOOKS + usize::from(self.palette)), Default::default);
        into.firelight.next_palette(into.balls.len(), palette);
    }

    fn next_sprites(&mut self, image: &str, material: optics::Material) {
        self.end_pool();
        self.sprites = self.wanted[material.layer as usize].then(|| {
            let (image, grid) = self.textures.find(image, material.grid);
            let view = self.view.reduced(if self.view.is_3d() { self.style.resolution.divisor() } else { 1 });
            Pool { material, image, grid, view, surroundings: self.surroundings, is_lit: self.is_lit && material.lit }
        });
    }

    fn take_sprites(&mut self, sprites: &[Sprite]) {
        if let Some(pool) = &self.sprites {
            self.into.sprites.take(sprites, pool, &self.frustum, &mut self.into.balls);
        }
    }

    fn take_lamp(&mut self, lamp: Lamp) {
        self.into.firelight.lamps.push(lamp);
    }
}

impl Gatherer<'_> {
    fn end_pool(&mut self) {
        self.into.embers.share_heat(&mut self.into.groups[0][0].tags);
        if let Some(pool) = self.sprites.take() {
            self.into.sprites.end_pool(&pool, &self.frustum, &mut self.into.balls);
        }
    }

    /// Without tags this is the hot loop of a 2D game, so it is compiled by itself.
    fn take_all<const IS_TAGGED: bool>(&mut self, balls: &[Ball], cuts: &[Cuts]) {
        let (look, is_3d) = (slot(self.optics.look), IS_TAGGED && self.view.is_3d());
        if !balls.is_empty() {
            self.into.optics[look].get_or_insert(self.optics);
        }
        // Classic smoke has no fire, and its layers must stay whole to hide what sight says.
        let own = if self.palette == 0 { look } else { LOOKS + usize::from(self.palette) - 1 };
        let sets =
            Layer::ALL.map(|layer| if self.optics.look == Look::Billow || layer == Layer::Flash { own } else { look });
        let has_heat = IS_TAGGED || self.optics.look == Look::Billow;
        for (index, ball) in balls.iter().enumerate().filter(|(_, ball)| ball.strength >= MIN_STRENGTH) {
            let mut stamp = Stamp::of(ball, self.view.to_view(ball.center));
            if has_heat {
                stamp.heat = stamp.heat.max(0.0) * ((stamp.strength - MIN_STRENGTH) / HEAT_FADE).min(1.0);
            }
            let is_sound = IS_TAGGED && stamp.center.is_finite() && ball.radius > 0.0 && ball.radius.is_finite();
            if is_sound && self.is_lit {
                self.into.balls.push(*ball);
            }
            let (unchanged, least) = (stamp, self.frustum.least_radius(stamp.center.z));
            let is_shown = self.wanted[ball.layer as usize]
                && (stamp.radius >= least
                    || specks::grow(&mut stamp, least, &self.optics.layer(ball.layer), self.identity(ball, index)))
                && self.frustum.holds(stamp.center, stamp.radius);
            if is_3d && is_sound && unchanged.heat > 0.0 && Material::of(&self.optics, ball.layer).is_billow() {
                let place = is_shown.then_some(self.into.groups[0][0].stamps.len());
                self.into.embers.add(&unchanged, heat_gain(ball.layer), self.identity(ball, index), place);
            }
            if !is_shown {
                continue;
            }
            let tag = IS_TAGGED.then(|| self.tag(ball, &stamp, cuts.get(index), index));
            if is_3d {
                stamp = self.with_its_layer(stamp, ball.layer);
            } else if IS_TAGGED && ball.layer != Layer::Sprite {
                stamp.color = [1.0; 3];
            }
            let group = if is_3d {
                &mut self.into.groups[0][0]
            } else {
                &mut self.into.groups[sets[ball.layer as usize]][ball.layer as usize]
            };
            group.stamps.push(stamp);
            if let Some(tag) = tag {
                group.tag(tag);
            }
            if !is_3d && (ball.layer == Layer::Sprite || IS_TAGGED && self.is_lit && ball.layer != Layer::Flash) {
                group.order.push(ball.order);
            }
        }
        self.taken = self.taken.wrapping_add(balls.len() as u32);
    }

    /// A source that numbers no births gets its balls numbered as they come.
    #[inline]
    fn identity(&self, ball: &Ball, index: usize) -> u32 {
        let number = if ball.order == 0 { (u64::from(self.taken) + index as u64) << 32 } else { ball.order };
        // The variant tells apart the particles that have one number in different pools.
        let mixed = (number ^ u64::from(ball.variant) << 58).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32) as u32
    }

    fn tag(&mut self, ball: &Ball, stamp: &Stamp, cuts: Option<&Cuts>, index: usize) -> Tag {
        let is_pierced = self.has_holes && ball.layer != Layer::Flash;
        if is_pierced {
            self.into.holes.reach(stamp);
        }
        let cuts = cuts.filter(|cuts| !cuts.as_slice().is_empty()).map(|cuts| {
            self.into.cuts.push(StampCuts::seen(cuts, stamp.radius, self.view, self.bleed));
            self.into.cuts.len() as u32 - 1
        });
        Tag {
            cuts,
            ball: self.into.balls.len().saturating_sub(1) as u32,
            identity: self.identity(ball, index),
            surrounding_heat: HeatSpot::default(),
            material: Material::of(&self.optics, ball.layer),
            palette: self.palette,
            is_pierced,
        }
    }

    /// A volume has no layers, so each stamp takes its layer's peak, opacity and classic tint with it.
    fn with_its_layer(&self, stamp: Stamp, layer: Layer) -> Stamp {
        let optics = self.optics.layer(layer);
        let own = Vec3::from(stamp.color);
        let (gain, color) = match optics.mixing {
            Mixing::Density => {
                (optics.opacity / Profile::BILLOW.peak, if layer == Layer::Sprite { own } else { Vec3::ONE })
            }
            Mixing::Coverage => {
                let size = Vec2::from(self.view.size().map(|side| side as f32));
                let pixel = self.view.to_pixel(stamp.center.with_z(stamp.center.z.max(stamp.radius)));
                let [first, last] = self.style.tint(self.optics.look, layer).map(Vec3::from);
                (optics.opacity, first.lerp(last, (pixel.dot(size) / size.length_squared()).clamp(0.0, 1.0)))
            }
            _ => (1.0, own),
        };
        Stamp {
            strength: stamp.strength * optics.profile.peak * gain,
            color: color.max(Vec3::ZERO).min(Vec3::ONE).into(),
            heat: stamp.heat * heat_gain(layer),
            // The wispy stamps follow the firm ones.
            variant: stamp.variant + if self.is_lit { VARIANTS } else { 0.0 },
            ..stamp
        }
    }
}
