//! Measurements that have no peer.

mod calls;
mod chase;
mod filling;
mod lighting;
mod scaling;
mod scenes;

use anyhow::Result;

use crate::report::Sheet;

pub struct Table {
    pub name: &'static str,
    pub run: fn() -> Result<Sheet>,
}

pub const TABLES: [Table; 4] = [
    Table { name: "scaling", run: scaling::run },
    Table { name: "filling", run: filling::run },
    Table { name: "lighting", run: lighting::run },
    Table { name: "chase", run: chase::run },
];
