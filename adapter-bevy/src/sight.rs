use std::ops::Deref;

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Entity, GlobalTransform, Query, Res};
use smoke_core::World;

use crate::Smoke;

/// Asks what can be seen. It only reads, so any number of systems ask at once.
///
/// It derefs to the [`World`], whose questions take points: [`visibility`](World::visibility),
/// [`density`](World::density), [`gases_at`](World::gases_at), and more under [`sight`](World::sight).
///
/// ```
/// # use adapter_bevy::SmokeSight;
/// # use bevy::prelude::*;
/// # #[derive(Component)] struct Guard;
/// # #[derive(Component)] struct Thief;
/// fn look_out(sight: SmokeSight, guards: Query<Entity, With<Guard>>, thief: Single<Entity, With<Thief>>) {
///     if guards.iter().any(|guard| sight.between(guard, *thief) > 0.3) {
///         info!("Halt!");
///     }
/// }
/// ```
///
/// It takes entities' places from their `GlobalTransform`, so it can stand beside a query that changes `Transform`s.
#[derive(SystemParam)]
pub struct SmokeSight<'w, 's> {
    smoke: Res<'w, Smoke>,
    poses: Query<'w, 's, &'static GlobalTransform>,
}

impl SmokeSight<'_, '_> {
    /// The [visibility](World::visibility) from one entity to another, through their own walls. It is 0 if either is gone.
    pub fn between(&self, eye: Entity, target: Entity) -> f32 {
        let Ok([from, to]) = self.poses.get_many([eye, target]) else { return 0.0 };
        let sight = self.sight().ignoring(self.smoke.id(eye)).ignoring(self.smoke.id(target));
        sight.visibility(from.translation(), to.translation())
    }

    /// Whether an entity's [`SmokeWatcher`](crate::SmokeWatcher) has sight of a target.
    pub fn sees(&self, watcher: Entity, target: Entity) -> bool {
        self.smoke.sees(self.smoke.id(watcher), self.smoke.id(target))
    }

    /// Whether an entity is inside any screen.
    pub fn is_blinded(&self, entity: Entity) -> bool {
        self.smoke.is_blinded(entity)
    }
}

impl Deref for SmokeSight<'_, '_> {
    type Target = World;

    fn deref(&self) -> &World {
        &self.smoke
    }
}
