//! Finds the action, for the camera.

use super::cast::Actor;
use super::{Playback, Role};
use crate::optics::{Ball, Cuts, Sink, Source};
use crate::scene::components::body::Primitive;
use crate::scene::components::camera::{ShotBounds, Subject};
use crate::scene::timeline::Action;
use crate::scene::values::Nanos;

/// The room kept around a body, and around the place of a burst or a beam to come, in metres.
const MARGIN: f32 = 3.0;
/// The camera turns to a timeline entry this long before it happens.
const FORESIGHT: Nanos = 1_500_000_000;
/// Fainter smoke may drift out of the picture.
const NOTICEABLE: f32 = 0.05;

impl Playback {
    pub(super) fn aim(&mut self, dt: f32) {
        let camera = self.camera_settings();
        let mut rig = self.progress.rig;
        let subject = if let Some(actor) = camera.follow.and_then(|entity| self.cast.get(entity.0)) {
            Some(Subject::Followed(actor.motion.pose))
        } else if let Some(point) = camera.look_at {
            Some(Subject::Framed { wanted: ShotBounds::around(point.0, 0.0), needed: None })
        } else if let Some(entities) = &camera.frame {
            self.frame_actors(entities.iter().filter_map(|entity| self.cast.get(entity.0)))
        } else {
            self.frame_action()
        };
        // With nothing to look at it stays put, but for the first shot.
        let nothing = Subject::Framed { wanted: ShotBounds::default(), needed: None };
        if let Some(subject) = subject.or(dt.is_infinite().then_some(nothing)) {
            rig.track(&camera, subject, dt);
        }
        self.progress.rig = rig;
    }

    fn frame_actors<'a>(&self, actors: impl Iterator<Item = &'a Actor> + Clone) -> Option<Subject> {
        let needed = actors.clone().map(bounds_of).reduce(ShotBounds::union)?;
        let screens = actors.filter_map(|actor| self.world.screen(actor.id));
        let puffs =
            screens.flat_map(|it| it.puffs().map(|puff| ShotBounds::around(puff.position, it.recipe().blind_radius)));
        Some(Subject::Framed { wanted: puffs.fold(needed, ShotBounds::union), needed: Some(needed) })
    }

    /// Everyone who has a part, all the smoke and beams, and what is about to happen.
    fn frame_action(&self) -> Option<Subject> {
        let bodies = self.cast.actors().filter(|actor| actor.mesh.is_some());
        let players = bodies.clone().filter(|actor| self.role_of(actor) != Role::Scenery);
        let needed = players.map(bounds_of).reduce(ShotBounds::union);
        let mut smoke = SmokeBounds(needed);
        self.world.visit(&mut smoke);

        let coming = self.scene.0.entries[self.entries_played()..].iter();
        let coming = coming.take_while(|entry| entry.at <= self.progress.now + FORESIGHT);
        let places = coming.filter_map(|entry| match &entry.action {
            Action::Burst(place, _) => Some([place.0; 2]),
            Action::Effect(venue, _) => Some([venue.position?.0; 2]),
            Action::Beam(beam) => Some([beam.from.0, beam.to.0]),
            _ => None,
        });
        let beams = self.beams().map(|beam| [beam.from, beam.to]);
        let targets = self.sight_lines().map(|line| [line.to; 2]);
        let places = places.chain(beams).chain(targets).flatten().map(|place| ShotBounds::around(place, MARGIN));

        let is_solid = |actor: &&Actor| actor.mesh.as_ref().is_some_and(|it| it.primitive != Some(Primitive::Ground));
        // A wall may be a whole floor.
        let scenery =
            || bodies.filter(is_solid).filter(|actor| actor.wall.is_none()).map(bounds_of).reduce(ShotBounds::union);
        let wanted = places.chain(smoke.0).reduce(ShotBounds::union).or_else(scenery)?;
        Some(Subject::Framed { wanted, needed })
    }
}

fn bounds_of(actor: &Actor) -> ShotBounds {
    ShotBounds::around(actor.motion.pose.position, actor.size().max_element() / 2.0 + MARGIN)
}

struct SmokeBounds(Option<ShotBounds>);

impl Sink for SmokeBounds {
    fn take(&mut self, balls: &[Ball]) {
        let seen = balls.iter().filter(|ball| ball.strength >= NOTICEABLE);
        self.0 =
            seen.map(|ball| ShotBounds::around(ball.center, 0.7 * ball.radius)).chain(self.0).reduce(ShotBounds::union);
    }

    /// What would reach through a wall is not drawn, so the camera leaves no room for it.
    fn take_cut(&mut self, balls: &[Ball], cuts: &[Cuts]) {
        balls.iter().zip(cuts).for_each(|(ball, cuts)| self.take(&[cuts.fit(ball)]));
    }
}
