//! An effect while it plays.

use serde::{Deserialize, Serialize};

use super::body::{PartContext, PartState};
use super::instance::Instance;
use super::track::{Release, Request, Track, TrackStep};
use super::units::Units;
use super::{Effect, Play, ResolvedPart};
use crate::limits::MAX_LIST;
use crate::optics::Sink;
use crate::simulation::cue::stream_of;
use crate::simulation::particles::random::join;
use crate::simulation::particles::{Particles, Trim};
use crate::simulation::physics::{Flight, Vortex};
use crate::simulation::state::{Invariants, clone_by_field};
use crate::simulation::step::Ticks;
use crate::simulation::tape::{Head, Recorded, Tape};
use crate::{Color, Counts, Environment, Error, GasId, Path, Pose, Step, Vec3};

/// A trail follows its particle's arc in chords of at most this time, unless a frame would need more than the most.
const CHORD: Ticks = Ticks(33_400_000);
const MOST_CHORDS: u64 = 32;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Playing {
    pub id: u64,
    /// The game's.
    #[serde(default)]
    pub key: Option<u64>,
    /// A save holds it, and so goes on without its file.
    #[serde(serialize_with = "crate::simulation::save::unhashed")]
    pub effect: Effect,
    digest: u64,
    size: f32,
    tint: Color,
    pub owner: Option<u64>,
    /// Whom it follows, or else its own way through the next update.
    pub entity: Option<u64>,
    pub path: Path,
    /// Its entity is gone, so its endless parts stop after that move.
    pub is_orphaned: bool,
    /// Whether it was put on one side of a surface when it was played.
    #[serde(default)]
    pub keeps_side: bool,
    is_stopped: bool,
    clock: Ticks,
    /// One for each part.
    tracks: Vec<Track>,
    /// Those that it has released, while they last.
    pub gases: Vec<GasId>,
    #[serde(default, serialize_with = "crate::simulation::save::unhashed")]
    pub foreign: Option<Foreign>,
}

clone_by_field!(Playing {
    id,
    key,
    effect,
    digest,
    size,
    tint,
    owner,
    entity,
    path,
    is_orphaned,
    keeps_side,
    is_stopped,
    clock,
    tracks,
    gases,
    foreign
});

/// What keeps an effect that came over a network within the world's budget of memory.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Foreign {
    /// It releases no gas that would take the world's room past this.
    pub ceiling: u64,
    /// What it counts for beside its pools, since the sender chose how large the rest of it is.
    pub room: u32,
}

/// What an effect needs in order to play.
pub(crate) struct Claims {
    /// Of each part's pool.
    capacities: [u32; MAX_LIST],
    pub room: u64,
}

impl Claims {
    fn new(effect: &Effect, capacities: [u32; MAX_LIST]) -> Self {
        Self { capacities, room: effect.0.roles.iter().map(|role| Track::room(role, capacities[role.part])).sum() }
    }
}

impl Playing {
    /// It has no parts until it is [prepared](Self::prepare).
    pub fn of(effect: Effect) -> Self {
        let (id, digest, size, tint, owner, entity, path, is_orphaned, is_stopped, clock, tracks, gases) =
            Default::default();
        Self {
            id,
            key: None,
            effect,
            digest,
            size,
            tint,
            owner,
            entity,
            path,
            is_orphaned,
            keeps_side: false,
            is_stopped,
            clock,
            tracks,
            gases,
            foreign: None,
        }
    }

    /// Keeps only its memory, so that the effect and its images can go.
    pub fn let_go(&mut self) {
        self.effect = Play::default().effect;
        self.tracks.iter_mut().for_each(|track| track.body.forget_image());
    }

    /// Whether it is a run of this effect, or was.
    pub fn is_of(&self, effect: &Effect) -> bool {
        self.digest == effect.digest()
    }

    /// Becomes an effect at its start, in the memory that it has. Once its claims are granted, [`reserve`](Self::reserve) them.
    pub fn prepare(&mut self, id: u64, key: Option<u64>, play: &Play, world: &Environment) -> Result<Claims, Error> {
        let &Play { size, tint, owner, .. } = play;
        play.check()?;
        let (units, mut capacities) = (&Units::new(world, size), [0; MAX_LIST]);
        self.tracks.truncate(play.effect.parts().len());
        self.tracks.reserve_exact(play.effect.parts().len() - self.tracks.len());
        for (index, part) in play.effect.parts().iter().enumerate() {
            let role = play.effect.role(index);
            let (key, copies) = (join(role.key, key.map_or(id, stream_of)), role.parent.map(|_| role.recipe.limit));
            let (body, capacity) = PartState::new(&part.kind, &PartContext { units, world, tint, key, copies })
                .map_err(|it| part.blame(it))?;
            match self.tracks.get_mut(index) {
                Some(track) => track.clone_from(&Track::new(body, key)),
                None => self.tracks.push(Track::new(body, key)),
            }
            capacities[index] = capacity;
        }
        self.gases.clear();
        let (tracks, gases) = (std::mem::take(&mut self.tracks), std::mem::take(&mut self.gases));
        *self = Self {
            id,
            key,
            digest: play.effect.digest(),
            size,
            tint,
            owner,
            tracks,
            gases,
            ..Self::of(play.effect.clone())
        };
        Ok(Claims::new(&self.effect, capacities))
    }

    pub fn reserve(&mut self, claims: &Claims, entity: Option<u64>, path: Path) {
        (self.entity, self.path) = (entity, path);
        for role in &self.effect.0.roles {
            let track = &mut self.tracks[role.part];
            track.reserve(role, claims.capacities[role.part]);
            if role.parent.is_none() {
                track.instances.push(Instance::new(track.key, Ticks::of_setting(role.recipe.delay), path.from));
            }
        }
    }

    /// A loaded one gets the room that it had.
    pub fn reserve_again(&mut self) {
        let claims = self.claims();
        self.effect.0.roles.iter().for_each(|role| self.tracks[role.part].reserve(role, claims.capacities[role.part]));
    }

    pub fn claims(&self) -> Claims {
        let pool = |index: usize| self.tracks.get(index)?.body.particles();
        let capacities = std::array::from_fn(|index| pool(index).map_or(0, |it| it.pool.capacity() as u32));
        let claims = Claims::new(&self.effect, capacities);
        Claims { room: claims.room + self.foreign.map_or(0, |foreign| foreign.room.into()), ..claims }
    }

    /// How it would be played with another effect in its place.
    pub fn replay(&self, effect: &Effect) -> Play {
        let mut play = Play::new(effect).with_size(self.size).with_tint(self.tint);
        play.owner = self.owner;
        play
    }

    /// Of all that decides what it does and how it looks, but for its gases. Whose it is, and its handle, are no part of that.
    pub fn hash(&self) -> u64 {
        let Self { digest, size, tint, keeps_side, is_stopped, clock, tracks, .. } = self;
        crate::simulation::save::hash(&(digest, size, tint, keeps_side, is_stopped, clock, tracks))
    }

    /// Whether it is more than playing out.
    pub fn goes_on(&self) -> bool {
        !(self.is_stopped || self.is_orphaned)
    }

    pub fn is_finished(&self) -> bool {
        self.gases.is_empty() && self.tracks.iter().all(Track::is_finished)
    }

    pub fn counts(&self) -> Counts {
        self.tracks.iter().filter_map(|track| track.body.particles()).map(|particles| particles.counts()).sum()
    }

    /// Stops every part, or only those that would never end.
    pub fn stop(&mut self, only_endless: bool) {
        self.is_stopped = true;
        self.tracks.iter_mut().filter(|it| !only_endless || it.body.is_endless()).for_each(|it| it.stop(self.clock));
    }

    /// `spare` is the time from this step's end to that of the update.
    pub fn step(&mut self, step: &Step, path: Path, spare: Ticks, request: &mut dyn FnMut(Request)) {
        let has_trails = self.effect.0.roles.iter().any(|role| role.parent.is_some() && !role.is_on_gas);
        let chords = step.dt.0.div_ceil(CHORD.0).min(if has_trails { MOST_CHORDS } else { 1 });
        let time = |chord: u64| Ticks((u128::from(step.dt.0) * u128::from(chord) / u128::from(chords)) as u64);
        let pose = |chord: u64| -> Pose {
            match chord {
                0 => path.from,
                _ if chord == chords => path.to,
                _ => path.at(time(chord).share_of(step.dt)),
            }
        };
        for chord in 0..chords {
            let (part, path) =
                (step.part(time(chord), time(chord + 1)), Path { from: pose(chord), to: pose(chord + 1) });
            self.step_tracks(false, &part, path, spare + (step.dt - time(chord + 1)), request);
            self.clock += part.dt;
        }
    }

    /// Adds those of an update of `dt` in which it goes along a path.
    pub fn list_vortices(&self, path: Path, dt: Ticks, environment: &Environment, vortices: &mut Vec<Vortex>) {
        for (index, track) in self.tracks.iter().enumerate() {
            if let PartState::Vortex(recipe) = &track.body {
                let is_child = self.effect.role(index).parent.is_some();
                vortices.extend(track.instances.iter().map(|copy| {
                    recipe.vortex(copy, if is_child { copy.pose.into() } else { path }, [self.clock, dt], environment)
                }));
            }
        }
    }

    pub fn has_parts_on_gas(&self) -> bool {
        self.effect.0.roles.iter().any(|role| role.is_on_gas)
    }

    /// `list` is given a part's key, and adds what the parcels of its gases did in a step of `dt`.
    pub fn list_flights_of_gases(&mut self, dt: Ticks, list: &dyn Fn(u64, &mut Vec<Flight>)) {
        for track in self.tracks.iter_mut().filter(|track| matches!(track.body, PartState::Gas(_))) {
            track.flights.clear();
            list(track.key, &mut track.flights);
            track.join_flights(dt);
        }
    }

    /// Brings the parts that stand on a gas to the end of a step that the others have taken.
    pub fn step_parts_on_gas(&mut self, step: &Step, request: &mut dyn FnMut(Request)) {
        let end = self.clock;
        self.clock = end - step.dt;
        self.step_tracks(true, step, self.path, Ticks::ZERO, request);
        self.clock = end;
    }

    /// Hands over the particles of each part, with their drag unless they are a burst's.
    pub fn lend_smoke(&mut self, take: &mut dyn FnMut(&mut Particles, Option<f32>)) {
        for track in &mut self.tracks {
            match &mut track.body {
                PartState::Emitter(emitter) => emitter.lend_smoke(take),
                PartState::Burst(burst) => take(&mut burst.particles, None),
                _ => {}
            }
        }
    }

    fn step_tracks(&mut self, on_gas: bool, step: &Step, path: Path, spare: Ticks, request: &mut dyn FnMut(Request)) {
        for role in self.effect.0.roles.iter().filter(|role| role.is_on_gas == on_gas) {
            let flights =
                role.parent.map(|parent| std::mem::take(&mut self.tracks[parent].flights)).unwrap_or_default();
            let (is_stopped, keeps_side) = (self.is_stopped, self.keeps_side || role.parent.is_some());
            let cue = TrackStep { role, step, path, now: self.clock, parent_flights: &flights, is_stopped, keeps_side };
            self.tracks[role.part].step(&cue, &mut |asked| {
                request(match asked {
                    Request::Gas(gas) => {
                        Request::Gas(Release { ago: gas.ago + spare, palette: role.recipe.palette(self.tint), ..gas })
                    }
                    Request::Hole { recipe, key, pose, ago, keeps_side } => {
                        Request::Hole { recipe, key, pose, ago: ago + spare, keeps_side }
                    }
                    Request::Blast { blast, ago } => Request::Blast { blast, ago: ago + spare },
                    Request::Report { .. } => asked,
                });
            });
            if let Some(parent) = role.parent {
                self.tracks[parent].flights = flights;
            }
        }
    }

    pub fn shift(&mut self, offset: Vec3) {
        self.path.shift(offset);
        self.tracks.iter_mut().for_each(|track| track.shift(offset));
    }

    pub fn visit(&self, environment: &Environment, trim: &Trim, sink: &mut dyn Sink) {
        let is_of_a_blast = self.tracks.iter().any(|track| matches!(track.body, PartState::Hole(_)));
        for (index, track) in self.tracks.iter().enumerate().filter(|(_, track)| !track.is_finished()) {
            let ResolvedPart { recipe, parent, .. } = self.effect.role(index);
            let walls = trim.walls.keeping_sides(self.keeps_side || parent.is_some());
            let trim = &Trim { is_of_a_blast, walls, ..*trim };
            if !recipe.hidden {
                recipe.palette(self.tint).apply(sink, |sink| track.visit(self.clock, environment.space, trim, sink));
            }
        }
    }
}

/// All runs of one effect at one size and tint share a still.
impl Recorded for Playing {
    fn still(&self) -> Self {
        let (Self { digest, size, tint, .. }, tracks) = (self, self.tracks.iter().map(Track::still).collect());
        Self { digest: *digest, size: *size, tint: *tint, tracks, ..Self::of(self.effect.clone()) }
    }

    fn fits(&self, still: &Self) -> bool {
        (&self.effect, self.size, self.tint) == (&still.effect, still.size, still.tint)
            && self.tracks.iter().zip(&still.tracks).all(|(mine, theirs)| mine.fits(theirs))
    }

    fn record(&self, tape: &mut Tape) {
        tape.add([self.id, self.clock.0, self.keeps_side.into(), self.gases.len() as u64]);
        self.gases.iter().for_each(|gas| tape.add([gas.0]));
        tape.add_option(self.entity);
        self.tracks.iter().for_each(|track| track.record(tape));
    }

    fn play_back(&mut self, tape: &mut Head) {
        (self.id, self.clock, self.keeps_side) = (tape.number(), Ticks(tape.number()), tape.number() == 1);
        self.gases.extend((0..tape.number()).map(|_| GasId(tape.number())));
        self.entity = tape.option();
        self.tracks.iter_mut().for_each(|track| track.play_back(tape));
    }
}

impl Invariants for Playing {
    fn is_valid(&self) -> bool {
        self.tracks.len() == self.effect.parts().len()
            && self.replay(&self.effect).check().is_ok()
            && self.path.is_valid()
    }
}
