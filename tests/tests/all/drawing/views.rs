use glam::{Mat4, Vec2};
use smoke_raster::{Beam, ClipDepth, DrawError, gpu};

use super::*;

const SIZE: [u32; 2] = [320, 200];

fn cameras() -> [Mat4; 3] {
    let view = Mat4::look_at_rh(Vec3::new(3.0, 8.0, 20.0), Vec3::Y, Vec3::new(0.2, 1.0, 0.0));
    let lens_shift = Mat4::from_translation(Vec3::new(0.3, -0.2, 0.0));
    let perspective = Mat4::perspective_rh_gl(1.0, 1.2, 0.5, 200.0);
    [perspective, lens_shift * perspective * 3.0, Mat4::orthographic_rh_gl(-9.0, 12.0, -7.0, 5.0, 1.0, 60.0)]
        .map(|projection| projection * view)
}

fn pixel_of(matrix: Mat4, point: Vec3) -> Vec2 {
    (matrix.project_point3(point).truncate() * Vec2::new(0.5, -0.5) + 0.5) * Vec2::new(320.0, 200.0)
}

/// The uniform with which the shaders turn a depth buffer's value into a depth.
fn depth_decoding(view: &View) -> [f32; 4] {
    struct Uniform(Option<[f32; 4]>);
    impl gpu::Backend for Uniform {
        fn device(&mut self) -> gpu::Device {
            gpu::Device::new()
        }

        fn run(&mut self, draw: &gpu::Draw) {
            self.0 = Some(draw.uniforms[2]);
        }
    }
    let mut uniform = Uniform(None);
    gpu::Renderer::new().draw_beam(&Beam::new(Vec3::ZERO, Vec3::Y), view, &mut uniform);
    uniform.0.unwrap()
}

#[test]
fn a_view_from_a_3d_matrix_projects_as_the_matrix_does_and_keeps_lengths() {
    let rng = &mut Rng(1);
    for matrix in cameras() {
        let view = View::from_matrix_3d_with_depth(SIZE, matrix.to_cols_array(), ClipDepth::MinusOneToOne).unwrap();
        for [point, other] in (0..50).map(|_| [within(rng, 6.0), within(rng, 6.0)]) {
            let pixel = view.project(point).unwrap();
            assert!(pixel.distance(pixel_of(matrix, point)) < 0.01);
            assert!(view.unproject(pixel, view.to_view(point).z).distance(point) < 1e-3);
            assert!((view.to_view(point).distance(view.to_view(other)) - point.distance(other)).abs() < 1e-3);
        }
    }
}

#[test]
fn the_uniforms_turn_a_depth_buffer_s_value_back_into_a_depth() {
    for matrix in cameras() {
        let (view, point) = (
            View::from_matrix_3d_with_depth(SIZE, matrix.to_cols_array(), ClipDepth::MinusOneToOne).unwrap(),
            Vec3::new(1.0, 2.0, -3.0),
        );
        let [a, b, c, d] = depth_decoding(&view);
        let value = matrix.project_point3(point).z * 0.5 + 0.5;
        assert!(((a * value + b) / (c * value + d) - view.to_view(point).z).abs() < 0.01);
    }
}

#[test]
fn every_depth_convention_gives_the_same_camera() {
    let (eye, point) = (Vec3::new(3.0, 8.0, 20.0), Vec3::new(1.0, 2.0, -3.0));
    let seen = |lens: Mat4| lens * Mat4::look_at_rh(eye, Vec3::Y, Vec3::Y);
    let perspective = Mat4::perspective_rh_gl(1.0, 1.2, 0.5, 200.0);
    let flat = Mat4::orthographic_rh_gl(-9.0, 9.0, -7.0, 7.0, 1.0, 60.0);
    for (opengl, lens, depth) in [
        (perspective, Mat4::perspective_rh(1.0, 1.2, 0.5, 200.0), ClipDepth::ZeroToOne),
        (perspective, Mat4::perspective_rh(1.0, 1.2, 200.0, 0.5), ClipDepth::OneToZero),
        (perspective, Mat4::perspective_infinite_reverse_rh(1.0, 1.2, 0.5), ClipDepth::OneToZero),
        (perspective, Mat4::perspective_rh_gl(1.0, 1.2, 200.0, 0.5), ClipDepth::OneToMinusOne),
        (flat, Mat4::orthographic_rh(-9.0, 9.0, -7.0, 7.0, 1.0, 60.0), ClipDepth::ZeroToOne),
        (flat, Mat4::orthographic_rh(-9.0, 9.0, -7.0, 7.0, 60.0, 1.0), ClipDepth::OneToZero),
    ] {
        let matrix = seen(lens).to_cols_array();
        let view = View::from_matrix_3d_with_depth(SIZE, matrix, depth).unwrap();
        let expected =
            View::from_matrix_3d_with_depth(SIZE, seen(opengl).to_cols_array(), ClipDepth::MinusOneToOne).unwrap();
        assert!(view.to_view(point).distance(expected.to_view(point)) < 1e-3, "{depth:?}");
        assert!((view.near() - expected.near()).abs() < 1e-4, "{depth:?}");
        assert_eq!(view.project(eye * 1.5), None, "{depth:?}");

        let [a, b, c, d] = depth_decoding(&view);
        let z = seen(lens).project_point3(point).z;
        let value = if depth == ClipDepth::OneToMinusOne { z * 0.5 + 0.5 } else { z };
        assert!(((a * value + b) / (c * value + d) - view.to_view(point).z).abs() < 0.01, "{depth:?}");
        assert_eq!(a * d < b * c, depth != ClipDepth::ZeroToOne, "the shader tells reversed Z by this");
    }
}

#[test]
fn a_matrix_that_contradicts_its_depth_convention_is_refused_by_name() {
    let reversed = Mat4::perspective_infinite_reverse_rh(1.0, 1.2, 0.5);
    for (matrix, depth) in [(reversed, ClipDepth::ZeroToOne), (cameras()[0], ClipDepth::OneToZero)] {
        let error = View::from_matrix_3d_with_depth(SIZE, matrix.to_cols_array(), depth).unwrap_err();
        assert!(error.to_string().contains("reversed Z"), "{error}");
    }
}

#[test]
fn a_2d_camera_may_be_turned_flipped_and_stretched_and_ignores_z() {
    let matrix = Mat4::from_scale(Vec3::new(-0.01, 0.02, 1.0))
        * Mat4::from_rotation_z(0.7)
        * Mat4::from_translation(Vec3::new(5.0, -9.0, 0.0));
    let (view, point) = (View::from_matrix_2d(SIZE, matrix.to_cols_array()).unwrap(), Vec3::new(20.0, 11.0, 0.0));
    let pixel = view.project(point.with_z(-500.0)).unwrap();
    assert!(pixel.distance(pixel_of(matrix, point)) < 0.01);
    assert!(view.unproject(pixel, 0.0).distance(point) < 1e-3);
    assert!(view.upside_down().project(point).unwrap().distance(Vec2::new(pixel.x, 200.0 - pixel.y)) < 0.01);
}

#[test]
fn look_at_is_the_camera_that_an_engine_would_make() {
    let (eye, point) = (Vec3::new(4.0, 9.0, -14.0), Vec3::new(2.0, 1.0, 3.0));
    let matrix = Mat4::perspective_rh_gl(0.9, 1.6, 0.1, 100.0) * Mat4::look_at_rh(eye, Vec3::ZERO, Vec3::Y);
    let view = View::look_at(SIZE, eye, Vec3::ZERO, 0.9).unwrap();
    assert!(view.project(point).unwrap().distance(pixel_of(matrix, point)) < 0.01);
    assert_eq!(view.project(eye * 2.0), None);
    let from_above = View::look_at(SIZE, Vec3::Y * 10.0, Vec3::ZERO, 0.9).unwrap();
    assert!(from_above.project(Vec3::NEG_Z).unwrap().y < 100.0);
}

#[test]
fn a_size_past_the_limits_is_refused_by_name() {
    for [width, height] in [[0, 10], [10, 0], [16_385, 10], [10, u32::MAX]] {
        assert_eq!(View::flat([width, height], [0.0; 2], 1.0), Err(DrawError::Size { width, height }));
    }
    assert!(View::flat([16_384; 2], [0.0; 2], 1.0).is_ok());
}

#[test]
fn a_camera_that_shows_nothing_is_refused() {
    let views = [
        View::flat(SIZE, [f32::NAN, 0.0], 1.0),
        View::flat(SIZE, [0.0; 2], 0.0),
        View::flat(SIZE, [0.0; 2], -1.0),
        View::flat(SIZE, [0.0; 2], f32::INFINITY),
        View::look_at(SIZE, Vec3::ONE, Vec3::ONE, 1.0),
        View::look_at(SIZE, Vec3::NAN, Vec3::ONE, 1.0),
        View::look_at(SIZE, Vec3::ZERO, Vec3::ONE, 60.0),
        View::from_matrix_2d(SIZE, [0.0; 16]),
        View::from_matrix_2d(SIZE, cameras()[0].to_cols_array()),
        View::from_matrix_3d_with_depth(SIZE, [0.0; 16], ClipDepth::MinusOneToOne),
        View::from_matrix_3d_with_depth(SIZE, [f32::NAN; 16], ClipDepth::MinusOneToOne),
    ];
    for (index, view) in views.iter().enumerate() {
        assert!(matches!(view, Err(DrawError::Camera(_))), "{index}: {view:?}");
    }
}

#[test]
fn a_buffer_of_the_wrong_length_is_refused() {
    let view = View::flat([4, 2], [0.0; 2], 1.0).unwrap();
    let error = Canvas::new(&mut [0; 24], view).unwrap_err();
    assert_eq!(error.to_string(), "the pixel buffer holds 24 values, but the view needs 32");
    let error = Canvas::new(&mut [0; 32], view).unwrap().with_depth(&[0.0; 9]).unwrap_err();
    assert_eq!(error, DrawError::Buffer { name: "depth", found: 9, needed: 8 });
}
