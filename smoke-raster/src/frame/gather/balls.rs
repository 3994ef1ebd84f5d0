//! From balls to stamps and their tags: sixteen at a time where they are alike, and else one by one.

use fearless_simd::Simd;
use glam::{Vec2, Vec3};
use smoke_core::__private::lanes::{self, LANES};
use smoke_core::__private::prefetch_whole;
use smoke_core::optics::{Ball, BallColumns, CutColumns, Cuts, Layer, Look, MIN_STRENGTH, Mixing, Profile};

use super::projection::{Coloring, LayerGains, Projected, SeenCuts, Stamps, in_layer};
use super::{Gatherer, LOOKS, slot};
use crate::Stamp;
use crate::constants::{HEAT_FADE, VARIANTS, heat_gain};
use crate::frame::group::Group;
use crate::frame::{StampCuts, StampKind, Tag, specks};

/// This many stay in a core's own cache from frame to frame.
const CACHED_STAMPS: usize = 12_000;

impl Gatherer<'_> {
    /// Whether even a stamp with no cuts has a tag.
    #[inline]
    pub(super) fn tags_all(&self) -> bool {
        self.view.is_3d() || self.is_lit || self.has_holes
    }

    /// Has the seats of some balls fetched while they are projected, since those lie all over a large pool's.
    pub(super) fn foresee(&self, groups: &[BallColumns]) {
        let (place, layer) = self.place_of(Layer::Sprite);
        let Group { seats, stamps, .. } = &self.into.groups[place][layer];
        if seats.are_open() && stamps.len() > CACHED_STAMPS {
            let stamps = &stamps[..];
            for group in groups {
                group.order.iter().for_each(|&birth| prefetch_whole(stamps, seats.place_of(birth)));
            }
        }
    }

    /// There may be `cuts` only while it [tags all](Self::tags_all).
    #[inline(always)]
    pub(super) fn take_group<S: Simd>(&mut self, simd: S, balls: &BallColumns, cuts: Option<&CutColumns>) {
        let projected = Projected::new(simd, balls, self.view, &self.frustum);
        let (is_3d, is_billow) = (self.view.is_3d(), self.optics.look == Look::Billow);
        // An ember shares its heat with its neighbours.
        let mut odd = projected.strong & (!projected.ordinary | if is_3d && is_billow { projected.hot } else { 0 });
        let mut left = projected.strong & !odd;
        while left != 0 {
            let number = balls.layer[left.trailing_zeros() as usize % LANES];
            let (layer, lanes) = (Layer::ALL[number as usize % Layer::ALL.len()], left & in_layer(simd, balls, number));
            left ^= lanes;
            let Some(finish) = self.finish_of(layer) else {
                odd |= lanes;
                continue;
            };
            let shown = if self.wanted[layer as usize] { lanes & projected.in_view } else { 0 };
            if shown != 0 && !is_3d {
                let view = self.view;
                projected.cover(balls, shown, view, &mut self.group(layer).cover);
            }
            if shown != 0 {
                self.keep(
                    layer,
                    shown,
                    balls,
                    &projected.stamps(balls, &finish, self.optics.strongest(layer), is_billow || self.tags_all()),
                );
            }
            if let Some(cuts) = cuts.filter(|cuts| cuts.lanes() & shown != 0) {
                self.cut_last(layer, shown, &SeenCuts::new(simd, balls, cuts, self.view, self.bleed));
            }
            if self.is_lit {
                self.into.balls.extend(lanes::each(lanes ^ shown).map(|lane| balls.ball(lane)));
            }
        }
        lanes::each(odd).for_each(|lane| self.take_one(&balls.ball(lane), cuts.map(|it| it.cuts(lane)).as_ref(), lane));
        self.taken = self.taken.wrapping_add(u16::BITS - balls.lanes.leading_zeros());
    }

    /// Adds the stamps of the `shown` lanes, which are all of one layer.
    fn keep(&mut self, layer: Layer, mut shown: u16, balls: &BallColumns, stamps: &Stamps) {
        let group = self.group(layer);
        if group.seats.are_open() {
            shown = group.seats.fill(shown, &balls.order, |lane, seat| stamps.write(lane, seat), &mut group.stamps);
            if shown == 0 {
                return;
            }
            group.unseat();
        }
        self.append(layer, shown, balls, stamps);
    }

    /// Adds them after the others.
    #[inline(never)]
    fn append(&mut self, layer: Layer, shown: u16, balls: &BallColumns, stamps: &Stamps) {
        let (is_ordered, group) = (self.is_ordered(layer), self.group(layer));
        let mut picked: [u8; LANES] = std::array::from_fn(|lane| lane as u8);
        if shown != u16::MAX {
            picked.iter_mut().zip(lanes::each(shown)).for_each(|(slot, lane)| *slot = lane as u8);
        }
        let picked = picked[..shown.count_ones() as usize].iter().map(|&lane| usize::from(lane) % LANES);
        let before = group.stamps.len();
        group.stamps.grow(picked.len()).iter_mut().zip(picked.clone()).for_each(|(it, lane)| stamps.write(lane, it));
        if is_ordered {
            group.order.births.extend(picked.clone().map(|lane| balls.order[lane]));
        }
        if !self.tags_all() {
            return;
        }
        let (shared, first_ball, taken) = (self.plain_tag(layer), self.into.balls.len() as u32, self.taken);
        if shared.is_pierced {
            picked.clone().for_each(|lane| self.into.holes.reach(&stamps.get(lane)));
        }
        if self.is_lit {
            self.into.balls.extend(picked.clone().map(|lane| balls.ball(lane)));
        }
        let Group { tags, variety, .. } = self.group(layer);
        variety.add(&shared);
        tags.resize(before, Tag::default());
        tags.extend(picked.zip(first_ball..first_ball + LANES as u32).map(|(lane, ball)| Tag {
            ball,
            identity: identity(balls.order[lane], balls.variant[lane] as u8, taken, lane),
            ..shared
        }));
    }

    /// Gives their cuts to the stamps of the `shown` lanes, which were the last to be added.
    #[inline(never)]
    fn cut_last(&mut self, layer: Layer, shown: u16, seen: &SeenCuts) {
        let (place, layer) = self.place_of(layer);
        let (Group { tags, variety, .. }, cuts) = (&mut self.into.groups[place][layer], &mut self.into.cuts);
        let first = tags.len() - shown.count_ones() as usize;
        for lane in lanes::each(shown & seen.lanes) {
            let tag = &mut tags[first + (shown & lanes::first(lane)).count_ones() as usize];
            tag.cuts = Some(cuts.len() as u32);
            variety.add(tag);
            cuts.push(seen.get(lane));
        }
    }

    /// `index` is its place in its batch.
    #[inline(never)]
    pub(super) fn take_one(&mut self, ball: &Ball, cuts: Option<&Cuts>, index: usize) {
        let (is_3d, is_tagged, is_strong) =
            (self.view.is_3d(), cuts.is_some() || self.tags_all(), ball.strength >= MIN_STRENGTH);
        if !is_strong {
            return;
        }
        let (mut stamp, identity) = (
            Stamp::of(ball, self.view.to_view(ball.center), &self.optics),
            identity(ball.order, ball.variant, self.taken, index),
        );
        if is_tagged || self.optics.look == Look::Billow {
            stamp.heat = stamp.heat.max(0.0) * ((stamp.strength - MIN_STRENGTH) / HEAT_FADE).min(1.0);
        }
        let is_valid = stamp.center.is_finite() && ball.radius > 0.0 && ball.radius.is_finite();
        if is_valid && self.is_lit {
            self.into.balls.push(*ball);
        }
        let (unchanged, least) = (stamp, self.frustum.least_radius(stamp.center.z));
        let is_shown = self.wanted[ball.layer as usize]
            && (stamp.radius >= least || specks::grow(&mut stamp, least, &self.optics.layer(ball.layer), identity))
            && self.frustum.holds(stamp.center, stamp.radius);
        if is_3d && is_valid && unchanged.heat > 0.0 && StampKind::of(&self.optics, ball.layer).is_billow() {
            let Group { stamps, variety, .. } = &mut self.into.groups[0][0];
            let place = is_shown.then_some(stamps.len());
            variety.is_mixed = true;
            self.into.embers.add(&unchanged, heat_gain(ball.layer), identity, place);
        }
        if !is_shown {
            return;
        }
        let tag = is_tagged.then(|| Tag { identity, ..self.tag(ball.layer, &stamp, cuts) });
        if is_3d {
            stamp = self.with_its_layer(stamp, ball.layer);
        } else if is_tagged && ball.layer != Layer::Sprite {
            stamp.color = [1.0; 3];
        }
        let (birth, view, group) =
            (self.is_ordered(ball.layer).then_some(ball.order), self.view, self.group(ball.layer));
        group.add(stamp, tag, birth);
        if !is_3d {
            group.cover.add(&stamp, view);
        }
    }

    /// Where the current pool's stamps of a layer go.
    #[inline]
    fn group(&mut self, layer: Layer) -> &mut Group {
        self.into.optics[slot(self.optics.look)].get_or_insert(self.optics);
        let (place, layer) = self.place_of(layer);
        &mut self.into.groups[place][layer]
    }

    /// The two indices of that group.
    #[inline]
    pub(super) fn place_of(&self, layer: Layer) -> (usize, usize) {
        if self.view.is_3d() {
            return (0, 0);
        }
        // Classic smoke has no fire, and its layers must stay whole to hide what sight says.
        let has_own = self.palette != 0 && (self.optics.look == Look::Billow || layer == Layer::Flash);
        (if has_own { LOOKS + usize::from(self.palette) - 1 } else { slot(self.optics.look) }, layer as usize)
    }

    /// Whether a layer's stamps lie in the order of their births.
    #[inline]
    pub(super) fn is_ordered(&self, layer: Layer) -> bool {
        !self.view.is_3d() && (layer == Layer::Sprite || self.is_lit && layer != Layer::Flash)
    }

    #[inline]
    fn plain_tag(&self, layer: Layer) -> Tag {
        let (kind, is_pierced) = (StampKind::of(&self.optics, layer), self.has_holes && layer != Layer::Flash);
        Tag { kind, palette: self.palette, is_pierced, ..Tag::default() }
    }

    fn tag(&mut self, layer: Layer, stamp: &Stamp, cuts: Option<&Cuts>) -> Tag {
        let plain = self.plain_tag(layer);
        if plain.is_pierced {
            self.into.holes.reach(stamp);
        }
        let cuts = cuts.filter(|cuts| !cuts.as_slice().is_empty()).map(|cuts| {
            self.into.cuts.push(StampCuts::seen(cuts, stamp.radius, self.view, self.bleed));
            self.into.cuts.len() as u32 - 1
        });
        Tag { cuts, ball: self.into.balls.len().saturating_sub(1) as u32, ..plain }
    }

    /// What all of a layer's stamps take from it. None if that depends on where each is in the picture.
    #[inline]
    fn finish_of(&self, layer: Layer) -> Option<LayerGains> {
        if self.view.is_3d() {
            return (self.optics.layer(layer).mixing != Mixing::Coverage).then(|| self.finish_in_volume(layer));
        }
        let is_white = self.tags_all() && layer != Layer::Sprite;
        Some(LayerGains { color: if is_white { Coloring::White } else { Coloring::Own }, ..LayerGains::NONE })
    }

    /// A volume has no layers, so each stamp takes its layer's peak and opacity with it.
    #[inline]
    fn finish_in_volume(&self, layer: Layer) -> LayerGains {
        let optics = self.optics.layer(layer);
        let gain = match optics.mixing {
            Mixing::Density => optics.opacity / Profile::BILLOW.peak,
            Mixing::Coverage => optics.opacity,
            _ => 1.0,
        };
        let is_white = optics.mixing == Mixing::Density && layer != Layer::Sprite;
        LayerGains {
            gains: [optics.profile.peak, gain],
            heat_gain: heat_gain(layer),
            // The wispy stamps follow the firm ones.
            first_variant: if self.is_lit && !self.has_tones { VARIANTS } else { 0.0 },
            color: if is_white { Coloring::White } else { Coloring::Clamped },
        }
    }

    /// Gives one stamp that, and its classic tint.
    fn with_its_layer(&self, stamp: Stamp, layer: Layer) -> Stamp {
        let finish = self.finish_in_volume(layer);
        let color = match finish.color {
            Coloring::White => Vec3::ONE,
            _ if self.optics.layer(layer).mixing == Mixing::Coverage => {
                let size = Vec2::from(self.view.size().map(|side| side as f32));
                let pixel = self.view.to_pixel(stamp.center.with_z(stamp.center.z.max(stamp.radius)));
                let [first, last] = self.style.tint(self.optics.look, layer).map(Vec3::from);
                first.lerp(last, (pixel.dot(size) / size.length_squared()).clamp(0.0, 1.0))
            }
            _ => stamp.color.into(),
        };
        Stamp {
            strength: stamp.strength * finish.gains[0] * finish.gains[1],
            color: color.max(Vec3::ZERO).min(Vec3::ONE).into(),
            heat: stamp.heat * finish.heat_gain,
            variant: stamp.variant + finish.first_variant,
            ..stamp
        }
    }
}

/// A random number that a ball keeps for life. A source that numbers no births gets its balls numbered as they come.
#[inline]
fn identity(order: u64, variant: u8, taken: u32, index: usize) -> u32 {
    let number = if order == 0 { (u64::from(taken) + index as u64) << 32 } else { order };
    // The variant tells apart the particles that have one number in different pools.
    let mixed = (number ^ u64::from(variant) << 58).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32) as u32
}
