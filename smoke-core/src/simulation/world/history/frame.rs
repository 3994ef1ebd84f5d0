use std::sync::Arc;

use super::stills::Stills;
use crate::simulation::burst::BurstPart;
use crate::simulation::effect::Playing;
use crate::simulation::level::PlacedLevel;
use crate::simulation::sight::{Carves, Holes};
use crate::simulation::state::IdMap;
use crate::simulation::step::Ticks;
use crate::simulation::tape::{Head, Recorded, Tape};
use crate::simulation::world::state::Mounted;
use crate::simulation::world::walls::Wall;
use crate::{Environment, Gas, Path, Producer, Screen, World};

/// All that there is to see at one tick.
#[derive(Debug)]
pub(super) struct Frame {
    environment: Environment,
    clock: Ticks,
    /// With their digest.
    levels: (u64, Arc<[PlacedLevel]>),
    walls: Arc<IdMap<Wall>>,
    paths: Vec<(u64, Path)>,
    holes: Holes,
    carves: Carves,
    hidden: Vec<Producer>,
    bursts: Stills<BurstPart>,
    emitters: Stills<Mounted>,
    screens: Stills<Screen>,
    gases: Stills<Gas>,
    effects: Stills<Playing>,
    tape: Tape,
}

impl Frame {
    /// One with nothing in it yet.
    pub fn new(world: &World) -> Self {
        let (levels, walls, paths, holes, carves, hidden, bursts, emitters, screens, gases, effects, tape) =
            Default::default();
        let environment = world.environment().clone();
        Self {
            environment,
            clock: Ticks::ZERO,
            levels,
            walls,
            paths,
            holes,
            carves,
            hidden,
            bursts,
            emitters,
            screens,
            gases,
            effects,
            tape,
        }
    }

    /// Shares with the `last` tick all that it can.
    pub fn record(&mut self, world: &World, last: Option<&Self>) {
        let (state, digest) = (&world.state, world.broad_phase().digest());
        // An effect's recipes follow the scale.
        let last = last.filter(|last| last.environment.recipe.scale == world.recipe().scale);
        self.environment.clone_from(&state.environment);
        self.clock = state.clock;
        let levels = last.map(|last| &last.levels).filter(|levels| levels.0 == digest);
        self.levels = levels.cloned().unwrap_or_else(|| (digest, state.levels[..].into()));
        let walls = last.map(|last| &last.walls).filter(|walls| walls.iter().eq(state.walls.iter()));
        self.walls = walls.cloned().unwrap_or_else(|| state.walls.clone().into());
        self.paths.clear();
        self.paths.extend(state.entities.iter().map(|(id, entity)| (id, entity.path)));
        self.holes.copy_to_look_at(&state.holes);
        self.carves.clone_from(&state.carves);
        self.hidden.clone_from(&state.hidden);

        let (tape, parcels) = (&mut self.tape, state.gases.values().map(Gas::particles).sum::<u64>());
        tape.clear((world.counts().particles - parcels) as usize);
        tape.add_particles(&state.bursts.particles);
        self.bursts.record(state.cued_bursts.all.iter(), last.map(|last| &last.bursts), tape);
        self.emitters.record(state.emitters.iter(), last.map(|last| &last.emitters), tape);
        self.screens.record(state.screens.iter(), last.map(|last| &last.screens), tape);
        self.gases.record(state.gases.iter(), last.map(|last| &last.gases), tape);
        self.effects.record(state.effects.playing.iter().map(|it| (it.id, it)), last.map(|last| &last.effects), tape);
    }

    pub fn play_back(&self, world: &mut World) {
        world.scratch.hulls.age();
        let (state, tape) = (world.invalidate_scratch(), &mut self.tape.head());
        state.environment.clone_from(&self.environment);
        state.clock = self.clock;
        self.levels.1[..].clone_into(&mut state.levels);
        state.walls.clone_from(&self.walls);
        state.entities.retain(|id, _| self.paths.binary_search_by_key(&id, |(id, _)| *id).is_ok());
        self.paths.iter().for_each(|&(id, path)| state.entity(id).path = path);
        state.holes.clone_from(&self.holes);
        state.carves.clone_from(&self.carves);
        state.hidden.clone_from(&self.hidden);

        tape.particles(&mut state.bursts.particles);
        self.bursts.play_back(&mut state.cued_bursts.all, tape);
        self.emitters.play_back(&mut state.emitters, tape);
        self.screens.play_back(&mut state.screens, tape);
        self.gases.play_back(&mut state.gases, tape);
        self.effects.play_back_in_order(&mut state.effects.playing, tape);
    }
}

impl Recorded for Mounted {
    fn still(&self) -> Self {
        Self { emitter: self.emitter.still(), ..*self }
    }

    fn fits(&self, still: &Self) -> bool {
        self.emitter.fits(&still.emitter)
    }

    fn record(&self, tape: &mut Tape) {
        tape.add_option(self.entity);
        self.emitter.record(tape);
    }

    fn play_back(&mut self, tape: &mut Head) {
        self.entity = tape.option();
        self.emitter.play_back(tape);
    }
}
