//! Smoke under rollback, with GGRS: `cargo run -p smoke-core --example rollback`.
//!
//! A sync test stands in for the network. Every frame, it rolls back eight frames, plays them again, and compares
//! hashes. For real play, start a peer-to-peer session instead; `Duel` stays as it is.

mod duel;

use duel::{Duel, FRAMES_PER_SECOND, Input};
use ggrs::SessionBuilder;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut duel = Duel::new()?;
    let builder = SessionBuilder::<Duel>::new().with_max_prediction_window(9).with_check_distance(8);
    let mut session = builder.start_synctest_session()?;

    for frame in 0..30 * FRAMES_PER_SECOND {
        for player in 0..2 {
            session.add_local_input(player, Input::scripted(player, frame))?;
        }
        duel.handle(session.advance_frame()?);
    }
    let [red, blue] = duel.times_hidden;
    println!("In sync for 30 s. Red hid {red} times and blue {blue}; the hash is {:016x}.", duel.smoke.hash());
    Ok(())
}
