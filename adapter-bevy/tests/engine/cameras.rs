//! Which camera shows which smoke, and when.

use std::time::Duration;

use adapter_bevy::World;
use adapter_bevy::prelude::*;
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;

use crate::set::*;
use crate::studio::{SKY, Studio, in_studio};
use crate::support::{Game, at};

fn is_bare(studio: &mut Studio) -> bool {
    studio.picture().pixels().all(|pixel| pixel == SKY)
}

#[test]
fn a_muzzle_flash_on_a_view_models_layer_is_drawn_by_that_camera_alone() {
    in_studio(Space::ThreeD, Look::Billow, |studio| {
        let camera = studio.camera(plain_3d());
        studio.spawn((
            SmokeEffect::stock(Stock::MuzzleFlash).with_size(3.0),
            RenderLayers::layer(1),
            at(0.0, 2.0, 6.0),
        ));
        studio.tick(0.02);
        assert!(is_bare(studio));
        studio.entity(camera).insert(RenderLayers::layer(1));
        let flash = studio.picture();
        assert!(!is_bare(studio));
        studio.smoke().explosion(MIDDLE, 3.0);
        assert!(studio.picture() == flash, "the world's smoke is not that camera's");
    });
}

#[test]
fn the_smoke_of_a_hidden_entity_goes_on_unseen_by_the_player_and_the_ai() {
    in_studio(Space::ThreeD, Look::Classic, |studio| {
        studio.camera(plain_3d());
        let parent = studio.spawn((Visibility::Hidden, at(0.0, 2.0, 0.0)));
        studio.spawn((SmokeGas::default(), ChildOf(parent)));
        studio.spawn((SmokeEffect::stock(Stock::Campfire), Visibility::Inherited, ChildOf(parent)));
        studio.play(2.0);
        assert!(is_bare(studio) && studio.smoke().visibility(EYE, -EYE) == 1.0);
        studio.entity(parent).insert(Visibility::Inherited);
        assert!(studio.picture().at(160, 100) != SKY && studio.smoke().visibility(EYE, MIDDLE) < 0.1);
    });
}

#[test]
fn a_kill_cam_shows_an_earlier_world_while_another_camera_shows_the_live_one() {
    in_studio(Space::ThreeD, Look::Billow, |studio| {
        studio.camera(plain_3d());
        blast(studio, 0.2);
        let (earlier, then) = (World::clone(studio.smoke()), studio.picture());
        studio.tick(0.8);
        let (now, live_target) = (studio.picture(), studio.target.clone());

        studio.target = studio.add_target(now.size);
        let kill_cam = studio.camera(plain_3d());
        studio.painter().draw_for(kill_cam, &earlier);
        assert!(studio.picture().gap(&then) <= 1 && then.gap(&now) > 50);
        assert!(studio.read(&live_target).unwrap() == now.rgba);
        studio.painter().stop_drawing_for(kill_cam);
        assert!(studio.picture().gap(&now) <= 1);
    });
}

#[test]
fn a_beam_from_fixed_update_shows_in_every_frame_until_a_tick_draws_none() {
    #[derive(Component)]
    struct Laser;

    in_studio(Space::YUp, Look::Classic, |studio| {
        studio.camera(Camera2d);
        studio.settle().unwrap();
        studio.insert_resource(Time::<Fixed>::from_duration(Duration::from_secs(1) / 64));
        studio.add_systems(FixedUpdate, |_: Single<&Laser>, mut painter: ResMut<SmokePainter>| {
            painter.draw_beam(&Beam::new([-100.0, 0.0], [100.0, 0.0]));
        });
        let laser = studio.spawn((Laser, Transform::default()));
        // Two ticks in one frame draw it once.
        studio.tick(2.5 / 64.0);
        let first = studio.last_picture();
        for _ in 0..8 {
            studio.tick(1.0 / 144.0);
            assert!(studio.last_picture() == first && first.at(160, 100) != SKY);
        }
        studio.entity(laser).despawn();
        studio.tick(1.0 / 64.0);
        assert!(is_bare(studio));
    });
}
