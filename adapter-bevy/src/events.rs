//! What happened, as messages and as events for an entity's observers.

use bevy::prelude::*;
use smoke_core::Event as CoreEvent;

use crate::Smoke;

/// Any [`Event`](CoreEvent), with the entities that its ids stand for. These messages are in the order in which things
/// happened, and include those about smoke that is on no entity.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SmokeMessage {
    /// The entity that it is about, which may just have been despawned.
    pub entity: Option<Entity>,
    /// The screen's owner for `Blinded` and `Cleared`, and the target for `SightLost` and `SightRegained`.
    pub other: Option<Entity>,
    /// What happened.
    pub event: CoreEvent,
}

/// Declares a type for each kind of event. A field is made from the core's field of its name by one of [`Lookup`]'s methods.
macro_rules! events {
    ($($(#[$doc:meta])* $Kind:ident { $($(#[$field_doc:meta])* $field:ident: $Field:ty = $lookup:ident,)* })*) => {
        $(
            $(#[$doc])*
            #[derive(Message, EntityEvent, Clone, Debug, PartialEq)]
            #[non_exhaustive]
            pub struct $Kind {
                /// The entity that it is about, which may just have been despawned.
                pub entity: Entity,
                $($(#[$field_doc])* pub $field: $Field,)*
            }
        )*

        pub(crate) fn register(app: &mut App) {
            app.add_message::<SmokeMessage>()$(.add_message::<$Kind>())*;
        }

        fn tell_entity(entity: Entity, event: CoreEvent, lookup: Lookup, commands: &mut Commands) {
            match event {
                $(CoreEvent::$Kind { $($field,)* .. } => {
                    let event = $Kind { entity, $($field: lookup.$lookup($field),)* };
                    commands.write_message(event.clone()).trigger(event);
                })*
                _ => {}
            }
        }
    };
}

events! {
    /// The entity's screen spent a charge and began to vent.
    Deployed {
        /// What its rack now holds.
        charges: u32 = same,
    }
    /// The entity's screen earned a charge back.
    Recharged {
        /// What its rack now holds.
        charges: u32 = same,
    }
    /// A press found the entity's rack empty.
    Depleted {}
    /// The entity's screen dropped a puff.
    Dropped {
        /// Where it landed.
        position: Vec3 = point,
    }
    /// The entity entered a screen. Exactly one [`Cleared`] follows.
    Blinded {
        /// The screen's owner.
        owner: Entity = entity,
    }
    /// The entity is no longer inside a screen.
    Cleared {
        /// The screen's owner.
        owner: Entity = entity,
    }
    /// The entity's watcher lost sight of a target. Exactly one [`SightRegained`] follows.
    SightLost {
        /// Whom it watches.
        target: Entity = entity,
    }
    /// The entity sees a target again, or one of the two is gone.
    SightRegained {
        /// Whom it watches.
        target: Entity = entity,
    }
    /// The entity's emitter has ended, and its last particle has died.
    EmitterFinished {
        /// Which emitter.
        emitter: smoke_core::EmitterId = same,
    }
    /// The entity entered a gas that affects one of its tags. Exactly one [`GasLeft`] follows.
    GasEntered {
        /// Which gas.
        gas: smoke_core::GasId = same,
        /// The game's own word for it.
        kind: smoke_core::GasKind = same,
    }
    /// The entity is no longer in a gas.
    GasLeft {
        /// Which gas.
        gas: smoke_core::GasId = same,
        /// The game's own word for it.
        kind: smoke_core::GasKind = same,
    }
    /// Another gas has put out one that the entity owns. Its [`GasFinished`] follows.
    GasSmothered {
        /// Which gas.
        gas: smoke_core::GasId = same,
        /// The game's own word for it.
        kind: smoke_core::GasKind = same,
    }
    /// A gas that the entity owns is gone.
    GasFinished {
        /// Which gas.
        gas: smoke_core::GasId = same,
        /// The game's own word for it.
        kind: smoke_core::GasKind = same,
    }
    /// An effect that the entity owns is over.
    EffectFinished {
        /// Which effect.
        effect: smoke_core::EffectId = same,
    }
    /// A particle of an effect that the entity owns first ran into a wall or a collider. Its part has `report_hits`.
    ParticleHit {
        /// Which effect.
        effect: smoke_core::EffectId = same,
        /// The name of the part.
        part: smoke_core::PartName = same,
        /// Where it touched.
        position: Vec3 = point,
        /// Out of the surface.
        normal: Vec3 = point,
    }
    /// A particle of an effect that the entity owns died. Its part has `report_deaths`.
    ParticleDied {
        /// Which effect.
        effect: smoke_core::EffectId = same,
        /// The name of the part.
        part: smoke_core::PartName = same,
        /// Where it died.
        position: Vec3 = point,
    }
}

#[derive(Clone, Copy)]
struct Lookup<'a>(&'a Smoke);

impl Lookup<'_> {
    fn same<T>(self, value: T) -> T {
        value
    }

    fn point(self, point: smoke_core::Vec3) -> Vec3 {
        point.to_array().into()
    }

    fn entity(self, id: u64) -> Entity {
        self.0.entity(id).unwrap_or(Entity::PLACEHOLDER)
    }
}

/// Sends the events of the last update.
pub(crate) fn report(smoke: &Smoke, commands: &mut Commands) {
    for &event in smoke.events() {
        let [entity, other] = [event.entity(), event.other()].map(|id| smoke.entity(id?));
        commands.write_message(SmokeMessage { entity, other, event });
        if let Some(entity) = entity {
            tell_entity(entity, event, Lookup(smoke), commands);
        }
    }
}
