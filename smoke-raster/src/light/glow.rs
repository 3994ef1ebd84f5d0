//! Fire and flashes, as a few point lights.
//!
//! Light is shared out in proportion to what burns, and dimmed by all that burns nearby. So it hardly matters how the
//! balls fall into groups, and nothing blinks when two fires become one.

use glam::{Vec3, Vec4};
use smoke_core::__private::sort_compactly;
use smoke_core::Layer;
use smoke_core::optics::{Ball, EffectLight, Palette};

use super::grid::CellMap;
use super::{Light, smoothstep};

/// Balls are first gathered in cubes with this side, in metres.
const CELL: f32 = 4.0;
/// Of the cubes, only this many of the brightest count.
const MOST_CELLS: usize = 512;
/// A light reaches this many times the radius of its balls, and this many metres more.
const REACH: [f32; 2] = [6.0, 3.0];
/// Two lights become one within this share of the larger range.
const MERGE: f32 = 0.35;
/// A ball with this heat gives half the light that it can.
const HALF_HEAT: f32 = 0.7;
/// A flash gives this many times the light of white-hot smoke.
const FLASH: f32 = 3.0;
/// More fire hides itself. With this many white-hot balls it has half of the greatest intensity.
const HALF_POWER: f32 = 14.0;
const BRIGHTEST: f32 = 4.5;
const EMBERS: Vec3 = Vec3::new(1.0, 0.48, 0.18);
const BLAZE: Vec3 = Vec3::new(1.0, 0.7, 0.38);

/// What effects add to the light of a frame's balls.
#[derive(Debug, Default)]
pub struct Firelight {
    pub lamps: Vec<EffectLight>,
    /// From each of these balls on, the colours of fire and of flashes, if they are not the usual.
    hues: Vec<(usize, [Option<Vec3>; 2])>,
}

impl Firelight {
    pub fn clear(&mut self) {
        self.lamps.clear();
        self.hues.clear();
    }

    pub fn next_palette(&mut self, first_ball: usize, palette: &Palette) {
        let tint = palette.tint.map(Vec3::from);
        let hue = |own: Option<[f32; 3]>| {
            let own = own.map(|own| Vec3::from(own) / Vec3::from(own).max_element().max(1e-3));
            (own.is_some() || tint.is_some()).then(|| own.unwrap_or(BLAZE) * tint.unwrap_or(Vec3::ONE))
        };
        self.hues.push((first_ball, [hue(palette.fire.map(|fire| fire[3])), hue(palette.flash)]));
    }

    fn hue(&self, index: usize, ball: &Ball) -> Option<Vec3> {
        let (_, hues) = self.hues[..self.hues.partition_point(|&(first, _)| first <= index)].last()?;
        hues[usize::from(ball.layer == Layer::Flash)]
    }
}

/// Sums over some balls, each weighted by its power.
#[derive(Clone, Copy, Debug, Default)]
struct Fire {
    power: f32,
    center: Vec3,
    radius: f32,
    whiteness: f32,
    /// The share of its light that has a colour of its own, in w, and that colour times the share.
    hue: Vec4,
}

impl Fire {
    fn of(ball: &Ball, hue: Option<Vec3>) -> Option<Self> {
        let heat = ball.heat * ball.heat;
        let whiteness = if ball.layer == Layer::Flash { 1.0 } else { heat / (heat + HALF_HEAT * HALF_HEAT) };
        let power = ball.strength.min(1.0) * if ball.layer == Layer::Flash { FLASH } else { whiteness };
        let is_valid = ball.center.is_finite() && ball.radius > 0.0 && ball.radius.is_finite();
        let hue = hue.map_or(Vec4::ZERO, |hue| hue.extend(1.0));
        (power > 1e-4 && is_valid).then_some(Self { power, center: ball.center, radius: ball.radius, whiteness, hue })
    }

    fn absorb(&mut self, other: &Self) {
        self.power += other.power;
        let share = other.power / self.power;
        self.center = self.center.lerp(other.center, share);
        self.radius += (other.radius - self.radius) * share;
        self.whiteness += (other.whiteness - self.whiteness) * share;
        self.hue = self.hue.lerp(other.hue, share);
    }

    fn range(&self, metre: f32) -> f32 {
        REACH[0] * self.radius + REACH[1] * metre
    }

    /// How far another is, in the distances within which two merge.
    fn apart(&self, other: &Self, metre: f32) -> f32 {
        self.center.distance(other.center) / (MERGE * self.range(metre).max(other.range(metre)))
    }
}

#[derive(Debug, Default)]
pub struct Glows {
    by_cell: CellMap<usize>,
    cells: Vec<Fire>,
    fires: Vec<Fire>,
    lights: Vec<Light>,
}

impl Glows {
    /// Finds the lights of these balls. `gain` multiplies their intensity.
    pub fn find(&mut self, (balls, effects): (&[Ball], &Firelight), metre: f32, gain: f32) {
        self.by_cell.clear();
        self.cells.clear();
        let burning =
            balls.iter().enumerate().filter(|(_, ball)| gain > 0.0 && (ball.heat > 0.0 || ball.layer == Layer::Flash));
        for fire in burning.filter_map(|(index, ball)| Fire::of(ball, effects.hue(index, ball))) {
            let cell = (fire.center / (CELL * metre)).floor().as_ivec3();
            match *self.by_cell.entry(cell).or_insert(self.cells.len()) {
                index if index < self.cells.len() => self.cells[index].absorb(&fire),
                _ => self.cells.push(fire),
            }
        }
        sort_compactly(&mut self.cells, |a, b| a.power.total_cmp(&b.power).is_gt());
        self.fires.clear();
        for cell in self.cells.iter().take(MOST_CELLS) {
            match self.fires.iter_mut().find(|fire| fire.apart(cell, metre) < 1.0) {
                Some(fire) => fire.absorb(cell),
                None => self.fires.push(*cell),
            }
        }
        self.lights.clear();
        self.lights.extend(self.fires.iter().map(|fire| {
            let nearby = self.fires.iter().map(|other| other.power * smoothstep(1.5 - 0.5 * fire.apart(other, metre)));
            let intensity = gain * BRIGHTEST * fire.power / (HALF_POWER + nearby.sum::<f32>());
            let color =
                (EMBERS.lerp(BLAZE, fire.whiteness * fire.whiteness) * (1.0 - fire.hue.w) + fire.hue.truncate()).into();
            Light::point(fire.center, fire.range(metre)).with_color(color).with_intensity(intensity)
        }));
        self.lights.extend(effects.lamps.iter().filter(|lamp| gain * lamp.intensity > 0.0).map(|lamp| {
            Light::point(lamp.position, lamp.range).with_color(lamp.color).with_intensity(gain * lamp.intensity)
        }));
        sort_compactly(&mut self.lights, |a, b| a.intensity.total_cmp(&b.intensity).is_gt());
    }

    /// Brightest first.
    pub fn lights(&self) -> &[Light] {
        &self.lights
    }
}
