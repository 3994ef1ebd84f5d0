use bevy::prelude::*;
use smoke_core::History;

use crate::Smoke;

/// The smoke of the last few steps, for lag compensation and for a kill-cam. Insert it, and each step is recorded.
///
/// ```
/// # use adapter_bevy::prelude::*;
/// # use bevy::prelude::*;
/// fn judge_shot(mut history: ResMut<SmokeHistory>) {
///     let (steps_of_lag, muzzle, target) = (6, Vec3::Y, Vec3::new(20.0, 1.0, 0.0));
///     if history.ago(steps_of_lag).is_some_and(|past| past.sight().visibility(muzzle, target) < 0.1) {
///         info!("A blind shot!");
///     }
/// }
/// App::new().insert_resource(SmokeHistory::new(64)).add_systems(FixedUpdate, judge_shot);
/// ```
#[derive(Resource, Debug, Deref, DerefMut)]
pub struct SmokeHistory(History);

impl SmokeHistory {
    /// An empty one that keeps this many steps.
    pub fn new(steps: usize) -> Self {
        Self(History::new(steps))
    }
}

pub(crate) fn record(smoke: Res<Smoke>, history: Option<ResMut<SmokeHistory>>) {
    if let Some(mut history) = history {
        history.record(&smoke);
    }
}
