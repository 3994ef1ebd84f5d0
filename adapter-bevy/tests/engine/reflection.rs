//! What inspectors and Bevy's scene files need of the components.

use std::any::TypeId;

use adapter_bevy::fields::Settings;
use adapter_bevy::prelude::*;
use adapter_bevy::{Environment, Key, Layer, Level, Shape};
use bevy::prelude::*;
use bevy::reflect::serde::{ReflectDeserializer, ReflectSerializer};
use bevy::reflect::structs::DynamicStruct;
use serde::de::DeserializeSeed;

use crate::support::{Game, server};

/// Writes a component as Bevy's scenes do, and reads it back.
fn through_a_file<C: FromReflect>(component: &C) -> C {
    let game = server(SmokePlugin::new_3d());
    let registry = game.world().resource::<AppTypeRegistry>().read();
    let text = ron::to_string(&ReflectSerializer::new(component, &registry)).unwrap();
    let value = ReflectDeserializer::new(&registry).deserialize(&mut ron::Deserializer::from_str(&text).unwrap());
    C::from_reflect(&*value.unwrap()).unwrap()
}

#[test]
fn every_setting_comes_back_from_a_scene_file() {
    let environment = Environment::new(Space::ThreeD);
    for &preset in Preset::ALL {
        let settings = preset.settings().in_force(&environment).unwrap();
        assert_eq!(through_a_file(&SmokeEmitter::new(settings.clone())).settings(), settings);
    }
    let screen = ScreenSettings::default().with_deploy_keys([Key::MetaLeft]).in_force(&environment).unwrap();
    assert_eq!(through_a_file(&SmokeScreen::new(screen.clone())).settings(), screen);
    let gas = GasSettings::default().in_force(&environment).unwrap();
    assert_eq!(through_a_file(&SmokeGas::new(gas.clone())).settings(), gas);
    let tiles = SmokeLevel::from_rows(["#.#"], 2.0);
    assert_eq!(through_a_file(&tiles), tiles);
}

#[test]
fn a_level_and_an_effect_that_were_built_in_code_come_back_from_a_scene_file() {
    let level = Level::from_rows(["#.#"], 2.0).with_box([0.0; 3], [1.0; 3]);
    let level = SmokeLevel::new(level.with_triangles(&[Vec3::X, Vec3::Y, Vec3::Z], &[[0, 1, 2]]));
    assert_eq!(through_a_file(&level), level);
    for effect in Stock::ALL.iter().map(|stock| SmokeEffect::new(stock.effect()).with_size(2.0)) {
        assert_eq!(through_a_file(&effect), effect);
    }
    let watcher = SmokeWatcher::default().with_eye_offset(Vec3::Y).with_lowest_layer(Layer::Top);
    assert_eq!(through_a_file(&watcher), watcher);
}

#[test]
fn the_default_effect_is_an_explosion() {
    let mut game = server(SmokePlugin::new_3d());
    game.spawn(SmokeEffect::default());
    game.tick(0.1);
    assert!(game.smoke().counts().particles > 0 && SmokeEffect::default() == SmokeEffect::stock(Stock::FuelExplosion));
}

#[test]
fn every_component_is_registered_as_one_with_a_default() {
    let game = server(SmokePlugin::new_3d());
    let registry = game.world().resource::<AppTypeRegistry>().read();
    let names = "Screen Emitter Gas Vent Collider Wall Level Watcher Tags Id Light";
    for name in names.split(' ').map(|name| format!("Smoke{name}")) {
        let registration = registry.get_with_short_type_path(&name).unwrap_or_else(|| panic!("{name}"));
        assert!(registration.contains::<ReflectComponent>() && registration.contains::<ReflectDefault>(), "{name}");
    }
}

#[test]
fn an_inspectors_edit_reaches_the_world() {
    let mut game = server(SmokePlugin::new_3d());
    let chimney = game.spawn(SmokeEmitter::new(Preset::Chimney));
    game.tick(0.1);
    let mut component = game.world_mut().get_reflect_mut(chimney, TypeId::of::<SmokeEmitter>()).unwrap();
    *component.path_mut::<Option<Color>>("color").unwrap() = Some(Color::srgb(1.0, 0.0, 0.0));
    *component.path_mut::<Option<String>>("shape").unwrap() = Some("Ring".into());
    game.tick(0.1);
    let id = game.smoke().emitter_id(chimney).unwrap();
    let recipe = game.smoke().emitter(id).unwrap().recipe();
    assert_eq!((recipe.color.to_array(), recipe.shape), ([1.0, 0.0, 0.0, 1.0], Shape::Ring));
}

#[test]
fn a_file_from_before_a_setting_was_added_leaves_it_at_its_default() {
    let mut old = DynamicStruct::default();
    old.insert("max_charges", Some(5_u32));
    assert_eq!(SmokeScreen::from_reflect(&old).unwrap().settings(), ScreenSettings::default().with_max_charges(5));
}
