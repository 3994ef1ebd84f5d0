//! What users stored with an earlier release opens whole. The files in `saves/` are never written again.

use smoke_core::scene::{Playback, Scene};
use smoke_core::{Key, Look, Preset, Response, World};

/// Both saves of format 1 are of this scene at 2.4 s.
fn scene() -> Scene {
    Scene::load(include_bytes!("../../saves/1/scene.json"), "scene.json").unwrap()
}

fn assert_whole(world: &World) {
    let id = |name: &str| scene().id(name).unwrap();
    let (counts, screen) = (world.counts(), world.screen(id("Car")).unwrap());
    assert_eq!([counts.particles, counts.spawned, counts.refused], [527, 552, 48]);
    assert_eq!((world.recipe().seed, world.recipe().look, world.recipe().wind.x), (7, Look::Billow, 1.5));
    assert_eq!((screen.charges(), screen.puffs().count(), screen.settings().max_puffs), (1, 6, Some(6)));
    assert!((screen.recharge_progress() - 1.7 / 3.0).abs() < 1e-6);
    let presets = world.emitters().map(|(emitter, _)| world.emitter(emitter).unwrap().recipe().preset);
    assert_eq!(presets.collect::<Vec<_>>(), [Preset::Chimney, Preset::MissileTrail]);
    assert_eq!(world.collider(id("Wall")).unwrap().response, Some(Response::Bounce));
    assert_eq!(world.watchers().collect::<Vec<_>>(), [(id("Tower"), id("Car"))]);
    assert!(world.tags(id("Cop")).eq(["enemy"]) && world.is_blinded(id("Cop")) && world.is_key_down(Key::KeyD));
    let (through_the_hole, across_it) = (
        world.transmittance([12.0, 3.0, 0.0], [-12.0, 1.0, 14.0]),
        world.transmittance([0.0, 1.0, -9.0], [0.0, 1.0, 20.0]),
    );
    assert!((through_the_hole - 0.68).abs() < 0.01 && across_it < 0.01, "{through_the_hole} {across_it}");
}

#[test]
fn a_world_of_format_1_opens_whole_and_goes_on() {
    let mut world = World::load(include_bytes!("../../saves/1/world.save")).unwrap();
    assert_whole(&world);
    world.update(1.3);
    assert!(world.events().iter().any(|event| event.name() == "smokeScreen.recharged"));
}

#[test]
fn a_playback_of_format_1_opens_whole_and_goes_on() {
    let mut playback = Playback::resume(&scene(), include_bytes!("../../saves/1/playback.save")).unwrap();
    assert_whole(playback.world());
    assert_eq!((playback.time(), playback.bodies().count(), playback.beams().count()), (2.4, 6, 1));
    playback.advance(1.0);
    assert_eq!(playback.bodies().count(), 5, "the timeline goes on");
}
