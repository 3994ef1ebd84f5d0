//! Finds what belongs to an entity with no search through all the world's parts.

use super::state::{Mounted, State};
use crate::Event;
use crate::simulation::state::{IdSet, clone_by_field};

/// Each set holds pairs of an entity and something of its own. They follow from the state, and are not saved.
#[derive(Debug, Default)]
pub(super) struct Links {
    /// The handles of the emitters, the gases and the effects that follow it.
    pub emitters: IdSet<(u64, u64)>,
    pub gases: IdSet<(u64, u64)>,
    pub effects: IdSet<(u64, u64)>,
    /// The entities that watch it.
    pub watchers: IdSet<(u64, u64)>,
    /// The owners of the screens that blind it.
    pub blinders: IdSet<(u64, u64)>,
    /// Pairs of a key and the handle of the emitter, the gas or the effect that has it.
    pub emitter_keys: IdSet<(u64, u64)>,
    pub gas_keys: IdSet<(u64, u64)>,
    pub effect_keys: IdSet<(u64, u64)>,
    /// What the effects count for, all together.
    pub playing_parts: usize,
}

clone_by_field!(Links {
    emitters,
    gases,
    effects,
    watchers,
    blinders,
    emitter_keys,
    gas_keys,
    effect_keys,
    playing_parts
});

impl Links {
    pub fn of(state: &State) -> Self {
        let blinded =
            state.screens.iter().flat_map(|(owner, it)| it.blinded().iter().map(move |&entity| (entity, owner)));
        Self {
            emitters: state.all_emitters().filter_map(|(id, mounted)| Some((mounted.entity?, id))).collect(),
            gases: state.gases.iter().filter_map(|(id, gas)| Some((gas.entity?, id))).collect(),
            effects: state.effects.playing.iter().filter_map(|it| Some((it.entity?, it.id))).collect(),
            watchers: state.watched.iter().map(|(entity, target)| (target, entity)).collect(),
            blinders: blinded.collect(),
            emitter_keys: state.all_emitters().filter_map(|(id, mounted)| Some((mounted.key?, id))).collect(),
            gas_keys: state.gases.iter().filter_map(|(id, gas)| Some((gas.key()?, id))).collect(),
            effect_keys: state.effects.playing.iter().filter_map(|it| Some((it.key?, it.id))).collect(),
            playing_parts: state.effects.playing.iter().map(|playing| playing.effect.weight()).sum(),
        }
    }

    /// An emitter is no longer its entity's, and gives up its key.
    pub fn forget_emitter(&mut self, id: u64, mounted: &mut Mounted) {
        mounted.entity.map(|entity| self.emitters.remove((entity, id)));
        mounted.key.take().map(|key| self.emitter_keys.remove((key, id)));
    }

    /// Lets screens add to `events`, and notes whom they have blinded or cleared.
    pub fn follow_blinding(&mut self, events: &mut Vec<Event>, act: impl FnOnce(&mut Vec<Event>)) {
        let first = events.len();
        act(events);
        for event in &events[first..] {
            match *event {
                Event::Blinded { entity, owner } => self.blinders.insert((entity, owner)),
                Event::Cleared { entity, owner } => _ = self.blinders.remove((entity, owner)),
                _ => {}
            }
        }
    }
}
