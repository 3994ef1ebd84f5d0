use std::sync::Arc;

use crate::simulation::state::IdMap;
use crate::simulation::tape::{Head, Recorded, Tape};

/// A thing that is new, or has changed, looks among this many others for a still that will do.
const MOST_TRIED: usize = 32;

/// The things of one kind at one tick, in the order of their handles. Ticks share the stills that fit them both.
#[derive(Debug)]
pub(super) struct Stills<T>(Vec<(u64, Arc<T>)>);

impl<T: Recorded> Stills<T> {
    pub fn record<'a>(&mut self, things: impl Iterator<Item = (u64, &'a T)>, last: Option<&Self>, tape: &mut Tape)
    where
        T: 'a,
    {
        let all = last.map_or(&[][..], |last| &last.0);
        let mut later = all;
        self.0.clear();
        for (id, thing) in things {
            later = &later[later.iter().take_while(|(other, _)| *other < id).count()..];
            let own = later.first().filter(|(other, _)| *other == id);
            let fitting = own.into_iter().chain(all.iter().rev().take(MOST_TRIED)).find(|(_, still)| thing.fits(still));
            self.0.push((id, fitting.map_or_else(|| thing.still().into(), |(_, still)| Arc::clone(still))));
            thing.record(tape);
        }
    }

    pub fn play_back(&self, things: &mut IdMap<T>, tape: &mut Head) {
        things.retain(|id, _| self.0.binary_search_by_key(&id, |(id, _)| *id).is_ok());
        for (id, still) in &self.0 {
            play_back(things.get_or_insert_with(*id, || T::clone(still)), still, tape);
        }
    }

    /// For things that hold their own handles.
    pub fn play_back_in_order(&self, things: &mut Vec<T>, tape: &mut Head) {
        things.truncate(self.0.len());
        things.extend(self.0[things.len()..].iter().map(|(_, still)| T::clone(still)));
        things.iter_mut().zip(&self.0).for_each(|(thing, (_, still))| play_back(thing, still, tape));
    }
}

fn play_back<T: Recorded>(thing: &mut T, still: &T, tape: &mut Head) {
    thing.clone_from(still);
    thing.play_back(tape);
}

impl<T> Default for Stills<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}
