//! Random buildings with doors, vents and gas, against what must hold in any of them.

use proptest::prelude::*;
use proptest::sample::select;
use smoke_core::*;

use crate::rooms::*;
use crate::support::*;

const ROOM: f32 = 4.0;
const DOOR: f32 = 1.3;

/// Three by two rooms, turned and shifted off the lattice. Each inner wall is whole, open or has a door.
#[derive(Clone, Debug)]
struct Plan {
    space: Space,
    origin: [f32; 2],
    turn: f32,
    thickness: f32,
    /// For each: 0 is whole, 1 open, 2 a door that swings, and 3 one that slides.
    walls: [u8; 7],
    gas: GasSettings,
    source: [f32; 2],
    /// Where each is, and its flow.
    vents: Vec<([f32; 2], f32)>,
}

/// The rooms on the two sides of each inner wall.
const SIDES: [[usize; 2]; 7] = [[0, 1], [1, 2], [3, 4], [4, 5], [0, 3], [1, 4], [2, 5]];

fn plan(kinds_of_wall: u8, flows: std::ops::Range<f32>) -> impl Strategy<Value = Plan> {
    let place = || {
        ([0..3_u8, 0..2], [0.5..3.5_f32, 0.5..3.5])
            .prop_map(|(room, at)| [0, 1].map(|it| f32::from(room[it]) * ROOM + at[it]))
    };
    let shell = (
        select(&SPACES[..]),
        [-2.0..2.0_f32, -2.0..2.0],
        prop_oneof![Just(0.0), 0.0..1.6_f32],
        select(&[0.0, 0.1, 0.3][..]),
    );
    let gas = (3.0..12.0_f32, any::<bool>(), select(&[-1.0, 0.0, 0.4, 1.0][..]), place());
    let (walls, vents) = (prop::array::uniform7(0..kinds_of_wall), prop::collection::vec((place(), flows), 0..3));
    (shell, gas, walls, vents).prop_map(
        |((space, origin, turn, thickness), (area, is_loose, buoyancy, source), walls, vents)| {
            let gas = gas_over(space, area).with_loose(is_loose).with_buoyancy(buoyancy).with_duration(1e9);
            Plan { space, origin, turn, thickness, walls, gas, source, vents }
        },
    )
}

impl Plan {
    fn at(&self, place: impl Into<Vec2>, height: f32) -> Vec3 {
        at(self.space, (Vec2::from(self.origin) + Vec2::from_angle(self.turn).rotate(place.into())).to_array(), height)
    }

    /// The yaw of a wall that runs this way in the plan.
    fn yaw(&self, angle: f32) -> f32 {
        if self.space.is_2d() { self.turn + angle } else { -self.turn - angle }
    }

    /// Where an inner wall begins, and the way that it runs.
    fn line(wall: usize) -> (Vec2, Vec2) {
        let [first, second] = SIDES[wall];
        (
            Vec2::new((second % 3) as f32, (second / 3) as f32) * ROOM,
            if second == first + 1 { Vec2::Y } else { Vec2::X },
        )
    }

    fn room_of(&self, point: Vec3) -> Option<usize> {
        let ground = if self.space.is_2d() { point.truncate() } else { Vec2::new(point.x, point.z) };
        let room = (Vec2::from_angle(-self.turn).rotate(ground - Vec2::from(self.origin)) / ROOM).floor();
        let is_inside = (0.0..3.0).contains(&room.x)
            && (0.0..2.0).contains(&room.y)
            && (self.space.is_2d() || (0.0..3.0).contains(&point.y));
        is_inside.then_some((room.x + 3.0 * room.y) as usize)
    }

    /// Whether each room can be reached from the source's. A sliding door never opens.
    fn reached(&self) -> [bool; 6] {
        let mut reached = std::array::from_fn(|room| self.room_of(self.at(self.source, 1.0)) == Some(room));
        for (wall, [a, b]) in (0..6).flat_map(|_| SIDES.into_iter().enumerate()) {
            if [1, 2].contains(&self.walls[wall]) && (reached[a] || reached[b]) {
                (reached[a], reached[b]) = (true, true);
            }
        }
        reached
    }

    fn world(&self) -> (World, GasId) {
        let mut world = world(self.space, Look::Billow);
        let corners = [[0.0, 0.0], [3.0, 0.0], [3.0, 2.0], [0.0, 2.0], [0.0, 0.0]].map(|it| Vec2::from(it) * ROOM);
        let mut pieces: Vec<_> = corners.windows(2).map(|ends| [ends[0], ends[1]]).collect();
        for (wall, &kind) in self.walls.iter().enumerate() {
            let (start, way) = Self::line(wall);
            pieces.extend([
                [start, start + way],
                [start + way * if kind == 0 { 1.0 } else { 1.0 + DOOR }, start + way * ROOM],
            ]);
            let size = at(self.space, [if kind == 2 { DOOR } else { 2.0 * DOOR }, 0.06], 3.0);
            let door = WallSettings::cuboid(size).with_offset(at(self.space, [0.5 * DOOR, 0.0], 1.5));
            (kind >= 2).then(|| world.add_wall(wall as u64, door).unwrap());
        }
        for (entity, [from, to]) in (100..).zip(pieces) {
            let size = at(self.space, [from.distance(to) + self.thickness, self.thickness], 3.0);
            world.add_wall(entity, WallSettings::cuboid(size)).unwrap();
            world.place(entity, self.at(from.midpoint(to), 1.5), self.yaw((to - from).to_angle()));
        }
        let slabs = [-0.5, 3.5].into_iter().filter(|_| !self.space.is_2d());
        world.add_level(slabs.fold(Level::new(), |level, y| level.with_box([0.0, y, 0.0], [99.0, 1.0, 99.0]))).unwrap();
        for (entity, &(place, flow)) in (200..).zip(&self.vents) {
            world.place(entity, self.at(place, 2.0), entity as f32);
            world.add_vent(entity, VentSettings::default().with_flow(flow)).unwrap();
        }
        self.move_doors(&mut world, 0.0);
        let gas = world.add_gas_at(self.at(self.source, 0.3), self.gas.clone()).unwrap();
        (world, gas)
    }

    /// They move evenly, and turn back every five seconds.
    fn move_doors(&self, world: &mut World, seconds: f64) {
        for (wall, &kind) in self.walls.iter().enumerate().filter(|&(_, &kind)| kind >= 2) {
            let (open, (start, way)) = (((seconds / 5.0 + wall as f64) % 2.0 - 1.0).abs() as f32, Self::line(wall));
            let (along, swing) = if kind == 2 { (1.0, 1.5 * open) } else { (0.5 + open, 0.0) };
            world.place(wall as u64, self.at(start + way * along, 0.0), self.yaw(way.to_angle() + swing));
        }
    }

    fn play(&self, seconds: f64, fps: f64, mut check: impl FnMut(&World)) -> (World, GasId) {
        let (mut world, gas) = self.world();
        run_with(&mut world, seconds, fps, |world, t| {
            check(world);
            self.move_doors(world, t);
        });
        (world, gas)
    }

    /// Points all through the rooms and round them.
    fn points(&self) -> impl Iterator<Item = Vec3> {
        (0..31 * 23).map(|it| {
            self.at([0.43 * (it % 31) as f32 - 0.447, 0.41 * (it / 31) as f32 - 0.5], 0.2 + (it % 7) as f32 * 0.43)
        })
    }
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn a_closed_building_keeps_what_was_poured_and_nothing_passes_a_wall(plan in plan(4, 0.0..3.0)) {
        let (reached, mut amounts) = (plan.reached(), Vec::new());
        let is_allowed = |point: Vec3| plan.room_of(point).is_some_and(|room| reached[room]);
        let (world, gas) = plan.play(20.0, 10.0, |world| {
            assert!(balls(world).iter().all(|ball| is_allowed(ball.center)));
            amounts.push(world.gases().map(|(gas, _)| world.gas_amount(gas)).sum::<f32>());
        });
        let poured = plan.gas.volume.unwrap();
        prop_assert!(amounts[30..].iter().all(|amount| (amount / poured - 1.0).abs() < 0.02), "{} of {}", world.gas_amount(gas), poured);
        for point in plan.points().filter(|&point| !is_allowed(point)) {
            prop_assert_eq!((concentration(&world, point), world.density(point)), (0.0, 0.0), "{}", point);
        }
    }

    #[test]
    fn an_extractor_takes_no_more_than_its_flow_and_only_from_the_rooms_that_it_is_open_to(plan in plan(4, -1.0..0.0)) {
        let (reached, (world, gas)) = (plan.reached(), plan.play(10.0, 10.0, |_| ()));
        let open = plan.vents.iter().filter(|(place, _)| plan.room_of(plan.at(*place, 1.0)).is_some_and(|room| reached[room]));
        let (flow, poured) = (-open.map(|(_, flow)| flow).sum::<f32>(), plan.gas.volume.unwrap());
        prop_assert!((0.98 * poured - 11.0 * flow..=poured + 0.01).contains(&world.gas_amount(gas)), "{} of {}", world.gas_amount(gas), poured);
    }

    #[test]
    fn the_concentration_adds_up_to_the_amount_and_follows_what_is_drawn(plan in plan(4, -1.0..1.0), seconds in 0.5..12.0) {
        let (world, gas) = plan.play(seconds, 10.0, |_| ());
        let samples: Vec<_> = plan.points().map(|point| (concentration(&world, point), world.density(point))).collect();
        // Each point stands for a column of the room.
        let column = 0.43 * 0.41 * if plan.space.is_2d() { 1.0 } else { 3.0 };
        let (sum, drawn) = samples.iter().fold((0.0, 0.0), |(sum, drawn), it| (sum + it.0 * column, drawn + it.1 * column));
        let amount = world.gas_amount(gas);
        prop_assert!(seconds < 2.5 || (sum - amount).abs() < 0.25 * amount + 0.5, "{} of {}", sum, amount);
        prop_assert!(sum < 1.0 || (1.2..4.0).contains(&(drawn / sum)), "{} is drawn for {}", drawn, sum);
        // The planes that cut balls at a door's edge leave a wedge, which is one in thousands of the points that hurt.
        let unseen = samples.iter().filter(|&&(concentration, density)| concentration > 0.5 && density < 0.05).count();
        prop_assert!(unseen <= 4, "{} points hurt in clear air", unseen);
    }

    #[test]
    fn the_frame_rate_changes_no_bit_among_walls_that_stand(plan in plan(2, -2.0..2.0), fps in select(&[0.125, 0.2, 7.0, 144.0][..])) {
        let [a, b] = [60.0, fps].map(|fps| plan.play(10.0, fps, |_| ()).0);
        prop_assert_eq!((a.hash(), balls(&a)), (b.hash(), balls(&b)));
    }

    #[test]
    fn the_frame_rate_changes_next_to_nothing_among_doors_that_move_evenly(plan in plan(4, -2.0..2.0), fps in select(&[0.2, 1.0, 7.0, 144.0][..])) {
        let [a, b] = [60.0, fps].map(|fps| plan.play(10.0, fps, |_| ()).0);
        let apart = plan.points().map(|point| (concentration(&a, point) - concentration(&b, point)).abs()).sum::<f32>();
        let whole = plan.points().map(|point| concentration(&a, point)).sum::<f32>();
        prop_assert!(apart <= 0.1 * whole + 1.0, "{} of {}", apart, whole);
    }

    #[test]
    fn a_save_of_any_frame_goes_on_to_the_bit_although_it_wakes_what_slept(plan in plan(4, -2.0..2.0)) {
        let [mut straight, mut resumed] = [(); 2].map(|()| plan.world().0);
        for frame in 1..80 {
            if frame % 3 == 0 {
                resumed = World::load(&resumed.save()).unwrap();
            }
            for world in [&mut straight, &mut resumed] {
                plan.move_doors(world, f64::from(frame) * 0.11);
                world.update(0.11);
            }
            prop_assert_eq!(straight.hash(), resumed.hash(), "{}", frame);
        }
        resumed = World::load(&resumed.save()).unwrap();
        for world in [&mut straight, &mut resumed] {
            world.shift_origin(plan.at([100.3, -7.7], 0.1));
            world.update(0.5);
        }
        prop_assert_eq!(straight.hash(), resumed.hash());
    }
}
