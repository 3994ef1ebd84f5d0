//! How few pixels each piece can do with.

use super::burial::{Burial, Cover};
use super::footprints::Footprints;
use crate::constants::GRAINY_RADIUS;
use crate::frame::{PieceShape, StampKind, StampLight, Volume};
use crate::rect::Rect;
use crate::{Stamp, View};

/// The smallest layer is this many times smaller than the picture.
pub(super) const COARSEST: u32 = 8;
/// But none has fewer rows than this, or thin things would be lost between its pixels.
const FEWEST_ROWS: u32 = 120;
/// Stamps that cover the picture fewer times than this are not worth a smaller layer.
pub(crate) const WORTH_SAVING: f32 = 2.0;
/// The radius in a layer's pixels at which a stamp has all its detail: for smoke, and for the sharper shapes of fire.
const SMOKE_RADIUS: f32 = 28.0;
const FIRE_RADIUS: f32 = 48.0;

/// How many times smaller than its picture a layer may be.
pub(crate) fn coarsest_divisor(view: &View) -> u32 {
    let [width, height] = view.size();
    1 << (width.min(height) / FEWEST_ROWS).clamp(1, COARSEST).ilog2()
}

/// The radius in a layer's pixels that a stamp needs, if this share of it shows. Faint smoke needs less.
#[inline]
pub(crate) fn least_radius(stamp: &Stamp, kind: StampKind, shown: f32) -> f32 {
    let squared = match kind.is_billow() && stamp.heat > 0.0 {
        true => FIRE_RADIUS * FIRE_RADIUS,
        false => SMOKE_RADIUS * SMOKE_RADIUS * stamp.strength.min(1.0),
    };
    (squared * shown).sqrt().max(GRAINY_RADIUS)
}

#[derive(Debug, Default)]
pub(super) struct Softness {
    halvings: Vec<u8>,
    most_halvings: u8,
    /// Of the pieces that need less than full size: the box around them, their number, and the sum of their radii.
    bounds: Rect,
    count: u32,
    radii: f32,
    burial: Burial,
}

impl Softness {
    /// Says whether any piece needs less than full size.
    pub fn rate(&mut self, volume: &Volume, footprints: &Footprints) -> bool {
        if footprints.largest_radius() < 2.0 * GRAINY_RADIUS {
            return false;
        }
        let coarsest = coarsest_divisor(volume.view);
        (self.most_halvings, self.bounds, self.count, self.radii) = (coarsest.ilog2() as u8, Rect::EMPTY, 0, 0.0);
        self.halvings.reserve(volume.pieces.len().next_power_of_two().saturating_sub(self.halvings.len()));
        self.halvings.resize(volume.pieces.len(), 0);
        self.burial.start(volume);
        for (piece, halvings) in volume.pieces.iter().zip(&mut self.halvings).rev() {
            let bounds = footprints.of(piece, volume).bounds;
            let cover = self.burial.cover(bounds);
            *halvings = if cover == Cover::Opaque { self.most_halvings } else { 0 };
            let PieceShape::Stamp(index) = piece.shape else { continue };
            let (index, stamp) = (index as usize, &volume.stamps[index as usize]);
            if cover != Cover::Opaque {
                let (pixels, kind) = (footprints.radius(index), volume.details.tags[index].kind);
                let is_spotlit = volume.details.lights.get(index).is_some_and(StampLight::has_spots);
                // The edge of a spot's cone is finer than the smoke that it falls on.
                let most = if is_spotlit { coarsest / 2 } else { coarsest };
                *halvings = ((pixels / least_radius(stamp, kind, cover.shown())) as u32).min(most).max(1).ilog2() as u8;
                if piece.span[1] == 1.0 {
                    self.burial.add(volume, index, bounds);
                }
            }
            if *halvings > 0 {
                (self.bounds, self.count, self.radii) =
                    (self.bounds.union(bounds), self.count + 1, self.radii + stamp.radius);
            }
        }
        self.count > 0
    }

    /// For each piece, how many times its size may be halved.
    pub fn halvings(&self) -> &[u8] {
        &self.halvings
    }

    pub fn most_halvings(&self) -> u8 {
        self.most_halvings
    }

    /// The box around the soft stamps.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// That of the soft stamps, in world units.
    pub fn mean_radius(&self) -> f32 {
        self.radii / self.count as f32
    }
}
