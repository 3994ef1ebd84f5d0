use smoke_core::optics::Ball;
use smoke_core::*;

use crate::support::*;

fn count(world: &World, layer: Layer) -> usize {
    balls(world).iter().filter(|ball| ball.layer == layer).count()
}

#[test]
fn each_call_makes_its_count_on_its_layers() {
    for (burst, expected) in [
        (BurstSettings::smoke(), [10, 0, 0, 0]),
        (BurstSettings::smoke().with_layer(Layer::Top), [0, 0, 10, 0]),
        (BurstSettings::smoke_cloud(), [15, 0, 9, 0]),
        (BurstSettings::smoke_cloud().with_count(7), [7, 0, 5, 0]),
        (BurstSettings::explosion(60.0), [15, 0, 9, 8]),
    ] {
        let mut world = World::new(Space::YDown);
        world.burst([0.0, 0.0], &burst);
        world.update(0.1);
        assert_eq!(Layer::ALL.map(|layer| count(&world, layer)), expected);
        assert_eq!(world.events(), []);
    }
}

#[test]
fn the_closed_form_is_the_reference_step() {
    for kept in [0.75f32, 1.0] {
        let (wind, thrown) = (Vec3::new(20.0, 5.0, 0.0), Vec3::new(300.0, -100.0, 0.0));
        let settings = WorldSettings::default().with_wind(wind).with_burst_drag(-60.0 * kept.ln());
        let mut world = World::with_settings(Space::YDown, settings).unwrap();
        // So many that their own throws cancel out.
        world.tune(|settings| settings.with_max_particles(20_000)).unwrap();
        world.burst([0.0, 0.0], BurstSettings::smoke().with_count(20_000).with_spread(0.0).with_velocity(thrown));
        world.update(1.0);

        let (mut x, mut v, h) = (Vec3::ZERO, thrown, 1.0 / 60.0);
        for _ in 0..60 {
            x += v * h;
            v = wind + (v - wind) * kept + Vec3::new(0.0, -3.0, 0.0) * h;
        }
        assert_close(mean_center(&world), x, if kept == 1.0 { 0.5 } else { 0.04 });
    }
}

#[test]
fn strength_and_radius_follow_the_classic_formulas() {
    for step in 0..=100 {
        let t = step as f32 / 100.0;
        let ball = |layer| Ball::of_burst(layer, Vec3::ZERO, 10.0, 0.4, 0.5, t);
        assert_near(ball(Layer::Top).strength, 0.5 * (6.0 * t).min(1.0) * (1.0 - t).powf(0.7), 3e-5);
        assert_near(ball(Layer::Top).radius, 10.0 * (1.0 - 0.4 * t), 1e-5);
        assert_near(ball(Layer::Bottom).radius, 14.0 * (1.0 - 0.28 * t), 1e-5);
    }
}

#[test]
fn a_full_budget_refuses_the_new_and_leaves_later_bursts_as_they_would_have_been() {
    let later = |budget| {
        let mut world = World::with_settings(Space::YUp, WorldSettings::default().with_max_particles(budget)).unwrap();
        world.burst([0.0, 0.0], BurstSettings::smoke().with_count(30).with_lifetime(1.0));
        world.update(2.0);
        world.smoke([0.0, 0.0]);
        world.update(0.5);
        (world.counts().refused, sorted_balls(&world))
    };
    let (tight, roomy) = (later(12), later(400));
    assert_eq!((tight.0, roomy.0), (18, 0));
    assert_eq!(tight.1, roomy.1);
}

#[test]
fn a_game_may_replace_the_oldest_instead() {
    let settings = WorldSettings::default().with_max_particles(25).with_replace_oldest(true);
    let mut world = World::with_settings(Space::YUp, settings).unwrap();
    for x in [0.0, 1000.0, 2000.0] {
        world.smoke([x, 0.0]);
    }
    world.update(0.5);
    let near = |x: f32| balls(&world).iter().filter(|ball| (ball.center.x - x).abs() < 300.0).count();
    assert_eq!([near(0.0), near(1000.0), near(2000.0)], [5, 10, 10]);
    assert_eq!(world.counts().refused, 0);
}

#[test]
fn built_in_lengths_follow_the_scale_and_given_ones_do_not() {
    let radii = |scale, burst: BurstSettings| {
        let mut world = World::with_settings(Space::YUp, WorldSettings::default().with_scale(scale)).unwrap();
        world.burst([0.0, 0.0], &burst);
        world.update(0.5);
        sorted_balls(&world)[0].radius
    };
    assert_near(radii(0.5, BurstSettings::smoke()), 0.5 * radii(1.0, BurstSettings::smoke()), 1e-4);
    assert_eq!(radii(0.5, BurstSettings::explosion(9.0)), radii(1.0, BurstSettings::explosion(9.0)));
}

#[test]
fn smoke_in_2d_stays_in_the_plane() {
    assert!(balls(&busy_after(Space::YDown, 90)).iter().all(|ball| ball.center.z == 0.0));
}
