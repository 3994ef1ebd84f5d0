//! What `might_see` costs beside eight rays to a body, and how many of the boxes that are well hidden it says no to.

use std::path::Path;
use std::rc::Rc;

use anyhow::Result;
use bench::race::{Runner, Time, in_turns};
use bench_frame::{HEAD, Map, STANDING, Shooter, replay, roll, time};
use smoke_core::{Vec3, World};

use crate::report::{TextTable, figure, with_spread};

const THRESHOLD: f32 = 0.05;
const RADII: [f32; 2] = [0.3, 1.0];
/// From a player's feet to the corners of his box.
const BODY: [Vec3; 2] = [Vec3::new(-0.3, 0.0, -0.3), Vec3::new(0.3, 1.8, 0.3)];
/// A box is well hidden if none of this many rays, with both ends grown by a metre, has a hundredth of the threshold.
const RAYS: u32 = 3000;
/// So many pairs of players stand at random within 16 m of each grenade.
const PAIRS: u32 = 750;

pub fn run(level: Option<&Path>) -> Result<TextTable> {
    let maps = match level {
        Some(path) => vec![("the level", Map::open(path)?)],
        None => vec![("town", Map::town(1)?), ("160,000 triangles", Map::town(4)?)],
    };
    let mut table = TextTable::new(["map", "radius", "400 rays, ms", "90 boxes, ms", "ratio", "no", "no, in smoke"]);
    for (name, map) in maps {
        let shooter = Rc::new(Shooter::new(map)?);
        let world = shooter.world_at(STANDING.start)?;
        for radius in RADII {
            let times = times(&shooter, &world, radius);
            let ratio = figure(times[0].milliseconds / times[1].milliseconds);
            let shares = survey(shooter.map(), &world, radius).map(|[no, all]| format!("{no} of {all}"));
            let cells = [name.into(), format!("{radius} m"), with_spread(&times[0]), with_spread(&times[1]), ratio];
            table.add(cells.into_iter().chain(shares));
        }
    }
    Ok(table)
}

/// Of the rays of the `server` row, and of each of its players' question about each other one. Both follow an update.
fn times(shooter: &Rc<Shooter>, world: &World, radius: f32) -> Vec<Time> {
    let rays: Ask = |shooter, world, frame, _| shooter.rays(frame).map(|(from, to)| world.visibility(from, to)).sum();
    let boxes: Ask = |shooter, world, frame, radius| {
        let feet: [Vec3; 10] = std::array::from_fn(|player| shooter.feet(player, frame));
        let pairs = (0..10).flat_map(|player| (1..10).map(move |later| (player, (player + later) % 10)));
        pairs.filter(|&(one, other)| might_see(world, feet[one], radius, feet[other])).count() as f32
    };
    in_turns([("rays", rays), ("boxes", boxes)].map(|(name, ask)| {
        let shooter = Rc::clone(shooter);
        let mut lap = replay(world.clone(), STANDING, move |world, frame| {
            shooter.update(world, frame);
            Ok(time(|| ask(&shooter, world, frame, radius)))
        });
        Runner::timing_itself(name, move || lap().expect("no frame fails"))
    }))
}

type Ask = fn(&Shooter, &World, u32, f32) -> f32;

fn might_see(world: &World, feet: Vec3, radius: f32, other: Vec3) -> bool {
    world.sight().might_see(feet + HEAD, radius, other + BODY[0], other + BODY[1], THRESHOLD)
}

/// How many of the pairs that are well hidden get a no, and how many there are. Then the same for those of them that
/// walls alone would not hide well.
fn survey(map: &Map, world: &World, radius: f32) -> [[u32; 2]; 2] {
    let mut counts = [[0; 2]; 2];
    for (purpose, grenade) in (0..).zip(map.grenades) {
        let near: Vec<_> = map.floors.iter().filter(|floor| floor.distance(grenade) < 16.0).collect();
        let pair = |pair| [0, 4].map(|end| *near[(roll(pair, purpose + end) * near.len() as f32) as usize]);
        for [feet, other] in (0..PAIRS).map(pair).filter(|&[feet, other]| is_well_hidden(world, feet, radius, other)) {
            let is_no = !might_see(world, feet, radius, other);
            let kinds = if is_well_hidden(&map.world, feet, radius, other) { 1 } else { 2 };
            counts[..kinds].iter_mut().for_each(|[no, all]| (*no, *all) = (*no + u32::from(is_no), *all + 1));
        }
    }
    counts
}

fn is_well_hidden(world: &World, feet: Vec3, radius: f32, other: Vec3) -> bool {
    let (low, high) = (other + BODY[0] - 1.0, other + BODY[1] + 1.0);
    (0..RAYS).all(|ray| {
        // Most ends lie on a surface, as those do of the rays that see best.
        let [from, to] = [0, 3].map(|first| Vec3::from([0, 1, 2].map(|axis| 2.0 * roll(ray, first + axis) - 1.0)));
        let eye = feet + HEAD + (from * 2.0).clamp_length_max(1.0) * (radius + 1.0);
        world.visibility(eye, low + (high - low) * (to + 0.5).clamp(Vec3::ZERO, Vec3::ONE)) <= 0.01 * THRESHOLD
    })
}
