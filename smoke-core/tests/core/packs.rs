//! What goes over a network: one gas or effect, and saves that name their levels.

use allocation_counter::measure;
use proptest::prelude::*;
use smoke_core::*;

use crate::cues::{TICK, tick, two_rooms};
use crate::rooms::*;
use crate::support::*;

fn grenade(world: &mut World, key: u64) -> GasId {
    let space = world.space();
    world.cued(key).add_gas_at(at(space, [5.0, 3.5], 0.3), gas_over(space, 60.0)).unwrap()
}

#[test]
fn a_packed_gas_goes_on_bit_for_bit_and_takes_under_a_kilobyte_once_it_has_settled() {
    for (space, how) in SPACES.into_iter().flat_map(|space| BUILDS.map(|how| (space, how))) {
        let mut server = world(space, Look::Billow);
        build(&mut server, &rooms_with_a_doorway(), how);
        let (mut client, thrown) = (server.clone(), grenade(&mut server, 7));
        client.add_gas_at(at(space, [200.0, 0.0], 0.3), GasSettings::default().with_volume(2.0)).unwrap();
        let mut sizes = Vec::new();
        for ticks in [0, 21, 50, 300] {
            tick(&mut server, ticks);
            let bytes = server.pack(thrown).unwrap();
            tick(&mut server, 10);
            let copy = client.unpack(&bytes, 10.0 * TICK).unwrap();
            [&mut server, &mut client].into_iter().for_each(|world| tick(world, 9));
            assert_eq!(
                (client.hash_of(copy), client.gases().count()),
                (server.hash_of(thrown), 2),
                "{space:?} {how:?}"
            );
            sizes.push(bytes.len());
        }
        assert!(sizes[3] <= 1000, "{space:?} {how:?}: {sizes:?}");
    }
}

#[test]
fn a_pack_puts_right_what_has_drifted_under_the_same_handle() {
    let (mut server, mut client) = (two_rooms(Space::ThreeD), two_rooms(Space::ThreeD));
    let (thrown, heard) = (grenade(&mut server, 7), grenade(&mut client, 7));
    client.add_wall(1, WallSettings::cuboid([0.2, 6.0, 2.0])).unwrap();
    client.teleport(1, [7.5, 0.0, 3.5], 0.0);
    [&mut server, &mut client].into_iter().for_each(|world| tick(world, 300));
    client.remove(1);
    assert_ne!(client.hash_of(heard), server.hash_of(thrown));
    assert_eq!(client.unpack(&server.pack(thrown).unwrap(), 0.0), Ok(heard.into()));
    [&mut server, &mut client].into_iter().for_each(|world| tick(world, 30));
    assert_eq!((client.hash_of(heard), balls(&client)), (server.hash_of(thrown), balls(&server)));
}

#[test]
fn a_packed_effect_goes_on_bit_for_bit_with_its_gases() {
    for (&stock, ticks) in Stock::ALL.iter().flat_map(|stock| [(stock, 3), (stock, 70)]) {
        let (mut server, mut client) = (two_rooms(Space::ThreeD), two_rooms(Space::ThreeD));
        let played = server.cued(7).play_at([5.0, 0.3, 3.5], stock).unwrap();
        tick(&mut server, ticks);
        if server.effect(played).is_none() || server.gases().any(|(_, gas)| gas.recipe().loose) {
            assert!(ticks > 3 || server.effect(played).is_some(), "{stock:?}");
            continue;
        }
        let copy = client.unpack(&server.pack(played).unwrap(), 0.0).unwrap();
        assert_eq!(client.hash_of(copy), server.hash_of(played), "{stock:?}");
        [&mut server, &mut client].into_iter().for_each(|world| tick(world, 5));
        assert_eq!(client.hash_of(copy), server.hash_of(played), "{stock:?} after {ticks}");
    }
}

#[test]
fn a_packed_loose_gas_has_the_same_amount_and_hides_about_as_much() {
    let (mut server, mut client) = (two_rooms(Space::ThreeD), two_rooms(Space::ThreeD));
    let smoke = loose(Space::ThreeD, 0.0).with_rate(2.0).with_buoyancy(1.0);
    let fire = server.cued(7).add_gas_at([3.0, 0.3, 3.5], smoke).unwrap();
    tick(&mut server, 1200);
    client.unpack(&server.pack(fire).unwrap(), 0.0).unwrap();
    for ticks in [0, 128] {
        [&mut server, &mut client].into_iter().for_each(|world| tick(world, ticks));
        assert_near(client.gas_amount(client.gas_with_key(7).unwrap()), server.gas_amount(fire), 0.01);
        for ray in 0..60 {
            let from = Vec3::new(1.5 + (ray % 12) as f32, 0.5 + 0.5 * (ray / 12) as f32, 1.5);
            assert_near(
                client.transmittance(from, from + Vec3::Z * 5.0),
                server.transmittance(from, from + Vec3::Z * 5.0),
                0.06,
            );
        }
    }
}

#[test]
fn a_pack_follows_a_shifted_origin_and_names_what_it_cannot_do() {
    let (mut server, mut client) = (two_rooms(Space::ThreeD), two_rooms(Space::ThreeD));
    let (thrown, keyless) =
        (grenade(&mut server, 7), server.add_gas_at([11.0, 0.3, 5.0], GasSettings::default()).unwrap());
    server.update(3.0);
    let bytes = server.pack(thrown).unwrap();
    client.shift_origin([64.0, 0.0, 0.0]);
    client.unpack(&bytes, 0.0).unwrap();
    assert!(client.density([68.0, 1.0, 3.5]) > 1.0);

    assert_eq!(server.pack(keyless), Err(Error::NoKey));
    assert_eq!(two_rooms(Space::YUp).unpack(&bytes, 0.0), Err(Error::OtherWorld));
    assert_eq!(client.unpack(&server.save(), 0.0), Err(Error::NotASave));
    assert!((0..bytes.len()).all(|length| client.unpack(&bytes[..length], 0.0) == Err(Error::DamagedSave)));
}

#[test]
fn many_good_packs_stop_at_the_budget() {
    let (mut server, mut client) = (on_a_floor(Space::ThreeD), on_a_floor(Space::ThreeD));
    let packs: Vec<_> = (0..40)
        .map(|key| {
            let gas = server.cued(key).add_gas_at([30.0 * key as f32, 0.3, 0.0], GasSettings::default()).unwrap();
            server.update(2.0);
            server.pack(gas).unwrap()
        })
        .collect();
    client.set_memory_budget(16 << 20);
    let mut taken = 0;
    let memory = measure(|| {
        taken = packs.iter().take_while(|bytes| client.unpack(bytes, 0.0).is_ok()).count();
        client.update(TICK);
        client.transmittance([-9.0, 1.0, 0.0], [2000.0, 1.0, 0.0]);
    });
    assert!((4..40).contains(&taken) && memory.bytes_max < 16 << 20, "{taken}: {memory:?}");
    let error = client.unpack(&packs[taken], 0.0).unwrap_err();
    assert_eq!(error.to_string(), "this would take the world past its memory budget of 16777216 bytes");
}

fn maps() -> [Level; 2] {
    let points: Vec<_> =
        (0..3000).map(|index| Dice(index).in_cube() + Vec3::new(50.0, 2.0, index as f32 / 30.0)).collect();
    let triangles: Vec<_> = (0..2998).map(|first| [first, first + 1, first + 2]).collect();
    [
        Level::from_rows(rooms_with_a_doorway(), 1.0).with_name("cellar"),
        Level::from_triangles(&points, &triangles).with_name("rocks"),
    ]
}

fn with_levels(levels: impl IntoIterator<Item = Level>) -> World {
    let mut world = world(Space::ThreeD, Look::Billow);
    levels.into_iter().for_each(|level| _ = world.add_level(level).unwrap());
    world
}

#[test]
fn a_save_that_names_its_levels_opens_with_the_games_own_and_has_the_same_hash() {
    let (mut server, [cellar, rocks]) = (with_levels(maps()), maps());
    let mut client = with_levels([Level::from_rows(["#"], 1.0), rocks, cellar]);
    open_tile(&mut server, 0, [7, 5]);
    open_tile(&mut client, 2, [7, 1]);
    grenade(&mut server, 7);
    server.play_at([11.0, 0.3, 5.0], Stock::Campfire).unwrap();
    server.shift_origin([8.0, 0.0, 0.0]);
    tick(&mut server, 200);

    let (named, whole) = (server.save_naming_levels(), server.save());
    assert!(10 * named.len() < whole.len(), "{} and {}", named.len(), whole.len());
    for _ in 0..2 {
        client = client.open(&named).unwrap();
        assert_eq!([client.hash(), World::load(&whole).unwrap().hash()], [server.hash(); 2]);
    }
    assert_eq!(World::load(&whole).unwrap().open(&named).map(|it| it.hash()), Ok(server.hash()));
    [&mut server, &mut client].into_iter().for_each(|world| tick(world, 100));
    assert_eq!(client.hash(), server.hash());
}

#[test]
fn a_save_that_names_its_levels_says_which_is_missing_or_is_another() {
    let (named, [cellar, rocks]) = (with_levels(maps()).save_naming_levels(), maps());
    let refusal = |levels: Vec<Level>| with_levels(levels).open(&named).unwrap_err();
    assert_eq!(refusal(vec![cellar]), Error::MissingLevel("rocks".into()));
    let other = refusal(vec![Level::from_rows(TWO_ROOMS, 1.0).with_name("cellar"), rocks]);
    assert!(other == Error::OtherLevel("cellar".into()) && other.to_string().contains("\"cellar\""), "{other}");
    assert_eq!(World::load(&named).unwrap_err(), Error::NeedsLevels);
}

const BUDGET: usize = 8 << 20;

/// Damages bytes as a network might, and then forges them: with changes to what they inflate to, and a checksum that fits.
fn fuzz(bytes: &[u8], read: impl Fn(&mut World, &[u8]) -> Result<(), Error>) {
    let (header, body) = (&bytes[..8], miniz_oxide::inflate::decompress_to_vec(&bytes[12..bytes.len() - 8]).unwrap());
    let mut client = with_levels(maps().into_iter().take(1));
    grenade(&mut client, 7);
    client.set_memory_budget(BUDGET);
    client.update(0.3);
    assert_eq!(read(&mut client.clone(), bytes), Ok(()));

    let byte = prop_oneof![any::<u8>(), prop::sample::select(&[0, 1, 0x7f, 0xc6, 0xce, 0xcf, 0xdd, 0xff][..])];
    let damage = prop::collection::vec((0..body.len(), byte, 1usize..9), 1..3);
    proptest!(cases(1500), |(damage in damage, smear in any::<bool>(), length in prop::option::weighted(0.02, any::<u32>()))| {
        let (mut body, mut damaged, mut world) = (body.clone(), bytes.to_vec(), client.clone());
        for (place, byte, run) in damage {
            body[place..].iter_mut().take(if smear { run } else { 1 }).for_each(|old| *old = byte);
            damaged[place % bytes.len()] = byte;
        }
        prop_assert!(damaged == bytes || read(&mut world.clone(), &damaged).is_err());

        let length = length.unwrap_or(body.len() as u32).to_le_bytes();
        let mut forged = [header, &length, &miniz_oxide::deflate::compress_to_vec(&body, 1)].concat();
        forged.extend(xxhash_rust::xxh3::xxh3_64(&forged).to_le_bytes());
        let mut is_taken = false;
        let memory = measure(|| {
            is_taken = read(&mut world, &forged).is_ok();
            if is_taken {
                [TICK, 0.5].into_iter().for_each(|seconds| _ = world.update(seconds));
                world.visibility([1.5, 1.0, 1.5], [13.0, 1.0, 6.0]);
            }
        });
        prop_assert!(memory.bytes_max < BUDGET as u64, "{:?}", memory);
        let is_sound = if is_taken { World::load(&world.save()).is_ok() } else { world.save() == client.save() };
        prop_assert!(is_sound, "taken: {}", is_taken);
    });
}

fn fuzz_pack(start: impl Fn(&mut World) -> Producer) {
    let mut server = with_levels(maps().into_iter().take(1));
    let smoke = start(&mut server);
    server.update(0.4);
    fuzz(&server.pack(smoke).unwrap(), |world, bytes| world.unpack(bytes, 0.1).map(drop));
}

#[test]
fn forged_packs_of_gas_give_an_error_or_run_within_the_budget() {
    for is_loose in [false, true] {
        let settings = GasSettings::default().with_volume(6.0).with_rate(1.0).with_loose(is_loose).with_kind("tear");
        fuzz_pack(|world| world.cued(7).add_gas_at([2.0, 0.3, 2.0], settings.clone()).unwrap().into());
    }
}

#[test]
fn forged_packs_of_effects_give_an_error_or_run_within_the_budget() {
    for stock in [Stock::Molotov, Stock::BulletImpact] {
        fuzz_pack(|world| world.cued(7).play_at([2.0, 0.3, 2.0], stock).unwrap().into());
    }
}

#[test]
fn forged_saves_that_name_their_levels_give_an_error_or_run_within_the_budget() {
    let mut server = with_levels(maps().into_iter().take(1));
    open_tile(&mut server, 0, [7, 5]);
    server.add_screen(CAR, ScreenSettings::default()).unwrap();
    server.add_wall(COP, WallSettings::default()).unwrap();
    server.add_vent(COP, VentSettings::default()).unwrap();
    server.add_emitter(CAR, Preset::Steam.settings().with_capacity(4)).unwrap();
    server.add_gas_at([2.0, 0.3, 2.0], GasSettings::default().with_volume(1.0)).unwrap();
    server.add_gas_at([4.0, 0.3, 4.0], loose(Space::ThreeD, 0.2)).unwrap();
    server.update(0.1);
    server.cued(Cue::new(1).with_age(0.1)).play_at([3.0, 1.0, 3.0], Stock::MuzzleFlash).unwrap();
    server.cued(Cue::new(1).with_age(0.1)).burst([3.0, 1.0, 3.0], BurstSettings::default());
    fuzz(&server.save_naming_levels(), |world, bytes| world.open(bytes).map(|opened| *world = opened));
}
