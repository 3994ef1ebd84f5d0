use crate::limits::{MAX_PARTICLES, MAX_PLAYING_PARTS};

/// Why a set-up call was refused. The call has changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting has an impossible value.
    #[error("`{name}` is {value}, but must be {expected}")]
    Setting {
        /// The field's name.
        name: &'static str,
        /// What it was given.
        value: String,
        /// What it takes.
        expected: &'static str,
    },
    /// The capacities add up to more than [`MAX_PARTICLES`].
    #[error("this needs a capacity of {wanted} particles in all, and the limit is {MAX_PARTICLES}")]
    TooManyParticles {
        /// What they would add up to.
        wanted: u64,
    },
    /// This entity has no smoke screen to tune.
    #[error("entity {0} has no smoke screen")]
    NoScreen(u64),
    /// This text is not a `KeyboardEvent.code` name.
    #[error("{0:?} is not a key code; codes look like \"Space\", \"KeyE\" and \"ArrowUp\"")]
    UnknownKey(String),
    /// The bytes do not begin as this kind of save does.
    #[error("this is not a save of the expected kind")]
    NotASave,
    /// A later version of the library wrote the save.
    #[error("the save has format {found}, and this version reads formats up to {supported}")]
    NewerSave {
        /// The save's format.
        found: u32,
        /// The newest format that this version reads.
        supported: u32,
    },
    /// The save was cut off or changed after it was written.
    #[error("the save is damaged or cut off")]
    DamagedSave,
    /// No setting has this name.
    #[error("there is no setting `{0}`")]
    UnknownSetting(String),
    /// One part of an effect was refused.
    #[error("in the part {part:?}, {cause}")]
    #[non_exhaustive]
    Part {
        /// Its name.
        part: String,
        /// What is wrong with it.
        cause: Box<Error>,
    },
    /// The effects that play would have more than [`MAX_PLAYING_PARTS`].
    #[error("too many effects would play at once: the limit is {MAX_PLAYING_PARTS} parts in all")]
    TooManyEffects,
    /// The save [names its levels](crate::World::save_naming_levels), and was given to [`load`](crate::World::load).
    #[error("this save only names its levels, so it must be opened by a world that has them")]
    NeedsLevels,
    /// The save names this level, and the world has none of that name.
    #[error("the save needs {}, which this world lacks", a_level(.0))]
    MissingLevel(String),
    /// The world has a level of this name, but not the one that the save was made with.
    #[error("the save was made with {} that differs from this world's, in its walls, its place or its scale", a_level(.0))]
    OtherLevel(String),
    /// What was to be packed is gone, is neither a gas nor an effect, or was started with no key.
    #[error("only a live gas or effect that was started with a key can be packed")]
    NoKey,
    /// The bytes were made by a world with another space, scale or seed.
    #[error("this is from a world with another space, scale or seed")]
    OtherWorld,
    /// The bytes would take more memory than [the budget](crate::World::set_memory_budget).
    #[error("this would take the world past its memory budget of {budget} bytes")]
    #[non_exhaustive]
    OverBudget {
        /// In bytes.
        budget: usize,
    },
}

fn a_level(name: &str) -> String {
    if name.is_empty() { "a level with no name".into() } else { format!("a level {name:?}") }
}

/// What became of a per-frame call. A game is free to ignore it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The call took effect.
    Done,
    /// The call changed nothing, for this reason.
    Ignored(&'static str),
}

impl Outcome {
    pub(crate) const BAD_POINT: Self = Self::Ignored("a coordinate or an angle is not finite, or is out of range");
    pub(crate) const BAD_AGE: Self = Self::Ignored("the age is negative, not finite, or out of range");

    /// Whether the call changed nothing.
    pub fn is_ignored(self) -> bool {
        self != Self::Done
    }
}
