//! `Watcher`: reports when a line of sight is lost and regained.

use serde::Deserialize;

use crate::scene::values::Reference;

/// Follows the line of sight from this entity to another.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Watcher {
    /// The entity that it looks at.
    pub target: Reference,
}
