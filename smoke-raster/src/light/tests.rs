use glam::{Vec2, Vec3, Vec3Swizzles};
use smoke_core::optics::{Ball, Layer, Look, Optics, Sink, Source, Surroundings};
use smoke_core::{Space, World};

use super::{BallLight, Light, Lighting, Lights};
use crate::View;

/// Billow smoke, with an endless wall at x = 0 from the ground up to some height.
struct Place {
    space: Space,
    wall_top: Option<f32>,
}

const OPEN: Place = Place { space: Space::ThreeD, wall_top: None };

impl Source for Place {
    fn visit(&self, _: &mut dyn Sink) {}

    fn optics(&self) -> Optics {
        Optics::new(Look::Billow)
    }

    fn surroundings(&self) -> Option<Surroundings> {
        let mut surroundings = World::new(self.space).surroundings()?;
        surroundings.has_walls = self.wall_top.is_some();
        Some(surroundings)
    }

    fn clearance(&self, from: Vec3, to: Vec3) -> f32 {
        let share = from.x / (from.x - to.x);
        let is_met = (0.0..1.0).contains(&share) && self.wall_top.is_some_and(|top| from.lerp(to, share).y < top);
        if is_met { share } else { 1.0 }
    }
}

fn puff(center: Vec3) -> Ball {
    Ball::new(Layer::Sprite, center, 1.0, 0.8)
}

/// Balls a metre apart, within 3.5 of the centre.
fn cloud(center: Vec3) -> Vec<Ball> {
    let cube = (0..343).map(|index| Vec3::new((index % 7) as f32, (index / 7 % 7) as f32, (index / 49) as f32) - 3.0);
    cube.filter(|offset| offset.length() < 3.5).map(|offset| puff(center + offset)).collect()
}

fn view_from(eye: Vec3) -> View {
    View::look_at([64, 36], eye, Vec3::ZERO, 0.8).unwrap()
}

fn lit(lights: &[Light], balls: &[Ball], place: &Place, view: &View) -> Lighting {
    let (mut all, mut lighting) = (Lights::new(), Lighting::default());
    all.extend(lights.iter().copied());
    all.drop_shadow = Some(Vec2::new(100.0, 0.0));
    lighting.update(&all, (balls, &Default::default()), place, view);
    lighting
}

/// The light on a ball at `probe` that is too faint to change any.
fn light_at(probe: Vec3, lights: &[Light], balls: &[Ball], place: &Place) -> BallLight {
    let balls = [&[Ball::new(Layer::Sprite, probe, 0.01, 0.01)], balls].concat();
    lit(lights, &balls, place, &view_from(Vec3::new(0.0, 5.0, -20.0))).ball(0)
}

#[test]
fn a_cloud_has_a_lit_side_and_a_dark_underside_wherever_the_light_is() {
    let (center, sky) = (Vec3::new(40.3, 7.0, -11.0), Light::ambient());
    for towards in [Vec3::X, Vec3::Y, Vec3::new(-0.6, 0.5, 0.62)] {
        for light in [Light::sun(-towards), Light::point(center + towards * 8.0, 100.0)] {
            let at = |offset: Vec3| light_at(center + offset * 3.2, &[light, sky], &cloud(center), &OPEN);
            let (near, far) = (at(towards), at(-towards));
            assert!(near.direct.x > 0.6 && far.direct.x < 0.4 * near.direct.x, "{light:?}: {near:?} {far:?}");
            assert!(near.direction.dot(towards) > 0.95 && near.normal.dot(towards) > 0.6, "{near:?}");
            assert!(at(Vec3::Y).ambient.x > 1.2 * at(Vec3::NEG_Y).ambient.x);
        }
    }
}

#[test]
fn in_clear_air_a_lamp_fades_as_stated_and_lights_add_up() {
    let lights =
        [Light::point([0.0; 3], 10.0).with_intensity(2.0), Light::sun([0.0, -1.0, 0.0]).with_color([0.5, 0.0, 0.0])];
    let light = light_at(Vec3::X * 5.0, &lights, &[], &OPEN);
    assert!(light.direct.abs_diff_eq(Vec3::new(1.375, 1.125, 1.125), 0.01), "{light:?}");
    assert_eq!(light_at(Vec3::X * 10.1, &lights[..1], &[], &OPEN).direct, Vec3::ZERO);
}

#[test]
fn neither_the_camera_nor_smoke_far_to_the_side_changes_a_balls_light() {
    let lights = [Light::ambient(), Light::sun([-1.0, -1.0, 0.3]), Light::point([4.0, 1.0, 0.0], 9.0)];
    let (near, both) = (cloud(Vec3::ZERO), [cloud(Vec3::ZERO), cloud(Vec3::new(300.0, 0.0, 900.0))].concat());
    let before = lit(&lights, &near, &OPEN, &view_from(Vec3::Z * 9.0));
    let after = lit(&lights, &both, &OPEN, &view_from(Vec3::new(-50.0, 80.0, 3.0)));
    assert!((0..near.len()).all(|index| before.ball(index) == after.ball(index)));
}

#[test]
fn a_ball_that_drifts_through_a_cloud_and_a_walls_shadow_changes_little_by_little() {
    let place = Place { wall_top: Some(3.0), ..OPEN };
    let lights = [Light::ambient(), Light::sun([1.0, -0.4, 0.2]), Light::point([-3.0, 3.0, 0.0], 30.0)];
    let balls = cloud(Vec3::new(9.0, 6.0, 0.0));
    let path = (0..700).map(|step| {
        light_at(Vec3::new(3.0, 0.0, 0.3) + Vec3::new(0.015, 0.015, 0.0) * step as f32, &lights, &balls, &place)
    });
    let path: Vec<_> = path.collect();
    assert!(path[0].direct.x < 0.01 && path.iter().any(|it| it.direct.x > 1.0));
    for [before, after] in path.array_windows() {
        assert!(before.direct.distance(after.direct) < 0.08 && before.ambient.distance(after.ambient) < 0.02);
    }
}

#[test]
fn no_light_passes_a_wall_however_near_it_the_smoke_is() {
    let place = Place { wall_top: Some(f32::INFINITY), ..OPEN };
    let fire = Ball::new(Layer::Flash, Vec3::new(-1.0, 1.0, 0.0), 1.0, 1.0);
    let lights = [
        Light::sun([1.0, -0.7, 0.3]),
        Light::point([-0.1, 1.0, 0.0], 20.0),
        Light::spot([-2.0, 1.0, 0.0], Vec3::X.to_array(), 20.0, 1.0),
    ];
    for step in 0..50 {
        let offset = Vec3::new(0.02 + 0.03 * step as f32, 0.07 * step as f32, 0.1);
        let [behind, before] =
            [1.0, -1.0].map(|side| light_at(offset.with_x(side * offset.x), &lights, &[fire], &place));
        assert!(behind.direct == Vec3::ZERO && behind.spots == [0.0; 4], "{offset}: {behind:?}");
        assert!(before.direct.x > 1.0, "{offset}: {before:?}");
    }
}

#[test]
fn the_spots_that_light_the_most_smoke_are_left_to_the_pixels_and_change_places_without_a_jump() {
    let torch = |intensity: f32| Light::spot([0.0, 9.0, 0.0], [0.0, -1.0, 0.0], 20.0, 0.3).with_intensity(intensity);
    let shares = (0..400).map(|step| {
        // It is the only one with any red, and the others grow to outshine it.
        let others = [1.0, 1.1, 1.2, 1.3].map(|it| torch(it * 0.02 * (1 + step) as f32).with_color([0.0, 1.0, 0.0]));
        let torches = [&[torch(1.0)], &others[..]].concat();
        let lighting = lit(&torches, &[puff(Vec3::ZERO)], &OPEN, &view_from(Vec3::new(0.0, 3.0, -5.0)));
        assert_eq!(lighting.spots().len(), 4);
        let by_pixel: f32 = lighting.spots().iter().map(|spot| spot.color.x).sum();
        let by_ball = lighting.ball(0).direct.x / (1.0_f32 - 0.45 * 0.45).powi(2);
        assert!((by_pixel + by_ball - 1.0).abs() < 0.2, "{by_pixel} + {by_ball}");
        by_pixel
    });
    let shares: Vec<_> = shares.collect();
    assert_eq!((shares[0], shares[399]), (1.0, 0.0));
    assert!(shares.array_windows().all(|[a, b]| (a - b).abs() < 0.15));
}

fn fire(center: Vec3) -> Vec<Ball> {
    let flame = |index: usize| {
        let mut ball = puff(center + Vec3::new((index % 3) as f32, (index / 9) as f32, (index / 3 % 3) as f32) * 0.6);
        ball.heat = 1.0;
        ball
    };
    (0..27).map(flame).collect()
}

#[test]
fn each_fire_is_one_light_and_two_that_meet_do_not_blink() {
    let (night, view) = ([Light::ambient().with_intensity(0.0)], view_from(Vec3::Z * 30.0));
    let apart = lit(&night, &[fire(Vec3::ZERO), cloud(Vec3::Z * 9.0), fire(Vec3::X * 39.5)].concat(), &OPEN, &view);
    assert_eq!(apart.glows().len(), 2);
    assert!(apart.glows().iter().any(|glow| glow.position.distance(Vec3::splat(0.6)) < 0.01));

    let beside = |step: i32| {
        let balls = [fire(Vec3::ZERO), fire(Vec3::X * 0.02 * step as f32)].concat();
        light_at(Vec3::new(1.0, 3.0, 4.0), &night, &balls, &OPEN).direct
    };
    assert!(beside(0).x > 0.2 && beside(0).x > 2.0 * beside(0).z, "{}", beside(0));
    assert!((0..600).all(|step| (beside(step).x / beside(step + 1).x - 1.0).abs() < 0.15));
}

/// The share of the sun that the map takes from a point, as a compositor reads it.
fn shadow_at(lighting: &Lighting, point: Vec3) -> f32 {
    let map = lighting.shadow().unwrap();
    let at = map.to_map.transform_point3(point);
    let texel = (at.xy() * map.size[0] as f32).clamp(Vec2::ZERO, Vec2::splat(map.size[0] as f32 - 1.0)).as_uvec2();
    let [hidden, start, end, _] =
        map.texels[(texel.y * map.size[0] + texel.x) as usize].map(|it| f32::from(it) / 255.0);
    hidden * ((at.z - start) / (end - start).max(1e-3)).clamp(0.0, 1.0)
}

#[test]
fn the_shadow_falls_along_the_sun_and_on_nothing_before_the_smoke() {
    let center = Vec3::new(15.0, 15.0, 2.0);
    for others in [vec![], cloud(Vec3::new(-90.0, 4.0, 70.0))] {
        let balls = [cloud(center), others].concat();
        let lighting = lit(&[Light::sun([-1.0, -1.0, 0.0])], &balls, &OPEN, &view_from(Vec3::splat(9.0)));
        assert!(shadow_at(&lighting, Vec3::Z * 2.0) > 0.9);
        for clear in [Vec3::new(15.0, 0.0, 2.0), Vec3::Z * 8.5, center + Vec3::new(5.0, 5.0, 0.0), Vec3::X * 1e4] {
            assert!(shadow_at(&lighting, clear) < 0.02, "{clear}");
        }
    }
}

#[test]
fn in_2d_the_lights_work_in_the_plane_and_the_shadow_drops_at_its_offset() {
    let mut balls: Vec<_> = cloud(Vec3::ZERO).into_iter().filter(|ball| ball.center.z == 0.0).collect();
    balls.iter_mut().for_each(|ball| (ball.center, ball.radius) = (ball.center * 12.0, 24.0));
    let (place, view) = (Place { space: Space::YDown, wall_top: None }, View::flat([640, 360], [0.0; 2], 1.0).unwrap());
    let lighting = lit(&[Light::point([-100.0, 0.0, 77.0], 1000.0)], &balls, &place, &view);
    let at = |x: f32| lighting.ball(balls.iter().position(|ball| ball.center == Vec3::X * x).unwrap());
    assert!(at(-36.0).direct.x > 1.5 * at(36.0).direct.x && at(36.0).direction.abs_diff_eq(Vec3::NEG_X, 0.01));
    assert!(shadow_at(&lighting, Vec3::X * 100.0) > 0.7 && shadow_at(&lighting, Vec3::ZERO) == 0.0);
}

#[test]
fn lights_and_balls_that_are_not_finite_harm_no_other() {
    let (good, view) = (Light::sun([0.0, -1.0, 0.2]), view_from(Vec3::Z * 9.0));
    let expected = lit(&[good], &cloud(Vec3::X * 20.0), &OPEN, &view).ball(5);
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let lights = [
            good,
            good.with_intensity(bad),
            Light::point([bad; 3], 5.0),
            Light::point([0.0; 3], bad),
            Light::sun([0.0; 3]),
        ];
        let strays =
            [(Vec3::splat(bad), 1.0, 1.0), (Vec3::ZERO, bad, 1.0), (Vec3::ZERO, 1.0, bad), (Vec3::Z * 1e30, 1e30, 1.0)];
        let mut balls = cloud(Vec3::X * 20.0);
        balls.extend(strays.map(|(center, radius, strength)| Ball::new(Layer::Sprite, center, radius, strength)));
        let lighting = lit(&lights, &balls, &OPEN, &view);
        assert_eq!(lighting.ball(5), expected);
        assert!((0..balls.len()).all(|index| lighting.ball(index).direct.is_finite()));
    }
}

#[test]
fn fires_beyond_a_wall_change_nothing_of_the_light_on_this_side() {
    let fire = |x: f32, z: f32| {
        (0..6).map(move |index| {
            let mut ball = puff(Vec3::new(x, 0.3 * index as f32, z));
            ball.heat = 2.0;
            ball
        })
    };
    // The wall runs through a cube of balls in the first case, and between two in the second.
    for wall in [2.0, 4.0] {
        let mut world = World::new(Space::ThreeD);
        world
            .add_level(
                smoke_core::Level::new().with_segment([wall, -50.0], [wall, 50.0]).with_position([0.0, -1.0, 0.0]),
            )
            .unwrap();
        let glows = |balls: Vec<Ball>| {
            let mut glows = super::glow::Glows::default();
            glows.find((&balls, &Default::default()), Some(&world), 1.0, 1.0);
            let (near, far): (Vec<Light>, _) = glows.lights().iter().partition(|light| light.position.x < wall);
            (near, far.len())
        };
        let alone = glows(fire(wall - 1.0, 1.0).collect());
        let together = glows(fire(wall + 0.5, 1.0).chain(fire(wall - 1.0, 1.0)).chain(fire(wall + 1.0, 2.0)).collect());
        assert_eq!((alone.0.len(), alone.1), (1, 0));
        assert_eq!(together, (alone.0, 1));
    }
}
