//! Real pixels, from Mesa's software Vulkan.

use adapter_bevy::prelude::*;
use adapter_bevy::raster::{Canvas, CpuPainter, View};
use adapter_bevy::{Layer, Resolution};
use bevy::camera::visibility::RenderLayers;
use bevy::camera::{CompositingSpace, Hdr, ScalingMode, Viewport};
use bevy::core_pipeline::tonemapping::DebandDither;
use bevy::post_process::bloom::Bloom;
use bevy::prelude::*;
use bevy::render::render_resource::Extent3d;
use tests::Tolerance;

use crate::set::*;
use crate::studio::{Picture, SIZE, SKY, Studio, in_studio};
use crate::support::{Game, at};

const FOV: f32 = std::f32::consts::FRAC_PI_4;

fn assert_snapshot(name: &str, picture: &Picture) {
    tests::assert_picture!(name, picture.size, &picture.rgba, Tolerance { mean: 0.3, block: 4.0 });
}

pub fn on_the_cpu(studio: &mut Studio) -> Picture {
    let view = match studio.smoke().space() {
        Space::ThreeD => View::look_at(SIZE, EYE, MIDDLE, FOV).unwrap(),
        _ => View::flat(SIZE, [0.0; 2], 1.0).unwrap().upside_down(),
    };
    let mut rgba = [SKY[0], SKY[1], SKY[2], 255].repeat((SIZE[0] * SIZE[1]) as usize);
    CpuPainter::new().draw(&**studio.smoke(), &mut Canvas::new(&mut rgba, view).unwrap());
    Picture { size: SIZE, rgba }
}

#[test]
fn the_picture_is_the_cpus_in_srgb_and_close_to_it_in_linear_light() {
    for (space, look) in
        [Space::YUp, Space::ThreeD].into_iter().flat_map(|it| [(it, Look::Classic), (it, Look::Billow)])
    {
        let [linear, srgb] = in_studio(space, look, move |studio| {
            let camera = if space.is_2d() { studio.camera(Camera2d) } else { studio.camera(plain_3d()) };
            blast(studio, 0.25);
            let (cpu, linear) = (on_the_cpu(studio), studio.picture());
            studio.entity(camera).insert(CompositingSpace::Srgb);
            [linear.distance(&cpu), studio.picture().distance(&cpu)]
        });
        assert!(srgb < 0.5 && linear < 1.5, "{space:?} {look:?}: {srgb} in sRGB, {linear} in linear light");
    }
}

#[test]
fn in_2d_a_floor_at_z_0_lies_under_the_layers_and_what_is_higher_between_or_over_them() {
    let (bare, smoky, bottom_only) = in_studio(Space::YUp, Look::Classic, |studio| {
        studio.camera(Camera2d);
        let mesh = studio.world_mut().add_asset(Rectangle::new(24.0, 24.0));
        let paint = studio.world_mut().add_asset::<ColorMaterial>(Color::srgb(0.2, 0.9, 0.3));
        for (x, z) in [(-30.0, 0.0), (0.0, 1.0), (30.0, 200.0)] {
            studio.spawn((Sprite::from_color(Color::srgb(1.0, 0.8, 0.1), Vec2::splat(24.0)), at(x, 15.0, z)));
            studio.spawn((Mesh2d(mesh.clone()), MeshMaterial2d(paint.clone()), at(x, -15.0, z)));
        }
        let bare = studio.picture();
        let thick = BurstSettings::default().with_count(30).with_spread(30.0).with_size(45.0).with_alpha(0.6);
        studio.smoke().burst([0.0, 0.0], thick.clone().with_layer(Layer::Bottom));
        studio.tick(0.5);
        let bottom_only = studio.picture();
        studio.smoke().burst([0.0, 0.0], thick.with_layer(Layer::Top));
        studio.tick(0.5);
        (bare, studio.picture(), bottom_only)
    });
    for y in [85, 115] {
        let is_covered = |picture: &Picture| [130, 160, 190].map(|x| picture.at(x, y) != bare.at(x, y));
        assert_eq!((is_covered(&bottom_only), is_covered(&smoky)), ([true, false, false], [true, true, false]));
    }
    assert_snapshot("sandwich", &smoky);
}

#[test]
fn a_pillar_hides_the_smoke_behind_it_with_msaa_on_or_off_at_every_resolution_and_under_either_projection() {
    in_studio(Space::ThreeD, Look::Billow, |studio| {
        let camera = studio.camera(plain_3d());
        block(studio, vec3(0.6, 8.0, 0.6), vec3(0.0, 2.0, 6.0), unlit(Color::srgb(1.0, 0.0, 0.0)));
        block(studio, vec3(20.0, 12.0, 0.1), vec3(0.0, 2.0, -8.0), unlit(Color::BLACK));
        cloud(studio);
        let scaling_mode = ScalingMode::FixedVertical { viewport_height: 10.0 };
        let lenses = [
            Projection::default(),
            OrthographicProjection { scaling_mode, ..OrthographicProjection::default_3d() }.into(),
        ];
        for (lens, msaa) in lenses.iter().flat_map(|lens| [(lens, Msaa::Off), (lens, Msaa::Sample4)]) {
            for resolution in [Resolution::Full, Resolution::Half, Resolution::Quarter] {
                studio.entity(camera).insert((lens.clone(), msaa));
                studio.painter().style.resolution = resolution;
                let picture = studio.picture();
                assert_eq!(picture.at(160, 100), [255, 0, 0], "{msaa:?} {resolution:?}");
                assert!(picture.at(145, 100)[1] > 100, "{msaa:?} {resolution:?}: {:?}", picture.at(145, 100));
            }
        }
    });
}

#[test]
fn a_sunlit_blast_among_meshes_looks_as_it_did() {
    for (name, look) in [("classic-3d", Look::Classic), ("billow-3d", Look::Billow)] {
        let picture = in_studio(Space::ThreeD, look, |studio| {
            studio.camera((Camera3d::default(), Msaa::Sample4, looking()));
            ground(studio);
            block(studio, vec3(1.0, 4.0, 1.0), vec3(1.5, 2.0, 4.0), Color::srgb(0.6, 0.3, 0.2).into());
            sun(studio, vec3(-1.0, 1.2, 0.6));
            blast(studio, 0.5);
            studio.settle().unwrap();
            studio.painter().draw_beam(&Beam::new([-9.0, 1.0, 2.0], [9.0, 3.0, -3.0]));
            studio.tick(0.0);
            studio.last_picture()
        });
        assert_snapshot(name, &picture);
    }
}

#[test]
fn bevys_lights_light_the_smoke_from_their_side_in_their_colour_and_only_while_they_are_visible() {
    in_studio(Space::ThreeD, Look::Billow, |studio| {
        studio.camera(plain_3d());
        cloud(studio);
        let sides = |picture: Picture| [130, 170].map(|x| picture.crop([x, 85], [20, 30]).level());
        let light = sun(studio, Vec3::NEG_X);
        let [left, right] = sides(studio.picture());
        assert!(left > right + 15.0, "{left} and {right}");
        studio.entity(light).insert(at(1.0, 0.0, 0.0).looking_at(Vec3::ZERO, Vec3::Y));
        let [left, right] = sides(studio.picture());
        assert!(right > left + 15.0, "{left} and {right}");

        studio.entity(light).insert(Visibility::Hidden);
        let dark = studio.picture().at(160, 100);
        assert!(dark.iter().all(|&level| level < 90), "{dark:?}");
        let color = Color::srgb(1.0, 0.0, 0.0);
        let lamp = studio.spawn((PointLight { color, ..default() }, at(0.0, 2.0, 5.0)));
        let [red, green, _] = studio.picture().at(160, 100);
        assert!(red > dark[0] + 50 && green <= dark[1] + 2, "{red} and {green}");
        studio.entity(lamp).insert(RenderLayers::layer(3));
        assert_eq!(studio.picture().at(160, 100), dark);

        let torch = studio.spawn((SpotLight { color, outer_angle: 0.4, ..default() }, at(0.0, 2.0, 6.0)));
        assert!(studio.picture().at(160, 100)[0] > dark[0] + 30);
        studio.entity(torch).insert(at(0.0, 2.0, 6.0).looking_to(Vec3::Z, Vec3::Y));
        assert_eq!(studio.picture().at(160, 100), dark);
    });
}

#[test]
fn smoke_shades_the_ground_from_bevys_sun() {
    let [shaded, bare] = in_studio(Space::ThreeD, Look::Billow, |studio| {
        studio.camera((Camera3d::default(), looking()));
        ground(studio);
        sun(studio, vec3(-2.0, 1.0, 0.0));
        cloud(studio);
        [true, false].map(|shadows| {
            studio.painter().lights.shadows = shadows;
            studio.picture().crop([215, 130], [30, 8]).level()
        })
    });
    assert!(shaded < 0.9 * bare, "{shaded} and {bare}");
}

#[test]
fn a_smoke_light_follows_its_entity_in_2d() {
    in_studio(Space::YUp, Look::Billow, |studio| {
        studio.camera(Camera2d);
        blast(studio, 1.2);
        let lamp = studio.spawn(SmokeLight::point(70.0));
        for (x, sign) in [(-50.0, 1.0), (50.0, -1.0)] {
            studio.entity(lamp).insert(at(x, 0.0, 0.0));
            let picture = studio.picture();
            let [left, right] = [110, 180].map(|x| picture.crop([x, 85], [30, 30]).level());
            assert!(sign * (left - right) > 10.0, "{left} and {right}");
        }
    });
}

#[test]
fn under_hdr_fire_blooms_and_tone_mapping_does_not_dull_it() {
    let [plain, mapped, bloomed] = in_studio(Space::ThreeD, Look::Billow, |studio| {
        studio.insert_resource(ClearColor(Color::BLACK));
        let camera = studio.camera((Camera3d::default(), DebandDither::Disabled, looking()));
        blast(studio, 0.2);
        let plain = studio.picture();
        studio.entity(camera).insert(Hdr);
        let mapped = studio.picture();
        // Only what is brighter than white blooms.
        let mut bloom = Bloom::OLD_SCHOOL;
        (bloom.prefilter.threshold, bloom.prefilter.threshold_softness, bloom.intensity) = (1.0, 0.0, 0.15);
        studio.entity(camera).insert(bloom);
        [plain, mapped, studio.picture()]
    });
    assert_snapshot("bloom", &bloomed);
    let fire = |picture: &Picture| picture.crop([140, 80], [40, 40]).level();
    assert!(fire(&mapped) >= fire(&plain), "{} under HDR, {} without", fire(&mapped), fire(&plain));
    let beside = |picture: &Picture| picture.crop([40, 80], [20, 40]).level();
    assert!(beside(&mapped) < 1.0 && beside(&bloomed) > 8.0, "{} and {}", beside(&mapped), beside(&bloomed));
}

#[test]
fn each_half_of_a_split_screen_shows_what_its_camera_would_alone() {
    let half = [SIZE[0] / 2, SIZE[1]];
    let (split, alone) = in_studio(Space::ThreeD, Look::Billow, move |studio| {
        block(studio, vec3(0.8, 3.0, 0.8), vec3(0.8, 1.0, 4.0), unlit(Color::srgb(0.8, 0.2, 0.1)));
        blast(studio, 0.4);
        let poses = [looking(), at(12.0, 7.0, 9.0).looking_at(MIDDLE, Vec3::Y)];
        let cameras = [0, 1].map(|index| {
            let viewport =
                Viewport { physical_position: uvec2(index * half[0], 0), physical_size: half.into(), ..default() };
            let camera = studio.camera(plain_3d());
            let settings = Camera { order: index as isize, viewport: Some(viewport), ..default() };
            studio.entity(camera).insert((settings, poses[index as usize])).id()
        });
        let split = studio.picture();
        cameras.into_iter().for_each(|camera| studio.entity(camera).despawn());
        studio.target = studio.add_target(half);
        let camera = studio.camera(plain_3d());
        let alone = poses.map(|pose| {
            studio.entity(camera).insert(pose);
            studio.picture()
        });
        (split, alone)
    });
    assert_snapshot("split-screen", &split);
    for (x, alone) in [0, half[0]].into_iter().zip(alone) {
        assert!(split.crop([x, 0], half).distance(&alone) < 0.05);
    }
}

#[test]
fn only_cameras_that_share_a_render_layer_show_the_smoke_and_a_3d_games_hud_camera_shows_none() {
    in_studio(Space::ThreeD, Look::Classic, |studio| {
        let is_bare = |studio: &mut Studio| studio.picture().pixels().all(|pixel| pixel == SKY);
        blast(studio, 0.3);
        let camera = studio.camera(plain_3d());
        assert!(!is_bare(studio));
        studio.entity(camera).insert(RenderLayers::layer(1));
        assert!(is_bare(studio));
        studio.painter().render_layers = RenderLayers::from_layers(&[0, 1]);
        assert!(!is_bare(studio));
        studio.entity(camera).despawn();
        studio.camera(Camera2d);
        assert!(is_bare(studio));
    });
}

#[test]
fn a_resized_target_shows_what_a_new_one_of_that_size_would() {
    in_studio(Space::YUp, Look::Billow, |studio| {
        let camera = studio.camera(Camera2d);
        blast(studio, 0.3);
        studio.picture();
        let (target, size) = (studio.target.clone(), Extent3d { width: 201, height: 133, depth_or_array_layers: 1 });
        studio.world_mut().resource_mut::<Assets<Image>>().get_mut(&target).unwrap().resize(size);
        let resized = studio.picture();
        studio.entity(camera).despawn();
        studio.target = studio.add_target([201, 133]);
        studio.camera(Camera2d);
        assert!(resized == studio.picture() && resized.at(100, 66) != SKY);
    });
}

#[test]
fn paused_smoke_stays_on_screen_a_beam_lasts_one_frame_and_despawned_smoke_clears() {
    in_studio(Space::YUp, Look::Classic, |studio| {
        studio.camera(Camera2d);
        let bare = studio.picture();
        let chimney = studio.spawn(SmokeEmitter::new(Preset::Chimney));
        studio.play(1.5);
        let smoky = studio.last_picture();
        studio.world_mut().resource_mut::<Time<Virtual>>().pause();
        studio.painter().draw_beam(&Beam::new([-100.0, 0.0], [100.0, 0.0]));
        studio.tick(1.0);
        assert!(smoky != bare && studio.last_picture() != smoky);
        studio.tick(1.0);
        assert!(studio.last_picture() == smoky);
        studio.world_mut().resource_mut::<Time<Virtual>>().unpause();
        studio.entity(chimney).despawn();
        studio.tick(30.0);
        assert!(studio.last_picture() == bare);
    });
}

#[test]
fn gas_keeps_to_its_room_and_a_bullet_opens_a_hole() {
    let picture = in_studio(Space::YUp, Look::Billow, |studio| {
        studio.camera(Camera2d);
        studio.spawn((SmokeLevel::from_rows(["#####", "#...#", "#...#", "#####"], 40.0), at(-100.0, 80.0, 0.0)));
        studio.spawn(SmokeGas::default());
        studio.play(2.5);
        studio.smoke().pierce([-55.0, 20.0], [55.0, 20.0], 4.0, 2.0);
        studio.picture()
    });
    assert_snapshot("gas", &picture);
    assert!(picture.at(105, 110) != SKY && picture.at(97, 110) == SKY && picture.at(160, 80) == SKY);
}
