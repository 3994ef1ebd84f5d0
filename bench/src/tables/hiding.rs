//! What `might_see` costs beside eight rays to a body, and how many of the boxes that are well hidden it says no to.

use anyhow::Result;
use bench::race::{Runner, in_turns};
use bench_frame::{HEAD, Map, STANDING, Shooter, replay, roll, time};
use smoke_core::{Vec3, World};

use crate::report::{TextTable, figure, with_spread};

const THRESHOLD: f32 = 0.05;
/// From a player's feet to the corners of his box.
const BODY: [Vec3; 2] = [Vec3::new(-0.3, 0.0, -0.3), Vec3::new(0.3, 1.8, 0.3)];
/// A box is well hidden if none of this many rays, with both ends grown by a metre, has a hundredth of the threshold.
const RAYS: u32 = 3000;
const PAIRS: u32 = 3000;

pub fn run() -> Result<TextTable> {
    let mut table = TextTable::new([
        "map",
        "radius, m",
        "400 rays, ms",
        "90 boxes, ms",
        "ratio",
        "well hidden",
        "no, %",
        "by smoke",
        "no, %",
    ]);
    let mut maps = vec![("town".to_string(), Map::town(1)?), ("fine town".into(), Map::town(4)?)];
    for path in std::env::var("MAPS").unwrap_or_default().split_whitespace() {
        maps.push((path.rsplit('/').next().unwrap().into(), Map::open(path.as_ref())?));
    }
    for (name, map) in maps {
        let shooter = &*Box::leak(Box::new(Shooter::new(map)?));
        let world = shooter.world_at(STANDING.start)?;
        for radius in [0.3, 1.0] {
            let asking = |name: &str, ask: Box<dyn Fn(&World, u32) -> f32>| {
                let mut lap = replay(world.clone(), STANDING, move |world, frame| {
                    shooter.update(world, frame);
                    Ok(time(|| ask(world, frame)))
                });
                Runner::timing_itself(name, move || lap().unwrap_or_default())
            };
            let times = in_turns([
                asking(
                    "rays",
                    Box::new(|world, frame| shooter.rays(frame).map(|(from, to)| world.visibility(from, to)).sum()),
                ),
                asking(
                    "boxes",
                    Box::new(move |world, frame| {
                        let feet: [Vec3; 10] = std::array::from_fn(|player| shooter.feet(player, frame));
                        let pairs =
                            (0..10).flat_map(|player| (1..10).map(move |later| (player, (player + later) % 10)));
                        pairs.filter(|&(one, other)| might_see(world, feet[one], radius, feet[other])).count() as f32
                    }),
                ),
            ]);
            let ratio = figure(times[0].milliseconds / times[1].milliseconds);
            let shares = survey(shooter.map(), &world, radius)
                .map(|[all, no]| [all.to_string(), format!("{:.1}", 100.0 * no as f32 / all as f32)]);
            let cells = [name.clone(), radius.to_string(), with_spread(&times[0]), with_spread(&times[1]), ratio];
            table.add(cells.into_iter().chain(shares.into_iter().flatten()));
        }
    }
    Ok(table)
}

fn might_see(world: &World, feet: Vec3, radius: f32, other: Vec3) -> bool {
    world.sight().might_see(feet + HEAD, radius, other + BODY[0], other + BODY[1], THRESHOLD)
}

/// How many random pairs near a grenade are well hidden, and how many of those get a no. Then the same for those of
/// them that walls alone would not hide well.
fn survey(map: &Map, world: &World, radius: f32) -> [[u32; 2]; 2] {
    let mut counts = [[0; 2]; 2];
    for (purpose, grenade) in (0..).zip(map.grenades) {
        let near: Vec<_> = map.floors.iter().filter(|floor| floor.distance(grenade) < 16.0).collect();
        for pair in 0..PAIRS / 4 {
            let [&feet, &other] = [0, 4].map(|end| near[(roll(pair, purpose + end) * near.len() as f32) as usize]);
            if is_well_hidden(world, feet, radius, other) {
                let (is_no, kinds) = (
                    !might_see(world, feet, radius, other),
                    1 + usize::from(!is_well_hidden(&map.world, feet, radius, other)),
                );
                counts[..kinds].iter_mut().for_each(|[all, no]| (*all, *no) = (*all + 1, *no + u32::from(is_no)));
            }
        }
    }
    counts
}

fn is_well_hidden(world: &World, feet: Vec3, radius: f32, other: Vec3) -> bool {
    let (low, high) = (other + BODY[0] - 1.0, other + BODY[1] + 1.0);
    (0..RAYS).all(|ray| {
        // Half of the rolls are at an end of their range, as most of the rays that see anything are.
        let [from, to] = [0, 3].map(|first| Vec3::from([0, 1, 2].map(|axis| 2.0 * roll(ray, first + axis) - 1.0)));
        let eye = feet + HEAD + (from * 2.0).clamp_length_max(1.0) * (radius + 1.0);
        world.visibility(eye, low + (high - low) * (to + 0.5).clamp(Vec3::ZERO, Vec3::ONE)) <= 0.01 * THRESHOLD
    })
}
