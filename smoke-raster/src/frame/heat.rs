//! Fire is brightest where many flames overlap. Under a 3D camera each is drawn by itself, so that smoke can hide it, and
//! is told here how much heat lies around it.

use glam::{Vec2, Vec3};

use super::Tag;
use crate::Stamp;

/// In a larger pool, about this many stand for all, so that the work grows only with their number.
const SAMPLES: f32 = 160.0;
/// What a neighbour in the same place adds at its centre, for each unit of its heat.
const OVERLAP: f32 = 1.15;
/// The square of a [`HeatSpot`]'s radius, over the mean square of its heat's distance from its centre.
const SPREAD: f32 = 6.0;
/// A ball with less heat than this takes less from its neighbours, and a cold one takes none.
const WARM: f32 = 0.05;

/// The heat of a stamp's neighbours, as one round spot in its picture: `peak * (1 - fading * distance²)⁴`, in radii.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct HeatSpot {
    pub center: Vec2,
    pub fading: f32,
    pub peak: f32,
}

#[derive(Clone, Copy, Debug)]
struct Ember {
    center: Vec3,
    radius: f32,
    heat: f32,
    /// A number from 0 to 1 that it keeps for life.
    rank: f32,
    /// Its stamp, if it is in view.
    place: Option<usize>,
}

/// The hot balls of one pool.
#[derive(Debug, Default)]
pub(super) struct Embers {
    all: Vec<Ember>,
    samples: Vec<Ember>,
}

impl Embers {
    pub fn add(&mut self, stamp: &Stamp, gain: f32, identity: u32, place: Option<usize>) {
        let (Stamp { center, radius, heat, .. }, rank) = (*stamp, f32::from(identity as u16) / 65_536.0);
        self.all.push(Ember { center, radius, heat: (heat * gain).min(1e6), rank, place });
    }

    /// Fills in their tags, and forgets them.
    pub fn share_heat(&mut self, tags: &mut [Tag]) {
        // A sample's weight fades as the pool grows, so that none comes or goes at once.
        let count = self.all.len() as f32;
        let weight = |ember: &Ember| (2.0 - 2.0 * ember.rank * count / SAMPLES).clamp(0.0, 1.0);
        let scale = count / self.all.iter().map(weight).sum::<f32>().max(1.0);
        let samples = self.all.iter().map(|ember| Ember { heat: ember.heat * weight(ember) * scale, ..*ember });
        self.samples.clear();
        self.samples.reserve(self.all.capacity());
        self.samples.extend(samples.filter(|sample| sample.heat > 0.0));
        for ember in &self.all {
            let Some(place) = ember.place else { continue };
            // The sum of the others' heat over the picture, and that times their offset and its square, in radii.
            let (mut sum, mut offsets, mut squares) = (0.0, Vec2::ZERO, 0.0);
            for other in self.samples.iter().filter(|other| other.place != ember.place) {
                let offset = other.center - ember.center;
                let nearness = (1.0 - offset.length_squared() / (other.radius + ember.radius).powi(2)).max(0.0);
                let (aside, area) = (offset.truncate() / ember.radius, (other.radius / ember.radius).powi(2));
                let heat = other.heat * area * nearness;
                (sum, offsets) = (sum + heat, offsets + aside * heat);
                squares += (aside.length_squared() + area / SPREAD) * heat;
            }
            let center = offsets / sum;
            let fading = 1.0 / (SPREAD * (squares / sum - center.length_squared()));
            let peak = OVERLAP * sum * fading * (ember.heat / WARM).sqrt().min(1.0);
            if peak > 0.0 && peak.is_finite() {
                tags[place].surrounding_heat = HeatSpot { center, fading, peak };
            }
        }
        self.all.clear();
    }
}
