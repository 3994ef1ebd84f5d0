//! Measurements that have no peer.

mod air;
mod calls;
mod far;
pub mod filling;
mod firefight;
mod fragments;
mod levels;
pub mod lighting;
mod might_see;
mod online;
mod scaling;
mod scenes;

use std::path::Path;

use anyhow::Result;

use crate::report::TextTable;

pub struct Table {
    pub name: &'static str,
    pub run: fn(Option<&Path>) -> Result<TextTable>,
}

impl Table {
    /// Whether a level of the user's can take the place of its own.
    pub fn takes_a_level(&self) -> bool {
        self.name == "might-see"
    }
}

pub const TABLES: [Table; 14] = [
    Table { name: "scaling", run: |_| scaling::run() },
    Table { name: "filling", run: |_| filling::run() },
    Table { name: "lighting", run: |_| lighting::run() },
    Table { name: "firefight", run: |_| firefight::run() },
    Table { name: "fragments", run: |_| fragments::run() },
    Table { name: "air", run: |_| air::times() },
    Table { name: "air-state", run: |_| air::sizes() },
    Table { name: "might-see", run: might_see::run },
    Table { name: "online", run: |_| online::times() },
    Table { name: "online-sizes", run: |_| online::sizes() },
    Table { name: "level-sizes", run: |_| levels::sizes() },
    Table { name: "level-loading", run: |_| levels::loading() },
    Table { name: "level-grenade", run: |_| levels::grenade() },
    Table { name: "level-holes", run: |_| levels::holes() },
];
