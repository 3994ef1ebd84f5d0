use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::limits::MAX_CARVES;
use crate::simulation::geometry::{Aabb, Bvh, Search};
use crate::simulation::settings::ramp::ease;
use crate::simulation::state::{Invariants, Lazy};
use crate::simulation::step::Ticks;

/// No more carves than this are all looked at, with no tree.
const FEW: usize = 8;

/// A capsule of cleared air that closes again. It weakens whole particles, so picture and sight agree on it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Carve {
    pub from: Vec3,
    pub to: Vec3,
    pub radius: f32,
    pub age: Ticks,
    /// How long it takes to close, after it has been held open.
    pub lifetime: Ticks,
    #[serde(default)]
    pub hold: Ticks,
    #[serde(default)]
    pub key: Option<u64>,
}

/// The carves that are open, in a tree, so that smoke pays only for those near it.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Carves {
    open: Vec<Carve>,
    #[serde(skip)]
    tree: Lazy<Bvh>,
}

impl Carves {
    pub fn len(&self) -> usize {
        self.open.len()
    }

    pub fn reserve(&mut self, more: usize) {
        self.open.reserve(more);
    }

    /// It takes the place of any that has its key, and returns the bounds of that one.
    pub fn add(&mut self, carve: Carve) -> Aabb {
        let taken = carve.key.and_then(|_| self.open.iter().position(|other| other.key == carve.key));
        let replaced = taken.map_or(Aabb::EMPTY, |place| self.open.remove(place).bounds());
        if carve.is_open() && self.open.len() < MAX_CARVES {
            self.open.push(carve);
        }
        self.tree.forget();
        replaced
    }

    pub fn step(&mut self, dt: Ticks) {
        self.open.retain_mut(|carve| {
            carve.age += dt;
            if !carve.is_open() {
                self.tree.forget();
            }
            carve.is_open()
        });
    }

    pub fn shift(&mut self, offset: Vec3) {
        self.open.iter_mut().for_each(|carve| (carve.from, carve.to) = (carve.from + offset, carve.to + offset));
        self.tree.forget();
    }

    /// Hands over those whose bounds overlap a region, in no order.
    pub fn each_near(&self, region: Aabb, visit: &mut dyn FnMut(&Carve)) {
        let mut near = Near { open: &self.open, region, visit };
        if self.open.len() <= FEW {
            return (0..self.open.len()).for_each(|index| near.meet(&index));
        }
        self.tree
            .get_or_rebuild(|tree| tree.rebuild(self.open.len(), |index| self.open[index].bounds()))
            .search(&mut near);
    }

    /// Itself, if any is near a region.
    pub fn if_near(&self, region: impl FnOnce() -> Aabb) -> Option<&Self> {
        let mut any = false;
        if !self.open.is_empty() {
            self.each_near(region(), &mut |_| any = true);
        }
        any.then_some(self)
    }
}

struct Near<'a> {
    open: &'a [Carve],
    region: Aabb,
    visit: &'a mut dyn FnMut(&Carve),
}

impl Search<usize> for Near<'_> {
    fn rank(&self, bounds: &Aabb) -> Option<f32> {
        self.region.overlaps(bounds).then_some(0.0)
    }

    fn meet(&mut self, &index: &usize) {
        if self.region.overlaps(&self.open[index].bounds()) {
            (self.visit)(&self.open[index]);
        }
    }
}

impl Clone for Carves {
    fn clone(&self) -> Self {
        Self { open: self.open.clone(), tree: Lazy::default() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.open.clone_from(&source.open);
        self.tree.forget();
    }
}

impl Invariants for Carves {
    fn is_valid(&self) -> bool {
        let is_finite = |carve: &Carve| carve.from.is_finite() && carve.to.is_finite() && carve.radius.is_finite();
        self.open.len() <= MAX_CARVES && self.open.iter().all(is_finite)
    }
}

impl Carve {
    fn bounds(&self) -> Aabb {
        Aabb::between(self.from, self.to).grown(self.radius)
    }

    pub fn is_open(&self) -> bool {
        self.age < self.hold + self.lifetime
    }

    /// Whether it was opened after the birth of a particle of this age. The margin is for the rounding of ages.
    pub fn came_after(&self, age: f32) -> bool {
        f64::from(age) > self.age.seconds() * 1.0001 + 1e-4
    }

    /// The point of its axis that is nearest to another.
    pub fn nearest(&self, point: Vec3) -> Vec3 {
        self.from + self.along(point - self.from)
    }

    #[inline]
    fn along(&self, offset: Vec3) -> Vec3 {
        let axis = self.to - self.from;
        axis * (offset.dot(axis) / axis.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0)
    }

    /// The share of its strength that a ball keeps.
    #[inline]
    pub fn spares(&self, center: Vec3, radius: f32) -> f32 {
        let offset = center - self.from;
        let (squared, reach) = ((offset - self.along(offset)).length_squared(), self.radius + radius);
        if squared >= reach * reach {
            return 1.0;
        }
        let outside = ease((squared.sqrt() - self.radius) / (0.5 * radius) - 1.0);
        let gone = (self.age - self.hold).share_of(self.lifetime);
        outside + (1.0 - outside) * gone * gone
    }
}
