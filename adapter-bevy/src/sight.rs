use std::ops::Deref;

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Entity, GlobalTransform, Query, Res};

use crate::Smoke;

/// Asks what can be seen. It only reads, so any number of systems ask at once.
///
/// It derefs to the [`Smoke`], and so to its world, whose questions take points: [`visibility`](crate::World::visibility),
/// [`density`](crate::World::density), [`gases_at`](crate::World::gases_at), and more under [`sight`](crate::World::sight).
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
    /// The [visibility](crate::World::visibility) from one entity to another, through their own walls. It is 0 if either is gone.
    pub fn between(&self, eye: Entity, target: Entity) -> f32 {
        let Ok([from, to]) = self.poses.get_many([eye, target]) else { return 0.0 };
        let sight = self.sight().ignoring(self.smoke.id(eye)).ignoring(self.smoke.id(target));
        sight.visibility(from.translation(), to.translation())
    }
}

impl Deref for SmokeSight<'_, '_> {
    type Target = Smoke;

    fn deref(&self) -> &Smoke {
        &self.smoke
    }
}
