//! A smoke grenade, from above and at eye height, by day and by night.

use anyhow::Result;
use smoke_core::scene::Playback;
use smoke_core::{GasSettings, Level, Look, Space, World, WorldSettings};
use smoke_raster::stage::Stage;
use smoke_raster::{Canvas, CpuPainter, View};

use super::side_by_side;

const SIZE: [u32; 2] = [864, 288];
const CLOSE_UP: [u32; 2] = [1440, 360];
const FRAME: f64 = 1.0 / 30.0;

pub struct Shot {
    pub name: &'static str,
    pub title: &'static str,
    pub caption: &'static str,
    pub size: [u32; 2],
    pub draw: fn() -> Result<Vec<u8>>,
}

pub const SHOTS: [Shot; 4] = [
    Shot {
        name: "gas-from-above",
        title: "Gas, from above",
        caption: "`world.add_gas_at(point, GasSettings::default())` in a 2D [tile map](levels.md), after 0.4, 2 and 19.8 seconds. It fills\n\
            its room, pours through the door, never enters the closed room, and thins from its rim.",
        size: SIZE,
        draw: from_above,
    },
    Shot {
        name: "gas-at-eye-height",
        title: "Gas, at eye height",
        caption: "The same in 3D, seen from the next room, after 0.9 and 3 seconds. This is [the scene](images/gallery/doorway.json).",
        size: SIZE,
        draw: || of_scenes(SIZE, &[("doorway", 0.9), ("doorway", 3.0)]),
    },
    Shot {
        name: "day-and-night",
        title: "Day and night",
        caption: "One grenade under two sets of [lights](light.md): [a low sun](images/gallery/day.json), and\n\
            [a street lamp and a torch](images/gallery/night.json).",
        size: SIZE,
        draw: || of_scenes(SIZE, &[("day", 3.0), ("night", 3.0)]),
    },
    Shot {
        name: "arms-length",
        title: "Gas, from close up",
        caption: "A grenade from 7 m, at arm's length with a bullet's hole, and from inside. This is\n\
            [the scene](images/gallery/arms-length.json), and [looks](looks.md#gas-from-close-up) says what is drawn.",
        size: CLOSE_UP,
        draw: || of_scenes(CLOSE_UP, &[("arms-length", 4.0), ("arms-length", 6.5), ("arms-length", 10.0)]),
    },
];

fn from_above() -> Result<Vec<u8>> {
    const PANEL: [u32; 2] = [SIZE[0] / 3, SIZE[1]];
    const TILE: f32 = 18.0;
    const FLOOR: [u8; 4] = [0x54, 0x6b, 0x87, 0xff];
    const WALL: [u8; 4] = [0x1c, 0x22, 0x2c, 0xff];
    const ROOMS: [&str; 16] = [
        "################",
        "#.......#......#",
        "#.......#......#",
        "#.......#......#",
        "#.......#......#",
        "#.......#......#",
        "#.......#......#",
        "#####..#########",
        "#..............#",
        "#..............#",
        "####.#####..####",
        "#.......#......#",
        "#.......#..##..#",
        "#.......#......#",
        "#.......#......#",
        "################",
    ];
    let mut world =
        World::with_settings(Space::YDown, WorldSettings::default().with_top_down(true).with_look(Look::Billow))?;
    world.add_level(Level::from_rows(ROOMS, TILE))?;
    world.add_gas_at([5.0 * TILE, 4.5 * TILE], GasSettings::default())?;
    let view = View::flat(PANEL, PANEL.map(|side| side as f32 / 2.0), 1.0)?;
    let mut panels = Vec::new();
    for wait in [0.4, 1.6, 17.8] {
        (0..(wait / FRAME).round() as u32).for_each(|_| _ = world.update(FRAME));
        let mut pixels = FLOOR.repeat((PANEL[0] * PANEL[1]) as usize);
        let mut canvas = Canvas::new(&mut pixels, view)?;
        for (y, row) in ROOMS.iter().enumerate() {
            row.match_indices('#')
                .for_each(|(x, _)| canvas.fill_rect([x as f32 * TILE, y as f32 * TILE, TILE, TILE], WALL));
        }
        CpuPainter::new().draw(&world, &mut canvas);
        panels.push(pixels);
    }
    Ok(side_by_side(PANEL[0], &panels))
}

/// Each is a scene beside the pictures, and the seconds for which it is played.
fn of_scenes([width, height]: [u32; 2], moments: &[(&str, f64)]) -> Result<Vec<u8>> {
    let size = [width / moments.len() as u32, height];
    let panel = |&(name, seconds): &(&str, f64)| {
        let file = devkit::workspace().join("docs/images/gallery").join(name).with_extension("json");
        let mut playback = Playback::new(&devkit::load_scene(&file)?)?;
        (0..(seconds / FRAME).round() as u32).for_each(|_| _ = playback.advance(FRAME));
        Ok(Stage::default().draw(&playback, size, &mut CpuPainter::new())?.to_vec())
    };
    Ok(side_by_side(size[0], &moments.iter().map(panel).collect::<Result<Vec<_>>>()?))
}
