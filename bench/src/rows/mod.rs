//! The races against peers.

mod draw;
pub mod engines;
mod frames;
mod panes;
mod queries;
mod update;
mod walls;

use anyhow::Result;
use bench::race::Race;
use bench::work::{battle_10k, battle_400};

use crate::tables::{filling, lighting};

pub struct Row {
    pub name: &'static str,
    pub run: fn() -> Result<Race>,
}

pub const ROWS: [Row; 19] = [
    Row { name: "frame-churn", run: || engines::macroquad("frame-churn") },
    Row { name: "frame-fyrox", run: frames::beside_fyrox },
    Row { name: "frame-bevy", run: frames::beside_bevy },
    Row { name: "submit-100k", run: || engines::macroquad("submit-100k") },
    Row { name: "draw-400", run: || draw::classic(&battle_400()?) },
    Row { name: "draw-10k", run: || draw::classic(&battle_10k()?) },
    Row { name: "draw-threads", run: || draw::threads(&battle_10k()?) },
    Row { name: "draw-billow", run: || draw::billow(&battle_400()?) },
    Row { name: "update-churn", run: || engines::macroquad("update-churn") },
    Row { name: "update-100k", run: update::beside_fyrox },
    Row { name: "update-1m", run: update::beside_a_plain_pass },
    Row { name: "sight", run: queries::sight },
    Row { name: "blinding", run: queries::blinding },
    Row { name: "walls", run: walls::run },
    Row { name: "turbulence", run: update::turbulent },
    Row { name: "holes", run: queries::holes },
    Row { name: "lights", run: lighting::race },
    Row { name: "panes", run: panes::race },
    Row { name: "fill-billow", run: filling::race },
];
