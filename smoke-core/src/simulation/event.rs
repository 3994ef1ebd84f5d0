use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{EffectId, GasId, GasKind, PartName};

/// The handle of an emitter in one world and its copies. That world never hands it out twice, so a stale one is harmless.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct EmitterId(pub(crate) u64);

/// Something that a game may want to react to. Entities are the game's own ids.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Event {
    /// A screen spent a charge and began to vent.
    Deployed {
        /// The screen's owner.
        entity: u64,
        /// What its rack now holds.
        charges: u32,
    },
    /// A screen earned a charge back.
    Recharged {
        /// The screen's owner.
        entity: u64,
        /// What its rack now holds.
        charges: u32,
    },
    /// A press found the rack empty.
    Depleted {
        /// The screen's owner.
        entity: u64,
    },
    /// A screen dropped a puff.
    Dropped {
        /// The screen's owner.
        entity: u64,
        /// Where the puff landed.
        position: Vec3,
    },
    /// A pursuer entered a screen. Exactly one [`Cleared`](Self::Cleared) follows.
    Blinded {
        /// The pursuer.
        entity: u64,
        /// The screen's owner.
        owner: u64,
    },
    /// A pursuer is no longer inside a screen.
    Cleared {
        /// The pursuer.
        entity: u64,
        /// The screen's owner.
        owner: u64,
    },
    /// Smoke or a wall hid a watcher's target. Exactly one [`SightRegained`](Self::SightRegained) follows.
    SightLost {
        /// The watcher.
        entity: u64,
        /// Whom it watches.
        target: u64,
    },
    /// A watcher sees its target again, or one of the two is gone.
    SightRegained {
        /// The watcher.
        entity: u64,
        /// Whom it watches.
        target: u64,
    },
    /// An emitter has ended or was stopped, and its last particle has died.
    EmitterFinished {
        /// The entity that it follows, if any.
        entity: Option<u64>,
        /// The emitter.
        emitter: EmitterId,
    },
    /// An entity with the tag that a gas `affects` entered it. Exactly one [`GasLeft`](Self::GasLeft) follows.
    #[non_exhaustive]
    GasEntered {
        /// Who entered.
        entity: u64,
        /// The gas.
        gas: GasId,
        /// The game's word for it.
        kind: GasKind,
    },
    /// An entity is no longer in a gas.
    #[non_exhaustive]
    GasLeft {
        /// Who left.
        entity: u64,
        /// The gas.
        gas: GasId,
        /// The word that it had when they entered.
        kind: GasKind,
    },
    /// The kind that a gas is `smothered_by` has put out the last of it. Its [`GasFinished`](Self::GasFinished) follows.
    #[non_exhaustive]
    GasSmothered {
        /// Its owner, if any.
        entity: Option<u64>,
        /// Its handle, which is now stale.
        gas: GasId,
        /// The game's word for it.
        kind: GasKind,
    },
    /// A gas has thinned away or been taken away, and is gone.
    #[non_exhaustive]
    GasFinished {
        /// Its owner, if any.
        entity: Option<u64>,
        /// Its handle, which is now stale.
        gas: GasId,
        /// The game's word for it.
        kind: GasKind,
    },
    /// All the parts of an effect are gone.
    #[non_exhaustive]
    EffectFinished {
        /// Its owner, if any.
        entity: Option<u64>,
        /// Its handle, which is now stale.
        effect: EffectId,
    },
    /// A particle of a part with [`report_hits`](crate::PartSettings::report_hits) first ran into a wall or a collider.
    #[non_exhaustive]
    ParticleHit {
        /// The effect's owner, if any.
        entity: Option<u64>,
        /// The effect.
        effect: EffectId,
        /// The name of the part.
        part: PartName,
        /// Where it touched.
        position: Vec3,
        /// Out of the surface, and of length 1.
        normal: Vec3,
    },
    /// A particle of a part with [`report_deaths`](crate::PartSettings::report_deaths) died, of age or of a hit.
    #[non_exhaustive]
    ParticleDied {
        /// The effect's owner, if any.
        entity: Option<u64>,
        /// The effect.
        effect: EffectId,
        /// The name of the part.
        part: PartName,
        /// Where it died.
        position: Vec3,
    },
}

impl Event {
    /// Its name in traces, such as `smokeScreen.deployed`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Deployed { .. } => "smokeScreen.deployed",
            Self::Recharged { .. } => "smokeScreen.recharged",
            Self::Depleted { .. } => "smokeScreen.depleted",
            Self::Dropped { .. } => "smokeScreen.dropped",
            Self::Blinded { .. } => "smokeScreen.blinded",
            Self::Cleared { .. } => "smokeScreen.cleared",
            Self::SightLost { .. } => "sight.lost",
            Self::SightRegained { .. } => "sight.regained",
            Self::EmitterFinished { .. } => "emitter.finished",
            Self::GasEntered { .. } => "gas.entered",
            Self::GasLeft { .. } => "gas.left",
            Self::GasSmothered { .. } => "gas.smothered",
            Self::GasFinished { .. } => "gas.finished",
            Self::EffectFinished { .. } => "effect.finished",
            Self::ParticleHit { .. } => "particle.hit",
            Self::ParticleDied { .. } => "particle.died",
        }
    }

    /// The entity that it is about.
    pub fn entity(&self) -> Option<u64> {
        match *self {
            Self::Deployed { entity, .. }
            | Self::Recharged { entity, .. }
            | Self::Depleted { entity }
            | Self::Dropped { entity, .. }
            | Self::Blinded { entity, .. }
            | Self::Cleared { entity, .. }
            | Self::SightLost { entity, .. }
            | Self::SightRegained { entity, .. }
            | Self::GasEntered { entity, .. }
            | Self::GasLeft { entity, .. } => Some(entity),
            Self::EmitterFinished { entity, .. }
            | Self::GasSmothered { entity, .. }
            | Self::GasFinished { entity, .. }
            | Self::EffectFinished { entity, .. }
            | Self::ParticleHit { entity, .. }
            | Self::ParticleDied { entity, .. } => entity,
        }
    }

    /// The second of a pair: the owner of the screen that blinds, or a watcher's target.
    pub fn other(&self) -> Option<u64> {
        match *self {
            Self::Blinded { owner, .. } | Self::Cleared { owner, .. } => Some(owner),
            Self::SightLost { target, .. } | Self::SightRegained { target, .. } => Some(target),
            Self::Deployed { .. }
            | Self::Recharged { .. }
            | Self::Depleted { .. }
            | Self::Dropped { .. }
            | Self::EmitterFinished { .. }
            | Self::GasEntered { .. }
            | Self::GasLeft { .. }
            | Self::GasSmothered { .. }
            | Self::GasFinished { .. }
            | Self::EffectFinished { .. }
            | Self::ParticleHit { .. }
            | Self::ParticleDied { .. } => None,
        }
    }
}
