//! A shooter's map, built in code: nine walled yards on rough ground, with stairs, arches, doors, crates and pipes.

use std::f32::consts::{PI, TAU};

use smoke_core::{Level, Vec3};

use crate::roll;

/// A yard's side, and the height and thickness of its walls.
const YARD: f32 = 16.0;
const HEIGHT: f32 = 4.5;
const THICKNESS: f32 = 0.4;
const STEPS: u32 = 12;
const STEP: Vec3 = Vec3::new(0.3, 0.18, 2.4);
/// From a yard's corner to the foot of its stairs.
const STAIRS: Vec3 = Vec3::new(7.0, 0.0, 0.4);

/// Two on stairs, one under an arch and one in a door.
pub const GRENADES: [Vec3; 4] = [
    Vec3::new(YARD + 8.6, 1.4, YARD + 1.6),
    Vec3::new(8.6, 1.4, YARD + 1.6),
    Vec3::new(2.0 * YARD, 0.4, YARD + 8.0),
    Vec3::new(YARD + 4.0, 0.4, 2.0 * YARD),
];

/// It has about 10,000 triangles, times the square of `detail`.
pub fn level(detail: u32) -> Level {
    let town = Town::new(detail);
    Level::from_triangles(&town.positions, &town.indices)
}

struct Town {
    /// Each quad is cut into this many along each side. Curves and bumps get finer with it.
    detail: u32,
    positions: Vec<Vec3>,
    indices: Vec<[u32; 3]>,
}

impl Town {
    fn new(detail: u32) -> Self {
        let (mut town, side) = (Self { detail, positions: Vec::new(), indices: Vec::new() }, 3.0 * YARD);
        town.patch([48, 48], |u, v| Vec3::new(u * side, ground(u * side, v * side), v * side));
        for yard in 0..9 {
            town.yard(yard, Vec3::new((yard % 3) as f32, 0.0, (yard / 3) as f32) * YARD);
        }
        town.block(Vec3::new(side, -0.3, 0.0), Vec3::new(side + THICKNESS, HEIGHT, side));
        town.block(Vec3::new(0.0, -0.3, side), Vec3::new(side, HEIGHT, side + THICKNESS));
        town
    }

    fn yard(&mut self, number: u32, corner: Vec3) {
        self.wall_with_an_arch(corner);
        self.wall_with_a_door(corner);
        for step in 0..STEPS {
            let foot = corner + STAIRS + Vec3::X * (step as f32 * STEP.x);
            self.block(foot - Vec3::Y * 0.3, foot + STEP.with_y((step + 1) as f32 * STEP.y));
        }
        let top = corner + STAIRS + STEP.with_z(0.0) * STEPS as f32;
        self.block(top - Vec3::Y * 0.25, top + Vec3::new(5.0, 0.0, 4.0));
        for [x, z] in [[0.3, 3.7], [4.7, 3.7], [-6.0, 9.0], [0.0, 11.0]] {
            let (foot, height) = (top.with_y(-0.3) + Vec3::new(x, 0.0, z), if z < 4.0 { top.y } else { HEIGHT });
            self.pipe(foot, Vec3::Y * (height + 0.3), 0.25);
        }
        if number % 2 == 1 {
            self.block(corner + Vec3::new(0.0, HEIGHT, 9.0), corner + Vec3::new(YARD, HEIGHT + 0.3, YARD));
        }
        for (height, radius) in [(0.5, 0.2), (3.6, 0.12), (3.9, 0.12)] {
            self.pipe(corner + Vec3::new(5.5, height, YARD - 0.5), Vec3::X * 10.0, radius);
        }
        for index in 9 * number..9 * number + 8 {
            let foot = corner + Vec3::new(1.5 + 13.0 * roll(index, 0), -0.1, 5.5 + 8.5 * roll(index, 1));
            let (side, (sin, cos)) = (0.6 + 0.7 * roll(index, 2), (TAU * roll(index, 3)).sin_cos());
            self.cuboid(foot, [Vec3::new(cos, 0.0, sin), Vec3::Y, Vec3::new(-sin, 0.0, cos)].map(|edge| edge * side));
        }
    }

    /// It runs along z.
    fn wall_with_an_arch(&mut self, corner: Vec3) {
        const RADIUS: f32 = 1.5;
        let (middle, across) = (corner + Vec3::new(0.0, 1.9, 0.5 * YARD), Vec3::X * (0.5 * THICKNESS));
        for [from, to] in [[0.0, 0.5 * YARD - RADIUS], [0.5 * YARD + RADIUS, YARD]] {
            self.block(corner + Vec3::new(0.0, -0.3, from) - across, corner + Vec3::new(0.0, HEIGHT, to) + across);
        }
        let curve = |u: f32| middle + Vec3::new(0.0, (PI * u).sin(), (PI * u).cos()) * RADIUS;
        self.patch([10, 1], |u, v| curve(u) + across * (2.0 * v - 1.0));
        for side in [-across, across] {
            self.patch([10, 1], |u, v| curve(u).lerp(curve(u).with_y(HEIGHT), v) + side);
        }
        self.patch([1, 1], |u, v| curve(u).with_y(HEIGHT) + across * (2.0 * v - 1.0));
    }

    /// It runs along x.
    fn wall_with_a_door(&mut self, corner: Vec3) {
        let mut part = |[left, bottom]: [f32; 2], [right, top]: [f32; 2], half: f32| {
            self.block(corner + Vec3::new(left, bottom, -half), corner + Vec3::new(right, top, half));
        };
        let (wall, frame) = (0.5 * THICKNESS, 0.5 * THICKNESS + 0.06);
        part([0.0, -0.3], [3.2, HEIGHT], wall);
        part([4.8, -0.3], [YARD, HEIGHT], wall);
        part([3.2, 2.4], [4.8, HEIGHT], wall);
        part([3.15, -0.3], [3.3, 2.3], frame);
        part([4.7, -0.3], [4.85, 2.3], frame);
        part([3.15, 2.3], [4.85, 2.45], frame);
    }

    fn pipe(&mut self, start: Vec3, run: Vec3, radius: f32) {
        let (one, other) = run.normalize().any_orthonormal_pair();
        self.patch([12, 1], |u, v| start + run * v + (one * (TAU * u).cos() + other * (TAU * u).sin()) * radius);
    }

    fn block(&mut self, low: Vec3, high: Vec3) {
        self.cuboid(low, Vec3::AXES.map(|axis| axis * (high - low)));
    }

    fn cuboid(&mut self, corner: Vec3, [a, b, c]: [Vec3; 3]) {
        for [one, other, across] in [[a, b, c], [b, c, a], [c, a, b]] {
            for start in [corner, corner + across] {
                self.patch([1, 1], |u, v| start + one * u + other * v);
            }
        }
    }

    /// A surface over the unit square, in so many quads each way.
    fn patch(&mut self, quads: [u32; 2], point: impl Fn(f32, f32) -> Vec3) {
        let ([columns, rows], first) = (quads.map(|count| count * self.detail), self.positions.len() as u32);
        for row in 0..=rows {
            self.positions.extend((0..=columns).map(|at| point(at as f32 / columns as f32, row as f32 / rows as f32)));
        }
        for at in (0..rows).flat_map(|row| (0..columns).map(move |column| first + row * (columns + 1) + column)) {
            self.indices.extend([[at, at + 1, at + columns + 2], [at, at + columns + 2, at + columns + 1]]);
        }
    }
}

/// Hollows of a few metres, and cobbles that only the finer mesh shows.
fn ground(x: f32, z: f32) -> f32 {
    let cobble = roll((4.0 * x).round() as u32, (4.0 * z).round() as u32) - 0.5;
    0.07 * (1.3 * x + (0.9 * z).sin()).sin() + 0.06 * (1.1 * z + (0.7 * x).cos()).sin() + 0.05 * cobble
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_towns_have_the_triangles_that_the_manual_says() {
        let counts = [1, 4].map(|detail| Town::new(detail).indices.len());
        assert!((9_500..10_500).contains(&counts[0]) && counts[1] == 16 * counts[0], "{counts:?}");
    }
}
