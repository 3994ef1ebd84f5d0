use smoke_core::optics::{Ball, Cuts, Sink, Source, Sprite};
use smoke_core::*;

use crate::cues::{TICK, two_rooms};
use crate::rooms::*;
use crate::support::*;

const DOOR: u64 = 9;

/// Something of every kind starts, changes or ends in the course of 200 ticks.
fn play(world: &mut World, tick: u32) {
    let (space, time) = (world.space(), tick as f32 / 64.0);
    let here = at(space, [3.0 + (tick % 9) as f32, 2.0 + (tick % 4) as f32], 0.4);
    world.place(CAR, at(space, [2.0 + 3.0 * time, 3.5], 0.5), time);
    world.place(DOOR, at(space, [7.5, 3.5 + (2.0 * time).sin()], 1.5), 0.0);
    match tick {
        0 => world.add_wall(DOOR, WallSettings::cuboid(at(space, [0.1, 1.0], 3.0))).unwrap(),
        1 => world.add_screen(CAR, ScreenSettings::default()).unwrap(),
        2 => world.add_collider(CAR, ColliderSettings::sphere(0.5)).unwrap(),
        3 => _ = world.add_emitter(CAR, Preset::Exhaust.settings().with_local(true)).unwrap(),
        4 => _ = world.cued(7).add_gas_at(here, gas_over(space, 40.0).with_duration(2.0)).unwrap(),
        5 => _ = world.add_gas(CAR, loose(space, 2.0).with_rate(1.0)).unwrap(),
        20 => _ = world.deploy(CAR),
        40 => _ = world.cued(1).burst(here, BurstSettings::explosion(1.0)),
        50 | 120 => _ = world.explosion(here, 2.0),
        70 => _ = world.carve(here, here + Vec3::X, 1.0, 0.5),
        80 => open_tile(world, 0, [7, 5]),
        90 => world.set_hidden(world.gas_with_key(7).unwrap(), true),
        100 => world.set_hidden(world.gas_with_key(7).unwrap(), false),
        110 => world.tune(|it| it.with_look(Look::Classic).with_wind([1.0, 0.0, 0.0])).unwrap(),
        130 => world.tune_screen(CAR, |it| it.with_turbulence(0.5)).unwrap(),
        150 => world.remove(CAR),
        _ if tick.is_multiple_of(7) => {
            _ = world.play_at(here, Stock::ALL[tick as usize / 7 % Stock::ALL.len()]).unwrap()
        }
        _ if tick % 7 == 1 => _ = world.pierce(here, at(space, [1.5, 1.5], 1.5), 0.1, 0.3),
        _ => {}
    }
    world.update(TICK);
}

/// What a painter is given.
#[derive(Default, PartialEq)]
struct Shown(Vec<Ball>, Vec<Cuts>, Vec<Sprite>);

impl Shown {
    fn of(smoke: &impl Source) -> Self {
        let mut shown = Self::default();
        smoke.visit(&mut shown);
        shown
    }
}

impl Sink for Shown {
    fn take(&mut self, balls: &[Ball]) {
        self.0.extend(balls);
    }

    fn take_cut(&mut self, balls: &[Ball], cuts: &[Cuts]) {
        self.0.extend(balls);
        self.1.extend(cuts);
    }

    fn take_sprites(&mut self, sprites: &[Sprite]) {
        self.2.extend(sprites);
    }
}

fn answers(sight: Sight, space: Space) -> Vec<f32> {
    let dice = &mut Dice(3);
    let mut point = || at(space, [dice.between(1.0, 14.0), dice.between(1.0, 7.0)], dice.between(0.0, 3.0));
    (0..40).map(|_| sight.visibility(point(), point())).collect()
}

#[test]
fn the_past_shows_and_answers_just_as_the_world_did() {
    for space in SPACES {
        let (mut world, mut history, mut copies) = (two_rooms(space), History::new(64), Vec::new());
        for tick in 0..200 {
            play(&mut world, tick);
            history.record(&world);
            copies.push(world.clone());
            for ago in [0, 63, 7].into_iter().filter(|&ago| ago < copies.len() && tick % 3 == 0) {
                let (past, then) = (history.ago(ago).unwrap(), &copies[copies.len() - 1 - ago]);
                assert!(Shown::of(past.smoke()) == Shown::of(then), "{space:?}: {ago} before {tick}");
                assert_eq!(answers(past.sight(), space), answers(then.sight(), space));
                let [from, to] = [[5.0, 3.5], [9.0, 3.5]].map(|it| at(space, it, 1.0));
                assert_eq!((past.raycast(from, to), past.pose(CAR)), (then.raycast(from, to), then.pose(CAR)));
                assert!(past.gases_at(from).eq(then.gases_at(from)));
                assert_eq!(past.hash_of_gas(7), then.gas_with_key(7).and_then(|gas| then.hash_of(gas)));
            }
        }
        assert!(history.len() == 64 && history.ago(64).is_none());
        history.clear();
        assert!(history.is_empty() && history.ago(0).is_none());
    }
}

#[test]
fn a_history_follows_a_world_that_is_rolled_back_or_replaced() {
    let (mut world, mut history) = (two_rooms(Space::ThreeD), History::new(3));
    (0..60).for_each(|tick| play(&mut world, tick));
    for other in [&world, &busy_after(Space::YDown, 70), &busy_after(Space::ThreeD, 30), &world] {
        history.record(other);
        assert!(balls(history.ago(0).unwrap().smoke()) == balls(other));
    }
    let mut none = History::new(0);
    none.record(&world);
    assert!(none.ago(0).is_none());
}
