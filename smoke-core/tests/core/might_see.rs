//! The question about a box, beside dense rays.

use allocation_counter::measure;
use proptest::prelude::*;
use smoke_core::__private::simd;
use smoke_core::*;

use crate::rooms::*;
use crate::support::*;

/// In metres: the side of a random map.
const SIDE: f32 = 20.0;

#[derive(Clone, Copy, Debug)]
struct Question {
    eye: Vec3,
    radius: f32,
    center: Vec3,
    half: Vec3,
}

impl Question {
    /// From a standing player's eyes to another's body.
    fn between(space: Space, from: [f32; 2], to: [f32; 2]) -> Self {
        Self { eye: at(space, from, 1.6), radius: 0.3, center: at(space, to, 0.9), half: at(space, [0.3; 2], 0.9) }
    }

    fn ask(&self, world: &World, threshold: f32) -> bool {
        world.sight().might_see(self.eye, self.radius, self.center - self.half, self.center + self.half, threshold)
    }

    /// The nearest of its rays to one.
    fn nearest(&self, [from, to]: [Vec3; 2]) -> [Vec3; 2] {
        let from = self.eye + (from - self.eye).clamp_length_max(self.radius);
        [from, to.clamp(self.center - self.half, self.center + self.half)]
    }

    /// The best visibility among random rays, many of them from rim to rim, and among ever nearer neighbours of the best.
    fn best(&self, world: &World, dice: &mut Dice, rays: u32, known: &[[Vec3; 2]]) -> f32 {
        let (mut best, mut ends) = (0.0, [self.eye, self.center]);
        for ray in 0..rays + 200 {
            let [from, to] = self.nearest(match known.get(ray as usize) {
                Some(&known) => known,
                None if ray < rays => {
                    [self.eye + dice.in_cube() * self.radius, self.center + dice.in_cube() * self.half * 1.5]
                }
                None => ends.map(|end| end + dice.in_cube() * 0.3 * 0.98_f32.powi((ray - rays) as i32)),
            });
            let seen = world.visibility(from, to);
            (best, ends) = if seen > best { (seen, [from, to]) } else { (best, ends) };
        }
        best
    }
}

fn hills(height: impl Fn(f32, f32) -> f32) -> Level {
    let points: Vec<_> =
        (0..21 * 21).map(|it| [it % 21, it / 21].map(|it| it as f32)).map(|[x, z]| [x, height(x, z), z]).collect();
    let corners = (0..20 * 21).filter(|corner| corner % 21 < 20);
    Level::from_triangles(
        &points,
        &corners.flat_map(|it| [[it, it + 1, it + 22], [it, it + 22, it + 21]]).collect::<Vec<_>>(),
    )
}

/// Rooms or hills, with doors and stray triangles, and smoke of every kind.
fn random_world(dice: &mut Dice) -> World {
    let space = dice.pick(&[Space::YUp, Space::ThreeD, Space::ThreeD]);
    let mut world = world(space, dice.pick(Look::ALL));
    let anywhere =
        |dice: &mut Dice, top: f32| at(space, [(); 2].map(|()| dice.between(1.0, SIDE - 1.0)), dice.between(0.2, top));
    if space.is_2d() || dice.chance(0.7) {
        let (apart, share) = (dice.pick(&[5, 7, 10]), dice.pick(&[0.0, 0.6, 0.85, 0.95]));
        let mut tile =
            |x: u32, y: u32| if (x % apart == 3 || y % apart == 3) && dice.chance(share) { '#' } else { '.' };
        let rows: Vec<String> = (0..SIDE as u32).map(|y| (0..SIDE as u32).map(|x| tile(x, y)).collect()).collect();
        build(&mut world, &rows, dice.pick(&BUILDS));
    } else {
        let (tall, wave) = (dice.between(0.1, 5.0), dice.in_cube() * 0.6);
        world
            .add_level(hills(|x, z| tall * (x * wave.x + (z * wave.y).sin()).sin() * (z * wave.z).cos() - 0.1))
            .unwrap();
    }
    for entity in 0..dice.pick(&[0, 2, 6]) {
        let size = at(space, [dice.between(0.5, 6.0), dice.pick(&[0.0, 0.05, 1.0])], dice.between(1.0, 6.0));
        world.add_wall(entity, WallSettings::cuboid(size).with_stops(dice.pick(Stops::ALL))).unwrap();
        world.teleport(entity, anywhere(dice, 2.0), dice.between(0.0, 6.3));
        let corner = anywhere(dice, 3.0);
        world.add_level(Level::from_triangles(&[(); 3].map(|()| corner + dice.in_cube() * 4.0), &[[0, 1, 2]])).unwrap();
    }
    for _ in 0..dice.pick(&[0, 2, 4]) {
        let gas = gas_over(space, dice.between(10.0, 70.0)).with_loose(dice.chance(0.2)).with_fill_seconds(1.0);
        world.add_gas_at(anywhere(dice, 1.0), gas.with_thickness(dice.pick(&[0.2, 1.0, 1.0]))).unwrap();
    }
    world.add_emitter_at(anywhere(dice, 1.0), dice.pick(&[Preset::Chimney, Preset::Steam, Preset::Fire])).unwrap();
    world.update(dice.between(0.5, 2.0));
    world.explosion(anywhere(dice, 2.0), 3.0);
    for _ in 0..dice.pick(&[0, 3, 30]) {
        world.pierce(anywhere(dice, 2.5), anywhere(dice, 2.5), dice.between(0.02, 0.3), 2.0);
    }
    world.update(0.3);
    world
}

fn random_place(dice: &mut Dice) -> [f32; 2] {
    [(); 2].map(|()| dice.between(0.5, SIDE - 0.5))
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn it_never_says_no_when_a_ray_sees(seed in any::<u64>()) {
        let dice = &mut Dice(seed);
        let mut world = random_world(dice);
        let (space, offset) = (world.space(), at(world.space(), [dice.pick(&[0.0, 0.0, -300.0, 2000.0]), 0.0], 0.0));
        world.shift_origin(offset);
        for _ in 0..25 {
            let Question { eye, center, half, .. } = Question::between(space, random_place(dice), random_place(dice));
            let (radius, half) = (dice.pick(&[0.0, 0.02, 0.3, 1.0]), half * dice.pick(&[0.0, 0.05, 1.0, 1.0, 4.0]));
            let question = Question { eye: eye + offset, radius, center: center + offset, half };
            // Random rays would miss a narrow hole, so they are told of it.
            let shot = question.nearest([question.eye, question.center].map(|end| end + dice.in_cube()));
            let mut world = world.clone();
            if dice.chance(0.3) {
                let end = shot[0].lerp(shot[1], dice.pick(&[0.5, 1.0]));
                world.pierce(shot[0], end, dice.pick(&[0.004, 0.05]), 1.0);
            }
            let best = question.best(&world, dice, 400, &[shot]);
            prop_assert!(best == 0.0 || question.ask(&world, 0.999 * best), "{question:?}: {best}");
        }
    }

    #[test]
    fn a_crack_between_two_walls_is_found_and_a_seam_is_not(seed in any::<u64>()) {
        let dice = &mut Dice(seed);
        let (space, bend, place) = (dice.pick(&SPACES), dice.pick(&[0.0, 0.0, 4.0, -4.0]), dice.between(-0.1, 0.1));
        let turn = Vec2::from_angle(dice.pick(&[0.0, 0.4, 1.0]));
        let point = |x: f32, y: f32| turn.rotate(Vec2::new(x, y)).to_array();
        let (question, is_mesh) = (Question::between(space, point(-7.0, 0.0), point(6.0, 0.0)), !space.is_2d() && dice.chance(0.5));
        for gap in [0.0, 0.001, 0.02] {
            let mut world = on_a_floor(space);
            for [from, to] in [[point(bend, -5.0), point(0.0, place)], [point(0.0, place + gap), point(bend, 5.0)]] {
                let quad = [at(space, from, 0.0), at(space, to, 0.0), at(space, to, 3.0), at(space, from, 3.0)];
                let wall = if is_mesh { Level::from_triangles(&quad, &[[0, 1, 2], [0, 2, 3]]) } else { Level::new().with_segment(from, to) };
                world.add_level(wall).unwrap();
            }
            let middle = place + 0.5 * gap;
            let seen = world.visibility(at(space, point(-7.0, middle), 1.6), at(space, point(6.0, middle), 1.0));
            prop_assert_eq!((question.ask(&world, 0.5), seen > 0.5), (gap > 0.0, gap > 0.0), "{}", gap);
        }
    }
}

#[test]
fn it_says_no_to_nine_in_ten_of_the_boxes_that_are_well_hidden_by_walls_or_by_smoke() {
    let (dice, mut answers) = (&mut Dice(1), [Vec::new(), Vec::new()]);
    for _ in 0..120 {
        let world = random_world(dice);
        for _ in 0..40 {
            let question = Question::between(world.space(), random_place(dice), random_place(dice));
            let grown = Question { radius: question.radius + 1.0, half: question.half + 1.0, ..question };
            if [30, 1500].into_iter().all(|rays| grown.best(&world, dice, rays, &[]) < 0.001) {
                let is_in_line = world.sight().is_clear(question.eye, question.center);
                answers[usize::from(is_in_line)].push(question.ask(&world, 0.1));
            }
        }
    }
    for answers in answers {
        let wrong = answers.iter().filter(|&&might_see| might_see).count();
        assert!(answers.len() > 30 && 10 * wrong <= answers.len(), "{wrong} of {}", answers.len());
    }
}

#[test]
fn a_hill_hides_and_so_do_a_wall_and_the_smoke_in_its_doorway_together() {
    let mut world = world(Space::ThreeD, Look::Billow);
    world.add_level(hills(|x, z| (4.0 - 0.2 * (x - 10.0).powi(2) - 0.05 * (z - 10.0).powi(2)).max(0.0))).unwrap();
    assert!(!Question::between(Space::ThreeD, [2.0, 10.0], [18.0, 9.0]).ask(&world, 0.0));
    assert!(Question::between(Space::ThreeD, [2.0, 3.0], [18.0, 3.0]).ask(&world, 0.5));

    for (space, how) in SPACES.into_iter().flat_map(|space| BUILDS.map(|how| (space, how))) {
        let (mut world, question) =
            (self::world(space, Look::Billow), Question::between(space, [2.0, 3.9], [13.0, 3.9]));
        build(&mut world, &rooms_with_a_doorway(), how);
        assert!(question.ask(&world, 0.05));
        world.add_gas_at(at(space, [7.5, 3.5], 0.2), gas_over(space, 20.0)).unwrap();
        world.update(3.0);
        assert!(!question.ask(&world, 0.05), "{space:?} {how:?}");
    }
}

#[test]
fn it_sees_through_glass_and_through_the_walls_that_are_ignored() {
    let (mut world, question) = (on_a_floor(Space::ThreeD), Question::between(Space::ThreeD, [-5.0, 0.0], [5.0, 0.0]));
    let Question { eye, center, half, .. } = question;
    world.add_wall(1, WallSettings::cuboid([0.1, 9.0, 9.0])).unwrap();
    assert!(
        !question.ask(&world, 0.0) && world.sight().ignoring(1).might_see(eye, 0.3, center - half, center + half, 0.9)
    );
    for nonsense in [f32::NAN, f32::INFINITY] {
        assert!(Question { radius: nonsense, ..question }.ask(&world, 0.5));
        assert!(Question { half: Vec3::splat(nonsense), ..question }.ask(&world, 0.5));
    }
    assert!(question.ask(&world, f32::NAN) && question.ask(&world, -1.0));
    world.add_wall(1, WallSettings::cuboid([0.1, 9.0, 9.0]).with_stops(Stops::Smoke)).unwrap();
    assert!(question.ask(&world, 0.9) && !question.ask(&world, 1.0));
}

#[test]
fn its_answers_are_the_same_on_any_machine_and_allocate_nothing() {
    let dice = &mut Dice(2);
    for _ in 0..10 {
        let world = random_world(dice);
        let questions = [(); 100].map(|()| Question::between(world.space(), random_place(dice), random_place(dice)));
        let answers = |world: &World| questions.map(|question| question.ask(world, 0.05));
        let expected = answers(&world);
        assert_eq!(measure(|| assert_eq!(answers(&world), expected)).count_total, 0);
        for (name, level) in simd::levels() {
            let mut other = World::load(&world.save()).unwrap();
            other.set_simd(level);
            assert_eq!(answers(&other), expected, "{name}");
        }
    }
}
