//! Fire and flashes, as a few point lights.
//!
//! Light is shared out in proportion to what burns, and dimmed by all that burns nearby. So it hardly matters how the
//! balls fall into groups, and nothing blinks when two fires become one.

use glam::Vec3;
use smoke_core::Layer;
use smoke_core::optics::Ball;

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

/// Sums over some balls, each weighted by its power.
#[derive(Clone, Copy, Debug, Default)]
struct Fire {
    power: f32,
    center: Vec3,
    radius: f32,
    whiteness: f32,
}

impl Fire {
    fn of(ball: &Ball) -> Option<Self> {
        let heat = ball.heat * ball.heat;
        let whiteness = if ball.layer == Layer::Flash { 1.0 } else { heat / (heat + HALF_HEAT * HALF_HEAT) };
        let power = ball.strength.min(1.0) * if ball.layer == Layer::Flash { FLASH } else { whiteness };
        let is_sound = ball.center.is_finite() && ball.radius > 0.0 && ball.radius.is_finite();
        (power > 1e-4 && is_sound).then_some(Self { power, center: ball.center, radius: ball.radius, whiteness })
    }

    fn absorb(&mut self, other: &Self) {
        self.power += other.power;
        let share = other.power / self.power;
        self.center = self.center.lerp(other.center, share);
        self.radius += (other.radius - self.radius) * share;
        self.whiteness += (other.whiteness - self.whiteness) * share;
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
    pub fn find(&mut self, balls: &[Ball], metre: f32, gain: f32) {
        self.by_cell.clear();
        self.cells.clear();
        let burning = balls.iter().filter(|ball| gain > 0.0 && (ball.heat > 0.0 || ball.layer == Layer::Flash));
        for fire in burning.filter_map(Fire::of) {
            let cell = (fire.center / (CELL * metre)).floor().as_ivec3();
            match *self.by_cell.entry(cell).or_insert(self.cells.len()) {
                index if index < self.cells.len() => self.cells[index].absorb(&fire),
                _ => self.cells.push(fire),
            }
        }
        self.cells.sort_unstable_by(|a, b| b.power.total_cmp(&a.power));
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
            let color = EMBERS.lerp(BLAZE, fire.whiteness * fire.whiteness).into();
            Light::point(fire.center, fire.range(metre)).with_color(color).with_intensity(intensity)
        }));
        self.lights.sort_unstable_by(|a, b| b.intensity.total_cmp(&a.intensity));
    }

    /// Brightest first.
    pub fn lights(&self) -> &[Light] {
        &self.lights
    }
}
