//! Glass, sprites and other libraries' particles, in their place among the smoke.

use adapter_bevy::prelude::*;
use bevy::camera::Hdr;
use bevy::core_pipeline::oit::OrderIndependentTransparencySettings;
use bevy::core_pipeline::prepass::DepthPrepass;
use bevy::prelude::*;
use bevy_firework::bevy_utilitarian::prelude::{RandF32, RandValue};
use bevy_firework::core::{EmissionPacing, EmissionSettings, ParticleSettings, ParticleSpawner};
use bevy_firework::curve::FireworkGradient;
use tests::lineup::{self, Kind, Shot, Thing};

use crate::set::*;
use crate::studio::{Studio, in_studio};
use crate::support::{Game, at};

fn material(&Thing { kind, grey, alpha, .. }: &Thing) -> StandardMaterial {
    let color = Color::srgb(grey, grey, grey);
    match kind {
        Kind::Opaque => unlit(color),
        Kind::Blended => StandardMaterial { alpha_mode: AlphaMode::Blend, ..unlit(color.with_alpha(alpha)) },
        Kind::Additive => StandardMaterial { alpha_mode: AlphaMode::Add, ..unlit(Color::linear_rgb(grey, grey, grey)) },
        Kind::Refractive => glass(color),
    }
}

fn glass(base_color: Color) -> StandardMaterial {
    StandardMaterial { base_color, specular_transmission: 1.0, perceptual_roughness: 0.0, thickness: 0.02, ..default() }
}

fn draw(studio: &mut Studio, shot: &Shot) -> Vec<u8> {
    studio.insert_resource(ClearColor(Color::srgb(shot.sky, shot.sky, shot.sky)));
    studio.painter().draw(shot.smoke);
    let square = studio.world_mut().add_asset::<Mesh>(Rectangle::new(1.0, 1.0));
    let add = |thing: &Thing| {
        let paint = MeshMaterial3d::<StandardMaterial>(studio.world_mut().add_asset(material(thing)));
        let [x, y, z] = thing.center.into();
        studio.spawn((Mesh3d(square.clone()), paint, at(x, y, z).with_scale(Vec3::splat(thing.side))))
    };
    let things: Vec<_> = shot.things.iter().map(add).collect();
    let picture = studio.picture();
    things.into_iter().for_each(|thing| studio.entity(thing).despawn());
    picture.rgba
}

fn check_lineup(kinds: &'static [Kind], seed: u64, settings: impl Bundle) {
    in_studio(Space::ThreeD, Look::Classic, move |studio| {
        studio.camera((Camera3d::default(), Transform::from_translation(lineup::EYE.to_array().into()), settings));
        lineup::check(kinds, lineup::IN_LINEAR_LIGHT, seed, |shot| draw(studio, shot));
    });
}

#[test]
fn under_a_default_camera_things_of_every_kind_show_by_the_transmittance_in_front_of_them() {
    check_lineup(&[Kind::Opaque, Kind::Blended, Kind::Additive, Kind::Refractive], 1, ());
}

#[test]
fn so_they_do_with_no_msaa_and_with_order_independent_transparency() {
    // There Bevy itself draws nothing additive.
    check_lineup(
        &[Kind::Opaque, Kind::Blended, Kind::Refractive],
        2,
        (Msaa::Off, OrderIndependentTransparencySettings::default()),
    );
}

#[test]
fn a_refracting_window_shows_the_smoke_and_not_the_enemy_behind_it() {
    for is_hdr in [false, true] {
        let [open, empty, manned] = in_studio(Space::ThreeD, Look::Billow, move |studio| {
            let camera = studio.camera((Camera3d::default(), looking()));
            if is_hdr {
                studio.entity(camera).insert(Hdr);
            }
            cloud(studio);
            let open = studio.picture();
            block(studio, vec3(1.2, 1.2, 0.02), EYE.move_towards(MIDDLE, 3.0), glass(Color::WHITE));
            let empty = studio.picture();
            block(studio, Vec3::ONE, vec3(0.0, 1.6, -6.0), unlit(Color::srgb(1.0, 0.0, 0.0)));
            [open, empty, studio.picture()].map(|it| it.crop([145, 85], [30, 30]))
        });
        assert!(manned.gap(&empty) <= 1, "{}", manned.gap(&empty));
        assert!(open.level() > 150.0 && empty.distance(&open) < 20.0, "{} and {}", open.level(), empty.level());
    }
}

#[test]
fn nothing_shows_in_the_pixels_that_a_window_shares_with_its_frame() {
    let [red, blue] = in_studio(Space::ThreeD, Look::Classic, |studio| {
        studio.camera((Camera3d::default(), looking()));
        let middle = EYE.move_towards(MIDDLE, 3.0);
        block(studio, vec3(1.2, 1.2, 0.02), middle, glass(Color::WHITE));
        let bar = block(studio, vec3(1.2, 0.1, 0.05), middle, unlit(Color::BLACK));
        studio.entity(bar).get_mut::<Transform>().unwrap().rotate_z(0.2);
        cloud(studio);
        [Color::srgb(1.0, 0.0, 0.0), Color::srgb(0.0, 0.0, 1.0)].map(|sky| {
            studio.insert_resource(ClearColor(sky));
            studio.picture().crop([150, 90], [20, 20])
        })
    });
    assert!(red.gap(&blue) <= 2, "{}", red.gap(&blue));
}

#[test]
fn under_hdr_the_brightest_lamp_does_not_show_through_opaque_smoke() {
    in_studio(Space::ThreeD, Look::Billow, |studio| {
        studio.camera((Camera3d::default(), Hdr, looking()));
        studio.smoke().add_gas_at(MIDDLE, GasSettings::default()).unwrap();
        studio.play(3.0);
        let (place, dark) = (vec3(0.0, 1.5, -7.0), studio.picture());
        assert!(studio.smoke().visibility(EYE, place) < 1e-4);
        for level in [200.0, 1000.0] {
            let glowing = StandardMaterial { emissive: LinearRgba::WHITE * level, ..default() };
            let lamp = block(studio, Vec3::ONE, place, glowing);
            assert!(studio.picture().gap(&dark) <= 2, "{level}: {}", studio.picture().gap(&dark));
            studio.entity(lamp).despawn();
        }
    });
}

#[test]
fn fireworks_particles_show_before_a_cloud_and_are_hidden_behind_it() {
    let [bare, smoky] = in_studio(Space::ThreeD, Look::Billow, |studio| {
        // Its particles fade against the depth prepass.
        studio.camera((Camera3d::default(), DepthPrepass, looking()));
        for (color, place) in [(LinearRgba::GREEN, at(-0.5, 2.4, 6.0)), (LinearRgba::RED, at(0.6, 1.6, -6.0))] {
            let particles = ParticleSettings {
                base_color: FireworkGradient::constant(color),
                initial_scale: RandF32::constant(0.8),
                acceleration: Vec3::ZERO,
                ..default()
            };
            let emission = EmissionSettings { emission_pacing: EmissionPacing::OneShot(3), ..default() };
            let (particle_settings, emission_settings) = (vec![particles], vec![emission]);
            studio.spawn((
                ParticleSpawner { particle_settings, emission_settings, ..default() },
                place,
                GlobalTransform::from(place),
            ));
        }
        studio.play(0.3);
        let bare = studio.picture();
        cloud(studio);
        [bare, studio.picture()]
    });
    let count = |picture: &crate::studio::Picture, channel: usize| {
        picture.pixels().filter(|pixel| pixel[channel].saturating_sub(pixel[1 - channel]) > 100).count()
    };
    let [reds, greens] = [0, 1].map(|channel| [&bare, &smoky].map(|picture| count(picture, channel)));
    assert!(reds[0] > 30 && reds[1] == 0, "{reds:?}");
    assert!(greens[0] > 200 && greens[1] > greens[0] * 2 / 3, "{greens:?}");
}
