//! What format 1 held, in its order. It is frozen: a change to the state never changes this file.

use super::Layout::*;
use super::{Fields, Layout};

macro_rules! fields {
    ($($name:ident: $layout:expr),* $(,)?) => {
        &[$((stringify!($name), $layout)),*]
    };
}

macro_rules! by_id {
    ($value:expr) => {
        Struct(fields! { ids: List(&Unsigned), values: List(&$value) })
    };
}

const VECTOR: Layout = Tuple(&[F32, F32, F32]);
const COLOR: Layout = Tuple(&[F32, F32, F32, F32]);
const PAIR: Layout = Tuple(&[Unsigned, Unsigned]);
const POSE: Layout = Struct(fields! { position: VECTOR, yaw: F32, pitch: F32 });
const PATH: Layout = Struct(fields! { from: POSE, to: POSE });
const TIMED_BURST: Layout = Struct(fields! { at: F64, count: Unsigned });
const SIZE_STOP: Layout = Struct(fields! { at: F32, value: F32 });
const COLOR_STOP: Layout = Struct(fields! { at: F32, value: COLOR });

const SPACE: Layout = Choice(&["YDown", "YUp", "ThreeD"]);
const LOOK: Layout = Choice(&["classic", "billow"]);
const LAYER: Layout = Choice(&["bottom", "sprite", "top", "flash"]);
const PRESET: Layout =
    Choice(&["plain", "exhaust", "chimney", "fire", "steam", "dust", "missileTrail", "smokeGrenade"]);
const SHAPE: Layout = Choice(&["point", "disc", "ring", "ball", "box", "line", "cone"]);
const DIRECTION: Layout = Choice(&["up", "forward", "backward", "outward", "world", "local"]);
const COLLIDER_SHAPE: Layout = Choice(&["sphere", "box", "plane"]);
const RESPONSE: Layout = Choice(&["slide", "bounce", "kill", "pass"]);
const STROKE: Layout = Choice(&["HoldEnds", "Down", "TapEnds"]);

const WORLD_FIELDS: Fields = fields! {
    seed: Unsigned, maxParticles: Unsigned, replaceOldest: Bool, scale: F32, wind: VECTOR, look: LOOK, burstDrag: F32,
    burstLift: F32, bottomOpacity: F32, topOpacity: F32, extinction: F32, sightLostBelow: F32, sightRegainedAbove: F32,
};

const EMITTER_FIELDS: Fields = fields! {
    preset: PRESET, capacity: Unsigned, emitRate: F64, emitRadius: F32, minSize: F32, maxSize: F32, minLifeTime: F32,
    maxLifeTime: F32, rise: F32, color: COLOR, endColor: COLOR, duration: F64, looping: Bool,
    bursts: List(&TIMED_BURST), emitPerUnit: F32, intensity: F32, prewarm: F64, paused: Bool, clearBy: F64,
    shape: SHAPE, emitSize: VECTOR, offset: VECTOR, local: Bool, minSpeed: F32, maxSpeed: F32, direction: DIRECTION,
    aim: VECTOR, spread: F32, inheritVelocity: F32, drag: F32, gravity: VECTOR, wind: VECTOR, turbulence: F32,
    turbulenceSize: F32, collides: Bool, sizeOverLife: List(&SIZE_STOP), colorOverLife: List(&COLOR_STOP), mottle: F32,
    fadeIn: F32, fadeOut: F32, spin: F32, layer: LAYER, blocksSight: Bool, heat: F32, cooling: F32,
};

const SCREEN_FIELDS: Fields = fields! {
    maxCharges: Unsigned, rechargeSeconds: F64, ventSeconds: F64, dropInterval: F64, puffLifetime: F64,
    maxPuffs: Unsigned, dropBack: F32, puffY: F32, blindRadius: F32, pursuerTag: Text, keyboardControlled: Bool,
    deployKeys: List(&Text), capacity: Unsigned, emitRate: F64, bloom: Unsigned, emitRadius: F32, minSize: F32,
    maxSize: F32, minLifeTime: F32, maxLifeTime: F32, rise: F32, color: COLOR, endColor: COLOR, turbulence: F32,
    heat: F32,
};

const COLLIDER_FIELDS: Fields = fields! {
    shape: COLLIDER_SHAPE, radius: F32, size: VECTOR, normal: VECTOR, response: RESPONSE, bounce: F32, stir: F32,
};

const EVENT: Layout = Variants(&[
    ("Deployed", fields! { entity: Unsigned, charges: Unsigned }),
    ("Recharged", fields! { entity: Unsigned, charges: Unsigned }),
    ("Depleted", fields! { entity: Unsigned }),
    ("Dropped", fields! { entity: Unsigned, position: VECTOR }),
    ("Blinded", fields! { entity: Unsigned, owner: Unsigned }),
    ("Cleared", fields! { entity: Unsigned, owner: Unsigned }),
    ("SightLost", fields! { entity: Unsigned, target: Unsigned }),
    ("SightRegained", fields! { entity: Unsigned, target: Unsigned }),
    ("EmitterFinished", fields! { entity: Optional(&Unsigned), emitter: Unsigned }),
]);

const POOL: Layout = Struct(fields! {
    capacity: Unsigned, positions: Channel(3), velocities: Channel(3), ages: Channel(1), lifetimes: Channel(1),
    sizes: Channel(2), colors: Channel(8), extras: Attributes,
});
const PARTICLES: Layout = Struct(fields! { pool: POOL, spawned: Unsigned, refused: Unsigned });
const SCHEDULE: Layout = Struct(fields! {
    elapsed: Unsigned, stopped: Bool, rate: F64, rate_since: Unsigned, rate_lead: F64, distance_lead: F64,
    by_rate: Unsigned, by_distance: Unsigned, rounds: Unsigned,
});
const STREAM: Layout = Struct(fields! { key: Unsigned, schedule: SCHEDULE, particles: PARTICLES });
const EMITTER: Layout = Struct(fields! {
    settings: Settings(EMITTER_FIELDS), recipe: Struct(EMITTER_FIELDS), stream: STREAM, clock: Unsigned,
    pose: Optional(&POSE),
});
const MOUNTED: Layout = Struct(fields! {
    emitter: EMITTER, entity: Optional(&Unsigned), path: PATH, removed: Bool, reported_finished: Bool,
});

const PLAN: Layout = Struct(fields! {
    settings: Settings(SCREEN_FIELDS), screen: Struct(SCREEN_FIELDS), puff: Struct(EMITTER_FIELDS),
});
const RACK: Layout = Struct(fields! { charges: Unsigned, earned: Unsigned });
const VENT: Layout = Struct(fields! { elapsed: Unsigned, last_drop: Optional(&Unsigned) });
const SLOT: Layout = Struct(fields! { position: VECTOR, age: Optional(&Unsigned), stream: STREAM });
const PUFFS: Layout = Struct(fields! { slots: List(&SLOT), in_use: Unsigned, next: Unsigned });
const SCREEN: Layout = Struct(fields! {
    entity: Unsigned, plan: PLAN, clock: Unsigned, rack: RACK, vent: Optional(&VENT), puffs: PUFFS,
    blinded: List(&Unsigned), retired: Bool,
});

const ENVIRONMENT: Layout = Struct(fields! {
    space: SPACE, recipe: Struct(WORLD_FIELDS), shifted: Tuple(&[F64, F64, F64]),
});
const ENTITY: Layout = Struct(fields! { path: PATH, placed: Bool, tags: List(&Text), emitters: Unsigned });
const BURSTS: Layout = Struct(fields! { particles: PARTICLES, next_number: Unsigned });
const COLLIDER: Layout = Struct(fields! { settings: Settings(COLLIDER_FIELDS), recipe: Struct(COLLIDER_FIELDS) });
const CARVE: Layout = Struct(fields! { from: VECTOR, to: VECTOR, radius: F32, age: Unsigned, lifetime: Unsigned });
const COUNTS: Layout = Struct(fields! { particles: Unsigned, spawned: Unsigned, refused: Unsigned });
const STATE: Layout = Struct(fields! {
    settings: Settings(WORLD_FIELDS), environment: ENVIRONMENT, entities: by_id!(ENTITY), bursts: BURSTS,
    emitters: by_id!(MOUNTED), next_emitter: Unsigned, standing_emitters: Unsigned, screens: by_id!(SCREEN),
    colliders: by_id!(COLLIDER), carves: List(&CARVE), watched: List(&PAIR), lost: List(&PAIR), pending: List(&EVENT),
    departed: COUNTS, budget: Unsigned,
});
pub(super) const WORLD: Layout = Struct(fields! { state: STATE, keys: List(&Text), events: List(&EVENT) });

const PRESS: Layout = Struct(fields! { at: Unsigned, stroke: STROKE, key: Text });
const BEAM: Layout = Struct(fields! { from: VECTOR, to: VECTOR, start: Unsigned, end: Unsigned });
const RIG: Layout = Struct(fields! { bounds: Tuple(&[VECTOR, VECTOR]), distance: F32, yaw: F32, pitch: F32, fov: F32 });
const PROGRESS: Layout = Struct(fields! {
    now: Unsigned, has_begun: Bool, presses: List(&PRESS), live_keys: List(&Tuple(&[Text, Bool])),
    jumped: List(&Unsigned), beams: List(&BEAM), followed: Optional(&Unsigned), rig: RIG,
});
const CHASSIS: Layout = Struct(fields! { from: POSE, to: POSE, velocity: VECTOR, wheel: F32 });
const MOTION: Layout = Struct(fields! { pose: POSE, chassis: CHASSIS, lost: Bool });
pub(super) const PLAYBACK: Layout = Struct(fields! {
    fingerprint: Unsigned, progress: PROGRESS, motions: List(&MOTION), world: WORLD,
});
