//! Under a 2D camera, light is drawn over all smoke. This dims what lies in a gas, so that a fire in it is only a glow.

use glam::{Vec2, Vec3};

use super::group::Group;
use super::{StampCuts, Tag};
use crate::Stamp;
use crate::rect::Rect;

/// The optical depth through the middle of a gas's stamp of strength 1, in either look.
const DEPTH: f32 = 1.2;
/// What is left of a flash, and of a fireball's heat, under gas that lets nothing through.
const LEAST_FLASH: f32 = 0.3;
const LEAST_HEAT: f32 = 0.2;

#[derive(Clone, Copy, Debug)]
struct Disc {
    center: Vec2,
    per_radius: f32,
    depth: f32,
    cuts: StampCuts,
}

/// The cold gases in view.
#[derive(Debug, Default)]
pub(super) struct Veil {
    discs: Vec<Disc>,
    /// The box around each gas, and where its discs end.
    gases: Vec<(Rect, usize)>,
}

impl Veil {
    pub fn clear(&mut self) {
        self.discs.clear();
        self.gases.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.discs.is_empty()
    }

    /// There may be no tags.
    pub fn add(&mut self, stamps: &[Stamp], tags: &[Tag], cuts: &[StampCuts]) {
        let mut bounds = Rect::EMPTY;
        for (index, stamp) in stamps.iter().enumerate().filter(|(_, stamp)| stamp.heat <= 0.0) {
            let center = stamp.center.truncate();
            let cuts = tags.get(index).and_then(|tag| tag.cuts).map_or(StampCuts::NONE, |place| cuts[place as usize]);
            self.discs.push(Disc { center, per_radius: stamp.radius.recip(), depth: DEPTH * stamp.strength, cuts });
            bounds = bounds.union(Rect::new([center - stamp.radius, center + stamp.radius]));
        }
        self.gases.push((bounds, self.discs.len()));
    }

    /// The share of the light at a point in view space that gets out.
    pub fn transmittance(&self, point: Vec3) -> f32 {
        let (point, mut start, mut depth) = (point.truncate(), 0, 0.0);
        for &(bounds, end) in &self.gases {
            let discs = &self.discs[std::mem::replace(&mut start, end)..end];
            for disc in if bounds.holds(point) { discs } else { &[] } {
                let spot = (point - disc.center) * disc.per_radius;
                let q = 1.0 - spot.length_squared();
                if q > 0.0 {
                    let planes = disc.cuts.planes[..disc.cuts.count].iter();
                    let kept = planes.map(|cut| ((1.0 - spot.x * cut.x - spot.y * cut.y) * cut.w).clamp(0.0, 1.0));
                    depth += disc.depth * q * q * kept.product::<f32>();
                }
            }
        }
        (-depth).exp()
    }

    pub fn dim_flashes(&self, flashes: &mut Group) {
        for stamp in flashes.stamps.iter_mut() {
            stamp.strength *= LEAST_FLASH + (1.0 - LEAST_FLASH) * self.transmittance(stamp.center);
        }
    }

    pub fn dim_fire(&self, billows: &mut Group) {
        for stamp in billows.stamps.iter_mut().filter(|stamp| stamp.heat > 0.0) {
            stamp.heat *= LEAST_HEAT + (1.0 - LEAST_HEAT) * self.transmittance(stamp.center);
        }
    }
}
