//! A burning building: twelve rooms of 8 by 8 by 3 m, with three fires, four vents, and a door that swings in each wall.

use std::cell::RefCell;
use std::f32::consts::FRAC_PI_2;
use std::time::Duration;

use anyhow::Result;
use smoke_core::{GasSettings, Level, Space, Vec3, VentSettings, WallSettings, World, WorldSettings};

use crate::race::{Runner, time};
use crate::work::FRAME;

const ROOM: f32 = 8.0;
const HEIGHT: f32 = 3.0;
/// A doorway's width and height, and how far along its wall it begins.
const DOOR: [f32; 3] = [1.2, 2.1, 3.3];
/// The doors of this many rooms swing, however large the building is. The others stand open.
const BUSY: [u32; 2] = [4, 3];
/// Two minutes, by when the smoke has reached every room.
pub const FRAMES: u32 = 7200;

/// The building as it stands, and its doors.
#[derive(Clone)]
pub struct Building {
    /// In metres, in 2D too.
    pub world: World,
    /// Each one's hinge, and its yaw when it is shut.
    doors: Vec<(Vec3, f32)>,
}

impl Building {
    /// With this many rooms along each side, as its fires start.
    pub fn new(space: Space, [columns, rows]: [u32; 2]) -> Result<Self> {
        let world = World::with_settings(space, WorldSettings::default().with_scale(0.05).with_top_down(true))?;
        let (mut building, mut level) = (Self { world, doors: Vec::new() }, Level::new());
        let at =
            |x: f32, height: f32, z: f32| if space.is_2d() { Vec3::new(x, z, 0.0) } else { Vec3::new(x, height, z) };
        let (wide, deep) = (columns as f32 * ROOM, rows as f32 * ROOM);
        for y in [-0.1, HEIGHT + 0.1].into_iter().filter(|_| !space.is_2d()) {
            level = level.with_box([0.5 * wide, y, 0.5 * deep], [wide + 0.2, 0.2, deep + 0.2]);
        }
        for (column, row, is_along_x) in
            (0..=columns).flat_map(|x| (0..=rows).flat_map(move |z| [(x, z, true), (x, z, false)]))
        {
            let ([along, across], [length, width]) =
                if is_along_x { ([column, row], [columns, rows]) } else { ([row, column], [rows, columns]) };
            let turned = |along: f32, height: f32, across: f32| {
                if is_along_x { at(along, height, across) } else { at(across, height, along) }
            };
            let (corner, [opening, lintel, start]) = (at(column as f32 * ROOM, 0.0, row as f32 * ROOM), DOOR);
            // One outer wall has a way in.
            let has_door = across > 0 && across < width || (column, row, is_along_x) == (0, 0, true);
            let pieces = [
                [0.0, start, 0.0],
                [start + opening, ROOM, 0.0],
                [start, start + opening, if has_door { lintel } else { 0.0 }],
            ];
            for [from, to, bottom] in pieces.into_iter().filter(|it| along < length && (it[2] == 0.0 || !space.is_2d()))
            {
                let middle = corner + turned(0.5 * (from + to), 0.5 * (bottom + HEIGHT), 0.0);
                level = level.with_box(middle, turned(to - from, HEIGHT - bottom, 0.2));
            }
            if along < length && has_door && column < BUSY[0] && row < BUSY[1] {
                let door =
                    WallSettings::cuboid(at(opening, lintel, 0.05)).with_offset(at(0.5 * opening, 0.5 * lintel, 0.0));
                building.world.add_wall(building.doors.len() as u64, door)?;
                let yaw = if space.is_2d() { FRAC_PI_2 } else { -FRAC_PI_2 };
                building.doors.push((corner + turned(start, 0.0, 0.0), if is_along_x { 0.0 } else { yaw }));
            }
        }
        building.world.add_level(level)?;
        // A square metre stands for a column of the room.
        let unit = if space.is_2d() { 1.0 / HEIGHT } else { 1.0 };
        for (entity, [x, z]) in (1000..).zip([[5.0, 12.0], [19.0, 4.5], [27.0, 20.0]]) {
            let smoke =
                GasSettings::default().with_volume(0.0).with_rate(2.0 * unit).with_loose(true).with_buoyancy(1.0);
            building.world.place(entity, at(x, 0.3, z), 0.0);
            building.world.cued(entity).add_gas(entity, smoke.with_duration(1e9))?;
        }
        for (entity, (x, z, flow)) in
            (2000..).zip([(12.0, 23.5, -3.0), (31.5, 4.0, -3.0), (0.5, 20.0, 2.0), (20.0, 12.0, -2.0)])
        {
            building.world.place(entity, at(x, 2.5, z), Vec3::X);
            building.world.add_vent(entity, VentSettings::default().with_flow(flow * unit))?;
        }
        Ok(building)
    }

    /// Does what a game does in one frame. Each door is open or shut for a few seconds, and swings for as long.
    pub fn play(&mut self, frame: u32) {
        for (entity, &(hinge, shut)) in (0..).zip(&self.doors) {
            let open = (0.5 + (frame as f32 * FRAME * 0.6 + entity as f32).sin()).clamp(0.0, 1.0);
            self.world.place(entity, hinge, shut + 1.5 * open);
        }
        self.world.update(FRAME);
    }

    /// Burns for half a minute, and then has its fires and vents stopped and its doors left alone until all is still.
    pub fn settled(mut self) -> World {
        (0..FRAMES / 4).for_each(|frame| self.play(frame));
        (1000..1003).chain(2000..2004).for_each(|entity| self.world.remove(entity));
        (0..900).for_each(|_| _ = self.world.update(2.0));
        self.world
    }

    /// Two runners, which give the mean update of the whole fire and the worst. Each frame counts with the least that
    /// it has taken, since the worst of one run is whichever the machine interrupted.
    pub fn runners<'a>(self, name: &str, least: &'a RefCell<Vec<Duration>>) -> [Runner<'a>; 2] {
        let burn = move || {
            let (mut building, mut least) = (self.clone(), least.borrow_mut());
            least.resize(FRAMES as usize, Duration::MAX);
            let frames = (0..).zip(least.iter_mut()).map(|(frame, least)| {
                let took = time(|| building.play(frame));
                *least = took.min(*least);
                took
            });
            frames.sum::<Duration>() / FRAMES
        };
        let worst = || least.borrow().iter().copied().max().unwrap_or_default();
        [Runner::timing_itself(format!("{name}: mean"), burn), Runner::timing_itself(format!("{name}: worst"), worst)]
    }
}

/// A gas that pours into the open wind until the world has as many parcels as it may.
pub fn at_the_limit() -> Result<World> {
    let mut world = World::with_settings(Space::ThreeD, WorldSettings::default().with_wind([2.0, 0.0, 0.5]))?;
    world.add_level(Level::from_rows(["."], 1.0))?;
    world.add_gas_at([0.0, 0.3, 0.0], GasSettings::default().with_rate(400.0).with_loose(true).with_duration(1e9))?;
    (0..10).for_each(|_| _ = world.update(4.0));
    Ok(world)
}
