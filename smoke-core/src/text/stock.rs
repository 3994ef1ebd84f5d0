//! The library of effects. Each is a file in `effects`.

use std::sync::OnceLock;

use crate::Effect;
use crate::simulation::settings::choice;

macro_rules! library {
    ($($(#[$meta:meta])* $Name:ident = $file:literal,)*) => {
        choice! {
            /// An effect of the built-in library. It needs the feature `text`, which every adapter turns on.
            ///
            /// ```
            /// # use smoke_core::*;
            /// # let mut world = World::new(Space::YDown);
            /// world.play_at([320.0, 180.0], Stock::PlasmaBlast)?;
            /// # Ok::<(), Error>(())
            /// ```
            Stock { $($(#[$meta])* $Name,)* }
        }

        /// Each one's name and text.
        const FILES: &[[&str; 2]] = &[$([$file, include_str!(concat!("../../effects/", $file, ".effect"))]),*];
    };
}

library! {
    /// A rolling fireball, with burning debris that trails smoke.
    #[default]
    FuelExplosion = "fuel-explosion",
    /// A sharp bang of fragments and dirt, which throws the smoke around it outwards.
    FragGrenade = "frag-grenade",
    /// A blinding white flash, and a little smoke.
    Flashbang = "flashbang",
    /// A blue flash and fireball, with sparks, smoke and a ring.
    PlasmaBlast = "plasma-blast",
    /// One shot, along the facing.
    MuzzleFlash = "muzzle-flash",
    /// Dust, chips and sparks, which fly along the facing.
    BulletImpact = "bullet-impact",
    /// A pop, and a gas that fills the space for 18 seconds.
    SmokeGrenade = "smoke-grenade",
    /// A thin, yellowish gas of the kind `tear`, which hugs the floor.
    TearGas = "tear-gas",
    /// Glass, and a gas of the kind `fire` that runs over the ground. It burns for 7 seconds, or until smoke puts it out.
    Molotov = "molotov",
    /// Flames, embers and a thread of smoke, until it is stopped.
    Campfire = "campfire",
    /// A motor's flame and its trail, for an entity, until it is stopped.
    Rocket = "rocket",
    /// The smoke of a spinning tyre, for an entity, until it is stopped.
    TyreSmoke = "tyre-smoke",
    /// A rocket that bursts into trailing stars, which crackle as they die.
    Firework = "firework",
    /// A whirl that sucks in all smoke within 9 m, and swallows gas. It collapses after 7 seconds.
    Vortex = "vortex",
    /// Knee-deep fog over a square of 30 m, until it is stopped.
    GroundFog = "ground-fog",
    /// An explosion in hard edges and three tones, as in a cartoon.
    CelExplosion = "cel-explosion",
    /// Rain on a square of 16 m, which splashes where it lands, until it is stopped. Play it on the player.
    Rain = "rain",
    /// A jet of fire along the facing, until it is stopped.
    Flamethrower = "flamethrower",
}

impl Stock {
    /// The name of its file without the ending, such as `plasma-blast`.
    pub const fn name(self) -> &'static str {
        FILES[self as usize][0]
    }

    /// Its parts, to play or to start from. The file is read the first time.
    pub fn effect(self) -> Effect {
        static READ: [OnceLock<Effect>; FILES.len()] = [const { OnceLock::new() }; FILES.len()];
        let [name, text] = FILES[self as usize];
        READ[self as usize]
            .get_or_init(|| Effect::load(text.as_bytes(), name).expect("the library's files are sound"))
            .clone()
    }
}

impl From<Stock> for Effect {
    fn from(stock: Stock) -> Self {
        stock.effect()
    }
}
