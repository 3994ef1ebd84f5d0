//! Break-In: a stealth game seen from above. The guards see through the very smoke that is drawn.
//!
//! Lengths are metres, a tile is one of them, and y is down.

mod controls;
mod guard;
mod hud;
mod job;
mod map;
mod scenery;
#[cfg(test)]
mod tests;
mod tools;

use std::error::Error;

use adapter_macroquad as smoke;
use macroquad::prelude::*;

use controls::Controls;
use job::{Job, Phase};
use map::{MAPS, Map};

/// After a stall the game goes on from where it was.
const LONGEST_FRAME: f32 = 0.2;
const LONGEST_STEP: f32 = 1.0 / 50.0;
/// So that the last tap of a job does not dismiss the card that ends it.
const CARD_SECONDS: f32 = 0.6;

pub async fn play() -> Result<(), Box<dyn Error>> {
    let mut painter = smoke::Painter::new()?;
    painter.style_mut().resolution = smoke::Resolution::Half;
    let (mut number, mut controls, mut card_age) = (0, Controls::new(), CARD_SECONDS);
    let mut job = Job::new(Map::load(number)?)?;
    #[cfg(target_arch = "wasm32")]
    info!("smoke: ready");
    while !is_quit_requested() {
        let (dt, camera) = (get_frame_time().min(LONGEST_FRAME), scenery::camera(&job));
        let input = controls.read(&camera);
        let goes_on = input.goes_on && card_age >= CARD_SECONDS;
        card_age = if job.phase == Phase::Running { 0.0 } else { card_age + dt };
        match job.phase {
            _ if is_key_pressed(KeyCode::R) => job = Job::new(Map::load(number)?)?,
            Phase::Briefing if goes_on => job.phase = Phase::Running,
            Phase::Caught | Phase::Escaped if goes_on => {
                number = (number + usize::from(job.phase == Phase::Escaped)) % MAPS.len();
                job = Job::new(Map::load(number)?)?;
            }
            Phase::Running => input.aim.into_iter().try_for_each(|aim| job.use_tool(controls.tool, aim))?,
            _ => {}
        }
        let steps = (dt / LONGEST_STEP).ceil();
        for _ in 0..steps as u32 {
            job.step(input.walk, dt / steps)?;
        }

        set_camera(&camera);
        scenery::draw(&job, &mut painter);
        set_default_camera();
        hud::draw(&job, number, &controls, &camera);
        next_frame().await;
    }
    Ok(())
}
