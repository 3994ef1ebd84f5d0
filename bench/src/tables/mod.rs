//! Measurements that have no peer.

mod calls;
mod far;
pub mod filling;
mod firefight;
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

pub const TABLES: [Table; 8] = [
    Table { name: "scaling", run: scaling::run },
    Table { name: "filling", run: filling::run },
    Table { name: "lighting", run: lighting::run },
    Table { name: "firefight", run: firefight::run },
    Table { name: "level-sizes", run: levels::sizes },
    Table { name: "level-loading", run: levels::loading },
    Table { name: "level-grenade", run: levels::grenade },
    Table { name: "level-holes", run: levels::holes },
];
