use crate::simulation::settings::choice;
use crate::{Color, Direction, EmitterRecipe, Environment, List, Shape, Stop, TimedBurst};

choice! {
    /// A designed effect. It is the default for every setting of an emitter, and follows the world's scale.
    Preset {
        /// A plain column of light grey smoke.
        #[default]
        Plain,
        /// Small grey puffs from a tailpipe, blown backwards.
        Exhaust,
        /// A tall, slow plume that is already there when the level opens.
        Chimney,
        /// Flames that turn into dark smoke.
        Fire,
        /// A fast white jet that soon vanishes.
        Steam,
        /// A low, sandy cloud, kicked up along the way.
        Dust,
        /// An unbroken white trail with a burning head, at any speed.
        MissileTrail,
        /// A pop, then eight seconds of thick, coloured smoke.
        SmokeGrenade,
    }
}

/// A built-in ramp, from pairs of a share of the life and a value.
macro_rules! ramp {
    ($($at:literal => $value:expr),* $(,)?) => {
        List::built_in(const { &[$(Stop::new($at, $value)),*] })
    };
}

impl Preset {
    /// The capacity is left at 0, since it follows the settings that are laid over this.
    pub(crate) fn recipe(self, environment: &Environment) -> EmitterRecipe {
        let m = environment.metre();
        let plain = self.settings().with_defaults(environment);
        match self {
            Self::Plain => plain,
            Self::Exhaust => EmitterRecipe {
                emit_rate: 45.0,
                emit_per_unit: 2.5 / m,
                emit_radius: 0.06 * m,
                min_size: 1.5 * m,
                max_size: 2.3 * m,
                min_life_time: 0.8,
                max_life_time: 1.4,
                rise: 0.6 * m,
                color: Color::from_hex(0x8b9099, 0.7),
                end_color: Color::from_hex(0xc4cad4, 0.25),
                min_speed: 2.5 * m,
                max_speed: 5.0 * m,
                direction: Direction::Backward,
                spread: 0.18,
                inherit_velocity: 0.2,
                drag: 2.2,
                size_over_life: ramp![0.0 => 0.24, 0.25 => 0.65, 1.0 => 1.15],
                mottle: 0.35,
                fade_in: 0.0,
                fade_out: 0.8,
                spin: 1.5,
                ..plain
            },
            Self::Chimney => EmitterRecipe {
                emit_rate: 18.0,
                emit_radius: 0.25 * m,
                min_size: 3.4 * m,
                max_size: 5.2 * m,
                min_life_time: 5.0,
                max_life_time: 7.0,
                rise: 1.4 * m,
                color: Color::from_hex(0x55555b, 0.85),
                end_color: Color::from_hex(0xc8cad0, 0.45),
                prewarm: 7.0,
                min_speed: 1.0 * m,
                max_speed: 2.2 * m,
                spread: 0.4,
                drag: 0.8,
                turbulence: 0.4 * m,
                turbulence_size: 2.2 * m,
                size_over_life: ramp![0.0 => 0.24, 0.25 => 0.6, 1.0 => 1.25],
                mottle: 0.3,
                fade_in: 0.02,
                fade_out: 0.65,
                spin: 0.45,
                ..plain
            },
            Self::Fire => EmitterRecipe {
                emit_rate: 46.0,
                emit_radius: 0.7 * m,
                min_size: 1.6 * m,
                max_size: 2.5 * m,
                min_life_time: 1.6,
                max_life_time: 2.5,
                rise: 3.0 * m,
                color: Color::WHITE,
                end_color: Color::WHITE,
                max_speed: 0.6 * m,
                turbulence: 0.7 * m,
                turbulence_size: 1.3 * m,
                size_over_life: ramp![0.0 => 0.7, 0.12 => 1.0, 0.4 => 0.75, 1.0 => 1.6],
                color_over_life: ramp![
                    0.0 => Color::from_hex(0xfff3b0, 1.0),
                    0.12 => Color::from_hex(0xffb52e, 0.95),
                    0.27 => Color::from_hex(0xf0500f, 0.85),
                    0.42 => Color::from_hex(0x4a2018, 0.6),
                    0.55 => Color::from_hex(0x232225, 0.5),
                    1.0 => Color::from_hex(0x3a3a3e, 0.35),
                ],
                fade_in: 0.04,
                fade_out: 0.45,
                spin: 1.6,
                heat: 1.1,
                cooling: 0.55,
                ..plain
            },
            Self::Steam => EmitterRecipe {
                emit_rate: 90.0,
                emit_radius: 0.05 * m,
                min_size: 2.0 * m,
                max_size: 3.2 * m,
                min_life_time: 0.8,
                max_life_time: 1.4,
                rise: 1.5 * m,
                color: Color::from_hex(0xffffff, 0.45),
                end_color: Color::from_hex(0xeef4fa, 0.08),
                min_speed: 8.0 * m,
                max_speed: 13.0 * m,
                spread: 0.14,
                drag: 2.4,
                turbulence: 0.6 * m,
                turbulence_size: 1.2 * m,
                size_over_life: ramp![0.0 => 0.16, 0.3 => 0.6, 1.0 => 1.3],
                fade_in: 0.0,
                fade_out: 0.8,
                spin: 2.0,
                ..plain
            },
            Self::Dust => EmitterRecipe {
                emit_rate: 24.0,
                emit_per_unit: 2.0 / m,
                emit_radius: 0.7 * m,
                min_size: 3.6 * m,
                max_size: 5.4 * m,
                min_life_time: 1.6,
                max_life_time: 2.8,
                rise: 0.15 * m,
                color: Color::from_hex(0xc29c66, 0.5),
                end_color: Color::from_hex(0xe0c9a2, 0.2),
                shape: Shape::Disc,
                min_speed: 0.3 * m,
                max_speed: 3.6 * m,
                direction: Direction::Outward,
                spread: 0.12,
                inherit_velocity: 0.15,
                drag: 1.9,
                size_over_life: ramp![0.0 => 0.35, 0.25 => 0.8, 1.0 => 1.2],
                mottle: 0.2,
                fade_in: 0.03,
                fade_out: 0.8,
                spin: 0.7,
                ..plain
            },
            Self::MissileTrail => EmitterRecipe {
                emit_rate: 12.0,
                emit_per_unit: 4.0 / m,
                emit_radius: 0.08 * m,
                min_size: 2.4 * m,
                max_size: 3.8 * m,
                min_life_time: 1.8,
                max_life_time: 2.6,
                rise: 0.25 * m,
                color: Color::WHITE,
                end_color: Color::WHITE,
                max_speed: 1.4 * m,
                spread: std::f32::consts::PI,
                size_over_life: ramp![0.0 => 0.32, 0.2 => 0.65, 1.0 => 1.25],
                color_over_life: ramp![
                    0.0 => Color::from_hex(0xfff0b8, 1.0),
                    0.025 => Color::from_hex(0xff9a3c, 0.9),
                    0.07 => Color::from_hex(0xf3f1ee, 0.75),
                    1.0 => Color::from_hex(0xc9ccd4, 0.35),
                ],
                mottle: 0.14,
                fade_in: 0.0,
                fade_out: 0.75,
                spin: 0.8,
                heat: 2.2,
                cooling: 0.08,
                ..plain
            },
            Self::SmokeGrenade => EmitterRecipe {
                emit_rate: 20.0,
                emit_radius: 0.15 * m,
                min_size: 4.0 * m,
                max_size: 6.2 * m,
                min_life_time: 3.0,
                max_life_time: 4.5,
                rise: 0.45 * m,
                color: Color::from_hex(0xf5402f, 0.9),
                end_color: Color::from_hex(0xffa595, 0.6),
                duration: 8.0,
                bursts: List::built_in(const { &[TimedBurst::new(0.0, 10)] }),
                min_speed: 2.5 * m,
                max_speed: 6.0 * m,
                spread: 1.35,
                drag: 1.4,
                turbulence: 0.3 * m,
                turbulence_size: 2.5 * m,
                size_over_life: ramp![0.0 => 0.1, 0.15 => 0.6, 0.45 => 0.95, 1.0 => 1.2],
                mottle: 0.4,
                fade_in: 0.02,
                fade_out: 0.5,
                ..plain
            },
        }
    }
}
