//! Scripts in Fyrox's files, prefabs and inspector.

use std::sync::Arc;

use adapter_fyrox::*;
use fyrox::core::futures::executor::block_on;
use fyrox::core::reflect::Reflect;
use fyrox::core::variable::{mark_inheritable_properties_non_modified, try_inherit_properties};
use fyrox::core::visitor::{Visit, Visitor};
use fyrox::graph::SceneGraph;
use fyrox::gui::UserInterface;
use fyrox::gui::inspector::editors::PropertyEditorDefinitionContainer;
use fyrox::gui::inspector::{InspectorContext, InspectorContextArgs};
use fyrox::gui::text::Text;
use fyrox::plugin::Plugin;
use fyrox::scene::SceneLoader;
use fyrox::scene::base::BaseBuilder;

use crate::support::{Game, TICK, add_car_and_cop, alone, edges};

/// One script of each kind, with every setting given.
fn full_scripts() -> (SmokeScreen, SmokeEmitter, SmokeCollider, SmokeWorld) {
    let world = World::with_settings(Space::ThreeD, WorldSettings::default().with_wind([1.0, 0.0, 2.0])).unwrap();
    let environment = world.environment();
    let screen = ScreenSettings::default().with_max_charges(5).with_deploy_keys([Key::KeyE, Key::ShiftLeft]);
    let emitter = Preset::Fire.settings().with_bursts([TimedBurst::new(0.5, 7)]).with_offset([50.0, 0.0, 0.0]);
    (
        SmokeScreen::new(screen.resolve(environment).unwrap()),
        SmokeEmitter::new(emitter.resolve(environment).unwrap()),
        SmokeCollider::new(ColliderSettings::default().resolve(environment).unwrap()),
        SmokeWorld::new(world.recipe().clone()),
    )
}

fn full_level_scripts() -> (SmokeGas, SmokeWall) {
    let environment = Environment::new(Space::ThreeD);
    let gas = SmokeGas::new(GasSettings::default().resolve(&environment).unwrap());
    (gas, SmokeWall::new(WallSettings::default().with_stops(Stops::Smoke).resolve(&environment).unwrap()))
}

/// Swaps the game's scene for one that has been through a file.
fn save_and_load(game: &mut Game) {
    let (engine, mut visitor) = (&mut game.rig.engine, Visitor::new());
    engine.resource_manager.update_or_load_registry();
    engine.scenes[game.rig.scene].save("Scene", &mut visitor).unwrap();
    visitor.save_binary_to_file("level.rgs").unwrap();
    engine.scenes.remove(game.rig.scene);
    let io = engine.resource_manager.resource_io();
    let (scripts, types) = (engine.serialization_context.clone(), engine.dyn_type_constructors.clone());
    let loader = SceneLoader::from_file("level.rgs", &*io, scripts, types, engine.resource_manager.clone());
    let scene = block_on(block_on(loader).unwrap().0.finish());
    game.rig.scene = game.rig.add_scene(scene);
}

#[test]
fn a_scene_that_fyrox_saved_and_loaded_keeps_every_setting_and_runs() {
    alone(|| {
        let mut game = Game::new();
        let (screen, emitter, collider, world) = full_scripts();
        let base = BaseBuilder::new().with_script(screen.clone()).with_script(emitter.clone());
        let car = game.add(base.with_script(collider.clone()).with_script(world.clone()), [0.0; 3]);
        let cop =
            game.add(BaseBuilder::new().with_tag("enemy".into()).with_script(SmokeWatcher::new(car)), [0.0, 0.0, -7.0]);
        game.play(TICK);
        save_and_load(&mut game);

        let node = &game.graph()[car];
        assert_eq!((node.try_get_script(), node.try_get_script()), (Some(&screen), Some(&emitter)));
        assert_eq!((node.try_get_script(), node.try_get_script()), (Some(&collider), Some(&world)));
        game.smoke().deploy(car);
        assert_eq!(edges(&game.play(1.5)), [("smokeScreen.blinded", cop, car), ("sight.lost", cop, car)]);
        assert_eq!(game.smoke().screen(car).unwrap().charges(), 4);
        assert_eq!(game.smoke().world().emitters().count(), 1);
    });
}

#[test]
fn gas_walls_and_levels_are_saved_too() {
    alone(|| {
        let (mut game, (gas, wall), level) =
            (Game::new(), full_level_scripts(), SmokeLevel::default().with_stops(Stops::Sight));
        let base = BaseBuilder::new().with_script(gas.clone()).with_script(wall.clone()).with_script(level.clone());
        let node = game.add(base, [0.0; 3]);
        save_and_load(&mut game);
        let node = &game.graph()[node];
        assert_eq!((node.try_get_script(), node.try_get_script()), (Some(&gas), Some(&wall)));
        assert_eq!(node.try_get_script(), Some(&level));
    });
}

#[test]
fn an_effect_that_was_built_in_code_and_a_watchers_offsets_are_saved_too() {
    alone(|| {
        let (mut game, effect) = (Game::new(), SmokeEffect::new(Stock::Campfire.effect()));
        let watcher = SmokeWatcher::default().with_eye_offset([0.0, 1.7, 0.0].into()).with_lowest_layer(Layer::Top);
        let node = game.add(BaseBuilder::new().with_script(effect.clone()).with_script(watcher.clone()), [0.0; 3]);
        save_and_load(&mut game);
        let node = &game.graph()[node];
        assert_eq!((node.try_get_script(), node.try_get_script()), (Some(&effect), Some(&watcher)));
        assert_eq!(SmokeEffect::default(), SmokeEffect::stock(Stock::FuelExplosion));
    });
}

#[test]
fn a_saved_game_goes_on_bit_for_bit() {
    alone(|| {
        let mut game = Game::new();
        let [car, cop] = add_car_and_cop(game.graph());
        game.graph()[car].add_script(SmokeEmitter::new(Preset::Exhaust));
        game.graph()[cop].add_script(SmokeWatcher::new(car));
        game.smoke().deploy(car);
        game.play(1.0);
        let saved = game.smoke().world().save();
        let play_on = |game: &mut Game| {
            let events: Vec<Event> =
                game.play(5.0).iter().filter(|it| it.scene == game.rig.scene).map(|it| it.event).collect();
            (events, game.smoke().world().hash())
        };
        let straight = play_on(&mut game);

        save_and_load(&mut game);
        game.smoke().set_world(World::load(&saved).unwrap());
        let (events, hash) = play_on(&mut game);
        assert!(matches!(events[..2], [Event::Blinded { .. }, Event::SightLost { .. }]), "the new scene is told");
        assert_eq!((events[2..].to_vec(), hash), straight);
    });
}

#[test]
fn a_file_with_fewer_or_other_settings_still_loads() {
    let mut file = Visitor::new();
    {
        let mut script = file.enter_region("Script").unwrap();
        fyrox::core::variable::InheritableVariable::from(Some(9_u32)).visit("MaxCharges", &mut script).unwrap();
        true.visit("FromALaterVersion", &mut script).unwrap();
    }
    let mut script = SmokeScreen::default();
    script.visit("Script", &mut Visitor::load_from_memory(&file.save_binary_to_vec().unwrap()).unwrap()).unwrap();
    assert_eq!(script, SmokeScreen::new(ScreenSettings::default().with_max_charges(9)));
}

#[test]
fn every_setting_is_a_reflected_field() {
    fn check(script: &dyn Reflect, settings: impl serde::Serialize) {
        let serde_json::Value::Object(settings) = serde_json::to_value(settings).unwrap() else { panic!() };
        assert!(!settings.values().any(serde_json::Value::is_null), "a setting was lost: {settings:?}");
        script.fields_ref(&mut |fields| {
            let fields = &fields[fields.len() - settings.len()..];
            let names = fields.iter().map(|field| field.name.replace('_', ""));
            assert!(names.eq(settings.keys().map(|name| name.to_lowercase())));
            assert!(fields.iter().all(|field| !field.doc.is_empty()));
        });
    }
    let (screen, emitter, collider, world) = full_scripts();
    check(&screen, screen.settings());
    check(&emitter, emitter.settings());
    check(&collider, collider.settings());
    check(&world, world.settings());
    let (gas, wall) = full_level_scripts();
    check(&gas, gas.settings());
    check(&wall, wall.settings());
}

#[test]
fn the_inspector_has_an_editor_for_every_setting() {
    let editors = Arc::new(PropertyEditorDefinitionContainer::with_default_editors());
    SmokePlugin::new(Space::ThreeD).register_property_editors(editors.clone());
    let mut ui = UserInterface::new([800.0, 600.0].into());
    let (screen, emitter, collider, world) = full_scripts();
    let ((gas, wall), level) = (full_level_scripts(), SmokeLevel::default());
    for object in [&screen as &dyn Reflect, &emitter, &collider, &world, &gas, &wall, &level, &SmokeWatcher::default()]
    {
        InspectorContext::from_object(InspectorContextArgs {
            object,
            ctx: &mut ui.build_ctx(),
            definition_container: editors.clone(),
            environment: None,
            layer_index: 0,
            generate_property_string_values: false,
            filter: Default::default(),
            name_column_width: 150.0,
            base_path: String::new(),
            has_parent_object: false,
        });
    }
    let labels: Vec<String> = ui.linear_iter().filter_map(|node| node.cast::<Text>().map(Text::text)).collect();
    let complaints = labels.iter().filter(|label| label.contains("Is Missing") || label.contains("Unable"));
    // Only the scene editor has one for a node's handle.
    let complaints = complaints.filter(|label| !label.contains("Handle<"));
    assert_eq!(complaints.collect::<Vec<_>>(), [""; 0]);
    for wanted in
        ["Max Charges", "ShiftLeft", "Color Over Life", "MissileTrail", "Bounce", "Billow", "Fill Seconds", "Stops"]
    {
        assert!(labels.iter().any(|label| label == wanted), "no label says {wanted}");
    }
}

#[test]
fn an_instance_follows_its_prefab_but_for_the_settings_that_it_changed() {
    let mut prefab = SmokeScreen::default();
    let mut instance = prefab.clone();
    mark_inheritable_properties_non_modified(&mut instance, &[]);
    instance.tune(|settings| settings.with_max_charges(9));
    prefab.tune(|settings| settings.with_max_charges(1).with_blind_radius(8.0));
    try_inherit_properties(&mut instance, &prefab, &[]).unwrap();
    assert_eq!(instance.settings(), ScreenSettings::default().with_max_charges(9).with_blind_radius(8.0));
}

#[test]
fn a_restored_world_follows_the_nodes_as_they_are_now() {
    alone(|| {
        let mut game = Game::new();
        let [car, cop] = add_car_and_cop(game.graph());
        for node in [car, cop] {
            game.graph()[node].add_script(SmokeEmitter::new(Preset::Exhaust));
        }
        game.play(1.0);
        let saved = game.smoke().world().clone();
        game.graph().remove_node(cop);
        game.graph()[car].try_get_script_mut::<SmokeEmitter>().unwrap().tune(|it| it.with_intensity(0.0));
        game.play(1.0);

        game.smoke().set_world(saved);
        assert!(game.particles() > 0);
        game.play(2.0);
        assert_eq!((game.particles(), game.smoke().world().emitters().count()), (0, 1));
    });
}

#[test]
fn scripts_that_the_first_release_saved_keep_every_setting() {
    fn check<S: Visit + Default, T: serde::Serialize>(name: &str, settings: fn(&S) -> T) -> S {
        let saved: serde_json::Value = serde_json::from_str(include_str!("../saves/scripts-0.1.json")).unwrap();
        let mut script = S::default();
        script
            .visit(name, &mut Visitor::load_from_memory(include_bytes!("../saves/scripts-0.1.save")).unwrap())
            .unwrap();
        let mut loaded = serde_json::to_value(settings(&script)).unwrap();
        loaded.as_object_mut().unwrap().retain(|_, value| !value.is_null());
        assert_eq!(loaded, saved[name]);
        script
    }
    check("Screen", SmokeScreen::settings);
    check("Emitter", SmokeEmitter::settings);
    check("Collider", SmokeCollider::settings);
    assert_eq!(*check("World", SmokeWorld::settings).bottom_z, Some(2.0));
}
