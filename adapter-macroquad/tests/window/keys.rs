//! Real keys, through the X server.

use adapter_macroquad::{Event, Key, ScreenSettings, Space, World, read_keys};
use macroquad::prelude::*;

use crate::harness::{in_window, xdotool};
use crate::scenery::window;

/// A world in which every press that counts would deploy.
fn world() -> World {
    let mut world = World::new(Space::YDown);
    world.place(1, [0.0, 0.0], 0.0);
    world.add_screen(1, ScreenSettings::default().with_max_charges(99).with_vent_seconds(0.01)).unwrap();
    world
}

/// Plays frames up to the one in which `is_last`, and counts the deployments.
async fn deployments_until(world: &mut World, mut is_last: impl FnMut() -> bool) -> usize {
    let mut count = 0;
    loop {
        next_frame().await;
        read_keys(world);
        world.update(0.1);
        count += world.events().iter().filter(|event| matches!(event, Event::Deployed { .. })).count();
        if is_last() {
            return count;
        }
        assert!(get_time() < 60.0, "the keys never came");
    }
}

#[test]
fn holding_space_deploys_once() {
    in_window(window(), async {
        let (mut world, mut repeats) = (world(), 0);
        xdotool("keydown space");
        let has_repeated = || {
            repeats += std::iter::from_fn(get_char_pressed).count();
            repeats > 10
        };
        assert_eq!(deployments_until(&mut world, has_repeated).await, 1);
        assert!(world.is_key_down(Key::Space));

        xdotool("keyup space");
        assert_eq!(deployments_until(&mut world, || is_key_released(KeyCode::Space)).await, 0);
        assert!(!world.is_key_down(Key::Space));
    });
}

#[test]
fn a_tap_between_two_frames_deploys() {
    in_window(window(), async {
        let mut world = world();
        for _ in 0..2 {
            xdotool("key space sleep 0.2");
            assert_eq!(deployments_until(&mut world, || is_key_released(KeyCode::Space)).await, 1);
            assert!(is_key_pressed(KeyCode::Space) && !world.is_key_down(Key::Space));
        }
    });
}

#[test]
fn a_release_that_the_game_did_not_read_costs_no_press() {
    in_window(window(), async {
        let mut world = world();
        world.key_down(Key::Space);
        world.update(1.0);
        xdotool("keydown space");
        assert_eq!(deployments_until(&mut world, || is_key_pressed(KeyCode::Space)).await, 1);
    });
}
