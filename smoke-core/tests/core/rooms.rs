//! Levels for the tests of walls and gas.

use smoke_core::*;

pub const SPACES: [Space; 2] = [Space::YUp, Space::ThreeD];

/// A world in metres, in 2D too.
pub fn world(space: Space, look: Look) -> World {
    World::with_settings(space, WorldSettings::default().with_scale(0.05).with_look(look)).unwrap()
}

/// A point over the ground.
pub fn at(space: Space, [x, y]: [f32; 2], height: f32) -> Vec3 {
    if space.is_2d() { Vec3::new(x, y, 0.0) } else { Vec3::new(x, height, y) }
}

/// The ways of giving the same walls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Build {
    Tiles,
    Voxels,
    Boxes,
    Walls,
    Outlines,
    Triangles,
}

pub const BUILDS: [Build; 6] =
    [Build::Tiles, Build::Voxels, Build::Boxes, Build::Walls, Build::Outlines, Build::Triangles];

/// Adds rows of metre tiles, 3 m tall between a floor and a roof.
pub fn build(world: &mut World, rows: &[impl AsRef<str>], how: Build) {
    let space = world.space();
    let is_solid = |column: u32, row: u32| rows[row as usize].as_ref().as_bytes()[column as usize] == b'#';
    let (columns, count) = (rows[0].as_ref().len() as u32, rows.len() as u32);
    let solid =
        (0..count).flat_map(|row| (0..columns).map(move |column| [column, row])).filter(|&[c, r]| is_solid(c, r));
    let solid: Vec<[f32; 2]> = solid.map(|tile| tile.map(|along| along as f32)).collect();
    let squares = || solid.iter().map(|&[x, y]| [[x, y], [x + 1.0, y], [x + 1.0, y + 1.0], [x, y + 1.0]]);
    let boxes = || {
        solid.iter().map(|&[x, y]| {
            (at(space, [x + 0.5, y + 0.5], 1.5), Vec3::new(1.0, if space.is_2d() { 1.0 } else { 3.0 }, 1.0))
        })
    };
    let shell = Level::from_tiles([columns, count], 1.0, |_, _| false).with_roof(true);
    let level = match how {
        Build::Voxels if !space.is_2d() => {
            let is_solid = |x, y, z| !(2..8).contains(&y) || is_solid(x / 2, z / 2);
            Level::from_voxels([2 * columns, 10, 2 * count], 0.5, is_solid).with_position([0.0, -1.0, 0.0])
        }
        Build::Tiles | Build::Voxels => Level::from_rows(rows, 1.0).with_roof(true),
        Build::Boxes => boxes().fold(shell, |level, (center, size)| level.with_box(center, size)),
        Build::Walls => {
            for (entity, (center, size)) in (1000..).zip(boxes()) {
                world.add_wall(entity, WallSettings::cuboid(size)).unwrap();
                world.place(entity, center, 0.0);
            }
            shell
        }
        Build::Triangles if !space.is_2d() => {
            let (wide, deep) = (columns as f32, count as f32);
            let floors = [0.0, 3.0].map(|y| [[0.0, y, 0.0], [wide, y, 0.0], [wide, y, deep], [0.0, y, deep]]);
            let side =
                |[a, b]: [[f32; 2]; 2]| [[a[0], 0.0, a[1]], [b[0], 0.0, b[1]], [b[0], 3.0, b[1]], [a[0], 3.0, a[1]]];
            let sides = squares().flat_map(|[a, b, c, d]| [[a, b], [b, c], [c, d], [d, a]].map(side));
            // The two halves wind opposite ways.
            sides.chain(floors).fold(Level::new(), |level, quad| level.with_triangles(&quad, &[[0, 1, 2], [0, 3, 2]]))
        }
        Build::Outlines | Build::Triangles => squares().fold(shell, Level::with_polygon),
    };
    world.add_level(level).unwrap();
}

/// Opens a tile of the level that has this place among a world's.
pub fn open_tile(world: &mut World, place: usize, tile: [u32; 2]) {
    let level = world.levels().nth(place).unwrap();
    assert_eq!(world.set_tile(level, tile, false), Outcome::Done);
}

/// A room of 6 by 6 m from (1, 1), and beyond its wall another from (8, 1).
pub const TWO_ROOMS: [&str; 8] = [
    "###############",
    "#......#......#",
    "#......#......#",
    "#......#......#",
    "#......#......#",
    "#......#......#",
    "#......#......#",
    "###############",
];

/// Two rooms of 6 by 6 m, with a doorway between them at (7, 3).
pub fn rooms_with_a_doorway() -> [&'static str; 8] {
    let mut rows = TWO_ROOMS;
    rows[3] = "#.............#";
    rows
}

/// A gas that would cover this many square metres of those rooms.
pub fn gas_over(space: Space, area: f32) -> GasSettings {
    GasSettings::default().with_volume(if space.is_2d() { area } else { 3.0 * area })
}

pub fn concentration(world: &World, point: Vec3) -> f32 {
    world.gases_at(point).map(|gas| gas.concentration).sum()
}

/// Open ground, which in 2D has no floor to show.
pub fn on_a_floor(space: Space) -> World {
    let mut world = world(space, Look::Billow);
    world.add_level(Level::from_rows([""], 1.0)).unwrap();
    world
}

/// From x = 1, where it is closed, to its open end. It is 2 m wide, from 1 to 3.
pub fn corridor(space: Space, length: usize) -> World {
    let (mut world, wall, open) =
        (world(space, Look::Billow), "#".repeat(length + 1), format!("#{}", ".".repeat(length)));
    build(&mut world, &[&wall, &open, &open, &wall], Build::Tiles);
    world
}

/// The square metres that the gas between two values of x would cover, in rooms that are 3 m high.
pub fn area_between(world: &World, [from, to]: [f32; 2]) -> f32 {
    let amount = world.gases_in([from, -99.0, -99.0], [to, 99.0, 99.0]).map(|(_, amount)| amount).sum::<f32>();
    if world.space().is_2d() { amount } else { amount / 3.0 }
}

pub fn loose(space: Space, area: f32) -> GasSettings {
    gas_over(space, area).with_loose(true).with_duration(1e9)
}

/// A picture from the side, with its top row first. In 3D it is 3 m deep, from z = 0.
pub fn section(space: Space, rows: &[&str]) -> World {
    let (mut world, size) = (world(space, Look::Billow), [rows[0].len() as u32, rows.len() as u32]);
    let is_solid = |x: u32, y: u32| rows[rows.len() - 1 - y as usize].as_bytes()[x as usize] == b'#';
    let level = match space.is_2d() {
        true => Level::from_tiles(size, 1.0, is_solid),
        false => Level::from_voxels([size[0], size[1], 5], 1.0, |x, y, z| z % 4 == 0 || is_solid(x, y))
            .with_position([0.0, 0.0, -1.0]),
    };
    world.add_level(level).unwrap();
    world
}
