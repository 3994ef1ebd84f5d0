//! What happens at one instant: teleports, timeline entries and keys.

use super::cast::Actor;
use super::{FadingBeam, Host, KeyChange, Playback, Probe};
use crate::scene::components::Component;
use crate::scene::components::effect::Venue;
use crate::scene::components::level::SceneLevel;
use crate::scene::timeline::Action;
use crate::scene::values::seconds;
use crate::{Error, Key, Vec3, WallSettings};

impl Playback {
    pub(super) fn set_up(&mut self, host: &mut dyn Host) -> Result<(), Error> {
        let scene = self.scene.clone();
        // By id, so that a tool which sorts the file's keys changes nothing.
        let entities = scene.0.index.iter().map(|&(_, place)| &scene.0.entities[place]);
        for (actor, entity) in self.cast.actors().zip(entities.clone()) {
            host.spawn(&mut self.world, actor.id, &entity.name, actor.motion.pose);
        }
        // Walls come first, so that smoke which starts early, as with `prewarm`, meets them.
        entities.clone().try_for_each(|entity| self.build(entity.id, None, true, host))?;
        for entity in entities {
            if !entity.tags.is_empty() {
                host.set_tags(&mut self.world, entity.id, &entity.tags);
            }
            // The world was made with every `Smoke` component in it.
            let own = entity.components.iter().filter(|component| !matches!(component, Component::Smoke(_)));
            own.into_iter().try_for_each(|component| self.install(entity.id, component, host))?;
        }
        Ok(())
    }

    /// Passes on what the game has asked for since the last frame. The first frame also plays the entries at 0.
    pub(super) fn begin_frame(&mut self, host: &mut dyn Host) -> Result<(), Error> {
        let has_news = !(self.progress.jumped.is_empty() && self.progress.live_keys.is_empty());
        for actor in self.progress.jumped.drain(..).filter_map(|entity| self.cast.get(entity)) {
            host.teleport(&mut self.world, actor.id, actor.motion.pose);
        }
        for index in 0..self.progress.live_keys.len() {
            let (key, down) = self.progress.live_keys[index];
            self.send_key(key, down, host);
        }
        self.progress.live_keys.clear();
        if !std::mem::replace(&mut self.progress.has_begun, true) {
            return self.play_instant(0, host, true);
        }
        if has_news {
            self.update(host, 0);
        }
        Ok(())
    }

    /// Plays all that is due by now. If there was anything, the world is asked what came of it.
    pub(super) fn play_instant(
        &mut self,
        first_entry: usize,
        host: &mut dyn Host,
        mut has_news: bool,
    ) -> Result<(), Error> {
        let now = self.progress.now;
        self.cast.for_each_mover(|actor| {
            if let Some(pose) = actor.route.leaving(now).filter(|&pose| pose != actor.motion.pose) {
                actor.motion.jump(pose);
                host.teleport(&mut self.world, actor.id, pose);
                has_news = true;
            }
        });
        let scene = self.scene.clone();
        let (mut played, mut may_have_pressed, mut is_stale) = (Ok(()), false, has_news);
        for entry in &scene.0.entries[first_entry..self.entries_played()] {
            match entry.action {
                Action::Key(..) | Action::Deploy(_) => may_have_pressed = true,
                // A puff drops at the press, before a later entry changes its car.
                Action::Set { .. } | Action::Remove(_) if std::mem::take(&mut may_have_pressed) => self.update(host, 0),
                // What earlier entries did is measured too, even if the host has queued it.
                Action::Probe(_) if is_stale => self.update(host, 0),
                _ => {}
            }
            is_stale = !matches!(entry.action, Action::Probe(_));
            played = played.and(self.play(&entry.action, host));
            has_news = true;
        }
        while let Some(press) = self.progress.presses.pop_back_if(|press| press.at <= now) {
            self.send_key(press.key, press.stroke == KeyChange::Down, host);
            has_news = true;
        }
        if has_news {
            self.update(host, 0);
        }
        played
    }

    fn play(&mut self, action: &Action, host: &mut dyn Host) -> Result<(), Error> {
        let (world, now) = (&mut self.world, self.progress.now);
        match action {
            Action::Key(key, down) => self.send_key(*key, *down, host),
            Action::Deploy(deploy) => host.deploy(world, deploy.entity_id.map(|entity| entity.0)),
            Action::Burst(position, settings) => _ = world.burst(position.0, settings.as_ref()),
            Action::Effect(Venue { position, facing, entity_id }, play) => {
                let mut play = play.as_ref().clone().with_facing(facing.map_or(Vec3::Z, |facing| facing.0));
                play.owner = entity_id.map(|entity| entity.0);
                match (position, play.owner.filter(|&entity| self.cast.get(entity).is_some())) {
                    (Some(position), _) => _ = world.play_at(position.0, play)?,
                    (None, Some(entity)) => _ = world.play(entity, play)?,
                    (None, None) => {}
                }
            }
            Action::Carve(hole) => _ = world.carve(hole.from.0, hole.to.0, hole.radius.0, seconds(hole.seconds.0)),
            Action::Blast(blast) => _ = world.blast(blast.position.0, blast.radius.0),
            Action::Pierce(hole) => _ = world.pierce(hole.from.0, hole.to.0, hole.radius.0, seconds(hole.seconds.0)),
            Action::Probe(probe) => self.probes.push(Probe {
                name: probe.name.clone(),
                transmittance: world.transmittance(probe.from.0, probe.to.0),
                visibility: world.visibility(probe.from.0, probe.to.0),
                density: world.density(probe.from.0),
                concentration: world.gases_at(probe.from.0).fold(0.0, |sum, gas| sum + gas.concentration),
                amount: world.gases_in(probe.from.0, probe.to.0).fold(0.0, |sum, (_, amount)| sum + amount),
            }),
            Action::Beam(beam) => {
                let beam = FadingBeam { from: beam.from.0, to: beam.to.0, start: now, end: now + beam.duration() };
                self.progress.beams.push(beam);
            }
            Action::Remove(remove) => {
                if self.cast.remove(remove.entity_id.0) {
                    host.remove(world, remove.entity_id.0);
                    if let Some(level) = self.progress.levels.remove(&remove.entity_id.0) {
                        host.remove_level(world, level);
                    }
                }
            }
            Action::Set { entity, tags, components } => return self.set(*entity, tags.as_deref(), components, host),
        }
        Ok(())
    }

    fn set(
        &mut self,
        entity: u64,
        tags: Option<&[String]>,
        components: &[Component],
        host: &mut dyn Host,
    ) -> Result<(), Error> {
        let pose_and_target = |playback: &Self| playback.cast.get(entity).map(|it| (it.motion.pose, it.watching()));
        let (before, old_level) = (pose_and_target(self), self.cast.get(entity).and_then(Actor::scene_level));
        self.cast.set(entity, components, self.progress.now);
        let Some(((old_pose, old_target), (pose, target))) = before.zip(pose_and_target(self)) else { return Ok(()) };
        if pose != old_pose {
            host.teleport(&mut self.world, entity, pose);
        }
        if let Some(old_target) = old_target.filter(|_| old_target != target) {
            self.world.unwatch(entity, old_target);
        }
        if let Some(tags) = tags {
            host.set_tags(&mut self.world, entity, tags);
        }
        self.build(
            entity,
            old_level,
            components.iter().any(|it| matches!(it, Component::Mesh(_) | Component::Wall(_))),
            host,
        )?;
        components.iter().try_for_each(|component| self.install(entity, component, host))
    }

    /// Brings an entity's level and wall in the world in line with the cast.
    fn build(
        &mut self,
        entity: u64,
        old_level: Option<SceneLevel>,
        has_new_wall: bool,
        host: &mut dyn Host,
    ) -> Result<(), Error> {
        let Some(actor) = self.cast.get(entity) else { return Ok(()) };
        if let Some(level) = actor.scene_level().filter(|level| Some(level) != old_level.as_ref()) {
            let added = host.add_level(&mut self.world, level.to_level())?;
            if let Some(old) = self.progress.levels.insert(entity, added) {
                host.remove_level(&mut self.world, old);
            }
        }
        let Some(wall) = actor.wall.as_ref().filter(|_| has_new_wall) else { return Ok(()) };
        host.set_wall(
            &mut self.world,
            entity,
            WallSettings::cuboid(actor.size()).with_stops(wall.stops.unwrap_or_default()),
        )
    }

    /// Tells the world its part of a component that the cast already has.
    fn install(&mut self, entity: u64, component: &Component, host: &mut dyn Host) -> Result<(), Error> {
        let world = &mut self.world;
        match component {
            Component::Screen(changes) => host.set_screen(world, entity, changes),
            Component::Emitter(changes) => host.set_emitter(world, entity, changes),
            Component::Vent(changes) => host.set_vent(world, entity, changes),
            Component::Smoke(changes) => world.tune(|settings| settings.overlay(changes)),
            Component::Mesh(_) | Component::Collider(_) => {
                let collider = self.cast.get(entity).and_then(|actor| actor.collider());
                collider.map_or(Ok(()), |collider| world.add_collider(entity, collider))
            }
            Component::Gas(changes) => {
                let live = self.progress.gases.get(&entity).copied().filter(|&gas| world.gas(gas).is_some());
                // A gas that starts again takes all that its entity has been given.
                let all = self.cast.get(entity).and_then(|actor| actor.gas.as_deref()).filter(|_| live.is_none());
                self.progress.gases.insert(entity, host.set_gas(world, entity, live, all.unwrap_or(changes))?);
                Ok(())
            }
            Component::Effect(play) => {
                let id = world.play(entity, play.as_ref().clone())?;
                self.progress.effects.insert(entity, id).into_iter().for_each(|old| world.stop_effect(old));
                Ok(())
            }
            Component::Watcher(_) => {
                let watched = self.cast.get(entity).and_then(|actor| Some((actor.watching()?, actor.sight())));
                let watched = watched.filter(|&(target, _)| self.cast.get(target).is_some());
                watched.map_or(Ok(()), |(target, sight)| world.watch_with(entity, target, sight))
            }
            _ => Ok(()),
        }
    }

    /// A release always gets through, so that no key sticks when the keyboard's entity is removed.
    fn send_key(&mut self, key: Key, down: bool, host: &mut dyn Host) {
        if !down || self.has_keyboard() {
            host.key(&mut self.world, key, down);
        }
    }
}
