use std::mem;

use super::World;
use super::air::Blasts;
use super::state::State;
use crate::limits::MAX_PLAYING_PARTS;
use crate::simulation::effect::{Playing, Release, Request};
use crate::simulation::space::in_range;
use crate::simulation::step::Ticks;
use crate::{Effect, EffectId, Error, Event, GasId, Path, Play, Producer, Step, Vec3};

impl World {
    /// Plays an effect at a point. It is an [`Effect`], one of the library's, or a [`Play`] of either.
    ///
    /// When all its parts are gone it reports [`EffectFinished`](Event::EffectFinished), and removes itself.
    ///
    /// # Errors
    /// Names what is not finite or comes out too large, or says that there would be too many particles or effects.
    pub fn play_at<const N: usize>(
        &mut self,
        position: impl crate::Point<N>,
        effect: impl Into<Play>,
    ) -> Result<EffectId, Error> {
        let play = effect.into();
        let mut pose = play.pose(self.space(), position.into_vec3())?;
        if play.normal != Vec3::ZERO {
            pose.position = self.broad_phase().geometry().at(1.0).surface(pose.position, play.normal);
        }
        let playing = self.state.start(&play, None, pose.into())?;
        playing.keeps_side = play.normal != Vec3::ZERO;
        Ok(EffectId(playing.id))
    }

    /// Plays an effect that moves and turns with an entity.
    ///
    /// If the entity is removed, the effect stays where that was. Its endless parts stop, and the others play out.
    ///
    /// # Errors
    /// As for [`play_at`](Self::play_at).
    pub fn play(&mut self, entity: u64, effect: impl Into<Play>) -> Result<EffectId, Error> {
        let mut play = effect.into();
        play.owner.get_or_insert(entity);
        let id = EffectId(self.state.start(&play, Some(entity), self.state.entities.path(entity))?.id);
        self.state.entity(entity);
        Ok(id)
    }

    /// What is playing under a handle, unless that is stale.
    pub fn effect(&self, id: EffectId) -> Option<&Effect> {
        self.state.effects.get(id.0).map(|playing| &playing.effect)
    }

    /// The handle of every effect that is playing, and the entity that it follows, oldest first.
    pub fn effects(&self) -> impl Iterator<Item = (EffectId, Option<u64>)> {
        self.state.effects.playing.iter().map(|playing| (EffectId(playing.id), playing.entity))
    }

    /// Lets an effect die out: nothing more begins, its emitters stop, and its gases and lights fade.
    pub fn stop_effect(&mut self, id: EffectId) {
        let State { effects, gases, .. } = &mut self.state;
        let Some(playing) = effects.get_mut(id.0) else { return };
        playing.stop(false);
        for &gas in &playing.gases {
            gases.get_mut(gas.0).into_iter().for_each(|gas| gas.stop());
            self.scratch.sight.forget_producer(gas.into());
        }
    }

    /// Takes an effect away at once, with its particles and gases. It never reports that it has finished.
    pub fn remove_effect(&mut self, id: EffectId) {
        if let Some(place) = self.state.effects.place_of(id.0) {
            let playing = self.state.effects.playing.remove(place);
            self.discard_effect(playing);
        }
    }

    /// Starts every run of one effect again as another, under the same handle, as when its file has been saved. Runs that
    /// were stopped just play out.
    ///
    /// # Errors
    /// As for [`play_at`](Self::play_at). The runs that could not be changed go on as they were.
    pub fn reload_effect(&mut self, old: &Effect, new: &Effect) -> Result<(), Error> {
        let mut outcome = Ok(());
        for place in 0..self.state.effects.playing.len() {
            let playing = &self.state.effects.playing[place];
            if playing.effect == *old && old != new && playing.goes_on() {
                outcome = outcome.and(self.restart_effect(place, &playing.replay(new)));
            }
        }
        outcome
    }

    /// Sees to it that this is playing on an entity, under the same handle if that is still good.
    pub(crate) fn keep_playing(
        &mut self,
        entity: u64,
        id: Option<EffectId>,
        mut play: Play,
    ) -> Result<EffectId, Error> {
        let Some((id, place)) = id.and_then(|id| Some((id, self.state.effects.place_of(id.0)?))) else {
            return self.play(entity, play);
        };
        let playing = &self.state.effects.playing[place];
        play.owner = playing.owner;
        if playing.replay(&playing.effect) == play { Ok(id) } else { self.restart_effect(place, &play).map(|()| id) }
    }

    pub(super) fn rescale_effects(&mut self) -> Result<(), Error> {
        (0..self.state.effects.playing.len()).try_for_each(|place| match &self.state.effects.playing[place] {
            playing if playing.goes_on() => self.restart_effect(place, &playing.replay(&playing.effect)),
            _ => Ok(()),
        })
    }

    fn restart_effect(&mut self, place: usize, play: &Play) -> Result<(), Error> {
        let Playing { id, entity, path, keeps_side, .. } = self.state.effects.playing[place];
        let mut new = self.state.prepare_effect(id, play, entity, path)?;
        new.keeps_side = keeps_side;
        let mut old = mem::replace(&mut self.state.effects.playing[place], new);
        old.entity = None;
        self.discard_effect(old);
        Ok(())
    }

    fn discard_effect(&mut self, playing: Playing) {
        playing.gases.iter().for_each(|&gas| self.remove_gas(gas));
        self.scratch.sight.forget_producer(Producer::Effect(EffectId(playing.id)));
        self.state.release_effect(&playing);
        self.state.effects.keep_spare(playing);
    }

    pub(super) fn detach_effects_of(&mut self, entity: u64) {
        let State { effects, entities, links, .. } = &mut self.state;
        while let Some(id) = links.effects.pop_partner(entity) {
            if let Some(playing) = effects.get_mut(id) {
                (playing.entity, playing.path, playing.is_orphaned) = (None, entities.path(entity), true);
            }
        }
    }

    pub(super) fn step_effects(&mut self, step: &Step) {
        if step.dt == Ticks::ZERO {
            return;
        }
        let (mut effects, state) = (mem::take(&mut self.state.effects), &mut self.state);
        for playing in &mut effects.playing {
            let (asker, mut gases) = (Asker::of(playing), mem::take(&mut playing.gases));
            let (entity, blasts) = (playing.entity, &mut self.scratch.blasts);
            let (path, mut left) = (entity.map_or(playing.path, |entity| state.entities.path(entity)), step.dt);
            self.scratch.corners.follow(entity, path, step.of(entity), |leg| {
                left = left - leg.step.dt;
                playing.step(&leg.step, leg.path, left, &mut |it| gases.extend(state.grant(it, asker, step, blasts)));
                playing.path = leg.path.to.into();
                if leg.is_last {
                    playing.stop(true);
                }
            });
            if mem::take(&mut playing.is_orphaned) {
                playing.stop(true);
                for id in &gases {
                    let endless = state.gases.get_mut(id.0).filter(|gas| gas.recipe().lasts_for_ever());
                    endless.into_iter().for_each(|gas| gas.stop());
                }
            }
            playing.gases = gases;
        }
        state.effects = effects;
    }

    /// Runs after the gases have moved. A gas or a blast that is born of one is too late for that, and waits for the end.
    pub(super) fn step_parts_on_gas(&mut self, step: &Step) {
        let mut effects = mem::take(&mut self.state.effects);
        for playing in effects.playing.iter_mut().filter(|playing| step.dt > Ticks::ZERO && playing.has_parts_on_gas())
        {
            let (asker, mut gases, state) = (Asker::of(playing), mem::take(&mut playing.gases), &mut self.state);
            playing.list_flights_of_gases(step.dt, &|part, flights| {
                let own = gases.iter().filter_map(|id| state.gases.get(id.0)).filter(|gas| gas.part == Some(part));
                own.for_each(|gas| gas.list_flights(step.geometry.at(1.0), step.environment, flights));
            });
            let blasts = &mut self.scratch.blasts;
            playing.step_parts_on_gas(&step.of(asker.entity), &mut |it| {
                gases.extend(state.grant(it, asker, step, blasts))
            });
            for id in &gases {
                state.gases.get_mut(id.0).into_iter().for_each(|gas| gas.start_no_later_than_now());
            }
            playing.gases = gases;
        }
        self.state.effects = effects;
    }

    /// Runs after the gases that are gone have been reported.
    pub(super) fn finish_effects(&mut self) {
        let mut effects = mem::take(&mut self.state.effects);
        for playing in &mut effects.playing {
            playing.gases.retain(|gas| self.state.gases.contains(gas.0));
        }
        effects.clear_finished(|playing| {
            self.state.release_effect(playing);
            self.events.push(Event::EffectFinished { entity: playing.owner, effect: EffectId(playing.id) });
        });
        self.state.effects = effects;
    }
}

impl State {
    fn start(&mut self, play: &Play, entity: Option<u64>, path: Path) -> Result<&mut Playing, Error> {
        let id = self.effects.next_id;
        let playing = self.prepare_effect(id, play, entity, path)?;
        self.effects.next_id += 1;
        entity.into_iter().for_each(|entity| self.links.effects.insert((entity, id)));
        Ok(self.effects.playing.push_mut(playing))
    }

    fn prepare_effect(&mut self, id: u64, play: &Play, entity: Option<u64>, path: Path) -> Result<Playing, Error> {
        let parts = self.links.playing_parts + play.effect.weight();
        if parts > MAX_PLAYING_PARTS {
            return Err(Error::TooManyEffects);
        }
        let mut playing = self.effects.take_spare(&play.effect);
        let claims = playing.prepare(id, play, &self.environment)?;
        self.budget.exchange(0, claims.room)?;
        self.links.playing_parts = parts;
        playing.reserve(&claims, entity, path);
        Ok(playing)
    }

    fn release_effect(&mut self, playing: &Playing) {
        playing.entity.map(|entity| self.links.effects.remove((entity, playing.id)));
        self.budget.give_back(playing.claims().room);
        self.links.playing_parts -= playing.effect.weight();
        self.departed = [self.departed, crate::Counts { particles: 0, ..playing.counts() }].into_iter().sum();
    }

    /// Does what a part asks within `step`, and returns the gas that it has released, if any.
    fn grant(&mut self, request: Request, asker: Asker, step: &Step, blasts: &mut Blasts) -> Option<GasId> {
        match request {
            Request::Gas(gas) => return self.release_for(&gas, asker, step),
            Request::Hole { recipe, pose, ago, keeps_side } => {
                self.open_hole(recipe, pose, ago, &step.keeping_sides(keeps_side))
            }
            Request::Blast { blast, ago } => blasts.add(step.dt - ago, blast, asker.effect),
        }
        None
    }

    /// A gas that the limit on particles has no room for is left out.
    fn release_for(&mut self, release: &Release, asker: Asker, step: &Step) -> Option<GasId> {
        let entity = asker.entity.filter(|_| !release.stays);
        let position = Some(release.position).filter(|&position| in_range(position))?;
        let id = self.release(entity, position, release.recipe.clone().into(), Some(release.key)).ok()?;
        let gas = self.gases.get_mut(id.0)?;
        (gas.owner, gas.palette, gas.keeps_side, gas.part) =
            (asker.owner, release.palette, release.keeps_side, release.part);
        gas.delay(step.dt - release.ago);
        if release.is_stopped {
            gas.stop();
        }
        Some(id)
    }
}

/// The effect that a request comes from.
#[derive(Clone, Copy)]
struct Asker {
    effect: u64,
    entity: Option<u64>,
    owner: Option<u64>,
}

impl Asker {
    fn of(playing: &Playing) -> Self {
        Self { effect: playing.id, entity: playing.entity, owner: playing.owner }
    }
}
