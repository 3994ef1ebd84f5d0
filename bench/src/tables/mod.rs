//! Measurements that have no peer.

mod air;
mod calls;
mod far;
pub mod filling;
mod firefight;
mod fragments;
mod hiding;
mod levels;
pub mod lighting;
mod scaling;
mod scenes;

use anyhow::Result;

use crate::report::TextTable;

pub struct Table {
    pub name: &'static str,
    pub run: fn() -> Result<TextTable>,
}

pub const TABLES: [Table; 12] = [
    Table { name: "scaling", run: scaling::run },
    Table { name: "filling", run: filling::run },
    Table { name: "lighting", run: lighting::run },
    Table { name: "firefight", run: firefight::run },
    Table { name: "fragments", run: fragments::run },
    Table { name: "air", run: air::times },
    Table { name: "air-state", run: air::sizes },
    Table { name: "might-see", run: hiding::run },
    Table { name: "level-sizes", run: levels::sizes },
    Table { name: "level-loading", run: levels::loading },
    Table { name: "level-grenade", run: levels::grenade },
    Table { name: "level-holes", run: levels::holes },
];
