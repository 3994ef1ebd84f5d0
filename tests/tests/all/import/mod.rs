//! Levels from files, as editors export them and as they come to harm.

mod gltf;
mod gltf_packed;
mod ldtk;
mod limits;
mod obj;
mod tiled;
mod tiled_walls;

use std::io;

use smoke_core::{Level, LevelFile, Space, World};

use crate::support::{Rng, fuzz_setting};

fn no_files(_: &str) -> io::Result<Vec<u8>> {
    Err(io::ErrorKind::NotFound.into())
}

/// The first of some files, each a path and its text.
fn open<'a>(files: &'a [(&str, impl AsRef<[u8]>)]) -> LevelFile<'a> {
    let read = |path: &str| files.iter().find(|it| it.0 == path).map_or(no_files(path), |it| Ok(it.1.as_ref().into()));
    LevelFile::open(files[0].0, read).unwrap()
}

/// Whether a wall that stops smoke lies within two pixels of a point, and whether one that stops sight does.
fn stops_at(world: &World, [x, y]: [f32; 2]) -> [bool; 2] {
    let (from, to) = ([x - 2.0, y - 1.9], [x + 2.0, y + 1.9]);
    [world.raycast(from, to).is_some(), world.visibility(from, to) == 0.0]
}

/// What stands in the middle of each cell: `#` for a wall, `=` for glass, `%` for a hedge and `.` for nothing.
fn plan(level: Level, [columns, rows]: [u8; 2], side: f32) -> Vec<String> {
    let world = world_with(level, Space::YDown);
    let cell = |column: u8, row: u8| match stops_at(&world, [column, row].map(|it| (f32::from(it) + 0.5) * side)) {
        [true, true] => '#',
        [true, false] => '=',
        [false, true] => '%',
        [false, false] => '.',
    };
    (0..rows).map(|row| (0..columns).map(|column| cell(column, row)).collect()).collect()
}

fn world_with(level: Level, space: Space) -> World {
    let mut world = World::new(space);
    world.add_level(level).unwrap();
    world
}

/// The ways in which an editor may save the same text.
fn resaved(text: &str) -> [Vec<u8>; 3] {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    [marked.encode_utf16().flat_map(u16::to_le_bytes).collect(), marked.into(), text.replace('\n', "\r").into()]
}

/// Copies of a file that are cut off, or have a byte or a number changed. Each must be refused or give a level.
fn assert_damage_is_survived(file: &[u8], load: impl Fn(&[u8]) -> Result<Level, smoke_core::ImportError>) {
    let (mut rng, mut refused) = (Rng(7 + fuzz_setting("FUZZ_SEED", 0)), 0);
    let scale = fuzz_setting("FUZZ_SCALE", 1) as usize;
    let digits: Vec<_> = (0..file.len()).filter(|&index| file[index].is_ascii_digit()).collect();
    for round in 0..1500 * scale {
        let mut bytes = file.to_vec();
        match round % 3 {
            0 => bytes.truncate(rng.below(file.len())),
            1 => bytes[rng.below(file.len())] = rng.below(256) as u8,
            _ if digits.is_empty() => (0..4).for_each(|_| bytes[rng.below(file.len())] ^= 1 << rng.below(8)),
            _ => {
                let (at, number) = (*rng.pick(&digits), rng.pick(&["0", "1", "9", "-1", "4294967295", "1e39"]));
                bytes.splice(at..=at, number.bytes());
            }
        }
        match load(&bytes) {
            Ok(level) => _ = World::new(Space::ThreeD).add_level(level),
            Err(error) => refused += usize::from(!error.message.is_empty()),
        }
    }
    assert!((150 * scale..1490 * scale).contains(&refused), "{refused} were refused");
}
