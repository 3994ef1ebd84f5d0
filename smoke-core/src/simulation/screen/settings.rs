use std::sync::Arc;

use crate::limits::{MAX_MAGNITUDE, MAX_PARTICLES, MAX_SECONDS};
use crate::simulation::emitter::AMPLE;
use crate::simulation::particles::budget::{Budget, Claim};
use crate::simulation::settings::{rule, settings};
use crate::{Color, Direction, EmitterRecipe, Environment, Error, Key, List, Preset, Shape, Stop, TimedBurst};

/// Unless lifetimes are given, a puff's smoke is gone this many seconds after the puff has ended.
const AFTERLIFE: f64 = 0.95;
/// And no particle is born with fewer seconds than this to live, since it would come and go too fast to be calm.
const SHORTEST_LIFE: f64 = 1.5;
/// A particle swells quickly, then slowly.
const SWELL: &[Stop<f32>] = &[Stop::new(0.0, 0.3), Stop::new(0.08, 0.66), Stop::new(0.22, 0.9), Stop::new(1.0, 1.1)];

settings! {
    /// How a smoke screen works and looks. Lengths are in world units; defaults are stated in metres.
    ///
    /// What is left unset of the look follows `blind_radius` (R) and `puff_lifetime`, so that the visible smoke fills
    /// that radius, hides what is behind it while it blinds, and is gone a second later.
    ScreenSettings => ScreenRecipe, |given, environment: &Environment| {
        "Rack" {
            /// The rack starts with this many charges. Default 2.
            max_charges, with_max_charges(value): u32 = 2, rule::CHARGES;
            /// The time to earn one back; 0 refills at once. Default 8.
            recharge_seconds, with_recharge_seconds(into): f64 = 8.0, rule::SECONDS;
        }
        "Puffs" {
            /// How long a press vents. Default 1.6.
            vent_seconds, with_vent_seconds(into): f64 = 1.6, rule::SECONDS;
            /// Seconds between puffs; 0 or less drops one in each update. Default 0.2.
            drop_interval, with_drop_interval(into): f64 = 0.2, rule::SIGNED_SECONDS;
            /// How many seconds a puff blinds. Default 4.
            puff_lifetime, with_puff_lifetime(into): f64 = 4.0, rule::SECONDS;
            /// The most puffs at one time. Past it, the oldest is moved. Default 12.
            max_puffs, with_max_puffs(value): u32 = 12, rule::PUFFS;
            /// How far behind the car a puff lands. Default 3.5 m.
            drop_back, with_drop_back(value): f32 = 3.5 * environment.metre(), rule::SIGNED;
            /// How far above the car, in 3D. Default 0.4 m.
            puff_y, with_puff_y(value): f32 = 0.4 * environment.metre(), rule::SIGNED;
        }
        "Blinding" {
            /// A puff's reach on the ground plane. Default 5 m.
            blind_radius, with_blind_radius(value): f32 = 5.0 * environment.metre(), rule::AMOUNT;
            /// It blinds the entities that have this tag. Default `enemy`.
            pursuer_tag, with_pursuer_tag(into): Arc<str> = "enemy".into();
        }
        "Keys" {
            /// Whether keys deploy it; false for a car that the AI drives. Default true.
            keyboard_controlled, with_keyboard_controlled(value): bool = true;
            /// A fresh press of any of these deploys it. Default Space.
            deploy_keys, with_deploy_keys(into): List<Key> = List::built_in(&[Key::Space]);
        }
        "Look" {
            /// The most particles of one puff. By default there is room for a moved puff's old ones too.
            capacity, with_capacity(value): u32 = 0, rule::CAPACITY;
            /// A puff's births per second. Default 6.
            emit_rate, with_emit_rate(into): f64 = 6.0, rule::RATE;
            /// Particles that a puff throws out as it lands. Default 8, or none if `emit_rate` is given.
            bloom, with_bloom(value): u32 = if given.emit_rate.is_some() { 0 } else { 8 }, rule::CAPACITY;
            /// How far from a puff its particles are born. Default 0.45 R.
            emit_radius, with_emit_radius(value): f32 = 0.45 * reach(blind_radius), rule::AMOUNT;
            /// A particle's smallest diameter, full grown. Default 1.25 R.
            min_size, with_min_size(value): f32 = 1.25 * reach(blind_radius), rule::AMOUNT;
            /// Its largest. Default 1.7 R.
            max_size, with_max_size(value): f32 = 1.7 * reach(blind_radius), rule::AMOUNT;
            /// A particle's shortest life, in seconds. Default 2.8, or less to be gone in time.
            min_life_time, with_min_life_time(value): f32 = 0.8 * longest_life(puff_lifetime), rule::AMOUNT;
            /// Its longest. Default 3.5, or less to be gone in time.
            max_life_time, with_max_life_time(value): f32 = longest_life(puff_lifetime), rule::AMOUNT;
            /// The smoke's upward speed. Default 0.06 R a second in 3D; in 2D, where it is seen from above, none.
            rise, with_rise(value): f32 =
                if environment.space.is_2d() { 0.0 } else { 0.06 * reach(blind_radius) }, rule::SIGNED;
            /// The colour at birth. Default nearly white.
            color, with_color(color): Color = Color::from_hex(0xfbfcff, 0.85), rule::COLOR;
            /// The colour at death. If only `color` is given, this follows it.
            end_color, with_end_color(color): Color =
                given.color.unwrap_or(Color::from_hex(0xcdd3de, 0.85)), rule::COLOR;
            /// The typical speed of the eddies that curl the smoke. Default 0.
            turbulence, with_turbulence(value): f32 = 0.0, rule::AMOUNT;
            /// How brightly fresh smoke burns in the billow look. Default 0.
            heat, with_heat(value): f32 = 0.0, rule::AMOUNT;
        }
    }
}

/// At most half the limit, so that what follows from the radius is within it too.
fn reach(blind_radius: f32) -> f32 {
    blind_radius.min(0.5 * MAX_MAGNITUDE)
}

fn longest_life(puff_lifetime: f64) -> f32 {
    (puff_lifetime + AFTERLIFE).min(3.5) as f32
}

impl ScreenSettings {
    /// Checks the settings and fills in the defaults.
    ///
    /// # Errors
    /// Names the first setting that has an impossible value, or says that the puffs need too many particles.
    pub fn resolve(&self, environment: &Environment) -> Result<ScreenRecipe, Error> {
        self.plan(environment).map(|plan| plan.screen)
    }

    pub(crate) fn plan(&self, environment: &Environment) -> Result<Plan, Error> {
        let mut screen = self.over(self.with_defaults(environment))?;
        let ScreenRecipe { min_size, max_size, min_life_time, max_life_time, .. } = &mut screen;
        rule::range("min_size", [self.min_size, self.max_size], min_size, max_size)?;
        rule::range("min_life_time", [self.min_life_time, self.max_life_time], min_life_time, max_life_time)?;
        screen.capacity = self.capacity.unwrap_or_else(|| screen.default_capacity());

        Budget::of(Claim::of_screen(&screen).room())?;
        Ok(Plan { puff: self.puff_recipe(&screen, environment), settings: self.clone(), screen })
    }

    fn puff_recipe(&self, screen: &ScreenRecipe, environment: &Environment) -> EmitterRecipe {
        let plain = Preset::Plain.recipe(environment);
        let (mut duration, mut clear_by) = (screen.puff_lifetime, plain.clear_by);
        if self.min_life_time.is_none() && self.max_life_time.is_none() && duration < MAX_SECONDS {
            clear_by = clear_by.min(screen.puff_lifetime + AFTERLIFE);
            duration = (clear_by - SHORTEST_LIFE).max(0.0);
        }
        let &ScreenRecipe { capacity, emit_rate, emit_radius, min_size, max_size, rise, color, end_color, .. } = screen;
        let &ScreenRecipe { min_life_time, max_life_time, turbulence, heat, .. } = screen;
        EmitterRecipe {
            capacity,
            emit_rate,
            emit_radius,
            min_size,
            max_size,
            min_life_time,
            max_life_time,
            rise,
            color,
            end_color,
            turbulence,
            heat,
            duration,
            clear_by,
            bursts: [TimedBurst::new(0.0, screen.bloom)].into(),
            shape: Shape::Disc,
            direction: Direction::Outward,
            min_speed: 0.3 * emit_radius,
            max_speed: 0.8 * emit_radius,
            turbulence_size: (0.4 * max_size).max(environment.pixel()),
            size_over_life: List::built_in(SWELL),
            mottle: 0.24,
            fade_in: 0.09,
            fade_out: 0.45,
            spin: 0.3,
            ..plain
        }
    }
}

impl ScreenRecipe {
    /// Room for one life's worth of births, at the soonest that a puff can be moved again and again.
    fn default_capacity(&self) -> u32 {
        let life = f64::from(self.max_life_time);
        // With no interval, a puff drops in each update.
        let interval = if self.drop_interval > 0.0 { self.drop_interval } else { 1.0 / 240.0 };
        // The next vent may begin at once, so its first drop may come sooner than the interval.
        let vent = self.vent_seconds.max(1.0 / 240.0);
        let mean_gap = vent / (vent / interval - 1e-9).ceil().max(1.0);
        let puffs = f64::from(self.max_puffs.max(1));
        let most = f64::from(AMPLE) / (puffs * f64::from(self.bloom + 1));
        let landings = (life / (puffs * mean_gap)).ceil().min(most.min(4096.0)).max(1.0) + 1.0;
        let births = (self.emit_rate * life.min(landings * self.puff_lifetime)).ceil();
        ((births + landings * f64::from(self.bloom + 1)) as u32).min(MAX_PARTICLES)
    }
}

/// A screen's settings, with all that follows from them.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct Plan {
    pub settings: ScreenSettings,
    #[serde(serialize_with = "crate::simulation::save::unhashed")]
    pub screen: ScreenRecipe,
    #[serde(serialize_with = "crate::simulation::save::unhashed")]
    pub puff: EmitterRecipe,
}

impl crate::simulation::state::Invariants for Plan {
    fn is_valid(&self) -> bool {
        self.settings.is_valid()
            && self.screen.is_valid()
            && self.puff.is_valid()
            && self.puff.capacity == self.screen.capacity
    }
}
