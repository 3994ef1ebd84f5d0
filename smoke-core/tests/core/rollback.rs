#[path = "../../examples/rollback/duel.rs"]
mod duel;

use duel::{Duel, FRAMES_PER_SECOND, Input};
use smoke_core::Key;

#[test]
fn the_ggrs_sync_test_passes_10000_frames_with_rollbacks_of_8() {
    let builder = ggrs::SessionBuilder::<Duel>::new().with_max_prediction_window(9).with_check_distance(8);
    let (mut session, mut duel) = (builder.start_synctest_session().unwrap(), Duel::new().unwrap());
    for frame in 0..10_000 {
        (0..2).for_each(|player| session.add_local_input(player, Input::scripted(player, frame)).unwrap());
        // A key on this machine alone, which frames that are played again do not see.
        if frame % FRAMES_PER_SECOND == 0 {
            duel.smoke.key_down(Key::ShiftLeft);
        }
        duel.handle(session.advance_frame().unwrap());
    }
    assert!(duel.times_hidden.iter().all(|&times| times > 5), "{:?}", duel.times_hidden);
}
