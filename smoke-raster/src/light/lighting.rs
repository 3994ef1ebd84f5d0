//! Works out, once a frame, the light that each ball is in.

use std::f32::consts::PI;

use glam::{Mat3A, Vec2, Vec3, Vec3A};
use smoke_core::Space;
use smoke_core::optics::{Ball, Layer, Optics, Source};

use super::glow::{Firelight, Glows};
use super::grid::{Exposure, Grid, Site, seepage};
use super::shadow::{Shadow, ShadowMap};
use super::walls::WallShade;
use super::{Lamp, Light, LightKind, Lights, smoothstep};
use crate::View;
use crate::constants::FLAT_SHARE;

/// How many spots are left to the compositors, which work them out for each pixel.
pub const MAX_SPOTS: usize = 4;

/// The share of the ambient light that reaches the deepest smoke.
const LEAST_AMBIENT: f32 = 0.35;
/// A flat game's smoke is open to the viewer's side, so only this share of it shades.
const FLAT_SHADE: f32 = 0.3;
/// Smoke that is not at the ball itself may lie before a lamp: this optical depth, for each metre squared.
const DISTANT_SMOKE: f32 = 0.05;
/// Smoke casts a shadow within this many metres of the camera, or within a few times the camera's height over it.
const SHADOW_REACH: f32 = 160.0;
/// The share of the sun that is left in a full shadow, by way of the rest of the scene.
const BOUNCE: f32 = 0.12;
/// What multiplies a pixel in a 2D shadow.
const DROP_SHADE: f32 = 0.6;
const END: u32 = u32::MAX;

/// Colours are linear, and 1 is daylight.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BallLight {
    pub ambient: Vec3,
    pub direct: Vec3,
    /// Towards the direct light, in the world. It is a mean, so light from all round makes it short.
    pub direction: Vec3,
    /// Out of the cloud, in the world: about 1 long at its surface, and 0 deep inside.
    pub normal: Vec3,
    /// The share of each of [`Lighting::spots`] that smoke and walls let through, before its cone and its range.
    pub spots: [f32; MAX_SPOTS],
}

/// A spot to work out for each pixel. Its cone is `smoothstep(cos_outer, cos_inner, cos)`.
pub type Spot = Lamp;

/// What is known of the place, for one frame.
#[derive(Clone, Copy)]
struct Setting<'a> {
    balls: &'a [Ball],
    walls: Option<&'a dyn Source>,
    metre: f32,
    is_2d: bool,
}

/// A ball's place in the grid, and the light that it has gathered.
#[derive(Clone, Copy, Debug, Default)]
struct Receiver {
    exposure: Exposure,
    direct: Vec3A,
    /// In the grid's axes, weighted by brightness.
    direction: Vec3A,
    spots: [f32; MAX_SPOTS],
    site: Site,
    /// The next ball in its brick.
    next: u32,
}

#[derive(Debug, Default)]
pub struct Lighting {
    lamps: Vec<Lamp>,
    spots: Vec<Spot>,
    ambient: Vec3,
    /// How much each of the grid's axes counts for the ambient light, and where its sky is.
    sky: (Vec3A, Vec3A),
    to_world: Mat3A,
    receivers: Vec<Receiver>,
    /// By brick.
    first_balls: Vec<u32>,
    grid: Grid,
    walls: WallShade,
    glows: Glows,
    shadow: Shadow,
}

impl Lighting {
    /// `balls` are all of the `smoke`'s, in view or not, since any may shade those that are.
    pub fn update(
        &mut self,
        lights: &Lights,
        (balls, effects): (&[Ball], &Firelight),
        smoke: &dyn Source,
        view: &View,
    ) {
        let known = smoke.surroundings();
        let space = known.map_or(if view.is_3d() { Space::ThreeD } else { Space::YDown }, |it| it.space);
        let (is_2d, metre) = (space.is_2d(), known.map_or(20.0 * space.default_scale(), |it| it.metre));
        let setting = Setting { balls, walls: known.is_some_and(|it| it.has_walls).then_some(smoke), metre, is_2d };
        let middle = view.size().map(|side| side as f32 / 2.0);
        let focus = view.unproject(middle, if view.is_perspective() { 0.0 } else { mean_depth(balls, view) });

        self.glows.find((balls, effects), metre, lights.firelight);
        self.lamps.clear();
        let all = lights.iter().map(|(_, light)| light).chain(self.glows.lights());
        self.lamps.extend(all.filter_map(|light| light.ready(is_2d)));
        self.ambient = self.lamps.iter().filter(|it| it.kind == LightKind::Ambient).map(|it| it.color).sum();
        self.choose_spots(focus);
        let suns = (0..self.lamps.len()).filter(|&index| self.lamps[index].kind == LightKind::Sun);
        let main_sun =
            suns.max_by(|&a, &b| brightness(self.lamps[a].color).total_cmp(&brightness(self.lamps[b].color)));
        let sun = main_sun.map(|index| self.lamps[index]);

        let masses = Masses::of(smoke.optics());
        let towards_sun = sun.map(|sun| -sun.direction).filter(|&it| it != Vec3::ZERO);
        self.fill_grid(setting, &masses, towards_sun.unwrap_or(space.up()));

        self.shadow.clear();
        let drop = lights.drop_shadow.filter(|offset| lights.shadows && is_2d && offset.is_finite());
        let casts = lights.shadows && !is_2d && sun.is_some();
        if casts || drop.is_some() {
            let along_rays = Mat3A::from_diagonal(Vec3::new(1.0, 1.0, -1.0)) * self.grid.turn;
            let reach = shadow_reach(setting, view, focus) + drop.map_or(0.0, Vec2::length);
            self.shadow.aim(if casts { along_rays } else { Mat3A::IDENTITY }, focus, reach);
        }
        for index in 0..self.lamps.len() {
            match self.lamps[index] {
                Lamp { kind: LightKind::Ambient, .. } => {}
                sun @ Lamp { kind: LightKind::Sun, .. } => {
                    self.add_sun(&sun, setting, (casts && main_sun == Some(index)).then_some(&masses));
                }
                lamp => self.add_lamp(&lamp, setting),
            }
        }
        (0..self.spots.len()).for_each(|slot| self.add_spot(slot, setting));

        if let Some(sun) = sun.filter(|_| casts) {
            let (unlit, lit) = (self.ambient + BOUNCE * sun.color + 1e-6, self.ambient + sun.color + 1e-6);
            self.shadow.draw(metre, (unlit / lit).powf(0.5), None);
        } else if drop.is_some() {
            balls.iter().for_each(|ball| self.shadow.add(ball.center, ball.radius, masses.over_disc(ball)));
            self.shadow.draw(metre, Vec3::splat(DROP_SHADE), drop);
        }
    }

    /// Moves the spots that are nearest to `focus` to their own list. One that is about to lose its place there hands
    /// its light back little by little.
    fn choose_spots(&mut self, focus: Vec3) {
        let distance = |lamp: &Lamp| match lamp.kind {
            LightKind::Spot => (lamp.position + lamp.direction * (0.3 * lamp.range)).distance(focus),
            _ => f32::INFINITY,
        };
        self.lamps.sort_unstable_by(|a, b| distance(a).total_cmp(&distance(b)));
        let first_left_out = self.lamps.get(MAX_SPOTS).map_or(f32::INFINITY, distance).max(1e-9);
        self.spots.clear();
        for lamp in self.lamps.iter_mut().take(MAX_SPOTS).filter(|lamp| distance(lamp).is_finite()) {
            let share = smoothstep(5.0 * (1.0 - distance(lamp) / first_left_out));
            self.spots.push(Spot { color: lamp.color * share, ..*lamp });
            lamp.color *= 1.0 - share;
        }
        self.lamps.retain(|lamp| lamp.color != Vec3::ZERO);
    }

    fn fill_grid(&mut self, Setting { balls, metre, is_2d, walls }: Setting, masses: &Masses, towards_sun: Vec3) {
        self.grid.reset(towards_sun, metre, is_2d);
        let per_cell = self.grid.cell.recip();
        self.receivers.clear();
        self.receivers.extend(balls.iter().map(|ball| {
            let depth = match is_2d {
                true => FLAT_SHADE * masses.along_diameter(ball) * per_cell,
                false => masses.over_disc(ball) * per_cell * per_cell,
            };
            let (center, radius) = if is_sound(ball) { (ball.center, ball.radius) } else { (Vec3::ZERO, 0.0) };
            Receiver { site: self.grid.add(center, radius, depth.min(1e4)), ..Receiver::default() }
        }));
        self.grid.sweep();
        self.first_balls.clear();
        self.first_balls.resize(self.grid.bricks(), END);
        for (receiver, index) in self.receivers.iter_mut().zip(0..) {
            receiver.exposure = self.grid.exposure(&receiver.site);
            receiver.next = std::mem::replace(&mut self.first_balls[receiver.site.brick as usize], index);
        }
        self.walls.next_frame(if walls.is_some() { balls.len() } else { 0 });
        self.to_world = self.grid.turn.transpose();
        self.sky = match is_2d {
            true => (Vec3A::new(0.25, 0.25, 0.0), Vec3A::Z * 0.5_f32.sqrt()),
            false => (Vec3A::splat(0.4 / 3.0), self.grid.turn * Vec3A::Y * 0.6_f32.sqrt()),
        };
    }

    /// With `masses`, what it reaches casts the shadow.
    fn add_sun(&mut self, sun: &Lamp, setting: Setting, masses: Option<&Masses>) {
        // In 2D a sun may shine straight onto the plane.
        let towards = (self.grid.turn * Vec3A::from(-sun.direction)).try_normalize().unwrap_or(Vec3A::Z);
        let (color, pull) = (Vec3A::from(sun.color), towards * brightness(sun.color) * sun.direction.length());
        self.walls.next_light(&self.grid);
        for (index, (receiver, ball)) in self.receivers.iter_mut().zip(setting.balls).enumerate() {
            let past_walls = setting
                .walls
                .map_or(1.0, |walls| self.walls.share(sun, index, ball.center, &receiver.site, &self.grid, walls));
            let share = past_walls * receiver.exposure.towards(towards);
            receiver.direct += color * share;
            receiver.direction += pull * share;
            if let Some(masses) = masses {
                self.shadow.add(ball.center, ball.radius, past_walls * masses.over_disc(ball));
            }
        }
    }

    fn add_lamp(&mut self, lamp: &Lamp, setting: Setting) {
        let (color, weight) = (Vec3A::from(lamp.color), brightness(lamp.color));
        let strength = |ball: &Ball, offset: Vec3A| {
            let falloff = lamp.falloff(offset.length_squared());
            let is_cone = falloff > 0.0 && lamp.kind == LightKind::Spot;
            if is_cone { falloff * cone_over(lamp, ball, offset) } else { falloff }
        };
        self.shine(lamp, lamp.range, setting, strength, |receiver, share, towards| {
            receiver.direct += color * share;
            receiver.direction += towards * (weight * share);
        });
    }

    fn add_spot(&mut self, slot: usize, setting: Setting) {
        let spot = self.spots[slot];
        let widest = setting.balls.iter().filter(|ball| is_sound(ball)).fold(0.0, |widest, it| it.radius.max(widest));
        let sin_outer = (1.0 - spot.cos_outer * spot.cos_outer).max(0.0).sqrt();
        let touches = |ball: &Ball, offset: Vec3A| {
            let along = -offset.dot(spot.direction.into());
            let aside = (offset.length_squared() - along * along).max(0.0).sqrt();
            let outside_cone = aside * spot.cos_outer - along * sin_outer;
            f32::from(offset.length() < spot.range + ball.radius && outside_cone < ball.radius)
        };
        self.shine(&spot, spot.range + widest, setting, touches, |receiver, share, _| receiver.spots[slot] = share);
    }

    /// Hands each ball within `reach` its share of a lamp's light, and the way to the lamp. `strength` gives the share
    /// in clear air, from the ball and the lamp's offset from it.
    #[inline]
    fn shine(
        &mut self,
        lamp: &Lamp,
        reach: f32,
        Setting { balls, walls, metre, .. }: Setting,
        strength: impl Fn(&Ball, Vec3A) -> f32,
        mut take: impl FnMut(&mut Receiver, f32, Vec3A),
    ) {
        if walls.is_some() {
            self.walls.next_light(&self.grid);
        }
        let (per_cell, distant_smoke) = (self.grid.cell.recip(), DISTANT_SMOKE / (metre * metre));
        for brick in self.grid.bricks_near(lamp.position, reach) {
            let mut next = self.first_balls[brick];
            while let Some(receiver) = self.receivers.get_mut(next as usize) {
                let index = std::mem::replace(&mut next, receiver.next) as usize;
                let ball = &balls[index];
                let offset = Vec3A::from(lamp.position) - Vec3A::from(ball.center);
                let mut share = strength(ball, offset);
                if !(share > 0.0 && is_sound(ball)) {
                    continue;
                }
                if let Some(walls) = walls {
                    share *= self.walls.share(lamp, index, ball.center, &receiver.site, &self.grid, walls);
                }
                // A lamp inside the ball lights it from all round.
                let squared = offset.length_squared();
                let softened = (squared + 0.25 * ball.radius * ball.radius).sqrt();
                let towards = self.grid.turn * offset / softened;
                // The grid's shade runs on past the lamp, so the smoke between the two sets a bound on it.
                let between = receiver.exposure.depth_per_cell() * per_cell * softened + distant_smoke * squared;
                let open = receiver.exposure.towards(towards) + (1.0 - squared / (softened * softened)) * 0.5;
                take(receiver, share * open.min(1.0).max(seepage(between)), towards);
            }
        }
    }

    /// The light on one of the balls of the last update.
    #[inline]
    pub fn ball(&self, index: usize) -> BallLight {
        let Receiver { exposure, direct, direction, spots, .. } = self.receivers[index];
        let open = exposure.all_round().dot(self.sky.0) + exposure.towards(self.sky.1);
        BallLight {
            ambient: self.ambient * (LEAST_AMBIENT + (1.0 - LEAST_AMBIENT) * open.sqrt()),
            direct: direct.into(),
            direction: (self.to_world * direction / (brightness(direct.into()) + 1e-6)).into(),
            normal: (self.to_world * exposure.outwards().clamp_length_max(1.0)).into(),
            spots,
        }
    }

    /// All the light on one of them, for what is flat and small enough to take it alike all over.
    pub fn all_on(&self, index: usize, ball: &Ball) -> Vec3 {
        let light = self.ball(index);
        let spots = self.spots.iter().zip(light.spots).map(|(spot, share)| {
            let offset = Vec3A::from(spot.position - ball.center);
            spot.color * (share * spot.falloff(offset.length_squared()) * cone_over(spot, ball, offset))
        });
        (light.ambient + FLAT_SHARE * (light.direct + spots.sum::<Vec3>())).max(Vec3::ZERO)
    }

    pub fn spots(&self) -> &[Spot] {
        &self.spots
    }

    pub fn shadow(&self) -> Option<ShadowMap<'_>> {
        self.shadow.map()
    }

    /// The light of fire and flashes, brightest first.
    pub fn glows(&self) -> &[Light] {
        self.glows.lights()
    }
}

/// How much each layer's balls dim the light, whether or not they block sight.
struct Masses {
    optics: Optics,
    /// By layer: the optical depth through the middle of a ball of strength 1, and the power of its stamp.
    layers: [(f32, f32); Layer::ALL.len()],
}

impl Masses {
    fn of(optics: Optics) -> Self {
        let layers = Layer::ALL.map(|layer| optics.layer(layer));
        Self { optics, layers: layers.map(|it| (it.opacity * it.profile.peak, it.profile.power as f32)) }
    }

    /// Its optical depth, summed over its disc.
    #[inline]
    fn over_disc(&self, ball: &Ball) -> f32 {
        let ((peak, power), (weight, reach)) = (self.layers[ball.layer as usize], self.optics.weight_and_reach(ball));
        if is_sound(ball) { (PI * peak * weight * reach / (power + 1.0)).max(0.0) } else { 0.0 }
    }

    /// The same across one diameter, which is all that light in a plane meets.
    #[inline]
    fn along_diameter(&self, ball: &Ball) -> f32 {
        (self.over_disc(ball) / ball.radius).max(0.0)
    }
}

#[inline]
fn is_sound(ball: &Ball) -> bool {
    (ball.center.element_sum() + ball.radius + ball.strength).is_finite() && ball.radius > 1e-9
}

#[inline]
fn brightness(color: Vec3) -> f32 {
    color.element_sum()
}

/// The mean of a spot's cone over a ball, near enough: at its centre, and at its point that is nearest the axis.
fn cone_over(spot: &Lamp, ball: &Ball, offset: Vec3A) -> f32 {
    let outwards = Vec3::from(-offset);
    let aside = outwards.reject_from_normalized(spot.direction);
    let nearest = outwards - aside.clamp_length_max(0.5 * ball.radius);
    0.5 * (spot.cone(outwards.normalize_or_zero()) + spot.cone(nearest.normalize_or_zero()))
}

fn mean_depth(balls: &[Ball], view: &View) -> f32 {
    view.to_view(mean_center(balls)).z
}

fn mean_center(balls: &[Ball]) -> Vec3 {
    let sound = balls.iter().filter(|ball| is_sound(ball));
    let (sum, weight) =
        sound.fold((Vec3::ZERO, 1e-9), |(sum, all), it| (sum + it.center * it.strength, all + it.strength));
    sum / weight
}

fn shadow_reach(setting: Setting, view: &View, focus: Vec3) -> f32 {
    let in_view = match view.is_perspective() {
        true => 4.0 * (focus.y - mean_center(setting.balls).y).abs(),
        false => view.size().into_iter().max().unwrap_or(1) as f32 / view.zoom_at(0.0) * 1.5,
    };
    in_view.max(if setting.is_2d { 10.0 } else { SHADOW_REACH } * setting.metre)
}
