//! `Watcher`: reports when a line of sight is lost and regained.

use crate::WatchSettings;
use crate::scene::values::{Place, Reference, component};

component! {
    /// Follows the line of sight from this entity to another.
    #[serde(deny_unknown_fields)]
    Watcher {
        /// The entity that it looks at. It must be given.
        target: Reference,
        /// Where its eye is, from its centre and along its own axes.
        eye_offset: Place,
        /// What it looks for, from the target's centre and along the target's axes.
        target_offset: Place,
    }
}

impl Watcher {
    pub fn settings(&self) -> WatchSettings {
        let [eye_offset, target_offset] = [self.eye_offset, self.target_offset].map(|offset| offset.map(|it| it.0));
        WatchSettings { eye_offset, target_offset, ..WatchSettings::default() }
    }
}
