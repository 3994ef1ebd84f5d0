//! Drawing leaves the game's state as it found it.

use adapter_macroquad::{Look, Painter};
use macroquad::prelude::*;

use crate::harness::{in_window, screenshot};
use crate::scenery::*;

const VERTEX: &str = "#version 100
attribute vec3 position;
uniform mat4 Model;
uniform mat4 Projection;
void main() { gl_Position = Projection * Model * vec4(position, 1.0); }";
const FRAGMENT: &str = "#version 100
uniform lowp vec4 paint;
void main() { gl_FragColor = paint; }";

#[test]
fn the_games_camera_viewport_and_material_go_on_after_the_smoke() {
    in_window(window(), async {
        let (smoke, mut painter) = (Smoke::flat(Look::Billow), Painter::new().unwrap());
        let params =
            MaterialParams { uniforms: vec![UniformDesc::new("paint", UniformType::Float4)], ..Default::default() };
        let material = load_material(ShaderSource::Glsl { vertex: VERTEX, fragment: FRAGMENT }, params).unwrap();
        material.set_uniform("paint", vec4(0.0, 1.0, 0.0, 1.0));
        gl_use_material(&material);
        let (target, zoom) = (vec2(90.0, 60.0), Vec2::splat(0.01));
        set_camera(&Camera2D {
            target,
            zoom,
            rotation: 20.0,
            viewport: Some((40, 10, 140, 140)),
            ..Default::default()
        });

        let [without, with] = [false, true].map(|has_smoke| {
            clear_background(BACKGROUND.into());
            if has_smoke {
                smoke.draw(&mut painter);
            }
            draw_rectangle(60.0, 20.0, 300.0, 50.0, WHITE);
            screenshot().1
        });
        let painted = |pixels: &[u8]| pixels.chunks(4).map(|pixel| pixel == [0, 255, 0, 255]).collect::<Vec<_>>();
        assert!(with != without && painted(&without).contains(&true));
        assert!(painted(&with) == painted(&without));
    });
}

#[test]
#[expect(unsafe_code, reason = "macroquad has no safe way to set a scissor")]
fn smoke_stays_inside_the_games_scissor() {
    in_window(window(), async {
        let smoke = Smoke::flat(Look::Classic);
        clear_background(BACKGROUND.into());
        // SAFETY: the borrow ends at once.
        unsafe { get_internal_gl() }.quad_gl.scissor(Some((0, 0, 256, 64)));
        smoke.draw(&mut Painter::new().unwrap());
        let (drawn, whole) = (screenshot().1, smoke.on_cpu(pixel_view(SIZE, 1.0), None));
        assert_within(ALIKE, [256, 64], &drawn[..4 * 256 * 64], &whole[..4 * 256 * 64]);
        assert!(drawn[4 * 256 * 64..] == BACKGROUND.repeat(256 * 96));
    });
}

#[test]
fn a_camera_that_shows_nothing_draws_nothing() {
    in_window(window(), async {
        let (smoke, mut painter) = (Smoke::flat(Look::Classic), Painter::new().unwrap());
        clear_background(BACKGROUND.into());
        for camera in [
            Camera2D { zoom: Vec2::ZERO, ..Default::default() },
            Camera2D { target: Vec2::NAN, ..Default::default() },
            Camera2D { viewport: Some((0, 0, 0, 0)), ..Default::default() },
        ] {
            set_camera(&camera);
            smoke.draw(&mut painter);
        }
        assert!(screenshot().1 == BACKGROUND.repeat(256 * 160));
    });
}
