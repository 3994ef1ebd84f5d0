//! A world's smoke as balls, all at once or a producer at a time.

use super::World;
use crate::optics::{Optics, Sink, Source, Surroundings};
use crate::simulation::geometry::{Aabb, BroadPhase};
use crate::simulation::particles::Trim;
use crate::simulation::sight::Producers;
use crate::{EffectId, EmitterId, GasId, Vec3};

/// One of the things in a world that make smoke.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Producer {
    /// All bursts together.
    Bursts,
    /// An emitter.
    Emitter(EmitterId),
    /// This entity's smoke screen.
    Screen(u64),
    /// A gas.
    Gas(GasId),
    /// An effect, without its gases.
    Effect(EffectId),
}

impl From<EffectId> for Producer {
    fn from(id: EffectId) -> Self {
        Self::Effect(id)
    }
}

impl From<EmitterId> for Producer {
    fn from(id: EmitterId) -> Self {
        Self::Emitter(id)
    }
}

impl From<GasId> for Producer {
    fn from(id: GasId) -> Self {
        Self::Gas(id)
    }
}

impl World {
    /// The smoke of one producer as it is in this world: in its look, with its holes, and cut by its walls.
    ///
    /// ```
    /// # use smoke_core::*;
    /// # let mut world = World::new(Space::YDown);
    /// let chimney = world.add_emitter_at([0.0, 0.0], Preset::Chimney)?;
    /// world.update(1.0);
    /// assert!(transmittance(&world.smoke_of(chimney), [-99.0, -40.0], [99.0, -40.0]) < 0.5);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn smoke_of(&self, producer: impl Into<Producer>) -> impl Source {
        SmokeOf { world: self, producer: producer.into() }
    }

    fn trim(&self) -> Trim<'_> {
        let (carves, hulls) = (Some(&self.state.carves), Some(&self.scratch.hulls));
        Trim { carves, walls: self.walls(), hulls, is_of_a_blast: false, simd: self.scratch.simd }
    }
}

impl Producers for World {
    fn producers(&self) -> impl Iterator<Item = Producer> {
        let state = &self.state;
        let emitters = state.emitters.iter().map(|(id, _)| Producer::Emitter(EmitterId(id)));
        let screens = state.screens.iter().map(|(entity, _)| Producer::Screen(entity));
        let gases = state.gases.iter().map(|(id, _)| Producer::Gas(GasId(id)));
        let effects = self.effects().map(|(id, _)| Producer::Effect(id));
        [Producer::Bursts].into_iter().chain(emitters).chain(screens).chain(gases).chain(effects)
    }

    fn visit_producer(&self, producer: Producer, sink: &mut dyn Sink) {
        let (state, trim) = (&self.state, self.trim());
        match producer {
            Producer::Bursts => state.bursts.visit_trimmed(&trim, sink),
            Producer::Emitter(id) => {
                state.emitters.get(id.0).into_iter().for_each(|it| it.emitter.visit_trimmed(&trim.of(it.entity), sink));
            }
            Producer::Screen(entity) => {
                state.screens.get(entity).into_iter().for_each(|it| it.visit_trimmed(&trim.of(Some(entity)), sink));
            }
            Producer::Gas(id) => {
                if let Some(gas) = state.gases.get(id.0) {
                    gas.palette.apply(sink, |sink| gas.visit(&trim, &state.environment, sink));
                }
            }
            Producer::Effect(id) => {
                state
                    .effects
                    .get(id.0)
                    .into_iter()
                    .for_each(|it| it.visit(&state.environment, &trim.of(it.entity), sink));
            }
        }
    }
}

impl Source for World {
    fn visit(&self, sink: &mut dyn Sink) {
        sink.next_world(self.optics(), self.state.holes.open());
        self.producers().for_each(|producer| self.visit_producer(producer, sink));
    }

    fn optics(&self) -> Optics {
        self.environment().optics()
    }

    fn surroundings(&self) -> Option<Surroundings> {
        let (space, metre) = (self.space(), self.environment().metre());
        Some(Surroundings { space, metre, has_walls: self.walls().has_walls() })
    }

    fn clearance(&self, from: Vec3, to: Vec3) -> f32 {
        self.broad_phase().clearance(from, to)
    }

    fn trace_movable(&self, lines: &[[Vec3; 2]], are_clear: &mut [bool]) {
        self.broad_phase().trace_movable(lines, are_clear);
    }

    fn has_movable_walls(&self, within: Aabb) -> bool {
        self.broad_phase().has_movable_walls(within)
    }

    fn each_broad_phase(&self, visit: &mut dyn FnMut(&BroadPhase)) {
        visit(self.broad_phase());
    }
}

struct SmokeOf<'a> {
    world: &'a World,
    producer: Producer,
}

impl Source for SmokeOf<'_> {
    fn visit(&self, sink: &mut dyn Sink) {
        sink.next_world(self.optics(), self.world.state.holes.open());
        self.world.visit_producer(self.producer, sink);
    }

    fn optics(&self) -> Optics {
        self.world.optics()
    }

    fn surroundings(&self) -> Option<Surroundings> {
        self.world.surroundings()
    }

    fn clearance(&self, from: Vec3, to: Vec3) -> f32 {
        self.world.clearance(from, to)
    }

    fn trace_movable(&self, lines: &[[Vec3; 2]], are_clear: &mut [bool]) {
        self.world.trace_movable(lines, are_clear);
    }

    fn has_movable_walls(&self, within: Aabb) -> bool {
        self.world.has_movable_walls(within)
    }

    fn each_broad_phase(&self, visit: &mut dyn FnMut(&BroadPhase)) {
        self.world.each_broad_phase(visit);
    }
}
