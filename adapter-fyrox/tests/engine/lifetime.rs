//! However a screen, an emitter or a pursuer goes away, it leaves nothing behind.

use std::cell::Cell;

use adapter_fyrox::{EmitterSettings, Event, SmokeEmitter, SmokeScreen, SmokeWatcher, World};
use fyrox::core::pool::Handle;
use fyrox::engine::ApplicationLoopController;
use fyrox::graph::SceneGraph;
use fyrox::gui::message::{ButtonState, KeyCode, OsEvent};
use fyrox::scene::Scene;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::graph::GraphUpdateSwitches;
use fyrox::scene::node::Node;

use crate::support::{Game, TICK, add_car_and_cop, alone, edges};

const BLINDED: &str = "smokeScreen.blinded";
const CLEARED: &str = "smokeScreen.cleared";

fn blind_a_cop(game: &mut Game) -> [Handle<Node>; 2] {
    let [car, cop] = add_car_and_cop(game.graph());
    game.smoke().deploy(car);
    assert_eq!(edges(&game.play(0.5)), [(BLINDED, cop, car)]);
    assert!(game.smoke().is_blinded(cop));
    [car, cop]
}

/// `end` is given the car and the cop.
fn ends_blinding(end: impl FnOnce(&mut Game, Handle<Node>, Handle<Node>)) -> (Game, Handle<Node>) {
    let mut game = Game::new();
    let [car, cop] = blind_a_cop(&mut game);
    end(&mut game, car, cop);
    assert_eq!(edges(&game.play(TICK)), [(CLEARED, cop, car)]);
    assert_eq!(edges(&game.play(8.0)), []);
    (game, car)
}

fn ends_the_screen(end: impl FnOnce(&mut Game, Handle<Node>)) {
    let entity = Cell::new(0);
    let (mut game, _) = ends_blinding(|game, car, _| {
        entity.set(game.smoke().screen(car).unwrap().entity());
        end(game, car);
    });
    assert_eq!(game.particles(), 0);
    let smoke = game.smoke();
    assert_eq!(smoke.world().screens().count(), 0);
    assert_eq!((smoke.world().pose(entity.get()), smoke.node(entity.get())), (None, None));
}

#[test]
fn deleting_the_car_ends_its_screen() {
    alone(|| ends_the_screen(|game, car| game.graph().remove_node(car)));
}

#[test]
fn disabling_the_car_ends_its_screen() {
    alone(|| ends_the_screen(|game, car| _ = game.graph()[car].set_enabled(false)));
}

#[test]
fn disabling_the_cars_parent_ends_its_screen() {
    alone(|| {
        ends_the_screen(|game, car| {
            let parent = game.add(BaseBuilder::new().with_enabled(false), [0.0; 3]);
            game.graph().link_nodes(car, parent);
        });
    });
}

#[test]
fn removing_the_script_ends_its_screen() {
    alone(|| ends_the_screen(|game, car| game.graph()[car].remove_script(0)));
}

#[test]
fn switching_the_script_off_ends_its_screen() {
    alone(|| {
        ends_the_screen(|game, car| *game.graph()[car].try_get_script_mut::<SmokeScreen>().unwrap().enabled = false)
    });
}

#[test]
fn deleting_a_pursuer_clears_it() {
    alone(|| drop(ends_blinding(|game, _, cop| game.graph().remove_node(cop))));
}

#[test]
fn a_pursuer_that_loses_its_tag_is_cleared() {
    alone(|| drop(ends_blinding(|game, _, cop| _ = game.graph()[cop].set_tag("friend".into()))));
}

#[test]
fn a_car_that_is_enabled_again_has_a_full_rack() {
    alone(|| {
        let (mut game, car) = ends_blinding(|game, car, _| _ = game.graph()[car].set_enabled(false));
        game.graph()[car].set_enabled(true);
        game.play(TICK);
        assert_eq!(game.smoke().screen(car).unwrap().charges(), 2);
    });
}

#[test]
fn a_node_in_a_deleted_ones_slot_does_not_inherit_its_blindness() {
    alone(|| {
        let mut game = Game::new();
        let [car, cop] = blind_a_cop(&mut game);
        game.graph().remove_node(cop);
        let next = game.add(BaseBuilder::new().with_tag("enemy".into()), [0.0, 0.0, -4.0]);
        assert_eq!(next.index(), cop.index());
        let mut edges = edges(&game.play(TICK));
        edges.sort();
        assert_eq!(edges, [(BLINDED, next, car), (CLEARED, cop, car)]);
    });
}

#[test]
fn unloading_a_scene_clears_its_pursuers_and_restores_its_watchers() {
    alone(|| {
        let mut game = Game::new();
        let [car, cop] = blind_a_cop(&mut game);
        let lookout = game.add(BaseBuilder::new().with_script(SmokeWatcher::new(car)), [0.0, 0.0, -20.0]);
        assert_eq!(edges(&game.play(1.0)), [("sight.lost", lookout, car)]);
        game.rig.engine.scenes.remove(game.rig.scene);
        let mut edges = edges(&game.play(1.0));
        edges.sort();
        assert_eq!(edges, [("sight.regained", lookout, car), (CLEARED, cop, car)]);

        game.rig.scene = game.rig.add_scene(Scene::new());
        assert_eq!((game.play(TICK), game.particles()), (vec![], 0));
    });
}

#[test]
fn a_deleted_emitters_particles_live_out_their_lives() {
    alone(|| {
        let mut game = Game::new();
        let settings = EmitterSettings::default().with_emit_rate(60.0).with_min_life_time(2.0).with_max_life_time(2.0);
        let node = game.add(BaseBuilder::new().with_script(SmokeEmitter::new(settings)), [0.0; 3]);
        game.play(1.0);
        let born = game.particles();
        assert!((60..=61).contains(&born), "{born}");
        game.graph().remove_node(node);
        game.play(0.5);
        assert_eq!(game.particles(), born);
        game.play(2.0);
        assert_eq!(game.particles(), 0);
        assert_eq!(game.smoke().world().emitters().count(), 0);
    });
}

#[test]
fn two_scenes_do_not_share_smoke() {
    alone(|| {
        let mut game = Game::new();
        let mut other = Scene::new();
        let twins = add_car_and_cop(&mut other.graph);
        let other = game.rig.add_scene(other);
        assert_eq!(blind_a_cop(&mut game), twins);
        let smoke = game.rig.smoke.scene(other);
        assert_eq!((smoke.world().counts().particles, smoke.is_blinded(twins[1])), (0, false));
        assert_eq!(smoke.screen(twins[0]).unwrap().charges(), 2);
    });
}

/// `set_paused` takes effect by the next tick, which `tick` plays.
fn freezes(set_paused: impl Fn(&mut Game, bool), tick: impl Fn(&mut Game)) {
    let mut game = Game::new();
    let [car, _] = blind_a_cop(&mut game);
    game.play(2.0);
    let before: World = game.smoke().world().clone();
    set_paused(&mut game, true);
    for tick_count in 0..600 {
        tick(&mut game);
        let state = if tick_count % 2 == 0 { ButtonState::Pressed } else { ButtonState::Released };
        let key = OsEvent::KeyboardInput { button: KeyCode::Space, state, text: String::new() };
        game.rig.smoke.handle_input(&key, &game.rig.engine.scenes);
        game.smoke().deploy(car);
    }
    tick(&mut game);
    assert_eq!(game.smoke().world().hash(), before.hash());

    set_paused(&mut game, false);
    let events = game.play(4.0);
    assert!(matches!(events[..], [ref only] if matches!(only.event, Event::Cleared { .. })), "{events:?}");
}

#[test]
fn pausing_freezes_the_smoke() {
    alone(|| freezes(|game, is_paused| game.smoke().set_paused(is_paused), |game| game.rig.tick(TICK)));
}

#[test]
fn disabling_the_scene_freezes_the_smoke() {
    alone(|| {
        let set_paused =
            |game: &mut Game, is_paused: bool| *game.rig.engine.scenes[game.rig.scene].enabled = !is_paused;
        freezes(set_paused, |game| game.rig.tick(TICK));
    });
}

#[test]
fn pausing_the_graph_freezes_the_smoke() {
    alone(|| {
        let paused_tick = |Game { rig, .. }: &mut Game| {
            let switches = [(rig.scene, GraphUpdateSwitches { paused: true, ..Default::default() })];
            let controller = ApplicationLoopController::Headless { running: &Cell::new(true) };
            rig.engine.update(TICK as f32, controller, &mut 0.0, switches.into_iter().collect());
            rig.smoke.step(TICK, &rig.engine.scenes, &rig.engine.script_processor);
        };
        freezes(|_, _| {}, paused_tick);
    });
}

#[test]
fn what_a_call_attached_to_a_node_goes_with_the_node_even_in_its_first_tick() {
    alone(|| {
        let mut game = Game::new();
        let node = game.add(BaseBuilder::new(), [0.0; 3]);
        let entity = game.smoke().follow(node);
        game.smoke().world_mut().add_screen(entity, Default::default()).unwrap();
        game.graph().remove_node(node);
        game.play(TICK);
        assert_eq!(game.smoke().world().screens().count(), 0);
    });
}

#[test]
fn clearing_the_smoke_clears_the_pursuers_and_fills_the_racks() {
    alone(|| {
        let (mut game, car) = ends_blinding(|game, _, cop| {
            game.smoke().clear();
            assert!(game.particles() == 0 && !game.smoke().is_blinded(cop));
        });
        assert_eq!(game.smoke().screen(car).map(|screen| screen.charges()), Some(2));
    });
}
