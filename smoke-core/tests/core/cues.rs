//! Keys and ages.

use smoke_core::optics::{Ball, Sink, Source, Sprite};
use smoke_core::*;

use crate::rooms::*;
use crate::support::*;

pub const TICK: f64 = 1.0 / 64.0;
const KEY: u64 = 7;

type Start = Box<dyn Fn(&mut World, Cue)>;

pub fn tick(world: &mut World, ticks: u32) {
    (0..ticks).for_each(|_| _ = world.update(TICK));
}

pub fn two_rooms(space: Space) -> World {
    let mut world = world(space, Look::Billow);
    build(&mut world, &rooms_with_a_doorway(), Build::Tiles);
    world
}

/// Each kind of thing that takes a cue, started in the first room.
fn everything(space: Space) -> Vec<(String, Start)> {
    let (here, there) = (at(space, [5.0, 3.5], 0.3), at(space, [2.0, 5.0], 1.5));
    let in_gas = move |world: &mut World| assert!(world.gas_with_key(99).is_some());
    let kinds: [(&str, Start); 6] = [
        ("gas", Box::new(move |world, cue| _ = world.cued(cue).add_gas_at(here, gas_over(space, 45.0)).unwrap())),
        ("emitter", Box::new(move |world, cue| _ = world.cued(cue).add_emitter_at(here, Preset::Fire).unwrap())),
        (
            "burst",
            Box::new(move |world, cue| {
                assert_eq!(world.cued(cue).burst(here, BurstSettings::explosion(2.0)), Outcome::Done)
            }),
        ),
        (
            "screen",
            Box::new(move |world, cue| {
                world.teleport(CAR, here, 0.0);
                world.add_screen(CAR, ScreenSettings::default()).unwrap();
                assert_eq!(world.cued(cue).deploy(CAR), Outcome::Done);
            }),
        ),
        ("hole", Box::new(move |world, cue| (in_gas(world), world.cued(cue).pierce(here, there, 0.3, 2.0)).0)),
        ("carve", Box::new(move |world, cue| (in_gas(world), world.cued(cue).carve(here, there, 1.0, 2.0)).0)),
    ];
    let effect = |&stock: &Stock| -> (String, Start) {
        (format!("{stock:?}"), Box::new(move |world, cue| _ = world.cued(cue).play_at(here, stock).unwrap()))
    };
    kinds.map(|(name, start)| (name.to_string(), start)).into_iter().chain(Stock::ALL.iter().map(effect)).collect()
}

/// A hole needs smoke to show in.
fn stage(space: Space, kind: &str) -> World {
    let mut world = two_rooms(space);
    if ["hole", "carve"].contains(&kind) {
        world.cued(99).add_gas_at(at(space, [3.0, 4.0], 0.3), gas_over(space, 30.0)).unwrap();
    }
    tick(&mut world, 128);
    world
}

#[derive(Default)]
struct Near(Vec<String>);

impl Sink for Near {
    fn take(&mut self, balls: &[Ball]) {
        self.0.extend(balls.iter().filter(|ball| ball.center.x < 100.0).map(|ball| format!("{ball:?}")));
    }

    fn take_sprites(&mut self, sprites: &[Sprite]) {
        self.0.extend(sprites.iter().filter(|it| it.center.x < 100.0).map(|it| format!("{:?}", (it.center, it.color))));
    }
}

/// All that there is to see near the rooms, to the bit.
fn look(world: &World) -> (Vec<String>, [f32; 2]) {
    let mut near = Near::default();
    world.visit(&mut near);
    near.0.sort();
    let ray = |from, to| world.transmittance(at(world.space(), from, 0.4), at(world.space(), to, 1.5));
    (near.0, [ray([5.0, 3.5], [2.0, 5.0]), ray([5.0, 3.7], [2.0, 5.2])])
}

/// One of everything, with and without keys, far from the rooms.
fn make_noise(world: &mut World, round: u64) {
    let far = at(world.space(), [300.0 + 30.0 * round as f32, 0.0], 0.5);
    world.add_gas_at(far, GasSettings::default().with_volume(3.0)).unwrap();
    world.add_emitter_at(far, Preset::Steam).unwrap();
    world.play_at(far, Stock::MuzzleFlash).unwrap();
    world.cued(1000 + round).play_at(far, Stock::FragGrenade).unwrap();
    world.explosion(far, 3.0);
    world.pierce(far, far + Vec3::X, 0.1, 1.0);
    world.teleport(50 + round, far, 0.0);
    world.add_collider(50 + round, ColliderSettings::sphere(1.0)).unwrap();
    world.add_screen(50 + round, ScreenSettings::default()).unwrap();
    world.deploy(50 + round);
}

#[test]
fn a_key_gives_the_same_bits_whatever_else_the_world_has_played() {
    for space in SPACES {
        for (kind, start) in everything(space) {
            let (mut quiet, mut noisy) = (stage(space, &kind), stage(space, &kind));
            make_noise(&mut noisy, 0);
            [&mut quiet, &mut noisy].into_iter().for_each(|world| tick(world, 5));
            let mut has_shown = false;
            for round in 1..5 {
                make_noise(&mut noisy, round);
                for world in [&mut quiet, &mut noisy] {
                    (round == 1).then(|| start(world, Cue::new(KEY)));
                    tick(world, 2 * round.pow(3) as u32);
                }
                assert!(look(&quiet) == look(&noisy), "{space:?} {kind} in round {round}");
                has_shown |= !look(&quiet).0.is_empty();
            }
            assert!(has_shown, "{space:?} {kind}");
        }
    }
}

#[test]
fn what_starts_with_an_age_has_the_bits_of_what_started_on_time() {
    for (space, late) in SPACES.into_iter().flat_map(|space| [(space, 10), (space, 64)]) {
        for (kind, start) in everything(space) {
            let (mut punctual, mut tardy) = (stage(space, &kind), stage(space, &kind));
            start(&mut punctual, Cue::new(KEY));
            [&mut punctual, &mut tardy].into_iter().for_each(|world| tick(world, late));
            start(&mut tardy, Cue::new(KEY).with_age(f64::from(late) * TICK));
            // A save has the time that is still to be made up.
            tardy = World::load(&tardy.save()).unwrap();
            for ticks in [1, 70] {
                [&mut punctual, &mut tardy].into_iter().for_each(|world| tick(world, ticks));
                assert!(look(&punctual) == look(&tardy), "{space:?} {kind}, {late} ticks late, after {ticks}");
            }
        }
    }
}

#[test]
fn a_late_gas_agrees_at_any_frame_rate_and_any_age() {
    for (age, fps) in [(0.156, 60.0), (0.156, 144.0), (0.9, 23.0), (12.345, 60.0)] {
        let (mut server, mut client) = (two_rooms(Space::ThreeD), two_rooms(Space::ThreeD));
        let thrown = server.cued(KEY).add_gas_at([5.0, 0.3, 3.5], GasSettings::default()).unwrap();
        let heard =
            client.cued(Cue::new(KEY).with_age(age)).add_gas_at([5.0, 0.3, 3.5], GasSettings::default()).unwrap();
        run(&mut server, age + 0.5, 64.0);
        run(&mut client, 0.5, fps);
        assert_eq!(client.hash_of(heard), server.hash_of(thrown), "{age} s at {fps}");
    }
}

#[test]
fn two_grenades_meet_in_the_same_way_in_whichever_order_they_are_heard_of() {
    let throw = |world: &mut World, key: u64, ticks: u32| {
        let cue = Cue::new(key).with_age(f64::from(ticks) * TICK);
        world.cued(cue).add_gas_at([3.0 + key as f32, 0.3, 3.5], GasSettings::default().with_volume(70.0)).unwrap();
    };
    let (mut server, mut client) = (two_rooms(Space::ThreeD), two_rooms(Space::ThreeD));
    throw(&mut server, 2, 0);
    tick(&mut server, 9);
    throw(&mut server, 1, 0);
    tick(&mut server, 40);
    throw(&mut client, 1, 40);
    throw(&mut client, 2, 49);
    for ticks in [1, 30, 300] {
        let hashes = [&mut server, &mut client].map(|world| {
            tick(world, ticks);
            [1, 2].map(|key| world.hash_of(world.gas_with_key(key).unwrap()))
        });
        assert_eq!(hashes[0], hashes[1]);
    }
}

#[test]
fn a_key_that_is_in_use_takes_the_place_of_what_had_it() {
    for (kind, start) in everything(Space::ThreeD) {
        let (mut once, mut twice) = (stage(Space::ThreeD, &kind), stage(Space::ThreeD, &kind));
        [&mut once, &mut twice].into_iter().for_each(|world| start(world, Cue::new(KEY)));
        [&mut once, &mut twice].into_iter().for_each(|world| tick(world, 10));
        let handles =
            |world: &World| (world.gas_with_key(KEY), world.effect_with_key(KEY), world.emitter_with_key(KEY));
        let before = handles(&twice);
        if kind == "screen" {
            twice.cued(Cue::new(KEY).with_age(10.0 * TICK)).deploy(CAR);
        } else {
            start(&mut twice, Cue::new(KEY).with_age(10.0 * TICK));
        }
        assert!(before == handles(&twice) || before.1.is_none() && kind != "gas" && kind != "emitter", "{kind}");
        [&mut once, &mut twice].into_iter().for_each(|world| tick(world, 20));
        assert!(look(&once) == look(&twice), "{kind}");
    }
}

#[test]
fn other_keys_give_other_smoke_and_an_impossible_age_changes_nothing() {
    let thrown = |key| {
        let mut world = two_rooms(Space::ThreeD);
        world.cued(key).play_at([5.0, 0.3, 3.5], Stock::FragGrenade).unwrap();
        tick(&mut world, 20);
        world
    };
    let mut world = thrown(1);
    assert!(look(&world) != look(&thrown(2)));
    let before = world.hash();
    for cue in [-0.1, f64::NAN, f64::INFINITY].map(|age| Cue::new(1).with_age(age)) {
        let error = world.cued(cue).play_at([0.0; 3], Stock::Campfire).unwrap_err().to_string();
        assert!(error.contains("age"), "{error}");
        assert!(world.cued(cue).add_gas_at([0.0; 3], GasSettings::default()).is_err());
        assert!(world.cued(cue).add_emitter_at([0.0; 3], Preset::Fire).is_err());
        assert_ne!(world.cued(cue).burst([0.0; 3], BurstSettings::default()), Outcome::Done);
        assert_ne!(world.cued(cue).pierce([0.0; 3], [1.0; 3], 0.1, 1.0), Outcome::Done);
    }
    assert_eq!(world.hash(), before);
}
