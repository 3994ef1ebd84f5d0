//! Cuts, holes, lights, shadows and beams among the smoke come out as on the CPU.

use adapter_macroquad::optics::Hole;
use adapter_macroquad::raster::{Canvas, CpuPainter};
use adapter_macroquad::{Lights, Look, Painter, Resolution};
use macroquad::prelude::*;
use tests::{Plane, Tolerance, Walled, assert_picture, lights_around};

use crate::depth;
use crate::harness::{in_window, screenshot};
use crate::scenery::*;

/// A hard edge may fall a pixel to either side, which at half size is two.
const WITH_EDGES: Tolerance = Tolerance { mean: 0.8, block: 12.0 };

/// Each look with no lights and with them, and then at half size.
fn cases(lights: &Lights) -> impl Iterator<Item = (Look, Lights, Resolution)> {
    let ways =
        [(Lights::default(), Resolution::Full), (lights.clone(), Resolution::Full), (lights.clone(), Resolution::Half)];
    ways.into_iter().flat_map(|(lights, size)| [Look::Classic, Look::Billow].map(|look| (look, lights.clone(), size)))
}

fn set_up(painter: &mut Painter, lights: Lights, resolution: Resolution) -> CpuPainter {
    let mut cpu = CpuPainter::new();
    (cpu.style_mut().resolution, painter.style_mut().resolution) = (resolution, resolution);
    (*cpu.lights_mut(), *painter.lights_mut()) = (lights.clone(), lights);
    cpu
}

pub fn assert_flat_frames_match_the_cpu() {
    let mut painter = Painter::new().unwrap();
    for (look, lights, resolution) in cases(&lights_around(vec3(128.0, 80.0, 0.0), 100.0)) {
        let walls = vec![
            Plane { normal: vec3(0.8, 0.6, 0.0), offset: 225.0, feather: 0.0 },
            Plane { normal: Vec3::NEG_Y, offset: -25.0, feather: 10.0 },
        ];
        let holes = vec![Hole::new(vec3(20.0, 150.0, 0.0), vec3(170.0, 30.0, 0.0), 3.0)];
        let (smoke, mut cpu) =
            (Walled { smoke: Smoke::flat(look), walls, holes }, set_up(&mut painter, lights, resolution));
        clear_background(BACKGROUND.into());
        painter.draw_with_beams(&smoke, [smoke.smoke.beam()]);
        let mut expected = BACKGROUND.repeat((SIZE[0] * SIZE[1]) as usize);
        cpu.draw_with_beams(
            &smoke,
            [smoke.smoke.beam()],
            &mut Canvas::new(&mut expected, pixel_view(SIZE, 1.0)).unwrap(),
        );
        assert_within(WITH_EDGES, SIZE, &screenshot().1, &expected);
    }
}

#[test]
fn in_2d_cuts_holes_and_lights_match_the_cpu() {
    in_window(window(), async { assert_flat_frames_match_the_cpu() });
}

#[test]
fn in_3d_cuts_holes_lights_and_order_match_the_cpu() {
    in_window(window(), async {
        let (mut painter, camera) = (Painter::new().unwrap(), depth::camera());
        let mut lights = lights_around(vec3(0.0, 3.5, 0.0), 5.0);
        lights.extend([adapter_macroquad::Light::sun([0.1, 0.3, -1.0]).with_intensity(0.6)]);
        for (look, lights, resolution) in cases(&lights) {
            let walls = vec![
                Plane { normal: Vec3::X, offset: 4.6, feather: 0.0 },
                Plane { normal: vec3(0.0, 0.8, 0.6), offset: 3.6, feather: 0.5 },
            ];
            let holes = vec![Hole::new(vec3(2.6, 5.5, 9.0), vec3(1.0, 4.4, -4.0), 0.25)];
            let (is_shown, smoke) = (
                !lights.is_empty() && resolution == Resolution::Full,
                Walled { smoke: Smoke::solid(look), walls, holes },
            );
            let mut cpu = set_up(&mut painter, lights, resolution);
            depth::draw_wall(&camera);
            painter.draw_with_beams(&smoke, [smoke.smoke.beam()]);
            let (view, mut expected, depth) = depth::wall(&camera, SIZE);
            let mut canvas = Canvas::new(&mut expected, view).unwrap().with_depth(&depth).unwrap();
            cpu.draw_with_beams(&smoke, [smoke.smoke.beam()], &mut canvas);
            let drawn = screenshot().1;
            assert_within(WITH_EDGES, SIZE, &drawn, &expected);
            if is_shown && look == Look::Billow {
                assert_picture!("lit_and_cut", SIZE, &drawn, WITH_EDGES);
            }
        }
    });
}

#[test]
fn a_smaller_layer_leaves_no_smoke_on_a_thin_pole() {
    in_window(window(), async {
        let (mut painter, camera, smoke) = (Painter::new().unwrap(), depth::camera(), Smoke::solid(Look::Billow));
        for resolution in [Resolution::Half, Resolution::Quarter] {
            painter.style_mut().resolution = resolution;
            let mut poles = [0; 2];
            for (count, has_smoke) in poles.iter_mut().zip([false, true]) {
                set_camera(&camera);
                clear_background(BACKGROUND.into());
                for x in (0..9).map(|x| 0.4 * x as f32) {
                    draw_line_3d(vec3(x, 0.0, 8.0), vec3(5.0 - 2.0 * x, 9.0, 8.0), GREEN);
                }
                if has_smoke {
                    painter.draw(&smoke);
                }
                *count = screenshot().1.chunks(4).filter(|pixel| pixel[..3] == <[u8; 4]>::from(GREEN)[..3]).count();
                next_frame().await;
            }
            assert!(poles[0] > 1000 && poles[1] == poles[0], "{resolution:?}: {poles:?}");
        }
    });
}
