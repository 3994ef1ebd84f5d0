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
