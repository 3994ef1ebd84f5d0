//! Bodies, moving walls and blasts throw smoke about.

use smoke_core::*;

use crate::rooms::*;
use crate::support::*;

/// Drives a body of this width through a grenade's cloud at 6 m/s, and returns what `look` gives in each frame.
fn drive_through<T>(world: &mut World, width: f32, seconds: f64, look: impl Fn(&World) -> T) -> Vec<T> {
    let (space, mut seen) = (world.space(), Vec::new());
    let size = at(space, [2.0 * width, width], width.max(1.8));
    world.add_collider(CAR, ColliderSettings::cuboid(size).with_response(Response::Pass)).unwrap();
    run_with(world, seconds, 30.0, |world, t| {
        seen.push(look(world));
        world.place(CAR, at(space, [6.0 * t as f32 - 12.0, 0.0], 0.5 * width.max(1.8)), 0.0);
    });
    seen
}

fn grenade(space: Space) -> (World, GasId) {
    let mut world = on_a_floor(space);
    let gas = world.add_gas_at(at(space, [0.0, 0.0], 0.2), GasSettings::default().with_duration(1e9)).unwrap();
    world.update(3.0);
    (world, gas)
}

#[test]
fn a_runner_drags_a_tongue_out_of_a_cloud_and_only_a_truck_opens_a_line_of_sight() {
    for space in SPACES {
        let look = |world: &World| {
            (
                world.transmittance(at(space, [-15.0, 0.0], 1.3), at(space, [15.0, 0.0], 1.3)),
                world.density(at(space, [6.3, 0.0], 1.0)),
            )
        };
        let [runner, truck] = [0.6, 2.6].map(|width| drive_through(&mut grenade(space).0, width, 5.0, look));
        let most =
            |seen: &[(f32, f32)]| seen.iter().fold((0.0_f32, 0.0_f32), |most, it| (most.0.max(it.0), most.1.max(it.1)));
        assert!(
            runner[0].1 == 0.0 && most(&runner).0 < 0.01 && most(&runner).1 > 0.4,
            "{space:?}: {:?}",
            most(&runner)
        );
        assert!(most(&truck).0 > 0.5, "{space:?}: {:?}", most(&truck));
    }
}

#[test]
fn what_bodies_and_blasts_did_to_a_held_gas_wears_off_to_the_bit() {
    for space in SPACES {
        let [(mut quiet, _), (mut stirred, gas)] = [(); 2].map(|()| grenade(space));
        let (middle, poured) = (at(space, [0.0, 0.0], 0.5), stirred.gas_amount(gas));
        assert_eq!(stirred.blast(middle, 4.0), Outcome::Done);
        assert_eq!(balls(&stirred).len(), balls(&quiet).len());
        stirred.update(0.5);
        assert!(
            stirred.density(middle) == 0.0
                && concentration(&stirred, middle) == 0.0
                && stirred.gas_amount(gas) == poured
        );
        drive_through(&mut stirred, 2.0, 4.0, |_| ());
        stirred.remove(CAR);
        stirred.update(7.5);
        run(&mut quiet, 12.0, 7.0);
        assert_eq!(stirred.hash(), quiet.hash());
    }
}

#[test]
fn a_blast_throws_loose_gas_and_particles_for_good_and_does_not_reach_through_a_wall() {
    for space in SPACES {
        let mut world = world(space, Look::Billow);
        build(&mut world, &TWO_ROOMS, Build::Tiles);
        let still =
            Preset::Plain.settings().with_rise(0.0).with_min_speed(0.0).with_max_speed(0.0).with_turbulence(0.0);
        let puff = still
            .with_duration(0.0)
            .with_bursts([TimedBurst::new(0.0, 20)])
            .with_min_life_time(9.0)
            .with_max_life_time(9.0);
        let smoke = [5.5, 8.5].map(|x| {
            let place = at(space, [x, 4.0], 1.5);
            (
                world.add_emitter_at(place, puff.clone().with_drag(2.0)).unwrap(),
                world.add_gas_at(place, loose(space, 2.0)).unwrap(),
            )
        });
        world.update(2.0);
        let mut spared = world.clone();
        world.blast(at(space, [6.8, 4.0], 1.5), 4.0);
        [&mut world, &mut spared].into_iter().for_each(|world| _ = run(world, 5.0, 30.0));
        let moved =
            |producer: Producer| mean_center(&world.smoke_of(producer)).x - mean_center(&spared.smoke_of(producer)).x;
        let [near, beyond] = smoke.map(|(emitter, gas)| [moved(emitter.into()), moved(gas.into())]);
        assert!(near[0] < -1.5 && near[1] < -0.5 && beyond[0] == 0.0 && beyond[1].abs() < 0.1, "{near:?} {beyond:?}");
        assert_eq!(area_between(&world, [1.0, 7.0]), 2.0);
    }
}

#[test]
fn a_runners_lane_closes_again_in_the_smoke_of_an_emitter() {
    for (space, response) in SPACES.into_iter().flat_map(|space| [(space, Response::Pass), (space, Response::Slide)]) {
        let mut world = world(space, Look::Billow);
        let still =
            Preset::Plain.settings().with_rise(0.0).with_min_speed(0.0).with_max_speed(0.0).with_turbulence(0.0);
        let bank = still.with_shape(Shape::Box).with_emit_size(at(space, [12.0, 6.0], 1.6)).with_duration(0.0);
        let bank = bank.with_bursts([TimedBurst::new(0.0, 3000)]).with_min_life_time(60.0).with_max_life_time(60.0);
        world.add_emitter_at(at(space, [0.0, 0.0], 0.9), bank).unwrap();
        world.add_collider(CAR, ColliderSettings::cuboid(at(space, [0.6, 0.6], 1.8)).with_response(response)).unwrap();
        let in_lane = |world: &World| {
            let aside = |center: Vec3| if space.is_2d() { center.y } else { center.z };
            balls(world).iter().filter(|ball| aside(ball.center).abs() < 0.4 && ball.center.x.abs() < 4.0).count()
                as f32
        };
        world.place(CAR, at(space, [-12.0, 0.0], 0.9), 0.0);
        world.update(2.0);
        let before = in_lane(&world);
        run_with(&mut world, 7.0, 60.0, |world, t| {
            _ = world.place(CAR, at(space, [6.0 * t as f32 - 12.0, 0.0], 0.9), 0.0)
        });
        assert!(
            (0.7..1.6).contains(&(in_lane(&world) / before)),
            "{space:?} {response:?}: {before}, then {}",
            in_lane(&world)
        );
    }
}

#[test]
fn a_wall_that_slides_past_drags_gas_and_particles_after_it() {
    for space in SPACES {
        let (mut world, gas) = grenade(space);
        let still =
            Preset::Plain.settings().with_rise(0.0).with_min_speed(0.0).with_max_speed(0.0).with_turbulence(0.0);
        let puff = still
            .with_emit_radius(0.1)
            .with_duration(0.0)
            .with_bursts([TimedBurst::new(0.0, 9)])
            .with_min_life_time(9.0);
        let puff = world.add_emitter_at(at(space, [0.0, 0.4], 1.0), puff.with_max_life_time(9.0)).unwrap();
        let mut spared = world.clone();
        world.add_wall(CAR, WallSettings::cuboid(at(space, [3.0, 0.02], 3.0))).unwrap();
        run_with(&mut world, 1.5, 30.0, |world, t| {
            _ = world.place(CAR, at(space, [8.0 * t as f32 - 8.0, 0.0], 1.5), 0.0)
        });
        spared.update(1.5);
        let moved =
            |producer: Producer| mean_center(&world.smoke_of(producer)).x - mean_center(&spared.smoke_of(producer)).x;
        assert!(moved(puff.into()) > 0.5 && moved(gas.into()) > 0.02, "{} {}", moved(puff.into()), moved(gas.into()));
    }
}

#[test]
fn loose_gas_that_a_blast_throws_together_adds_up() {
    for space in SPACES {
        let mut world = world(space, Look::Billow);
        build(&mut world, &TWO_ROOMS, Build::Tiles);
        world.add_gas_at(at(space, [4.0, 4.0], 1.5), loose(space, 4.0)).unwrap();
        run(&mut world, 60.0, 1.0);
        let sum = |world: &World| {
            let points = (0..24 * 24 * 6).map(|it| [it % 24, it / 24 % 24, it / 576].map(|it| it as f32 + 0.5));
            points
                .map(|[x, y, up]| concentration(world, at(space, [1.0 + x / 4.0, 1.0 + y / 4.0], up / 2.0)))
                .sum::<f32>()
        };
        let before = sum(&world);
        world.blast(at(space, [4.0, 4.0], 0.5), 3.0);
        run_with(&mut world, 2.0, 5.0, |world, _| assert_near(sum(world) / before, 1.0, 0.05));
    }
}
