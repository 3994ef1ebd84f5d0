//! By default a GPU draws near smoke in smaller layers, and the picture is still the CPU's with no savings.

use adapter_macroquad::raster::gpu::{Backend, Device, Draw, Renderer, Target};
use adapter_macroquad::raster::{Canvas, ClipDepth, CpuPainter, View};
use adapter_macroquad::{Beam, DepthTarget, Look, Painter, Resolution, World};
use macroquad::camera::Camera;
use macroquad::prelude::*;
use tests::{Tolerance, daylight, flat_gas, grenades};

use crate::harness::{in_window, screenshot};
use crate::scenery::{BACKGROUND, assert_within, view_2d};

/// It has layers at a quarter of its size, and is no multiple of that.
const SIZE: [u32; 2] = [502, 483];
const PIXELS: u64 = SIZE[0] as u64 * SIZE[1] as u64;
const POLE: [u8; 4] = [0, 200, 0, 255];
/// Where each pole stands, in x and z. The first is before all smoke.
const POLES: [Vec2; 2] = [vec2(0.05, -4.85), vec2(-0.5, -3.2)];
const POLE_WIDTHS: [f32; 2] = [0.001, 0.3];

pub fn window() -> Conf {
    Conf { window_width: SIZE[0] as i32, window_height: SIZE[1] as i32, ..Default::default() }
}

/// The targets of a frame's draws.
struct Sizes(Vec<Target>);

impl Backend for Sizes {
    fn device(&mut self) -> Device {
        Device::new().with_depth(true)
    }

    fn run(&mut self, draw: &Draw) {
        self.0.push(draw.target);
    }
}

fn on_cpu(world: &World, beams: &[Beam], view: View, (mut pixels, depth): (Vec<u8>, &[f32])) -> Vec<u8> {
    let mut painter = CpuPainter::new();
    painter.style_mut().resolution = Resolution::Full;
    painter.lights_mut().extend(daylight().into_iter().filter(|_| view.is_3d()));
    painter.draw_with_beams(
        world,
        beams.iter().copied(),
        &mut Canvas::new(&mut pixels, view).unwrap().with_depth(depth).unwrap(),
    );
    pixels
}

/// A grenade from its rim, with poles before and inside it, a beam in it, and a hole to look through.
pub fn assert_a_near_grenade_is_drawn(tolerance: Tolerance) {
    let target = DepthTarget::new(SIZE[0], SIZE[1]).unwrap();
    let (position, aspect) = (vec3(0.0, 1.6, -5.0), Some(SIZE[0] as f32 / SIZE[1] as f32));
    let camera = Camera3D {
        position,
        target: position + Vec3::Z,
        up: Vec3::Y,
        fovy: 1.2,
        z_near: 0.1,
        aspect,
        render_target: Some(target.clone()),
        ..Default::default()
    };
    let view =
        View::from_matrix_3d_with_depth(SIZE, camera.matrix().to_cols_array(), ClipDepth::MinusOneToOne).unwrap();
    let read = || -> Vec<u8> {
        set_default_camera();
        let image = target.texture.get_texture_data();
        image.bytes.rchunks(4 * image.width()).flatten().copied().collect()
    };
    let draw_poles = || {
        set_camera(&camera);
        clear_background(BACKGROUND.into());
        for (pole, width) in POLES.into_iter().zip(POLE_WIDTHS) {
            draw_affine_parallelogram(vec3(pole.x, 0.0, pole.y), Vec3::X * width, Vec3::Y * 3.0, None, POLE.into());
        }
    };
    draw_poles();
    let bare = read();
    // The first is on the left of the picture, and the second on its right.
    let depth_of = |(index, pixel): (u32, &[u8])| match pixel == POLE {
        true => POLES[usize::from(index % SIZE[0] > SIZE[0] / 2)].y - position.z,
        false => f32::INFINITY,
    };
    let depth = Vec::from_iter((0..).zip(bare.chunks(4)).map(depth_of));

    let (mut world, mut painter) = (grenades(Look::Billow, 1), Painter::new().unwrap());
    painter.lights_mut().extend(daylight());
    world.pierce([0.02, 1.58, -4.5], [0.0, 1.7, 12.0], 0.12, 2.0);
    world.update(0.15);
    let beams = [Beam::new([0.3, 1.2, -3.6], [0.5, 1.3, -2.6]).with_scale(0.002)];
    draw_poles();
    painter.draw_with_beams(&world, beams);
    let drawn = read();
    // Half of what it takes at full size, which so small a picture cannot go far below.
    assert!(painter.cost().fragments < 30 * PIXELS, "{:?}", painter.cost());
    assert_within(tolerance, SIZE, &drawn, &on_cpu(&world, &beams, view, (bare, &depth)));
    let before = Vec::from_iter(drawn.chunks(4).zip(&depth).filter(|&(_, &depth)| depth < 0.2));
    assert!(before.len() > 400 && before.iter().all(|(pixel, _)| *pixel == POLE));
}

#[test]
fn a_near_grenade_keeps_its_outlines_its_beams_and_its_holes() {
    in_window(window(), async { assert_a_near_grenade_is_drawn(Tolerance { mean: 1.0, block: 6.0 }) });
}

#[test]
fn nothing_pops_where_a_cloud_that_comes_nearer_changes_size() {
    in_window(window(), async {
        let (world, mut painter) = (grenades(Look::Billow, 1), Painter::new().unwrap());
        painter.lights_mut().extend(daylight());
        let camera = |distance: f32| {
            let position = vec3(0.0, 1.6, -distance);
            Camera3D { position, target: position + Vec3::Z, up: Vec3::Y, fovy: 1.2, ..Default::default() }
        };
        let sizes = |distance: f32| {
            let matrix = camera(distance).matrix().to_cols_array();
            let (view, mut sizes) =
                (View::from_matrix_3d_with_depth(SIZE, matrix, ClipDepth::MinusOneToOne), Sizes(vec![]));
            let mut renderer = Renderer::new();
            renderer.lights_mut().extend(daylight());
            renderer.draw(&world, [], &view.unwrap(), &mut sizes);
            sizes.0
        };
        let mut changes = 0;
        for [mut near, mut far] in (1..8_u8).map(|step| [step, step + 1].map(|step| 2.0 * f32::from(step))) {
            while far - near > 1e-4 && sizes(near) != sizes(far) {
                let middle = 0.5 * (near + far);
                *(if sizes(middle) == sizes(near) { &mut near } else { &mut far }) = middle;
            }
            if sizes(near) != sizes(far) {
                let [before, after] = [far, near].map(|distance| {
                    set_camera(&camera(distance));
                    clear_background(BACKGROUND.into());
                    draw_plane(Vec3::ZERO, Vec2::splat(60.0), None, BROWN);
                    painter.draw(&world);
                    screenshot().1
                });
                assert_within(Tolerance { mean: 0.5, block: 2.0 }, SIZE, &after, &before);
                changes += 1;
            }
        }
        assert!(changes >= 2, "{changes} changes prove too little");
    });
}

#[test]
fn a_2d_screen_full_of_gas_differs_by_under_a_level_and_keeps_the_edges_of_its_walls() {
    in_window(window(), async {
        let zoom = 120.0 / UVec2::from(SIZE).as_vec2();
        let (camera, mut painter) =
            (Camera2D { target: vec2(8.0, 5.0), zoom, ..Default::default() }, Painter::new().unwrap());
        for (look, has_wall) in [(Look::Billow, false), (Look::Billow, true), (Look::Classic, false)] {
            let (world, bare) = (flat_gas(look, has_wall), BACKGROUND.repeat(PIXELS as usize));
            set_camera(&camera);
            clear_background(BACKGROUND.into());
            painter.draw(&world);
            let (drawn, expected) =
                (screenshot().1, on_cpu(&world, &[], view_2d(SIZE, &camera), (bare, &vec![0.0; PIXELS as usize])));
            assert!(painter.cost().fragments < 11 * PIXELS, "{:?}", painter.cost());
            assert_within(Tolerance { mean: 1.0, block: 4.0 }, SIZE, &drawn, &expected);
            let most = drawn.iter().zip(&expected).map(|(drawn, expected)| drawn.abs_diff(*expected)).max();
            assert!(most < Some(24), "{look:?}, with a wall: {has_wall}: {most:?}");
        }
    });
}
