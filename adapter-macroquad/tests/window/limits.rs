//! Many particles, and many resizes.

use adapter_macroquad::optics::Ball;
use adapter_macroquad::{DepthTarget, Layer, Look, Painter};
use macroquad::prelude::*;

use crate::harness::{in_window, screenshot};
use crate::scenery::*;

/// The software driver's textures are in this too.
fn resident_megabytes() -> u64 {
    let pages = std::fs::read_to_string("/proc/self/statm").unwrap();
    pages.split(' ').nth(1).unwrap().parse::<u64>().unwrap() / 256
}

pub fn large_window() -> Conf {
    Conf { window_width: 800, window_height: 500, ..window() }
}

/// Each covers a pixel of its own in a [`large_window`].
pub fn assert_a_hundred_thousand_particles_are_drawn() {
    let mut painter = Painter::new().unwrap();
    for layer in Layer::ALL {
        let center = |index: u32| (2 * uvec2(index % 400, index / 400)).as_vec2().extend(0.0) + 0.5;
        let balls = (0..100_000).map(|index| Ball::new(layer, center(index), 0.65, 1.0)).collect();
        clear_background(BACKGROUND.into());
        painter.draw(&Smoke { balls, look: Look::Classic });
        assert_eq!(screenshot().1.chunks(4).filter(|&pixel| pixel != BACKGROUND).count(), 100_000, "{layer:?}");
    }
}

#[test]
fn none_of_a_hundred_thousand_particles_is_dropped() {
    in_window(large_window(), async { assert_a_hundred_thousand_particles_are_drawn() });
}

#[test]
fn a_steady_frame_allocates_nothing() {
    in_window(window(), async {
        let mut painter = Painter::new().unwrap();
        let mut world = adapter_macroquad::World::new(adapter_macroquad::Space::YDown);
        let (flat, solid) = (Smoke::flat(Look::Classic), Smoke::solid(Look::Billow));
        let mut frame = || {
            adapter_macroquad::read_keys(&mut world);
            set_default_camera();
            flat.draw(&mut painter);
            set_camera(&Camera3D { position: vec3(0.0, 3.0, 12.0), up: Vec3::Y, ..Default::default() });
            solid.draw(&mut painter);
        };
        frame();
        assert_eq!(allocation_counter::measure(|| (0..30).for_each(|_| frame())).count_total, 0);
    });
}

#[test]
fn a_thousand_resizes_leak_nothing() {
    in_window(window(), async {
        let (mut smoke, mut painter) = (Smoke::solid(Look::Billow), Painter::new().unwrap());
        smoke.balls.iter_mut().for_each(|ball| ball.radius /= 8.0);
        let mut before = 0;
        for resize in 0..1100_u16 {
            request_new_screen_size(f32::from(200 + resize * 7 % 200), f32::from(150 + resize * 11 % 100));
            set_camera(&Camera3D { position: vec3(0.0, 3.0, 12.0), up: Vec3::Y, ..Default::default() });
            let kept = allocation_counter::measure(|| painter.draw(&smoke)).bytes_current;
            assert!(resize == 0 || kept == 0);
            next_frame().await;
            before = if resize < 100 { resident_megabytes() } else { before };
        }
        // One scratch target left behind at each resize would be 450.
        assert!(resident_megabytes() < before + 40, "from {before} MB to {}", resident_megabytes());
    });
}

#[test]
fn dropping_a_painter_and_a_depth_target_frees_them() {
    in_window(window(), async {
        let mut smoke = Smoke::solid(Look::Classic);
        smoke.balls.truncate(1);
        let mut before = 0;
        for round in 0..30 {
            let target = DepthTarget::new(1024, 1024).unwrap();
            let (position, render_target) = (vec3(0.0, 3.0, 30.0), Some(target.clone()));
            set_camera(&Camera3D { position, up: Vec3::Y, render_target, ..Default::default() });
            clear_background(BLACK);
            Painter::new().unwrap().draw(&smoke);
            set_default_camera();
            drop(target);
            next_frame().await;
            before = if round < 5 { resident_megabytes() } else { before };
        }
        // The depth buffers alone would be 100.
        assert!(resident_megabytes() < before + 60, "from {before} MB to {}", resident_megabytes());
    });
}
