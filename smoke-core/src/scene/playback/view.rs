//! What there is to draw besides the smoke, as plain data.

use std::sync::Arc;

use super::Playback;
use super::cast::Actor;
use crate::scene::components::body::Primitive;
use crate::scene::components::camera::Shot;
use crate::scene::components::level::SceneLevel;
use crate::scene::components::light::SceneLight;
use crate::{Color, Pose, Space, Stops, Vec3};

/// A rack is shown this far over its body, in metres.
const RACK_CLEARANCE: f32 = 1.5;

/// An entity's `MeshPrimitive`, as it stands now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// Its entity.
    pub entity: u64,
    /// Its centre and heading.
    pub pose: Pose,
    /// In metres a second.
    pub velocity: Vec3,
    /// Its shape.
    pub primitive: Primitive,
    /// Its whole width, height and depth.
    pub size: Vec3,
    /// The colour that the scene gives it, if any.
    pub color: Option<Color>,
    /// Its part in the scene.
    pub role: Role,
    /// Whether a screen blinds it.
    pub blinded: bool,
    /// Whether it is a pursuer that has dropped the chase.
    pub lost: bool,
    /// What its box stops, if it is a wall.
    pub wall: Option<Stops>,
}

/// A body's part in a scene, for choosing its looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// It is none of the others.
    Scenery,
    /// It has a `Watcher`, or has waypoints and is no wall.
    Vehicle,
    /// It has `CarDrive` or a screen.
    Player,
    /// It has `Pursue`, or a tag that some screen blinds.
    Pursuer,
}

/// A beam to draw in this frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FiredBeam {
    /// Its muzzle.
    pub from: Vec3,
    /// Its far end.
    pub to: Vec3,
    /// From 1, when it is fired, to 0.
    pub fade: f32,
}

/// A screen's charges.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rack {
    /// Whose it is.
    pub entity: u64,
    /// A place over the body at which to show it.
    pub position: Vec3,
    /// What it holds.
    pub charges: u32,
    /// What it can hold.
    pub max_charges: u32,
    /// How far the next charge has come, from 0 to 1.
    pub recharge: f32,
    /// Whether it is dropping puffs.
    pub venting: bool,
}

/// The line from a watcher or a pursuer to its target.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SightLine {
    /// Who looks.
    pub entity: u64,
    /// At whom.
    pub target: u64,
    /// The eye's position.
    pub from: Vec3,
    /// What it looks for.
    pub to: Vec3,
    /// Whether it sees the target.
    pub sees: bool,
}

/// What a `probe` entry measured, at its own time.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Probe {
    /// The entry's name.
    pub name: Arc<str>,
    /// The [`transmittance`](crate::World::transmittance) between its ends.
    pub transmittance: f32,
    /// The [`visibility`](crate::World::visibility) between them.
    pub visibility: f32,
    /// The [`density`](crate::World::density) at its start.
    pub density: f32,
    /// Of all gases together, at that end.
    pub concentration: f32,
    /// The cubic metres of gas in the box whose opposite corners are the two ends.
    pub amount: f32,
}

impl Playback {
    /// Every body.
    pub fn bodies(&self) -> impl Iterator<Item = Body> {
        self.cast.actors().filter_map(|actor| self.body_of(actor))
    }

    /// An entity's body.
    pub fn body(&self, entity: u64) -> Option<Body> {
        self.body_of(self.cast.get(entity)?)
    }

    /// Every level.
    pub fn levels(&self) -> impl Iterator<Item = SceneLevel> {
        self.cast.actors().filter_map(Actor::scene_level)
    }

    /// Every light.
    pub fn lights(&self) -> impl Iterator<Item = SceneLight> {
        self.cast.actors().filter_map(|actor| actor.light.as_ref()?.at(actor.id, actor.motion.pose))
    }

    /// The height from which the camera asks for walls and levels to be left out, if any.
    pub fn cutaway(&self) -> Option<f32> {
        self.cast.camera.cutaway.map(|height| height.0)
    }

    /// The first entity in the file that the keys drive.
    pub fn player(&self) -> Option<u64> {
        let is_steered = |actor: &&Actor| actor.is_driven() && actor.pursue.is_none();
        self.scene.0.entities.iter().filter_map(|entity| self.cast.get(entity.id)).find(is_steered).map(|it| it.id)
    }

    /// The beams that have not faded yet.
    pub fn beams(&self) -> impl Iterator<Item = FiredBeam> {
        let now = self.progress.now;
        self.progress.beams.iter().filter(move |beam| beam.end > now).map(move |beam| {
            let fade = (beam.end - now) as f32 / (beam.end - beam.start) as f32;
            FiredBeam { from: beam.from, to: beam.to, fade }
        })
    }

    /// Each screen's rack.
    pub fn racks(&self) -> impl Iterator<Item = Rack> {
        self.world.screens().filter_map(|screen| {
            let actor = self.cast.get(screen.entity())?;
            Some(Rack {
                entity: actor.id,
                position: actor.motion.pose.position + Vec3::Y * (actor.size().y / 2.0 + RACK_CLEARANCE),
                charges: screen.charges(),
                max_charges: screen.recipe().max_charges,
                recharge: screen.recharge_progress(),
                venting: screen.is_venting(),
            })
        })
    }

    /// Each watcher's and each pursuer's line of sight.
    pub fn sight_lines(&self) -> impl Iterator<Item = SightLine> {
        self.cast.actors().flat_map(move |actor| {
            let watched = actor.watching().map(|target| (target, self.world.sees(actor.id, target)));
            let chased = actor.pursue.as_ref().and_then(|pursue| Some((pursue.target?.0, !actor.motion.lost)));
            let chased = chased.filter(|&(target, _)| actor.watching() != Some(target));
            watched.into_iter().chain(chased).filter_map(move |(target, sees)| {
                let (poses, sight) = ([actor, self.cast.get(target)?].map(|it| it.motion.pose), actor.sight());
                let offsets = [sight.eye_offset, sight.target_offset].map(Option::unwrap_or_default);
                let [from, to] = [0, 1].map(|end| poses[end].position + poses[end].axes(Space::ThreeD) * offsets[end]);
                Some(SightLine { entity: actor.id, target, from, to, sees })
            })
        })
    }

    /// The camera, for a picture that is `aspect` times as wide as it is high.
    pub fn camera(&self, aspect: f32) -> Shot {
        self.progress.rig.shot(aspect)
    }

    fn body_of(&self, actor: &Actor) -> Option<Body> {
        let mesh = actor.mesh.as_ref()?;
        Some(Body {
            entity: actor.id,
            pose: actor.motion.pose,
            velocity: actor.motion.chassis.velocity,
            primitive: mesh.primitive.unwrap_or_default(),
            size: mesh.size(),
            color: mesh.color,
            role: self.role_of(actor),
            blinded: self.world.is_blinded(actor.id),
            lost: actor.motion.lost,
            wall: actor.wall.as_ref().map(|wall| wall.stops.unwrap_or_default()),
        })
    }

    pub(super) fn list_hunted(&mut self) {
        self.hunted.clear();
        self.hunted.extend(self.world.screens().map(|screen| screen.recipe().pursuer_tag.clone()));
        self.hunted.sort_unstable();
        self.hunted.dedup();
    }

    pub(super) fn role_of(&self, actor: &Actor) -> Role {
        let is_hunted = |tag: &str| self.hunted.binary_search_by(|hunted| (**hunted).cmp(tag)).is_ok();
        if actor.pursue.is_none() && (actor.car.is_some() || self.world.screen(actor.id).is_some()) {
            Role::Player
        } else if actor.pursue.is_some() || self.world.tags(actor.id).any(is_hunted) {
            Role::Pursuer
        } else if (!actor.route.is_empty() && actor.wall.is_none()) || actor.watcher.is_some() {
            Role::Vehicle
        } else {
            Role::Scenery
        }
    }
}
