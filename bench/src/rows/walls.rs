//! Smoke in a map of tiles: an update, and the cuts of its balls.

use std::hint::black_box;

use anyhow::{Result, ensure};
use bench::Simd;
use bench::race::{Race, Runner};
use bench::work::{self, Balls, FRAME, Flow};
use smoke_core::optics::{Ball, Cuts, Sink, Source};
use smoke_core::{Level, Space, Vec2, World};

/// In pixels. The map has 6 by 5 rooms of 12 by 12 tiles, which makes 750 of wall.
const TILE: f32 = 20.0;
const MAP: [u32; 2] = [73, 61];
const ROOM: u32 = 12;

/// Each wall but those on the map's edge has a doorway, until just 750 tiles are left.
fn wall_tiles() -> Vec<[u32; 2]> {
    let all = (0..MAP[1]).flat_map(|y| (0..MAP[0]).map(move |x| [x, y]));
    let mut tiles: Vec<_> = all.filter(|tile| tile.iter().any(|along| along % ROOM == 0)).collect();
    let mut spare = tiles.len() - 750;
    tiles.retain(|&[x, y]| {
        let is_inner = (1..MAP[0] - 1).contains(&x) && (1..MAP[1] - 1).contains(&y);
        let is_doorway = is_inner && (5..7).contains(&(x % ROOM + y % ROOM)) && spare > 0;
        spare -= usize::from(is_doorway);
        !is_doorway
    });
    tiles
}

pub fn run() -> Result<Race> {
    let (tiles, mut open) = (wall_tiles(), World::new(Space::YDown));
    for room in 0..30 {
        let middle = (Vec2::new((room % 6) as f32, (room / 6) as f32) + 0.5) * ROOM as f32 * TILE;
        let smoke = Flow::of(100).emitter(TILE).with_min_size(10.0).with_max_size(20.0);
        open.add_emitter_at(middle, smoke.with_min_speed(4.0 * TILE).with_max_speed(8.0 * TILE).with_spread(3.2))?;
    }
    let mut walled = open.clone();
    walled.add_level(Level::from_tiles(MAP, TILE, |x, y| tiles.contains(&[x, y])))?;
    [&mut open, &mut walled].into_iter().for_each(|world| work::run(world, 4.0));
    let mut tally = Tally::default();
    walled.visit(&mut tally);
    ensure!(10 * tally.cut > tally.whole, "only {} balls reach a wall, and {} do not", tally.cut, tally.whole);

    let ours = Simd::all().map(|simd| {
        let mut world = simd.world(&walled);
        Runner::new(simd.name, move || (world.update(FRAME), world.visit(&mut Tally::default())))
    });
    let corners = tiles.iter().map(|&[x, y]| Vec2::new(x as f32, y as f32) * TILE);
    let (boxes, mut balls) = (corners.map(|low| [low, low + TILE]).collect::<Vec<_>>(), Balls::default());
    let peer = Runner::new("testing every tile", || {
        open.update(FRAME);
        balls.gather(&open);
        balls.balls.iter().for_each(|ball| test_every_tile(ball, &boxes));
    });
    Ok(Race::run(ours, [peer]))
}

/// Finds the first tile in the way of a move, and then the nearest that the ball reaches. It does nothing about either.
fn test_every_tile(ball: &Ball, boxes: &[[Vec2; 2]]) {
    let (center, travel) = (ball.center.truncate(), black_box(Vec2::ONE));
    let (pace, mut first, mut nearest) = (travel.recip(), 1.0, ball.radius * ball.radius);
    for &[low, high] in boxes {
        let (one, other) = ((low - center) * pace, (high - center) * pace);
        let enters = greater(lesser(one.x, other.x), lesser(one.y, other.y));
        let leaves = lesser(greater(one.x, other.x), greater(one.y, other.y));
        if enters <= leaves && leaves >= 0.0 && enters < first {
            first = enters;
        }
    }
    let center = center + travel * first;
    for &[low, high] in boxes {
        let closest = Vec2::new(lesser(greater(center.x, low.x), high.x), lesser(greater(center.y, low.y), high.y));
        nearest = lesser(nearest, center.distance_squared(closest));
    }
    black_box(nearest);
}

// Unlike `min` and `max`, these are one instruction.
#[inline(always)]
fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
fn greater(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

#[derive(Default)]
struct Tally {
    whole: usize,
    cut: usize,
}

impl Sink for Tally {
    fn take(&mut self, balls: &[Ball]) {
        self.whole += black_box(balls).len();
    }

    fn take_cut(&mut self, balls: &[Ball], cuts: &[Cuts]) {
        self.cut += black_box((balls, cuts)).0.len();
    }
}
