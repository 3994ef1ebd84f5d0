//! What is kept from frame to frame, or left out of one, changes nothing but the cost.

use allocation_counter::measure;
use smoke_core::optics::{Ball, Cuts, Hole, Optics, Outline, Sink, Source, Surroundings};
use smoke_core::*;
use smoke_raster::gpu::{Backend, Device, Draw, Renderer};
use smoke_raster::{Canvas, CpuPainter, Light, Lights, View};

const DOOR: u64 = 1;
const SIZE: [u32; 2] = [96, 54];

/// Rooms of 8 m with a doorway in each wall, on rough ground.
fn rooms(across: u32, look: Look) -> (World, LevelId) {
    let mut world = World::with_settings(Space::ThreeD, WorldSettings::default().with_look(look)).unwrap();
    let is_wall = |across: u32, along: u32| across.is_multiple_of(8) && along % 8 != 4;
    let tiles = Level::from_tiles([8 * across + 1; 2], 1.0, |x, z| is_wall(x, z) || is_wall(z, x));
    let bumps = |x: u32, z: u32| 0.1 + 0.08 * ((x * 7 + z * 13) % 5) as f32 / 4.0;
    world.add_level(Level::from_heights([8 * across + 1; 2], 1.0, bumps)).unwrap();
    let id = world.add_level(tiles).unwrap();
    (world, id)
}

fn lights(torch: Vec3) -> Lights {
    let mut lights = Lights::new();
    let lamps = [Light::point([12.0, 2.5, 5.0], 12.0), Light::point(torch, 8.0)];
    lights.extend([Light::ambient().with_intensity(0.3), Light::sun([-1.0, -1.0, 0.5])].into_iter().chain(lamps));
    lights
}

/// Over an endless floor at a height of 0.
fn picture(painter: &mut CpuPainter, smoke: &impl Source, view: View) -> Vec<u8> {
    let depth = |pixel: u32| {
        let [near, far] = [0.0, 1.0].map(|it| view.unproject([(pixel % SIZE[0]) as f32, (pixel / SIZE[0]) as f32], it));
        if far.y < near.y { near.y / (near.y - far.y) } else { f32::INFINITY }
    };
    let (depths, mut pixels) = (Vec::from_iter((0..SIZE[0] * SIZE[1]).map(depth)), vec![160; 4 * 96 * 54]);
    painter.draw(smoke, &mut Canvas::new(&mut pixels, view).unwrap().with_depth(&depths).unwrap());
    pixels
}

fn answers(world: &World) -> Vec<f32> {
    let end = |ray: u32| Vec3::new(9.5 + (ray % 5) as f32, 0.4 + (ray % 3) as f32, 1.5 + (ray % 7) as f32);
    let rays = (0..40).flat_map(|ray| [world.transmittance([2.0, 1.5, 4.5], end(ray)), world.density(end(ray))]);
    rays.chain(world.sight().polygon([14.0, 1.0, 4.5], 4.7, 1.5, 15.0, 0.3, 20).flatten()).collect()
}

#[test]
fn no_answer_and_no_picture_depends_on_what_was_asked_or_drawn_before() {
    for look in [Look::Billow, Look::Classic] {
        let (mut world, tiles) = rooms(3, look);
        world.add_wall(DOOR, WallSettings::default().with_size([0.1, 2.5, 1.0])).unwrap();
        world.add_gas_at([8.5, 0.5, 4.5], GasSettings::default().with_duration(4.0)).unwrap();
        world.add_gas_at([12.0, 0.5, 6.0], GasSettings::default().with_loose(true).with_volume(20.0)).unwrap();
        world.play_at([10.0, 0.3, 2.0], Stock::Campfire).unwrap();
        let (mut earlier, mut painter, mut crates) = (world.clone(), CpuPainter::new(), None);
        let view = View::look_at(SIZE, [11.0, 9.0, -4.0], [9.0, 0.0, 4.5], 1.0).unwrap();
        for frame in 0..130_u32 {
            world.place(DOOR, [8.5, 1.25, 4.5 + (frame as f32 * 0.1).sin().max(0.0)], 0.0);
            match frame {
                30 | 85 => _ = world.set_tile(tiles, [10, 4], true),
                40 => earlier.clone_from(&world),
                50 => _ = world.set_tile(tiles, [8, 3], false),
                55 => crates = world.add_level(Level::new().with_box([11.0, 0.8, 5.0], [1.5, 1.6, 1.5])).ok(),
                60 => _ = world.play_at([7.0, 0.5, 4.0], Stock::FragGrenade),
                65 => world.remove_level(crates.unwrap()),
                75 => world.clone_from(&earlier),
                95 => _ = world.shift_origin([0.4, 0.0, -0.3]),
                105 => world.tune(|settings| settings.with_wind([3.0, 0.0, 0.0])).unwrap(),
                _ => {}
            }
            world.update(0.05);
            if frame % 5 == 2 {
                answers(&world);
                world.carve([6.0, 1.0, 4.5], [12.0, 1.0, 4.5], 0.3, 0.2);
                world.pierce([2.0, 1.5, 4.5], [14.0, 1.4, 4.5], 0.2, 0.5);
            }
            *painter.lights_mut() = lights(Vec3::new(5.0 + (frame / 10) as f32 * 0.3, 1.6, 4.5));
            let kept = (answers(&world), picture(&mut painter, &world, view));
            let (fresh, mut newcomer) = (world.clone(), CpuPainter::new());
            *newcomer.lights_mut() = painter.lights().clone();
            assert!(kept == (answers(&fresh), picture(&mut newcomer, &fresh, view)), "{look:?}, frame {frame}");
        }
    }
}

/// Passes a world's smoke on, and counts the balls. It may hand over even those that nobody wants.
struct Counted<'a> {
    world: &'a World,
    heeds: bool,
    balls: std::cell::Cell<usize>,
}

struct Counter<'a>(&'a Counted<'a>, &'a mut dyn Sink);

impl Source for Counted<'_> {
    fn visit(&self, sink: &mut dyn Sink) {
        self.world.visit(&mut Counter(self, sink));
    }

    fn optics(&self) -> Optics {
        self.world.optics()
    }

    fn surroundings(&self) -> Option<Surroundings> {
        self.world.surroundings()
    }

    fn clearance(&self, from: Vec3, to: Vec3) -> f32 {
        self.world.clearance(from, to)
    }
}

impl Sink for Counter<'_> {
    fn next_world(&mut self, optics: Optics, holes: &[Hole]) {
        self.1.next_world(optics, holes);
    }

    fn wants(&mut self, pool: &Outline) -> bool {
        !self.0.heeds || self.1.wants(pool)
    }

    fn take(&mut self, balls: &[Ball]) {
        self.0.balls.update(|count| count + balls.len());
        self.1.take(balls);
    }

    fn take_cut(&mut self, balls: &[Ball], cuts: &[Cuts]) {
        self.0.balls.update(|count| count + balls.len());
        self.1.take_cut(balls, cuts);
    }
}

#[test]
fn smoke_that_is_out_of_view_is_left_out_unless_its_shade_would_show() {
    let (mut world, _) = rooms(8, Look::Billow);
    for [x, z] in [[52.0, 20.0], [44.0, 20.0], [20.0, 52.0]] {
        world.add_gas_at([x, 0.5, z], GasSettings::default()).unwrap();
    }
    // High up, so that its shadow falls far from it.
    world.add_gas_at([50.0, 25.0, 10.0], GasSettings::default()).unwrap();
    world.update(3.0);
    let (mut painter, mut counts) = (CpuPainter::new(), Vec::new());
    *painter.lights_mut() = lights(Vec3::new(44.0, 2.0, 18.0));
    for step in 0..48 {
        let (eye, ahead) = (Vec3::new(20.0, 5.0, 14.0), Space::ThreeD.heading(step as f32 * 0.13));
        let view = View::look_at(SIZE, eye, eye + ahead - Vec3::Y * 0.2, 0.8).unwrap();
        let [culled, whole] = [true, false].map(|heeds| Counted { world: &world, heeds, balls: 0.into() });
        let [ours, all] = [&culled, &whole].map(|smoke| picture(&mut painter, smoke, view));
        let worst = ours.iter().zip(&all).map(|(a, b)| a.abs_diff(*b)).max();
        assert!(worst <= Some(3), "{worst:?} levels at step {step}");
        counts.push(culled.balls.get() * 100 / whole.balls.get());
    }
    assert!(counts.contains(&100) && counts.iter().any(|&share| share < 30), "{counts:?}");

    let aside = Counted { world: &world, heeds: true, balls: 0.into() };
    picture(&mut painter, &aside, View::look_at(SIZE, [58.0, 5.0, 58.0], [70.0, 3.0, 70.0], 0.8).unwrap());
    assert_eq!((transmittance(&aside, [4.0, 1.0, 4.0], [30.0, 1.0, 30.0]), aside.balls.get()), (1.0, 0));
}

#[test]
fn no_ball_reaches_out_of_the_bounds_that_its_pool_gave() {
    #[derive(Default)]
    struct Checker(Option<Outline>, usize);

    impl Sink for Checker {
        fn wants(&mut self, pool: &Outline) -> bool {
            self.0 = Some(*pool);
            true
        }

        fn take(&mut self, balls: &[Ball]) {
            let Outline { bounds, may_glow, .. } = self.0.unwrap();
            for &ball @ Ball { center, radius, .. } in balls {
                let is_within = (center - radius).cmpge(bounds.low).all() && (center + radius).cmple(bounds.high).all();
                assert!(is_within && (may_glow || ball.heat == 0.0), "{ball:?} in {bounds:?}");
            }
            self.1 += balls.len();
        }
    }

    for (look, wind) in [(Look::Billow, 0.0), (Look::Classic, 12.0)] {
        let ((mut world, _), mut checker) = (rooms(3, look), Checker::default());
        world.tune(|settings| settings.with_wind([wind, 0.0, 0.0])).unwrap();
        world.add_gas_at([8.5, 0.5, 4.5], GasSettings::default().with_duration(3.0)).unwrap();
        world.add_gas_at([12.0, 4.0, 12.0], GasSettings::default().with_loose(true).with_rate(30.0)).unwrap();
        for frame in 0..200 {
            if frame % 70 == 60 {
                world.play_at([9.5, 0.5, 4.5], Stock::FragGrenade).unwrap();
            }
            world.update(0.037);
            world.visit(&mut checker);
        }
        assert!(checker.1 > 10_000);
    }
}

#[test]
fn a_day_of_firefights_all_over_a_large_map_ends_with_the_memory_of_its_first_minutes() {
    struct Idle;

    impl Backend for Idle {
        fn device(&mut self) -> Device {
            Device::new().with_depth(true)
        }

        fn run(&mut self, _: &Draw) {}
    }

    let ((mut world, _), mut renderer) = (rooms(24, Look::Billow), Renderer::new());
    // A fight every five minutes, each in another room, and at last ten seconds of peace.
    let mut play = |fights: std::ops::Range<u32>| {
        let mut view = View::look_at(SIZE, [0.0; 3], [1.0; 3], 1.0).unwrap();
        for fight in fights {
            let room = Vec3::new((fight * 7 % 23) as f32, 0.0, (fight * 7 / 23 % 23) as f32) * 8.0 + 4.5;
            let (floor, eye) = (room.with_y(0.4), room.with_y(1.6) - Vec3::X * 3.0);
            world
                .add_gas_at(floor + Vec3::X * 3.0, GasSettings::default().with_volume(25.0).with_duration(1.0))
                .unwrap();
            world.play_at(floor, Stock::BulletImpact).unwrap();
            (*renderer.lights_mut(), view) = (lights(eye), View::look_at(SIZE, eye, floor, 1.0).unwrap());
            for _ in 0..3 {
                world.update(0.3);
                world.pierce(eye, eye + Vec3::new(9.0, 0.0, 0.3), 0.1, 0.5);
                assert!(world.transmittance(eye.with_y(0.8), floor + Vec3::X * 6.0) < 1.0);
                renderer.draw(&world, [], &view, &mut Idle);
            }
            world.update(299.1);
        }
        for _ in 0..600 {
            world.update(1.0 / 60.0);
            renderer.draw(&world, [], &view, &mut Idle);
        }
    };
    let first = measure(|| play(0..3)).bytes_current;
    let rest = measure(|| play(3..288));
    assert!(rest.bytes_current < first / 4 && rest.bytes_max < 12_000_000, "{first}, and then {rest:?}");
}

#[test]
fn an_update_says_what_each_stage_took_by_the_clock_that_it_is_given() {
    let mut world = World::new(Space::ThreeD);
    world.set_clock(|| {
        thread_local!(static READINGS: std::cell::Cell<f64> = const { std::cell::Cell::new(1.0) });
        READINGS.replace(2.0 * READINGS.get())
    });
    world.update(0.1);
    let cost = world.cost();
    let seconds = [cost.effects, cost.gas, cost.particles, cost.sight, cost.total()].map(|it| it.as_secs());
    assert_eq!(seconds, [1, 2, 4, 8, 15]);
}
