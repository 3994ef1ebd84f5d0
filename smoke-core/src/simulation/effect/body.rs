//! What a part is while it plays, in the world's units.

use serde::{Deserialize, Serialize};

use super::units::Units;
use super::{HoleRecipe, LightRecipe, PartKind, RingRecipe, VortexRecipe};
use crate::limits::MAX_SECONDS;
use crate::simulation::burst::BurstPart;
use crate::simulation::emitter::AMPLE;
use crate::simulation::particles::Particles;
use crate::simulation::settings::rule;
use crate::simulation::state::{Invariants, checked};
use crate::simulation::step::Ticks;
use crate::{BlastRecipe, Color, Emitter, Environment, Error, GasRecipe};

/// In metres per second: the fastest that a particle with a trail is expected to fly.
const TOP_SPEED: f32 = 30.0;

#[derive(Debug, Serialize, Deserialize)]
#[expect(clippy::large_enum_variant, reason = "a box would be allocated each time that an effect is played")]
pub(super) enum PartState {
    Emitter(Emitter),
    Burst(BurstPart),
    Gas(#[serde(serialize_with = "crate::simulation::save::unhashed", deserialize_with = "checked")] GasRecipe),
    Ring(#[serde(serialize_with = "crate::simulation::save::unhashed", deserialize_with = "checked")] RingRecipe),
    Light(#[serde(serialize_with = "crate::simulation::save::unhashed", deserialize_with = "checked")] LightRecipe),
    Hole(#[serde(serialize_with = "crate::simulation::save::unhashed", deserialize_with = "checked")] HoleRecipe),
    Blast(#[serde(serialize_with = "crate::simulation::save::unhashed", deserialize_with = "checked")] BlastRecipe),
    Vortex(#[serde(serialize_with = "crate::simulation::save::unhashed", deserialize_with = "checked")] VortexRecipe),
}

/// How one part is played.
pub(super) struct PartContext<'a> {
    pub units: &'a Units,
    pub world: &'a Environment,
    pub tint: Color,
    pub key: u64,
    /// The most copies, if it has a parent.
    pub copies: Option<u32>,
}

impl PartState {
    /// With the capacity that it needs, none of which is reserved yet.
    pub fn new(
        kind: &PartKind,
        &PartContext { units, world, tint, key, copies }: &PartContext,
    ) -> Result<(Self, u32), Error> {
        let scaled = &units.environment;
        Ok(match kind {
            PartKind::Emitter(given) => {
                let mut recipe = in_range(units.emitter(given.clone()).resolve(scaled)?, units)?;
                (recipe.color, recipe.end_color) = (recipe.color.times(tint), recipe.end_color.times(tint));
                if let Some(copies) = copies {
                    let each = recipe.most_alive(f64::from(TOP_SPEED * scaled.metre()));
                    recipe.capacity = given.capacity.unwrap_or(((each * f64::from(copies)) as u32).min(AMPLE));
                    recipe.local = false;
                }
                // It is never tuned, so it needs no settings.
                let capacity = recipe.capacity;
                (Self::Emitter(Emitter::unreserved(key, Default::default(), recipe)), capacity)
            }
            PartKind::Burst(given) => {
                let mut recipe = in_range(units.burst(given.clone()).resolve(scaled)?, units)?;
                (recipe.alpha, recipe.flash_alpha) = (recipe.alpha * tint.a, recipe.flash_alpha * tint.a);
                let burst = BurstPart::new(recipe);
                let capacity = burst.count().saturating_mul(copies.unwrap_or(1).into()).min(AMPLE.into());
                (Self::Burst(burst), capacity as u32)
            }
            PartKind::Gas(given) => {
                let recipe = units.gas(given.clone()).resolve(world)?;
                (Self::Gas(GasRecipe { color: recipe.color.times(tint), ..recipe }), 0)
            }
            PartKind::Ring(given) => {
                let recipe = in_range(units.ring(given.clone()).resolve(scaled)?, units)?;
                (Self::Ring(RingRecipe { color: recipe.color.times(tint), ..recipe }), 0)
            }
            PartKind::Light(given) => {
                let recipe = in_range(units.light(given.clone()).resolve(scaled)?, units)?;
                (Self::Light(LightRecipe { color: recipe.color.times(tint), ..recipe }), 0)
            }
            PartKind::Hole(given) => (Self::Hole(in_range(units.hole(given.clone()).resolve(scaled)?, units)?), 0),
            PartKind::Blast(given) => (Self::Blast(in_range(units.blast(given.clone()).resolve(scaled)?, units)?), 0),
            PartKind::Vortex(given) => {
                (Self::Vortex(in_range(units.vortex(given.clone()).resolve(scaled)?, units)?), 0)
            }
        })
    }

    pub fn particles(&self) -> Option<&Particles> {
        match self {
            Self::Emitter(emitter) => Some(&emitter.stream.particles),
            Self::Burst(burst) => Some(&burst.particles),
            _ => None,
        }
    }

    pub fn particles_mut(&mut self) -> Option<&mut Particles> {
        match self {
            Self::Emitter(emitter) => Some(&mut emitter.stream.particles),
            Self::Burst(burst) => Some(&mut burst.particles),
            _ => None,
        }
    }

    pub fn forget_image(&mut self) {
        match self {
            Self::Emitter(emitter) => emitter.forget_image(),
            Self::Ring(ring) => ring.image = Default::default(),
            _ => {}
        }
    }

    /// Whether only stopping ends it.
    pub fn is_endless(&self) -> bool {
        match self {
            Self::Emitter(emitter) => {
                let recipe = emitter.recipe();
                recipe.looping || recipe.paused || recipe.duration >= MAX_SECONDS
            }
            Self::Ring(ring) => ring.seconds >= MAX_SECONDS,
            Self::Hole(hole) => hole.hold + hole.seconds >= MAX_SECONDS,
            Self::Vortex(vortex) => vortex.seconds >= MAX_SECONDS,
            Self::Gas(gas) => gas.lasts_for_ever(),
            Self::Light(light) => light.is_endless(),
            Self::Burst(_) | Self::Blast(_) => false,
        }
    }

    /// When all is gone that it made between a start and a stop.
    pub fn end(&self, start: Ticks, stop: Ticks) -> Ticks {
        let after = |seconds: f64| start + Ticks::of_span(seconds);
        match self {
            Self::Emitter(emitter) => {
                let recipe = emitter.recipe();
                let last_birth = if recipe.looping { stop } else { stop.min(after(recipe.duration)) };
                last_birth + Ticks::of_setting(recipe.max_life_time.into())
            }
            Self::Burst(burst) => after(burst.longest_life().into()),
            Self::Gas(gas) => stop.min(after(gas.duration)) + Ticks::of_setting(gas.fade_seconds),
            Self::Ring(_) | Self::Hole(_) if self.is_endless() => stop,
            Self::Ring(ring) => after(ring.seconds),
            Self::Light(light) => after(light.seconds).min(stop + LightRecipe::FADE),
            Self::Hole(hole) => after(hole.hold + hole.seconds),
            Self::Vortex(vortex) => stop.min(after(vortex.seconds)),
            Self::Blast(_) => start,
        }
    }
}

/// A length that was left to its default has not been checked at this size.
fn in_range<R: Invariants>(recipe: R, units: &Units) -> Result<R, Error> {
    if recipe.is_valid() {
        Ok(recipe)
    } else {
        Err(rule::broken("size", &units.size, "smaller, at this world's scale"))
    }
}

/// `clone_from` keeps a pool's memory.
impl Clone for PartState {
    fn clone(&self) -> Self {
        match self {
            Self::Emitter(it) => Self::Emitter(it.clone()),
            Self::Burst(it) => Self::Burst(it.clone()),
            Self::Gas(it) => Self::Gas(it.clone()),
            Self::Ring(it) => Self::Ring(it.clone()),
            Self::Light(it) => Self::Light(it.clone()),
            Self::Hole(it) => Self::Hole(it.clone()),
            Self::Blast(it) => Self::Blast(it.clone()),
            Self::Vortex(it) => Self::Vortex(it.clone()),
        }
    }

    fn clone_from(&mut self, source: &Self) {
        match (self, source) {
            (Self::Emitter(mine), Self::Emitter(theirs)) => mine.clone_from(theirs),
            (Self::Burst(mine), Self::Burst(theirs)) => mine.clone_from(theirs),
            (mine, _) => *mine = source.clone(),
        }
    }
}
