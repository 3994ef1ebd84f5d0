//! Under each 2D camera, the GPU draws what the CPU does.

use std::process::Command;

use adapter_macroquad::{Look, Painter, Resolution};
use devkit::Display;
use macroquad::prelude::*;
use tests::{Tolerance, assert_picture};

use crate::harness::{in_prepared_window, in_window, screenshot};
use crate::scenery::*;

fn draw(smoke: &Smoke, painter: &mut Painter) -> Vec<u8> {
    clear_background(BACKGROUND.into());
    smoke.draw(painter);
    screenshot().1
}

/// A camera that shows the smoke whole, in a picture of any shape.
fn whole() -> Camera2D {
    Camera2D { target: vec2(128.0, 80.0), zoom: 2.0 / vec2(256.0, 160.0), ..Default::default() }
}

#[test]
fn with_no_camera_a_unit_is_a_pixel() {
    in_window(window(), async {
        let smoke = Smoke::flat(Look::Classic);
        let drawn = draw(&smoke, &mut Painter::new().unwrap());
        assert_within(ALIKE, SIZE, &drawn, &smoke.on_cpu(pixel_view(SIZE, 1.0), None));
        assert_picture!("no_camera", SIZE, &drawn, ALIKE);
    });
}

#[test]
fn the_layers_sandwich_what_the_game_has_batched() {
    in_window(window(), async {
        let (smoke, mut painter) = (Smoke::flat(Look::Classic), Painter::new().unwrap());
        clear_background(BACKGROUND.into());
        painter.draw_bottom(&smoke);
        draw_rectangle(90.0, 30.0, 20.0, 20.0, GOLD);
        draw_rectangle(160.0, 75.0, 20.0, 20.0, GOLD);
        painter.draw_top(&smoke);
        let (drawn, gold) = (screenshot().1, <[u8; 4]>::from(GOLD));
        assert_eq!(crop(&drawn, SIZE[0], [92, 32, 1, 1]), gold, "the bottom layer lies under it");
        assert!(crop(&drawn, SIZE[0], [170, 85, 1, 1])[2] > gold[2] + 50, "the top layer lies over it");
    });
}

#[test]
fn a_camera_2d_moves_zooms_and_turns_the_smoke_with_the_game() {
    in_window(window(), async {
        let smoke = Smoke::flat(Look::Classic);
        let camera = Camera2D { target: vec2(100.0, 70.0), rotation: 35.0, zoom: 1.4 * whole().zoom, ..whole() };
        set_camera(&camera);
        let drawn = draw(&smoke, &mut Painter::new().unwrap());
        let view = view_2d(SIZE, &camera);
        assert!(view.project([60.0, 50.0, 0.0]).unwrap().distance(camera.world_to_screen(vec2(60.0, 50.0))) < 0.01);
        assert_within(ALIKE, SIZE, &drawn, &smoke.on_cpu(view, None));
        assert_picture!("camera_2d", SIZE, &drawn, ALIKE);
    });
}

#[test]
fn each_viewport_of_a_split_screen_gets_its_own_picture() {
    in_window(window(), async {
        let (smoke, mut painter) = (Smoke::flat(Look::Classic), Painter::new().unwrap());
        let large = Camera2D { viewport: Some((0, 0, 160, 160)), zoom: Vec2::splat(2.0 / 160.0), ..whole() };
        let small = Camera2D { viewport: Some((160, 100, 96, 60)), ..whole() };
        clear_background(BACKGROUND.into());
        for camera in [&large, &small] {
            set_camera(camera);
            smoke.draw(&mut painter);
        }
        let drawn = screenshot().1;
        for (camera, area) in [(large, [0, 0, 160, 160]), (small, [160, 0, 96, 60])] {
            let size = [area[2] as u32, area[3] as u32];
            assert_within(ALIKE, size, &crop(&drawn, SIZE[0], area), &smoke.on_cpu(view_2d(size, &camera), None));
        }
        assert_eq!(crop(&drawn, SIZE[0], [160, 60, 96, 100]), BACKGROUND.repeat(96 * 100));
        assert_picture!("split_screen", SIZE, &drawn, ALIKE);
    });
}

#[test]
fn a_render_target_has_its_tint_and_light_the_right_way_up() {
    in_window(window(), async {
        let (size, mut painter) = ([320, 200], Painter::new().unwrap());
        let target = render_target(size[0], size[1]);
        for look in [Look::Billow, Look::Classic] {
            let smoke = Smoke::flat(look);
            set_camera(&Camera2D { render_target: Some(target.clone()), ..whole() });
            clear_background(BACKGROUND.into());
            smoke.draw(&mut painter);
            let drawn = target.texture.get_texture_data().bytes;
            assert_within(ALIKE, size, &drawn, &smoke.on_cpu(pixel_view(size, 1.25), None));
            assert!(drawn.chunks(4).all(|pixel| pixel[3] == 255), "the target stays opaque");
        }
        assert_picture!("render_target", size, &target.texture.get_texture_data().bytes, ALIKE);
    });
}

#[test]
fn high_dpi_draws_in_real_pixels() {
    fn double_the_dpi(display: &Display, _: &mut Command) {
        let setting = ["-root", "-format", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", "Xft.dpi: 192"];
        assert!(display.apply(&mut Command::new("xprop")).args(setting).status().unwrap().success());
    }
    let window = Conf { high_dpi: true, window_width: 512, window_height: 320, ..window() };
    in_prepared_window(window, double_the_dpi, async {
        let (smoke, mut painter) = (Smoke::flat(Look::Classic), Painter::new().unwrap());
        assert_eq!((screen_dpi_scale(), screen_width()), (2.0, 256.0));
        let drawn = draw(&smoke, &mut painter);
        assert_within(ALIKE, [512, 320], &drawn, &smoke.on_cpu(pixel_view([512, 320], 2.0), None));
        assert_picture!("high_dpi", [512, 320], &drawn, ALIKE);

        // macroquad reports this viewport just as it reports none.
        set_camera(&Camera2D { viewport: Some((0, 0, 256, 160)), ..whole() });
        let quarter = crop(&draw(&smoke, &mut painter), 512, [0, 160, 256, 160]);
        assert_within(ALIKE, SIZE, &quarter, &smoke.on_cpu(pixel_view(SIZE, 1.0), None));
    });
}

#[test]
fn the_picture_follows_a_resized_window() {
    in_window(window(), async {
        let (smoke, mut painter) = (Smoke::flat(Look::Classic), Painter::new().unwrap());
        for size in [[401, 233], [150, 120]] {
            request_new_screen_size(size[0] as f32, size[1] as f32);
            // The driver takes a frame more than the window to follow.
            let mut frames_at_size = 0;
            while frames_at_size < 3 {
                assert!(get_time() < 60.0, "the window kept its size");
                smoke.draw(&mut painter);
                frames_at_size += u32::from(screenshot().0 == size);
                next_frame().await;
            }
            assert_within(ALIKE, size, &draw(&smoke, &mut painter), &smoke.on_cpu(pixel_view(size, 1.0), None));
        }
    });
}

#[test]
fn smaller_layers_differ_a_little_from_full_ones() {
    in_window(window(), async {
        let (smoke, mut painter) = (Smoke::flat(Look::Classic), Painter::new().unwrap());
        let full = draw(&smoke, &mut painter);
        for (resolution, mean, block) in [(Resolution::Half, 0.5, 2.0), (Resolution::Quarter, 1.2, 7.0)] {
            painter.style_mut().resolution = resolution;
            let drawn = draw(&smoke, &mut painter);
            assert_ne!(drawn, full);
            assert_within(Tolerance { mean, block }, SIZE, &drawn, &full);
        }
    });
}

#[test]
fn the_billow_look_matches_the_cpu() {
    in_window(window(), async {
        let smoke = Smoke::flat(Look::Billow);
        let drawn = draw(&smoke, &mut Painter::new().unwrap());
        assert_within(ALIKE, SIZE, &drawn, &smoke.on_cpu(pixel_view(SIZE, 1.0), None));
        assert_picture!("billow", SIZE, &drawn, ALIKE);
    });
}
