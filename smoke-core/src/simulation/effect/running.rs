//! The effects that play in one world, and the memory of those that have finished.

use serde::{Deserialize, Serialize};

use super::{Effect, Playing};
use crate::simulation::state::Invariants;

/// The spare effects are at most this many, with room for this many particles in all: about 23 MB.
const MOST_SPARE: usize = 1024;
const MOST_SPARE_ROOM: u64 = 1 << 18;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct RunningEffects {
    /// In the order of their handles.
    pub playing: Vec<Playing>,
    pub next_id: u64,
    /// Each with its room, and the longest unused first. They are no part of the state.
    #[serde(skip)]
    spare: Vec<(Playing, u64)>,
    #[serde(skip)]
    spare_room: u64,
}

impl RunningEffects {
    pub fn place_of(&self, id: u64) -> Option<usize> {
        self.playing.binary_search_by_key(&id, |playing| playing.id).ok()
    }

    pub fn get(&self, id: u64) -> Option<&Playing> {
        Some(&self.playing[self.place_of(id)?])
    }

    pub fn get_mut(&mut self, id: u64) -> Option<&mut Playing> {
        self.place_of(id).map(|place| &mut self.playing[place])
    }

    /// Memory for an effect: that of an earlier run of it, if there is any.
    pub fn take_spare(&mut self, effect: &Effect) -> Playing {
        let Some(place) = self.spare.iter().rposition(|(spare, _)| spare.is_of(effect)) else {
            return Playing::of(effect.clone());
        };
        let (spare, room) = self.spare.remove(place);
        self.spare_room -= room;
        spare
    }

    pub fn keep_spare(&mut self, playing: Playing) {
        self.push_spare(playing);
        self.trim_spare();
    }

    fn push_spare(&mut self, mut playing: Playing) {
        // It may be of any size, and so would pass the budget that it was held to.
        if playing.foreign.is_some_and(|foreign| foreign.room > 0) {
            return;
        }
        let room = playing.claims().room;
        playing.let_go();
        self.spare_room += room;
        self.spare.push((playing, room));
    }

    fn trim_spare(&mut self) {
        let mut oldest = 0;
        while self.spare.len() - oldest > MOST_SPARE || self.spare_room > MOST_SPARE_ROOM {
            self.spare_room -= self.spare[oldest].1;
            oldest += 1;
        }
        self.spare.drain(..oldest);
    }

    /// Takes out those that have finished, and shows each to `leave`.
    pub fn clear_finished(&mut self, mut leave: impl FnMut(&Playing)) {
        let mut playing = std::mem::take(&mut self.playing);
        for finished in playing.extract_if(.., |it| it.is_finished()) {
            leave(&finished);
            self.push_spare(finished);
        }
        self.playing = playing;
        self.trim_spare();
    }
}

/// `clone_from` copies each effect into the memory of a run of the same one, wherever that stood.
impl Clone for RunningEffects {
    fn clone(&self) -> Self {
        Self { playing: self.playing.clone(), next_id: self.next_id, ..Self::default() }
    }

    fn clone_from(&mut self, source: &Self) {
        while let Some(playing) = self.playing.pop() {
            self.push_spare(playing);
        }
        for theirs in &source.playing {
            let mut mine = self.take_spare(&theirs.effect);
            mine.clone_from(theirs);
            self.playing.push(mine);
        }
        self.next_id = source.next_id;
        self.trim_spare();
    }
}

impl Invariants for RunningEffects {
    fn is_valid(&self) -> bool {
        self.next_id < u64::MAX / 2
            && self.playing.is_sorted_by(|a, b| a.id < b.id)
            && self.playing.iter().all(|playing| playing.id < self.next_id && playing.is_valid())
    }
}
