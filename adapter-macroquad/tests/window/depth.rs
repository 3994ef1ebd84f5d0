//! Under a `Camera3D`, a wall hides the smoke behind it.

use adapter_macroquad::raster::View;
use adapter_macroquad::{DepthTarget, Look, Painter};
use macroquad::camera::Camera;
use macroquad::prelude::*;
use smoke_raster::ClipDepth;
use tests::{Tolerance, assert_picture};

use crate::harness::{in_window, screenshot};
use crate::scenery::*;

/// The wall stands in the plane z = 0, over the left of the smoke.
const WALL: Rect = Rect { x: -5.0, y: 0.0, w: 4.5, h: 7.0 };
const WALL_COLOR: [u8; 4] = [150, 90, 60, 255];
/// Multisampling blends the wall's outline.
pub const SOFT_EDGES: Tolerance = Tolerance { mean: 1.0, block: 12.0 };

pub fn camera() -> Camera3D {
    let (position, target) = (vec3(3.0, 6.0, 11.0), vec3(0.0, 3.0, 0.0));
    Camera3D { position, target, up: Vec3::Y, z_near: 1.0, z_far: 100.0, ..Default::default() }
}

pub fn draw_wall(camera: &Camera3D) {
    set_camera(camera);
    clear_background(BACKGROUND.into());
    draw_affine_parallelogram(WALL.point().extend(0.0), Vec3::X * WALL.w, Vec3::Y * WALL.h, None, WALL_COLOR.into());
}

pub fn draw(smoke: &Smoke, painter: &mut Painter, camera: &Camera3D) {
    draw_wall(camera);
    smoke.draw(painter);
}

/// The camera's view, and the wall's pixels and depths, found by casting rays.
pub fn wall(camera: &Camera3D, size: [u32; 2]) -> (View, Vec<u8>, Vec<f32>) {
    let view =
        View::from_matrix_3d_with_depth(size, camera.matrix().to_cols_array(), ClipDepth::MinusOneToOne).unwrap();
    let depth_at = |pixel: Vec2| {
        let [start, ahead] = [0.0, 10.0].map(|depth| view.unproject(pixel + 0.5, depth));
        let share = start.z / (start.z - ahead.z);
        if WALL.contains(start.lerp(ahead, share).xy()) { 10.0 * share } else { f32::INFINITY }
    };
    let depth: Vec<_> =
        (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| uvec2(x, y).as_vec2())).map(depth_at).collect();
    (view, depth.iter().flat_map(|it| if it.is_finite() { WALL_COLOR } else { BACKGROUND }).collect(), depth)
}

/// The CPU's picture.
pub fn expected(smoke: &Smoke, camera: &Camera3D, size: [u32; 2], wall_hides: bool) -> Vec<u8> {
    let (view, mut pixels, depth) = wall(camera, size);
    smoke.over(&mut pixels, view, wall_hides.then_some(&depth));
    pixels
}

pub fn read(target: &RenderTarget) -> Vec<u8> {
    let image = target.texture.get_texture_data();
    image.bytes.rchunks(4 * image.width()).collect::<Vec<_>>().concat()
}

#[test]
fn a_wall_in_the_window_hides_smoke() {
    in_window(window(), async {
        let mut painter = Painter::new().unwrap();
        let orthographic = Camera3D { projection: Projection::Orthographics, fovy: 9.0, ..camera() };
        for (name, camera, look) in [
            ("camera_3d", camera(), Look::Classic),
            ("camera_3d_orthographic", orthographic, Look::Classic),
            ("camera_3d_billow", camera(), Look::Billow),
        ] {
            let smoke = Smoke::solid(look);
            draw(&smoke, &mut painter, &camera);
            let drawn = screenshot().1;
            assert_within(ALIKE, SIZE, &drawn, &expected(&smoke, &camera, SIZE, true));
            assert!(!ALIKE.admits(tests::distance(SIZE, &drawn, &expected(&smoke, &camera, SIZE, false))));
            assert_picture!(name, SIZE, &drawn, ALIKE);
        }
    });
}

#[test]
fn a_wall_in_a_multisampled_window_hides_smoke() {
    in_window(Conf { sample_count: 4, ..window() }, async {
        let smoke = Smoke::solid(Look::Classic);
        draw(&smoke, &mut Painter::new().unwrap(), &camera());
        assert_within(SOFT_EDGES, SIZE, &screenshot().1, &expected(&smoke, &camera(), SIZE, true));
    });
}

#[test]
fn a_wall_in_a_viewport_of_any_target_with_depth_hides_smoke() {
    in_window(window(), async {
        let (smoke, mut painter) = (Smoke::solid(Look::Classic), Painter::new().unwrap());
        let ours = DepthTarget::new(320, 200).unwrap();
        let theirs = |sample_count| render_target_ex(320, 200, RenderTargetParams { sample_count, depth: true });
        for (target, tolerance) in [(ours.clone(), ALIKE), (theirs(1), ALIKE), (theirs(4), SOFT_EDGES)] {
            let camera =
                Camera3D { render_target: Some(target.clone()), viewport: Some((48, 8, 256, 160)), ..camera() };
            // The second frame shows that the target has its depth back.
            for _ in 0..2 {
                draw(&smoke, &mut painter, &camera);
                let drawn = crop(&read(&target), 320, [48, 32, 256, 160]);
                assert_within(tolerance, SIZE, &drawn, &expected(&smoke, &camera, SIZE, true));
            }
        }
    });
}

#[test]
fn a_target_with_no_depth_shows_all_the_smoke() {
    in_window(window(), async {
        let (smoke, mut painter) = (Smoke::solid(Look::Classic), Painter::new().unwrap());
        // This leaves a copy of a depth buffer behind, which must not be used again.
        draw(&smoke, &mut painter, &camera());
        let target = render_target(SIZE[0], SIZE[1]);
        let camera = Camera3D { render_target: Some(target.clone()), ..camera() };
        draw(&smoke, &mut painter, &camera);
        assert_within(ALIKE, SIZE, &read(&target), &expected(&smoke, &camera, SIZE, false));
    });
}
