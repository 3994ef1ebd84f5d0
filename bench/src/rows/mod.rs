//! The races against peers.

mod draw;
pub mod engines;
mod frames;
mod queries;
mod update;
mod walls;

use anyhow::Result;
use bench::race::Race;
use bench::work::{battle_10k, battle_400};

use crate::tables::{filling, lighting};

pub struct Row {
    pub name: &'static str,
    /// The ratio that we hold ourselves to.
    pub goal: Option<f64>,
    pub run: fn() -> Result<Race>,
}

pub const ROWS: [Row; 18] = [
    Row { name: "frame-churn", goal: Some(15.0), run: || engines::macroquad("frame-churn") },
    Row { name: "frame-fyrox", goal: Some(5.0), run: frames::beside_fyrox },
    Row { name: "frame-bevy", goal: Some(5.0), run: frames::beside_bevy },
    Row { name: "submit-100k", goal: Some(8.0), run: || engines::macroquad("submit-100k") },
    Row { name: "draw-400", goal: Some(30.0), run: || draw::classic(&battle_400()?) },
    Row { name: "draw-10k", goal: Some(30.0), run: || draw::classic(&battle_10k()?) },
    Row { name: "draw-threads", goal: Some(1.6), run: || draw::threads(&battle_10k()?) },
    Row { name: "draw-billow", goal: Some(5.0), run: || draw::billow(&battle_400()?) },
    Row { name: "update-churn", goal: Some(10.0), run: || engines::macroquad("update-churn") },
    Row { name: "update-100k", goal: Some(4.0), run: update::beside_fyrox },
    Row { name: "update-1m", goal: Some(0.67), run: update::beside_a_plain_pass },
    Row { name: "sight", goal: Some(10.0), run: queries::sight },
    Row { name: "blinding", goal: Some(5.0), run: queries::blinding },
    Row { name: "walls", goal: Some(100.0), run: walls::run },
    Row { name: "turbulence", goal: Some(0.2), run: update::turbulent },
    Row { name: "holes", goal: Some(0.5), run: queries::holes },
    Row { name: "lights", goal: Some(0.25), run: lighting::race },
    Row { name: "fill-billow", goal: Some(0.4), run: filling::race },
];
