//! One part of a playing effect: all its copies, and the one pool that they share.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use serde::{Deserialize, Serialize};

use super::body::PartState;
use super::instance::Instance;
use super::{HoleRecipe, ResolvedPart};
use crate::optics::{Palette, Sink};
use crate::simulation::air::Blast;
use crate::simulation::emitter::StreamContext;
use crate::simulation::particles::Trim;
use crate::simulation::particles::budget::room_for;
use crate::simulation::particles::random::{Rng, join};
use crate::simulation::physics::Flight;
use crate::simulation::sort::sort_compactly;
use crate::simulation::state::{checked, copy_with_room};
use crate::simulation::step::Ticks;
use crate::simulation::tape::{Head, Recorded, Tape};
use crate::{GasRecipe, PartName, Path, Pose, Space, Step, Vec3};

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Track {
    pub body: PartState,
    pub key: u64,
    #[serde(deserialize_with = "checked")]
    pub instances: Vec<Instance>,
    /// The numbers of its live particles that have hit something, in order.
    struck: Vec<u64>,
    /// What its particles did in the last step, in the order of their numbers, if it is logged.
    #[serde(skip)]
    pub flights: Vec<Flight>,
    #[serde(skip)]
    newborn: Vec<Instance>,
    /// When each copy that counts towards the limit will be gone.
    #[serde(skip)]
    ends: BinaryHeap<Reverse<Ticks>>,
}

impl Clone for Track {
    fn clone(&self) -> Self {
        let (instances, struck, flights, newborn, ends) = Default::default();
        let mut copy = Self { body: self.body.clone(), key: self.key, instances, struck, flights, newborn, ends };
        copy.copy_lists(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.body.clone_from(&source.body);
        self.key = source.key;
        self.copy_lists(source);
    }
}

/// What a part asks of the world. Its pose is that of the moment, which was `ago` before the update's end.
pub(crate) enum Request<'a> {
    Gas(Release<'a>),
    Hole {
        recipe: &'a HoleRecipe,
        key: u64,
        pose: Pose,
        ago: Ticks,
        keeps_side: bool,
    },
    Blast {
        blast: Blast,
        ago: Ticks,
    },
    /// A particle has hit a surface with this normal, or with none has died.
    Report {
        part: PartName,
        position: Vec3,
        normal: Option<Vec3>,
    },
}

pub(crate) struct Release<'a> {
    pub recipe: &'a GasRecipe,
    pub key: u64,
    pub position: Vec3,
    pub ago: Ticks,
    pub palette: Palette,
    /// Whether it stays where it is, rather than going with the effect's entity.
    pub stays: bool,
    /// The key of its part, if others stand on it.
    pub part: Option<u64>,
    pub keeps_side: bool,
    /// Whether it is to thin at once.
    pub is_stopped: bool,
}

/// One step of one part.
pub(super) struct TrackStep<'a> {
    pub role: &'a ResolvedPart,
    pub step: &'a Step<'a>,
    /// The effect's own.
    pub path: Path,
    /// On the effect's clock.
    pub now: Ticks,
    pub parent_flights: &'a [Flight],
    pub is_stopped: bool,
    /// Whether its copies are on the right side of every surface already.
    pub keeps_side: bool,
}

impl Track {
    pub fn new(body: PartState, key: u64) -> Self {
        let (instances, struck, flights, newborn, ends) = Default::default();
        Self { body, key, instances, struck, flights, newborn, ends }
    }

    /// What it counts for against the limit on particles: its pool, and what it keeps for its copies and its children.
    pub fn room(role: &ResolvedPart, capacity: u32) -> u64 {
        let copies = if role.parent.is_some() { 8 * u64::from(role.recipe.limit) } else { 0 };
        copies + if capacity > 0 { room_for(capacity) * if role.is_logged { 4 } else { 1 } } else { 0 }
    }

    /// Makes room for all that it can come to hold, so that no frame allocates.
    pub fn reserve(&mut self, role: &ResolvedPart, capacity: u32) {
        self.body.particles_mut().into_iter().for_each(|particles| particles.pool.raise_capacity(capacity));
        let copies = if role.parent.is_some() { 2 * role.recipe.limit as usize } else { 1 };
        self.instances.reserve(copies.saturating_sub(self.instances.len()));
        if role.parent.is_some() {
            self.newborn.reserve(copies);
            self.ends.clear();
            self.ends.reserve(copies);
        }
        if role.is_logged {
            self.flights.clear();
            self.flights.reserve(2 * capacity as usize);
            self.struck.reserve((capacity as usize).saturating_sub(self.struck.len()));
        }
    }

    fn copy_lists(&mut self, source: &Self) {
        copy_with_room(&mut self.instances, &source.instances);
        copy_with_room(&mut self.struck, &source.struck);
    }

    pub fn is_finished(&self) -> bool {
        self.instances.is_empty() && self.body.particles().is_none_or(|particles| particles.pool.is_empty())
    }

    /// Ends its births now. Copies that go with a particle go on until that dies.
    pub fn stop(&mut self, now: Ticks) {
        self.instances.iter_mut().filter(|it| it.carrier.is_none()).for_each(|it| it.stop = it.stop.min(now));
        if let PartState::Emitter(emitter) = &mut self.body {
            emitter.stop();
        }
    }

    pub fn step(&mut self, cue: &TrackStep, request: &mut dyn FnMut(Request)) {
        let (&TrackStep { role, now, parent_flights, keeps_side, .. }, end) = (cue, cue.now + cue.step.dt);
        let step = &cue.step.keeping_sides(keeps_side);
        self.flights.clear();
        if role.parent.is_some() {
            self.instances.iter_mut().for_each(|instance| instance.stop_with_carrier(parent_flights, end));
            self.spawn_copies(cue);
        }
        let &mut Self { ref mut body, ref mut instances, ref mut flights, key: part, .. } = self;
        let mut log = role.is_logged.then_some(flights);
        match body {
            PartState::Emitter(emitter) if role.parent.is_some() => emitter.advance(step, cue.path, log.as_deref_mut()),
            PartState::Burst(burst) => burst.advance(step, log.as_deref_mut()),
            _ => {}
        }
        instances.retain_mut(|instance| {
            let skipped = (instance.start - now).min(step.dt);
            let (step, log) = (&step.part(skipped, step.dt), log.as_deref_mut());
            let path = if role.parent.is_some() {
                instance.travel(parent_flights, step.dt, step.environment.space)
            } else {
                instance.pose = cue.path.to;
                let from =
                    if skipped == Ticks::ZERO { cue.path.from } else { cue.path.at(skipped.share_of(cue.step.dt)) };
                Path { from, to: cue.path.to }
            };
            if instance.start >= instance.stop || step.dt == Ticks::ZERO {
                return instance.start < instance.stop;
            }
            let (begins, key, ago) = (instance.start >= now, instance.key, step.dt);
            match &mut *body {
                PartState::Emitter(emitter) if role.parent.is_none() => {
                    emitter.step_logged(step, path, log);
                    return !emitter.is_finished();
                }
                PartState::Emitter(emitter) if instance.stop > now => {
                    let seconds = (instance.stop.min(end) - (now + skipped)).seconds();
                    emitter.emit_copy(
                        step,
                        StreamContext {
                            schedule: &mut instance.schedule,
                            strand: key as u32,
                            path,
                            anchor: cue.path,
                            seconds,
                        },
                        log,
                    );
                }
                PartState::Burst(burst) if begins => burst.add(step, path.from.position, key << 24, log),
                PartState::Gas(recipe) if begins => {
                    let (position, palette, stays) = (path.from.position, Palette::default(), role.parent.is_some());
                    request(Request::Gas(Release {
                        recipe,
                        key,
                        position,
                        ago,
                        palette,
                        stays,
                        part: role.is_logged.then_some(part),
                        keeps_side,
                        is_stopped: cue.is_stopped && recipe.lasts_for_ever(),
                    }));
                }
                PartState::Hole(recipe) if begins => {
                    request(Request::Hole { recipe, key, pose: path.from, ago, keeps_side })
                }
                PartState::Blast(recipe) if begins => {
                    let center = step.geometry_at(0.0).without_colliders().mount(&path.from, recipe.offset);
                    request(Request::Blast { blast: Blast { center, radius: recipe.radius }, ago });
                }
                _ => {}
            }
            // The effect itself waits for a gas, which a game may stop early. A copy's still counts towards the limit.
            let is_handed_over = matches!(body, PartState::Gas(_)) && role.parent.is_none();
            !is_handed_over && body.end(instance.start, instance.stop) > end
        });
        self.sort_flights();
        self.report(role, request);
    }

    fn report(&self, ResolvedPart { reporter, recipe, .. }: &ResolvedPart, request: &mut dyn FnMut(Request)) {
        let Some(part) = reporter.filter(|_| self.body.particles().is_some()) else { return };
        for flight in &self.flights {
            if let Some(hit) = flight.hit.filter(|_| recipe.report_hits) {
                request(Request::Report { part, position: hit.position, normal: Some(hit.heading) });
            }
            if flight.has_died && recipe.report_deaths {
                request(Request::Report { part, position: flight.to.position, normal: None });
            }
        }
    }

    /// Adds the copies that the parent's particles call for, in the order of their times, while there is room.
    fn spawn_copies(&mut self, &TrackStep { role, step, now, parent_flights, is_stopped, .. }: &TrackStep) {
        let (recipe, end, environment) = (&role.recipe, now + step.dt, step.environment);
        let stream = join(environment.recipe.seed, self.key);
        self.newborn.extend(parent_flights.iter().filter_map(|flight| {
            let instance = Instance::born_of(flight, recipe.on, join(self.key, flight.number), end, environment.space)?;
            (Rng::new(stream, flight.number).unit() < recipe.chance).then_some(instance)
        }));
        sort_compactly(&mut self.newborn, |a, b| (a.start, a.key) < (b.start, b.key));
        if self.newborn.is_empty() {
            return;
        }
        self.ends.clear();
        self.ends.extend(self.instances.iter().map(|it| Reverse(self.body.end(it.start, it.stop))));
        // Copies that last no time would never reach the limit.
        let (limit, most) = (recipe.limit as usize, 16 * recipe.limit as usize + 64);
        for mut instance in self.newborn.drain(..) {
            while self.ends.peek().is_some_and(|end| end.0 <= instance.start) {
                self.ends.pop();
            }
            if self.ends.len() < limit && self.instances.len() < most {
                instance.start = instance.start.max(now) + Ticks::of_setting(recipe.delay);
                instance.stop_with_carrier(parent_flights, end);
                if is_stopped && instance.carrier.is_none() && self.body.is_endless() {
                    instance.stop = instance.start + Ticks(1);
                }
                self.ends.push(Reverse(self.body.end(instance.start, instance.stop)));
                self.instances.push(instance);
            }
        }
    }

    /// Makes one flight of all that each of a gas's parcels did in a step of `dt`.
    pub fn join_flights(&mut self, dt: Ticks) {
        sort_compactly(&mut self.flights, |a, b| {
            (a.number, b.from.left, a.has_died) < (b.number, a.from.left, b.has_died)
        });
        self.flights.dedup_by(|later, flight| {
            (later.number == flight.number).then(|| (flight.to, flight.has_died) = (later.to, later.has_died)).is_some()
        });
        for flight in &mut self.flights {
            flight.from.left = if flight.is_born { flight.from.left } else { dt };
        }
    }

    /// A particle that rolls along a floor touches it in every step, so only its first hit is kept.
    fn sort_flights(&mut self) {
        self.flights.sort_unstable_by_key(|flight| flight.number);
        for flight in &mut self.flights {
            match self.struck.binary_search(&flight.number) {
                Ok(place) => {
                    flight.hit = None;
                    flight.has_died.then(|| self.struck.remove(place));
                }
                Err(place) if flight.hit.is_some() && !flight.has_died => self.struck.insert(place, flight.number),
                Err(_) => {}
            }
        }
    }

    pub fn shift(&mut self, offset: Vec3) {
        self.instances.iter_mut().for_each(|instance| instance.pose.position += offset);
        match &mut self.body {
            PartState::Emitter(emitter) => emitter.shift(offset),
            PartState::Burst(burst) => burst.particles.shift(offset),
            _ => {}
        }
    }

    pub fn visit(&self, now: Ticks, space: Space, trim: &Trim, sink: &mut dyn Sink) {
        let begun = self.instances.iter().filter(|instance| instance.start < now.min(instance.stop));
        match &self.body {
            PartState::Emitter(emitter) => emitter.visit_trimmed(trim, sink),
            PartState::Burst(burst) => burst.visit(trim, sink),
            PartState::Ring(ring) if !sink.is_sight() => begun.for_each(|instance| {
                let age = (now - instance.start).share_of(Ticks::of_span(ring.seconds));
                ring.visit(&instance.pose, age.min(1.0), space, trim, sink);
            }),
            PartState::Light(light) if !sink.is_sight() => {
                begun.for_each(|&Instance { key, start, stop, pose, .. }| {
                    sink.take_light(light.lamp(trim.walls.mount(&pose, light.offset), key, now - start, now - stop));
                })
            }
            _ => {}
        }
    }
}

impl Recorded for Track {
    fn still(&self) -> Self {
        let body = match &self.body {
            PartState::Emitter(emitter) => PartState::Emitter(emitter.still()),
            PartState::Burst(burst) => PartState::Burst(burst.still()),
            other => other.clone(),
        };
        Self::new(body, 0)
    }

    /// Its recipe follows from its effect.
    fn fits(&self, still: &Self) -> bool {
        std::mem::discriminant(&self.body) == std::mem::discriminant(&still.body)
    }

    fn record(&self, tape: &mut Tape) {
        match &self.body {
            PartState::Emitter(emitter) => emitter.record(tape),
            PartState::Burst(burst) => burst.record(tape),
            PartState::Ring(_) | PartState::Light(_) => tape.add_instances(&self.instances),
            PartState::Gas(_) | PartState::Hole(_) | PartState::Blast(_) | PartState::Vortex(_) => {}
        }
    }

    fn play_back(&mut self, tape: &mut Head) {
        match &mut self.body {
            PartState::Emitter(emitter) => emitter.play_back(tape),
            PartState::Burst(burst) => burst.play_back(tape),
            PartState::Ring(_) | PartState::Light(_) => tape.instances(&mut self.instances),
            PartState::Gas(_) | PartState::Hole(_) | PartState::Blast(_) | PartState::Vortex(_) => {}
        }
    }
}
