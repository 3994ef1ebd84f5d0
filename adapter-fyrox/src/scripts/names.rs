//! The constants that `derive(Reflect)` gave the scripts of release 0.1, each the name of a field.

use smoke_core::fields::{Field, Settings};
use smoke_core::{ColliderSettings, EmitterSettings, ScreenSettings, WorldSettings};

use super::{SmokeCollider, SmokeEmitter, SmokeScreen, SmokeWorld};

macro_rules! names {
    ($($Script:ident($Settings:ident): $($NAME:ident)*;)*) => {$(
        impl $Script {$(
            /// A field's name, for `Reflect::field`.
            pub const $NAME: &'static str = find(stringify!($NAME), Self::OWN, $Settings::FIELDS);
        )*}
    )*};
}

names! {
    SmokeScreen(ScreenSettings): ENABLED MAX_CHARGES RECHARGE_SECONDS VENT_SECONDS DROP_INTERVAL PUFF_LIFETIME
        MAX_PUFFS DROP_BACK PUFF_Y BLIND_RADIUS PURSUER_TAG KEYBOARD_CONTROLLED DEPLOY_KEYS CAPACITY EMIT_RATE BLOOM
        EMIT_RADIUS MIN_SIZE MAX_SIZE MIN_LIFE_TIME MAX_LIFE_TIME RISE COLOR END_COLOR TURBULENCE HEAT;
    SmokeEmitter(EmitterSettings): ENABLED PRESET CAPACITY EMIT_RATE EMIT_RADIUS MIN_SIZE MAX_SIZE MIN_LIFE_TIME
        MAX_LIFE_TIME RISE COLOR END_COLOR DURATION LOOPING BURSTS EMIT_PER_UNIT INTENSITY PREWARM PAUSED CLEAR_BY
        SHAPE EMIT_SIZE OFFSET LOCAL MIN_SPEED MAX_SPEED DIRECTION AIM SPREAD INHERIT_VELOCITY DRAG GRAVITY WIND
        TURBULENCE TURBULENCE_SIZE COLLIDES SIZE_OVER_LIFE COLOR_OVER_LIFE MOTTLE FADE_IN FADE_OUT SPIN LAYER
        BLOCKS_SIGHT HEAT COOLING;
    SmokeCollider(ColliderSettings): ENABLED SHAPE RADIUS SIZE NORMAL RESPONSE BOUNCE STIR;
    SmokeWorld(WorldSettings): ENABLED BOTTOM_Z SEED MAX_PARTICLES REPLACE_OLDEST SCALE WIND LOOK BURST_DRAG
        BURST_LIFT BOTTOM_OPACITY TOP_OPACITY EXTINCTION SIGHT_LOST_BELOW SIGHT_REGAINED_ABOVE;
}

const fn find(upper: &str, own: &[[&'static str; 2]], settings: &[Field]) -> &'static str {
    match (own, settings) {
        ([[name, _], ..], _) | ([], [Field { name, .. }, ..]) if name.eq_ignore_ascii_case(upper) => name,
        ([_, own @ ..], settings) | (own @ [], [_, settings @ ..]) => find(upper, own, settings),
        ([], []) => panic!("a field has been taken away"),
    }
}
