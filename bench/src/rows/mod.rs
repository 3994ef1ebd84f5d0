//! The races against peers.

mod draw;
mod engines;
mod queries;
mod update;

use anyhow::Result;
use bench::race::Race;
use bench::work::{battle_10k, battle_400};

pub struct Row {
    pub name: &'static str,
    /// The ratio that we hold ourselves to.
    pub goal: Option<f64>,
    pub run: fn() -> Result<Race>,
}

pub const ROWS: [Row; 11] = [
    Row { name: "draw-400", goal: Some(30.0), run: || draw::classic(&battle_400()?) },
    Row { name: "draw-10k", goal: Some(30.0), run: || draw::classic(&battle_10k()?) },
    Row { name: "draw-threads", goal: Some(1.6), run: || draw::threads(&battle_10k()?) },
    Row { name: "draw-billow", goal: Some(5.0), run: || draw::billow(&battle_400()?) },
    Row { name: "update-churn", goal: Some(10.0), run: || engines::macroquad("update-churn") },
    Row { name: "frame-churn", goal: None, run: || engines::macroquad("frame-churn") },
    Row { name: "update-100k", goal: Some(4.0), run: update::beside_fyrox },
    Row { name: "update-1m", goal: Some(0.67), run: update::beside_a_plain_pass },
    Row { name: "submit-100k", goal: Some(20.0), run: || engines::macroquad("submit-100k") },
    Row { name: "sight", goal: Some(10.0), run: queries::sight },
    Row { name: "blinding", goal: Some(5.0), run: queries::blinding },
];
