//! Any frame rate, rollback, exact resuming and no allocation, with the whole library playing.

use allocation_counter::measure;
use smoke_core::*;

use super::*;

const ROCKET: u64 = 1;

/// It repeats every 120 frames.
fn frame(world: &mut World, now: u32) {
    let (turn, metre) = ((now % 120) as f32 / 120.0 * std::f32::consts::TAU, 20.0 * world.recipe().scale);
    let place = (world.space().heading(turn) * 6.0 + Vec3::Y) * metre;
    world.place(ROCKET, place, turn + 1.57);
    world.play(ROCKET, Play::new(Stock::MuzzleFlash).with_size(1.0 + (now % 5) as f32 / 10.0)).unwrap();
    let stock = match now % 120 {
        7 => Some(Stock::Firework),
        31 => Some(Stock::FragGrenade),
        53 => Some(Stock::PlasmaBlast),
        77 => Some(Stock::Flashbang),
        _ => now.is_multiple_of(3).then_some(Stock::BulletImpact),
    };
    if let Some(stock) = stock {
        world.play_at(place, Play::new(stock).on_surface(Vec3::Y)).unwrap();
    }
    world.update(1.0 / 30.0);
}

fn battle() -> [World; 2] {
    [yard(), World::new(Space::YDown)].map(|mut world| {
        world.play(ROCKET, Stock::Rocket).unwrap();
        world
    })
}

#[test]
fn the_library_is_the_same_at_any_frame_rate() {
    for &stock in Stock::ALL {
        let [slow, usual, fast] = [9.0, 60.0, 250.0].map(|fps| {
            let mut world = World::new(Space::ThreeD);
            world.play_at([0.0; 3], stock).unwrap();
            run(&mut world, 1.2345, fps);
            let shown = Shown::by(&world);
            let places: Vec<_> =
                shown.balls.iter().map(|it| it.center).chain(shown.sprites.iter().map(|(_, it)| it.center)).collect();
            (world.counts().spawned, places.iter().sum::<Vec3>() / places.len().max(1) as f32, shown.lamps.len())
        });
        for other in [slow, fast] {
            assert!(
                other.0.abs_diff(usual.0) <= usual.0 / 100 && other.1.distance(usual.1) < 0.05 && other.2 == usual.2,
                "{stock:?}: {other:?} {usual:?}"
            );
        }
    }
}

#[test]
fn a_rollback_and_a_save_of_any_frame_go_on_bit_for_bit() {
    for mut world in battle() {
        for stock in [Stock::Molotov, Stock::FuelExplosion, Stock::SmokeGrenade] {
            world.play_at([3.0, 0.1, 0.0], stock).unwrap();
        }
        let (mut resumed, mut rolled, mut kept) = (world.clone(), world.clone(), World::new(Space::YUp));
        for now in 0..100 {
            if now % 9 == 0 {
                resumed = World::load(&resumed.save()).unwrap();
                kept.clone_from(&rolled);
                (now + 1..now + 9).for_each(|wrong| frame(&mut rolled, wrong));
                rolled.clone_from(&kept);
            }
            [&mut world, &mut resumed, &mut rolled].into_iter().for_each(|world| frame(world, now));
            for other in [&resumed, &rolled] {
                assert_eq!((other.hash(), other.events()), (world.hash(), world.events()), "{now}");
            }
        }
        assert!(Shown::by(&world) == Shown::by(&resumed) && world.counts().particles > 300);
    }
}

#[test]
fn playing_again_allocates_nothing_even_with_a_rollback() {
    for mut world in battle() {
        let mut kept = world.clone();
        let mut play = |frames: std::ops::Range<u32>| {
            for now in frames {
                kept.clone_from(&world);
                frame(&mut world, now);
                world.clone_from(&kept);
                frame(&mut world, now);
            }
        };
        play(0..600);
        assert_eq!(measure(|| play(600..720)).count_total, 0);
    }
}

#[test]
fn throwing_a_grenade_again_allocates_nothing() {
    let mut world = yard();
    let mut throw = || {
        world.play_at([0.0, 0.1, 0.0], Stock::SmokeGrenade).unwrap();
        (0..50).for_each(|_| _ = world.update(0.5));
        assert_eq!(world.effects().count(), 0);
    };
    throw();
    assert_eq!(measure(throw).count_total, 0);
}

#[test]
fn a_shift_of_the_origin_moves_all_that_plays() {
    let offset = Vec3::new(64.0, 0.0, -32.0);
    let [plain, shifted] = [Vec3::ZERO, offset].map(|offset| {
        let mut world = World::new(Space::ThreeD);
        world.play_at([0.0; 3], Stock::Firework).unwrap();
        run(&mut world, 0.8, 30.0);
        world.shift_origin(offset);
        run(&mut world, 0.8, 30.0);
        Shown::by(&world).places("spark")
    });
    assert!(plain.len() > 70 && plain.len() == shifted.len());
    assert!(plain.iter().zip(shifted).all(|(plain, shifted)| shifted.distance(*plain + offset) < 0.01));
}

/// Every minute a new soldier takes the place of the last. The frames are long, and `FUZZ_SCALE=12` plays a whole day.
#[test]
fn hours_of_firefights_end_with_the_memory_of_their_first_minute() {
    let mut world = World::new(Space::ThreeD);
    let rooms = ["#########", "#...#...#", "#.......#", "#########"];
    let (level, mut kept) = (world.add_level(Level::from_rows(rooms, 1.5).with_roof(true)).unwrap(), world.clone());
    let mut play = |minutes: std::ops::Range<u64>| {
        for (minute, second) in minutes.flat_map(|minute| (0..60).step_by(2).map(move |second| (minute, second))) {
            let (soldier, door, eye) = (2 * minute + 2, 2 * minute + 3, Vec3::new(11.0, 1.5, 3.7));
            match second {
                0 => {
                    world.add_wall(door, WallSettings::cuboid([0.1, 3.0, 1.5])).unwrap();
                    world.tag(soldier, "enemy");
                    world.watch(soldier, door);
                }
                2 | 30 => {
                    _ = world.play_at([3.0, 0.1, 3.0], [Stock::SmokeGrenade, Stock::TearGas][second / 30]).unwrap()
                }
                10 => _ = world.play(soldier, Stock::FragGrenade).unwrap(),
                58 => [soldier, door].into_iter().for_each(|entity| world.remove(entity)),
                _ => {}
            }
            if second < 50 {
                world.place(soldier, eye, -1.6);
                world.place(door, [6.75, 1.5, 3.75 + (second % 20 / 10) as f32], 0.0);
                world.set_tile(level, [4, 1], second < 20);
                world.play(soldier, Stock::MuzzleFlash).unwrap();
                world.pierce(eye, [0.0, 1.0, 3.7], 0.1, 3.0);
                let hit = world.raycast(eye, Vec3::new(0.0, 1.0, 3.7)).unwrap();
                world.play_at(hit.point, Play::new(Stock::BulletImpact).on_surface(hit.normal)).unwrap();
            }
            kept.clone_from(&world);
            world.clone_from(&kept);
            world.update(2.0);
        }
    };
    let minutes = 120 * crate::support::fuzz_setting("FUZZ_SCALE", 1);
    let (first, rest) = (measure(|| play(0..1)).bytes_current, measure(|| play(1..minutes)).bytes_current);
    assert!(rest < first / 10, "{first} bytes after a minute, and {rest} more since");
}
