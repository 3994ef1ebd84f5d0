//! OpenGL 2.1 and OpenGL ES 2, which are what miniquad asks for, and what some drivers give it.

use std::process::Command;

use adapter_macroquad::{DepthTarget, GraphicsError, Look, Painter};
use macroquad::miniquad::conf::{LinuxX11Gl, Platform};
use macroquad::prelude::*;
use tests::Tolerance;

use crate::harness::{in_prepared_window, in_window, screenshot};
use crate::limits::{assert_a_hundred_thousand_particles_are_drawn, large_window};
use crate::scenery::*;
use crate::{depth, details, savings, transparency};

/// Scratch targets of bytes round every stamp.
const IN_BYTES: Tolerance = Tolerance { mean: 2.0, block: 12.0 };

fn old_versions<D>(_: &D, process: &mut Command) {
    process.env("MESA_GL_VERSION_OVERRIDE", "2.1").env("MESA_GLES_VERSION_OVERRIDE", "2.0");
}

fn no_half_floats<D>(display: &D, process: &mut Command) {
    old_versions(
        display,
        process.env("MESA_EXTENSION_OVERRIDE", "-GL_ARB_texture_float -GL_OES_texture_half_float_linear"),
    );
}

/// Through EGL, miniquad gets OpenGL ES and multisampling. There a screenshot needs a window with alpha.
fn es_window() -> Conf {
    Conf {
        platform: Platform { linux_x11_gl: LinuxX11Gl::EGLOnly, framebuffer_alpha: true, ..Default::default() },
        ..window()
    }
}

fn assert_flat_smoke_is_drawn(version: &str, tolerance: Tolerance) {
    #[expect(unsafe_code, reason = "macroquad has no other way to its context")]
    // SAFETY: the borrow ends at once.
    let found = unsafe { get_internal_gl() }.quad_context.info().gl_version_string;
    assert!(found.starts_with(version), "{found}");
    let mut painter = Painter::new().unwrap();
    for smoke in [Look::Classic, Look::Billow].map(Smoke::flat) {
        clear_background(BACKGROUND.into());
        smoke.draw(&mut painter);
        assert_within(tolerance, SIZE, &screenshot().1, &smoke.on_cpu(pixel_view(SIZE, 1.0), None));
    }
}

#[test]
fn opengl_2_1_draws_what_the_cpu_does_and_walls_hide_it() {
    in_prepared_window(window(), old_versions, async {
        assert_flat_smoke_is_drawn("2.1", ALIKE);
        let smoke = Smoke::solid(Look::Billow);
        depth::draw(&smoke, &mut Painter::new().unwrap(), &depth::camera());
        assert_within(ALIKE, SIZE, &screenshot().1, &depth::expected(&smoke, &depth::camera(), SIZE, true));
    });
}

#[test]
fn opengl_2_1_drops_none_of_a_hundred_thousand_particles() {
    in_prepared_window(large_window(), old_versions, async { assert_a_hundred_thousand_particles_are_drawn() });
}

#[test]
fn opengl_2_1_with_no_float_textures_draws_in_bytes() {
    in_prepared_window(window(), no_half_floats, async { assert_flat_smoke_is_drawn("2.1", IN_BYTES) });
}

#[test]
fn opengl_es_2_draws_what_the_cpu_does() {
    in_prepared_window(es_window(), old_versions, async {
        assert_flat_smoke_is_drawn("OpenGL ES 2", ALIKE);
        DepthTarget::new(64, 64).unwrap();
    });
}

#[test]
fn opengl_es_2_draws_cuts_holes_and_lights() {
    in_prepared_window(es_window(), old_versions, async { details::assert_flat_frames_match_the_cpu() });
}

#[test]
fn opengl_es_2_that_cannot_filter_half_floats_draws_in_bytes() {
    in_prepared_window(es_window(), no_half_floats, async { assert_flat_smoke_is_drawn("OpenGL ES 2", IN_BYTES) });
}

#[test]
fn opengl_es_2_in_bytes_draws_a_near_grenade_in_smaller_layers() {
    let window = Conf { platform: es_window().platform, ..savings::window() };
    in_prepared_window(window, no_half_floats, async { savings::assert_a_near_grenade_is_drawn(IN_BYTES) });
}

#[test]
fn in_opengl_es_2_a_wall_in_the_window_hides_smoke_though_its_depth_cannot_be_copied() {
    let log = in_prepared_window(es_window(), old_versions, async {
        let (smoke, mut painter) = (Smoke::solid(Look::Billow), Painter::new().unwrap());
        let orthographic = Camera3D { projection: Projection::Orthographics, fovy: 9.0, ..depth::camera() };
        for camera in [depth::camera(), Camera3D { z_near: 0.01, z_far: 10_000.0, ..depth::camera() }, orthographic] {
            depth::draw(&smoke, &mut painter, &camera);
            assert_within(depth::SOFT_EDGES, SIZE, &screenshot().1, &depth::expected(&smoke, &camera, SIZE, true));
        }
    });
    log.inspect(|log| assert!(!log.contains("smoke:"), "{log}"));
}

#[test]
fn opengl_es_2_puts_things_in_their_place_among_the_smoke() {
    let window = Conf { platform: es_window().platform, ..transparency::window() };
    in_prepared_window(window, old_versions, async { transparency::check_lineup(4, None) });
}

#[test]
fn a_depth_buffer_that_can_be_neither_copied_nor_probed_is_reported_once() {
    let no_frag_depth = |display: &_, process: &mut Command| {
        old_versions(display, process.env("MESA_EXTENSION_OVERRIDE", "-GL_EXT_frag_depth"));
    };
    let log = in_prepared_window(es_window(), no_frag_depth, async {
        let mut painter = Painter::new().unwrap();
        (0..3).for_each(|_| depth::draw(&Smoke::solid(Look::Classic), &mut painter, &depth::camera()));
    });
    log.inspect(|log| assert_eq!(log.matches("`DepthTarget`").count(), 1, "{log}"));
}

#[test]
fn a_depth_target_that_the_driver_cannot_make_is_an_error() {
    in_window(window(), async {
        assert_eq!(DepthTarget::new(0, 64).unwrap_err(), GraphicsError::NoDepthTexture { width: 0, height: 64 });
    });
}
