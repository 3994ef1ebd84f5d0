use allocation_counter::measure;
use proptest::prelude::*;
use smoke_core::__private::simd;
use smoke_core::*;

use crate::support::*;

#[test]
fn a_restored_world_goes_on_bit_for_bit_with_the_same_handles() {
    let through_json = |world: &World| serde_json::from_str(&serde_json::to_string(world).unwrap()).unwrap();
    let restorers: [fn(&World) -> World; 3] = [|world| World::load(&world.save()).unwrap(), through_json, World::clone];
    for (restore, frames) in restorers.into_iter().flat_map(|restore| [(restore, 7), (restore, 55)]) {
        let mut world = busy_after(Space::ThreeD, frames);
        let (first, _) = world.emitters().next().unwrap();
        world.remove_emitter(first);
        world.remove(COP);
        let mut restored = restore(&world);
        assert_eq!(restored.add_emitter(CAR, Preset::Steam), world.add_emitter(CAR, Preset::Steam));
        for frame in frames..frames + 150 {
            for world in [&mut world, &mut restored] {
                world.key_down(Key::Space);
                busy_frame(world, frame);
            }
            assert_eq!((restored.events(), restored.hash()), (world.events(), world.hash()));
        }
    }
}

#[test]
fn a_world_with_every_kind_of_state_goes_through_a_format_that_has_no_names() {
    let mut world = busy_after(Space::ThreeD, 30);
    let level = world.add_level(Level::from_rows(["#.#"], 4.0).with_name("yard").with_box([9.0; 3], [1.0; 3])).unwrap();
    world.set_tile(level, [0, 0], false);
    world.add_wall(8, WallSettings::default()).unwrap();
    world.add_vent(9, VentSettings::default()).unwrap();
    world.add_gas_at([5.0, 0.3, 1.0], GasSettings::default().with_volume(9.0).with_loose(true)).unwrap();
    Stock::ALL.iter().for_each(|&stock| _ = world.play_at([5.0, 0.3, 1.0], stock).unwrap());
    world.update(0.3);
    world.cued(Cue::new(1).with_age(0.1)).burst([0.0; 3], BurstSettings::default());
    let mut restored: World = postcard::from_bytes(&postcard::to_allocvec(&world).unwrap()).unwrap();
    [&mut world, &mut restored].into_iter().for_each(|world| _ = world.update(0.3));
    assert_eq!(restored.hash(), world.hash());
}

#[test]
fn the_keys_that_are_down_are_no_part_of_the_hash() {
    let mut world = busy_after(Space::ThreeD, 3);
    let before = world.hash();
    world.key_down(Key::KeyW);
    assert_eq!(world.hash(), before);
    world.key_down(Key::Space);
    assert_ne!(world.hash(), before);
}

#[test]
fn an_error_says_what_is_wrong_with_the_file() {
    let mut save = World::new(Space::YUp).save();
    assert_eq!(World::load(b"{ \"Car\": {} }").err(), Some(Error::NotASave));
    assert_eq!(World::load(&[&save[..], b"\n"].concat()).err(), Some(Error::DamagedSave));
    save[4] = 200;
    assert_eq!(World::load(&save).err(), Some(Error::NewerSave { found: 200, supported: 3 }));
}

fn small_save() -> Vec<u8> {
    let mut world = busy_world(Space::ThreeD);
    world.deploy(CAR);
    world.smoke([0.0, 0.0]);
    world.carve([0.0, 0.0], [1.0, 0.0], 0.1, 1.0);
    world.update(0.1);
    world.save()
}

#[test]
fn every_cut_off_length_of_a_save_is_refused() {
    let save = small_save();
    (0..save.len()).for_each(|length| assert_eq!(World::load(&save[..length]).err(), Some(Error::DamagedSave)));
}

#[test]
fn a_corrupt_save_gives_an_error_or_a_world_that_runs() {
    corrupt(&small_save());
}

#[test]
fn so_does_a_corrupt_save_of_format_1() {
    corrupt(&std::fs::read("../tests/saves/1/events.save").unwrap());
}

pub fn corrupt(save: &[u8]) {
    let byte = prop_oneof![any::<u8>(), Just(0), Just(1), Just(0x7f), Just(0xff)];
    let damage = prop::collection::vec((8..save.len() - 8, byte, 1usize..9), 1..3);
    proptest!(cases(4000), |(damage in damage, smear in any::<bool>())| {
        let mut bytes = save[..save.len() - 8].to_vec();
        for (place, byte, run) in damage {
            bytes[place..].iter_mut().take(if smear { run } else { 1 }).for_each(|old| *old = byte);
        }
        let stale = [&bytes[..], &save[save.len() - 8..]].concat();
        prop_assert!(stale == save || World::load(&stale).is_err());

        // With a checksum that fits, the damage reaches the checks behind it.
        bytes.extend(xxhash_rust::xxh3::xxh3_64(&bytes).to_le_bytes());
        let memory = measure(|| {
            if let Ok(mut world) = World::load(&bytes) {
                (19..22).for_each(|frame| busy_frame(&mut world, frame));
                world.deploy_all();
                world.update(3.0);
                world.transmittances(&[([-9.0, 0.0], [9.0, 0.0]); 5], &mut [0.0; 5]);
                world.remove(CAR);
                world.clone().update(9.0);
            }
        });
        // Damage may turn a setting into another good one, which is owed large pools.
        let owed = || World::load(&bytes).map_or(0, |world| bytes_to_build(&world));
        prop_assert!(memory.bytes_max < 16 << 20 || memory.bytes_max < (16 << 20) + owed(), "{:?}", memory);
    });
}

/// What a new world takes with the same settings, emitters and screens.
fn bytes_to_build(world: &World) -> u64 {
    let build = || {
        let mut new = World::with_settings(world.space(), world.settings().clone()).unwrap();
        for (id, _) in world.emitters() {
            new.add_emitter(CAR, world.emitter(id).unwrap().settings().clone()).unwrap();
        }
        for (entity, screen) in (0..).zip(world.screens()) {
            new.add_screen(entity, screen.settings().clone()).unwrap();
        }
    };
    measure(build).bytes_max
}

#[test]
fn every_simd_level_gives_the_same_state_and_answers() {
    let play = |level| {
        let mut world = busy_world(Space::ThreeD);
        world.set_simd(level);
        // With no colliders, most of the smoke takes the SIMD path.
        world.remove_collider(CAR);
        world.remove_collider(3);
        (0..200).for_each(|frame| busy_frame(&mut world, frame));
        let mut answers = [0.0; 20];
        world.transmittances(
            &(0..20).map(|z| ([-20.0, 1.0, 0.0], [20.0, 1.0, z as f32])).collect::<Vec<_>>(),
            &mut answers,
        );
        (world.hash(), answers)
    };
    let best = play(simd::SimdLevel::new());
    simd::levels().skip(1).for_each(|(name, level)| assert_eq!(play(level), best, "{name}"));
}

#[test]
fn a_world_that_replaces_another_reports_the_difference_and_keeps_the_keys() {
    let mut smoky = World::new(Space::ThreeD);
    smoky.add_screen(CAR, ScreenSettings::default()).unwrap();
    smoky.tag(COP, "enemy");
    smoky.place(COP, Vec3::Z * -7.0, 0.0);
    smoky.watch(COP, CAR);
    smoky.key_down(Key::Space);
    smoky.update(1.0);
    let news = |world: &mut World, others: &[&World]| {
        others.iter().for_each(|&other| world.replace(other.clone()));
        world.update(0.0);
        world.events().to_vec()
    };
    let began = [Event::Blinded { entity: COP, owner: CAR }, Event::SightLost { entity: COP, target: CAR }];
    let ended = [Event::Cleared { entity: COP, owner: CAR }, Event::SightRegained { entity: COP, target: CAR }];

    let clear = World::new(Space::ThreeD);
    let mut world = clear.clone();
    assert_eq!(news(&mut world, &[&smoky, &clear]), []);
    assert_eq!(news(&mut world, &[&smoky]), began);
    assert!(world.hash() == smoky.hash() && !world.is_key_down(Key::Space));
    assert_eq!(news(&mut world, &[&smoky]), []);
    assert_eq!(news(&mut world, &[&clear]), ended);
    assert_eq!(news(&mut world, &[&smoky]), began);
    world.remove(COP);
    assert_eq!(news(&mut world, &[&clear]), ended);
}
