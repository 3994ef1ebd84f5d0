use smoke_core::*;

use crate::support::*;

#[test]
fn an_error_names_the_setting_and_its_value_and_changes_nothing() {
    let mut world = busy_after(Space::ThreeD, 10);
    let before = world.hash();
    let errors = [
        world.add_screen(CAR, ScreenSettings::default().with_blind_radius(f32::NAN)),
        world.tune_screen(CAR, |settings| settings.with_min_size(3.0).with_max_size(2.0)),
        world.tune_screen(COP, |same| same),
        world.add_emitter(77, EmitterSettings::default().with_emit_rate(-1.0)).map(drop),
        world.add_emitter_at([f32::INFINITY, 0.0], Preset::Fire).map(drop),
        world.add_collider(77, ColliderSettings::plane([0.0, 0.0])),
        world.tune(|settings| settings.with_scale(0.0)),
    ];
    assert_eq!(
        errors.map(|error| error.unwrap_err().to_string()),
        [
            "`blind_radius` is NaN, but must be from 0 to 1e9",
            "`min_size` is 3.0, but must be no more than its maximum",
            "entity 2 has no smoke screen",
            "`emit_rate` is -1.0, but must be from 0 to 1e9",
            "`position` is Vec3(inf, 0.0, 0.0), but must be a vector of numbers from -1e9 to 1e9",
            "`normal` is Vec3(0.0, 0.0, 0.0), but must be a finite vector other than zero",
            "`scale` is 0.0, but must be from 1e-6 to 1e6",
        ]
    );
    assert_eq!(world.hash(), before);
}

#[test]
fn a_bad_frame_call_changes_nothing_and_repeats_no_event() {
    let mut world = busy_after(Space::ThreeD, 6);
    assert!(!world.events().is_empty());
    let before = world.hash();
    for bad in [f32::NAN, f32::INFINITY, -f32::MAX] {
        let outcomes = [
            world.update(bad),
            world.place(CAR, [bad, 0.0], 0.0),
            world.teleport(77, [0.0, 0.0], bad),
            world.smoke([0.0, 0.0, bad]),
            world.explosion([0.0, 0.0], bad),
            world.carve([0.0, 0.0], [1.0, 0.0], 1.0, bad),
            world.shift_origin([bad, 0.0]),
        ];
        assert!(outcomes.iter().all(|outcome| outcome.is_ignored()), "{outcomes:?}");
        assert_eq!(world.transmittance([bad, 0.0], [bad, bad]), 1.0);
    }
    assert_eq!((world.hash(), world.events()), (before, &[][..]));
}

#[test]
fn an_end_of_a_range_that_is_unset_gives_way() {
    let recipe = EmitterSettings::default().with_min_life_time(9.0).with_max_size(0.1);
    let recipe = recipe.resolve(&Environment::new(Space::ThreeD)).unwrap();
    assert_eq!((recipe.max_life_time, recipe.min_size), (9.0, 0.1));
}

#[test]
fn a_new_scale_reaches_what_is_already_there() {
    let mut world = World::new(Space::YUp);
    world.add_screen(CAR, ScreenSettings::default().with_drop_back(9.0)).unwrap();
    let id = world.add_emitter(CAR, Preset::Plain).unwrap();
    world.tune(|settings| settings.with_scale(0.5)).unwrap();
    let screen = world.screen(CAR).unwrap().recipe();
    assert_eq!((screen.blind_radius, screen.drop_back, world.emitter(id).unwrap().recipe().rise), (50.0, 9.0, 10.0));
}

#[test]
fn key_codes_are_read_in_any_letter_case() {
    assert!(Key::ALL.iter().all(|&key| key.code().to_lowercase().parse() == Ok(key)));
    assert_eq!("Spacebar".parse::<Key>(), Err(Error::UnknownKey("Spacebar".into())));
}

fn assert_described<S: fields::Settings + serde::Serialize + PartialEq + std::fmt::Debug>() {
    let environment = Environment::new(Space::YUp);
    assert_eq!(S::FIELDS.len(), serde_json::json!(S::default()).as_object().unwrap().len());
    let mut all = S::default();
    for field in S::FIELDS {
        assert!(field.doc.ends_with('.') && !field.doc.contains("  "), "{field:?}");
        let default = S::default().default_of(field.name, &environment);
        assert!(default.is_some() && all.get(field.name).is_none(), "{field:?}");
        all.set(field.name, default.clone()).unwrap();
        assert_eq!(all.get(field.name), default);

        let (fields::Kind::F32, Some([least, most])) = (field.kind, field.range) else { continue };
        for (number, fits) in [(least, true), (least - least.abs() - 1.0, false), (2.0 * most, false)] {
            let mut one = S::default();
            one.set(field.name, Some(fields::Value::F32(number as f32))).unwrap();
            assert_eq!(one.in_force(&environment).is_ok(), fits, "{} at {number}", field.name);
        }
    }
    assert_eq!(all, S::default().in_force(&environment).unwrap());
}

#[test]
fn every_setting_has_a_descriptor_with_its_default_and_its_true_range() {
    assert_described::<WorldSettings>();
    assert_described::<EmitterSettings>();
    assert_described::<ScreenSettings>();
    assert_described::<BurstSettings>();
    assert_described::<ColliderSettings>();
}

#[test]
fn setting_by_name_refuses_an_unknown_name_or_a_value_of_another_kind() {
    use fields::{Settings, Value};
    let mut settings = ColliderSettings::sphere(2.0);
    let mut refusal = |name, value| settings.set(name, Some(value)).unwrap_err().to_string();
    assert_eq!(refusal("girth", Value::F32(1.0)), "there is no setting `girth`");
    assert_eq!(refusal("radius", Value::Bool(true)), "`radius` is Bool(true), but must be an f32");
    assert_eq!(
        refusal("shape", Value::Choice("Egg")),
        "`shape` is Choice(\"Egg\"), but must be one of: Sphere Box Plane"
    );
    assert_eq!(settings, ColliderSettings::sphere(2.0));
}
