//! Effects come out as on the CPU, and follow their files.

use std::time::Duration;
use std::{fs, thread};

use adapter_macroquad::raster::{Canvas, CpuPainter};
use adapter_macroquad::{
    Effect, EffectFile, EffectPart, Light, Look, Painter, PixelArt, PixelEdge, Reach, RingSettings, Space, Stock,
    World, WorldSettings, rgb,
};
use macroquad::prelude::*;
use tests::{Tolerance, play_at_its_best, sprite_sheet};

use crate::depth;
use crate::harness::{in_window, screenshot};
use crate::scenery::*;

/// The thinnest sparks fall on other pixels.
const WITH_SPARKS: Tolerance = Tolerance { mean: 1.0, block: 12.0 };

fn world(space: Space, look: Look, stock: Stock, at: Vec3) -> World {
    let mut world = World::with_settings(space, WorldSettings::default().with_look(look)).unwrap();
    play_at_its_best(&mut world, stock, at);
    world
}

/// Both pictures of a flat world.
fn flat(world: &World, painter: &mut Painter, cpu: &mut CpuPainter) -> [Vec<u8>; 2] {
    set_default_camera();
    clear_background(BACKGROUND.into());
    painter.draw(world);
    let mut expected = BACKGROUND.repeat((SIZE[0] * SIZE[1]) as usize);
    cpu.draw(world, &mut Canvas::new(&mut expected, pixel_view(SIZE, 1.0)).unwrap());
    [screenshot().1, expected]
}

#[test]
fn a_slow_bullets_tunnel_is_as_clear_as_sight_finds_it() {
    in_window(window(), async {
        let (mut painter, mut cpu) = (Painter::new().unwrap(), CpuPainter::new());
        let camera =
            Camera3D { position: vec3(0.0, 1.0, 9.0), target: vec3(0.0, 1.0, 0.0), up: Vec3::Y, ..depth::camera() };
        // First while it is wide open, and then while it closes from the shooter's end.
        for (look, wait) in [(Look::Classic, 0.0), (Look::Billow, 0.0), (Look::Billow, 1.2)] {
            let mut world = World::with_settings(Space::ThreeD, WorldSettings::default().with_look(look)).unwrap();
            world.add_gas_at(camera.target, adapter_macroquad::GasSettings::default()).unwrap();
            world.update(3.0);
            let bullet = |frame: u8| vec3(0.0, 1.0, 8.0 - 0.25 * f32::from(frame));
            for frame in 0..64 {
                world.pierce(bullet(frame), bullet(frame + 1), 0.4, 3.0);
                world.update(1.0 / 144.0);
            }
            world.update(wait);
            assert!(world.transmittance(camera.position, bullet(64)) > 0.99);

            set_camera(&camera);
            clear_background(BACKGROUND.into());
            painter.draw(&world);
            let (drawn, mut expected) = (screenshot().1, BACKGROUND.repeat((SIZE[0] * SIZE[1]) as usize));
            cpu.draw(&world, &mut Canvas::new(&mut expected, depth::wall(&camera, SIZE).0).unwrap());
            let middle = 4 * (SIZE[1] / 2 * SIZE[0] + SIZE[0] / 2) as usize;
            for picture in [&drawn, &expected] {
                assert!((0..3).all(|it| picture[middle + it].abs_diff(BACKGROUND[it]) < 6), "{look:?} {wait}");
            }
            assert_within(WITH_SPARKS, SIZE, &drawn, &expected);
        }
    });
}

#[test]
fn each_of_hundreds_of_tints_has_its_own_fire() {
    in_window(window(), async {
        let (mut painter, camera) = (Painter::new().unwrap(), depth::camera());
        let fire = Effect::new([EffectPart::new("fire", adapter_macroquad::BurstSettings::explosion(2.0))]).unwrap();
        let pictures = [0, 300].map(|others: u16| {
            let mut world =
                World::with_settings(Space::ThreeD, WorldSettings::default().with_look(Look::Billow)).unwrap();
            for other in 0..300 {
                let [red, green] = if other < others { [other / 20, other % 20].map(f32::from) } else { [0.0; 2] };
                let tinted = adapter_macroquad::Play::new(&fire).with_tint([1.0 - red / 30.0, green / 20.0, 0.0, 1.0]);
                world.play_at([900.0, 0.0, 0.0], tinted).unwrap();
            }
            world
                .play_at([0.0, 3.0, 2.0], adapter_macroquad::Play::new(&fire).with_tint([0.1, 0.3, 1.0, 1.0]))
                .unwrap();
            world.update(0.1);
            depth::draw_wall(&camera);
            painter.draw(&world);
            screenshot().1
        });
        assert!(pictures[0].chunks(4).any(|pixel| pixel[2] > 100 && pixel[0] < pixel[2] / 2));
        assert!(pictures[0] == pictures[1]);
    });
}

#[test]
fn each_effect_of_the_library_matches_the_cpu_in_2d_and_3d() {
    in_window(window(), async {
        let (mut painter, mut cpu, camera) = (Painter::new().unwrap(), CpuPainter::new(), depth::camera());
        for look in [Look::Classic, Look::Billow] {
            for &stock in Stock::ALL {
                let [drawn, expected] =
                    flat(&world(Space::YDown, look, stock, vec3(128.0, 110.0, 0.0)), &mut painter, &mut cpu);
                assert_within(WITH_SPARKS, SIZE, &drawn, &expected);

                let world = world(Space::ThreeD, look, stock, vec3(0.0, 1.5, 0.3));
                depth::draw_wall(&camera);
                painter.draw(&world);
                let (view, mut expected, depth) = depth::wall(&camera, SIZE);
                cpu.draw(&world, &mut Canvas::new(&mut expected, view).unwrap().with_depth(&depth).unwrap());
                assert_within(WITH_SPARKS, SIZE, &screenshot().1, &expected);
            }
            for lights in [painter.lights_mut(), cpu.lights_mut()] {
                lights.add(Light::ambient().with_intensity(0.2));
            }
        }
    });
}

#[test]
fn a_ring_has_no_crack_where_its_seams_run_through_the_middles_of_pixels() {
    in_window(window(), async {
        let (mut painter, mut cpu) = (Painter::new().unwrap(), CpuPainter::new());
        let ring = RingSettings::default().with_start_radius(3.0).with_radius(3.0).with_fade_out(0.0);
        let effect = Effect::new([EffectPart::new("ring", ring)]).unwrap();
        for center in [[128.0, 96.0], [128.5, 96.5], [127.3, 95.9]] {
            let mut world = World::new(Space::YDown);
            world.play_at(center, &effect).unwrap();
            world.update(0.1);
            let [drawn, expected] = flat(&world, &mut painter, &mut cpu);
            let worst = drawn.iter().zip(&expected).map(|(a, b)| a.abs_diff(*b)).max();
            assert!(worst < Some(12) && expected.iter().step_by(4).any(|&red| red > 240), "{center:?}: {worst:?}");
        }
    });
}

#[test]
fn pixel_art_matches_the_cpu() {
    in_window(window(), async {
        let (mut painter, mut cpu) = (Painter::new().unwrap(), CpuPainter::new());
        let world = world(Space::YDown, Look::Billow, Stock::FuelExplosion, vec3(128.0, 110.0, 0.0));
        let palette = [0x1a1c2c, 0x94b0c2, 0xb13e53, 0xef7d57, 0xffcd75].map(rgb);
        for art in [PixelArt::new(1.0), PixelArt::new(3.0).with_palette(palette).with_edge(PixelEdge::Hard)] {
            (painter.style_mut().pixel_art, cpu.style_mut().pixel_art) = (Some(art.clone()), Some(art));
            let [drawn, expected] = flat(&world, &mut painter, &mut cpu);
            let differing = drawn
                .chunks(4)
                .zip(expected.chunks(4))
                .filter(|(a, b)| (0..3).any(|it| a[it].abs_diff(b[it]) > 1))
                .count();
            let covered = expected.chunks(4).filter(|pixel| *pixel != BACKGROUND).count();
            assert!(covered > 3000 && differing < covered / 12, "{differing} of {covered}");
        }
    });
}

#[test]
fn a_file_and_its_image_are_loaded_again_when_saved_and_a_broken_one_goes_on() {
    in_window(window(), async {
        let text = |cell: u32| {
            let flow =
                "shape: 'point', rise: 0, maxSpeed: 0, color: 'white', image: 'sheet.png', columns: 2, nearest: true";
            format!("{{ version: 1, parts: [{{ name: 'flow', emitter: {{ {flow}, cell: {cell} }} }}] }}")
        };
        let ([red, green, blue], mut painter) =
            ([[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]], Painter::new().unwrap());
        let missing = EffectFile::load("fx/sign.effect", &mut painter).await.unwrap_err();
        assert!(missing.to_string().starts_with("cannot read fx/sign.effect: No such file"), "{missing}");
        fs::create_dir("fx").unwrap();
        fs::write("fx/sign.effect", text(0)).unwrap();
        fs::write("fx/sheet.png", sprite_sheet(red, green)).unwrap();
        let (mut file, mut world) =
            (EffectFile::load("fx/sign.effect", &mut painter).await.unwrap(), World::new(Space::YDown));
        world.play_at([128.0, 80.0], &file).unwrap();

        let saves = [
            ("fx/sign.effect", text(0).into_bytes(), red, false),
            ("fx/sign.effect", text(1).into_bytes(), green, false),
            ("fx/sheet.png", sprite_sheet(red, blue), blue, false),
            ("fx/sign.effect", b"{ version: 1, par".to_vec(), blue, true),
            ("fx/sign.effect", text(0).into_bytes(), red, false),
        ];
        for (path, bytes, color, is_broken) in saves {
            fs::write(path, bytes).unwrap();
            thread::sleep(Duration::from_millis(520));
            file.refresh(&mut world, &mut painter).await;
            world.update(1.0);
            clear_background(BLACK);
            painter.draw(&world);
            assert_eq!(
                (&screenshot().1[4 * (80 * 256 + 128)..][..3], file.error().is_some()),
                (&color[..3], is_broken)
            );
        }
    });
}

#[test]
fn images_come_only_from_the_assets_and_go_when_their_effect_is_dropped_and_has_played_out() {
    in_window(window(), async {
        let (mut painter, mut world) = (Painter::new().unwrap(), World::new(Space::YDown));
        fs::create_dir_all("assets/fx").unwrap();
        fs::write("assets/fx/sign.effect", tests::effect_with_images(["../near.png", "../../far.png"])).unwrap();
        for image in ["assets/near.png", "far.png"] {
            fs::write(image, sprite_sheet([255; 4], [0; 4])).unwrap();
        }
        let held = |painter: &Painter| ["assets/near.png", "far.png"].map(|it| painter.textures().id(it).is_some());
        for (reach, wanted) in [(Reach::Assets, [true, false]), (Reach::Anywhere, [true, true])] {
            let file = EffectFile::load_within("assets/fx/sign.effect", reach, &mut painter).await.unwrap();
            world.play_at([128.0, 80.0], &file).unwrap();
            drop(file);
            for (seconds, wanted) in [(0.5, wanted), (20.0, [false; 2])] {
                world.update(seconds);
                painter.draw(&world);
                assert_eq!(held(&painter), wanted);
            }
        }
    });
}
