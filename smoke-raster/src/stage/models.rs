//! The bodies' shapes. Each is drawn in a cube from -1 to 1, with its nose towards +z, and stretched to its size.

use std::f32::consts::{PI, TAU};

use glam::Vec3;
use smoke_core::Stops;
use smoke_core::scene::{Body, Primitive, Role};

use super::{Face, Finish};
use crate::{Rgb, rgb};

const PLAYER: Rgb = rgb(0xffb81f);
const PURSUER: Rgb = rgb(0xe5484d);
const VEHICLE: Rgb = rgb(0x4fc3a1);
const SCENERY: Rgb = rgb(0xb7ad9c);
const ROAD: Rgb = rgb(0x2c3440);
const GLASS: Rgb = rgb(0x1d2c44);
const TYRE: Rgb = rgb(0x15181d);
const HEADLAMP: Rgb = rgb(0xfff8dc);
const TAIL_LAMP: Rgb = rgb(0xff2a1f);
const ENGINE: Rgb = rgb(0x8ff0ff);
/// A pursuer's two roof lamps, while it gives chase and when it has lost its target.
const SIREN: [Rgb; 2] = [rgb(0xff3030), rgb(0x3d8bff)];
const SIREN_OFF: [Rgb; 2] = [rgb(0x4b5160); 2];

/// Of the bars round a glass wall, in metres.
const FRAME_WIDTH: f32 = 0.06;
/// The sides of a round body.
const SIDES: u32 = 20;
/// A sheet lies this far over its height, in metres, so that one at 0 shows on the ground.
pub(super) const SHEET_LIFT: f32 = 0.02;

/// A body's triangles about its own centre, with its nose towards +z.
pub fn model(body: &Body) -> Vec<Face> {
    let mut faces = Vec::new();
    build(body, &mut faces);
    faces
}

pub(super) fn build(body: &Body, faces: &mut Vec<Face>) {
    let color = body.color.map(|color| [color.r, color.g, color.b]).unwrap_or(match body.role {
        Role::Player => PLAYER,
        Role::Pursuer => PURSUER,
        Role::Vehicle => VEHICLE,
        _ if body.primitive == Primitive::Ground => ROAD,
        _ => SCENERY,
    });
    let size = body.size;
    let moves = body.role != Role::Scenery;
    let is_like = |length: f32, widths: std::ops::Range<f32>| widths.contains(&(length / size.x));
    let is_car_shaped = body.primitive == Primitive::Box && is_like(size.z, 1.4..4.0) && is_like(size.y, 0.3..1.3);
    let primitive = if moves && is_car_shaped { Primitive::Car } else { body.primitive };
    let mut builder = Builder { faces, half: size / 2.0, color, finish: Finish::Matte };
    match primitive {
        _ if body.wall == Some(Stops::Smoke) => builder.frame(),
        Primitive::Car => builder.car(body),
        Primitive::Ship => builder.ship(),
        Primitive::Ground => builder.sheet(),
        Primitive::Cylinder => builder.lathe([(0.0, -1.0), (1.0, -1.0), (1.0, 1.0), (0.0, 1.0)]),
        Primitive::Cone => builder.lathe([(0.0, -1.0), (1.0, -1.0), (0.0, 1.0)]),
        Primitive::Sphere => builder.lathe::<11>(std::array::from_fn(|ring| {
            let (sin, cos) = (ring as f32 / 10.0 * PI).sin_cos();
            (sin, -cos)
        })),
        _ => builder.block([-1.0, 1.0], [-1.0, 1.0], [-1.0, 1.0]),
    }
    // A wall or a tree has no heading worth showing.
    let has_nose = matches!(primitive, Primitive::Car | Primitive::Ship);
    if !has_nose && (moves || (is_car_shaped && body.wall.is_none())) {
        builder.arrow();
    }
}

struct Builder<'a> {
    faces: &'a mut Vec<Face>,
    half: Vec3,
    color: Rgb,
    finish: Finish,
}

/// A level rectangle: its height, and its extents along x and z.
type Deck = (f32, [f32; 2], [f32; 2]);

impl Builder<'_> {
    fn car(&mut self, body: &Body) {
        self.taper((-0.7, [-0.94, 0.94], [-0.98, 0.97]), (-0.1, [-0.96, 0.96], [-1.0, 1.0]));
        self.taper((-0.1, [-0.96, 0.96], [-1.0, 1.0]), (0.2, [-0.86, 0.86], [-0.96, 0.8]));
        self.taper((0.8, [-0.66, 0.66], [-0.52, 0.06]), (0.88, [-0.6, 0.6], [-0.5, 0.02]));
        self.with(GLASS, Finish::Matte).taper((0.2, [-0.8, 0.8], [-0.72, 0.42]), (0.8, [-0.66, 0.66], [-0.52, 0.06]));
        for (side, siren) in [-1.0, 1.0].into_iter().zip(if body.blinded || body.lost { SIREN_OFF } else { SIREN }) {
            let span = |inner: f32, outer: f32| if side < 0.0 { [-outer, -inner] } else { [inner, outer] };
            for axle in [-0.6, 0.6] {
                self.with(TYRE, Finish::Matte).block(span(0.7, 1.0), [-1.0, -0.2], [axle - 0.17, axle + 0.17]);
            }
            self.with(HEADLAMP, Finish::Glow).block(span(0.42, 0.86), [-0.15, 0.15], [0.84, 1.0]);
            self.with(TAIL_LAMP, Finish::Glow).block(span(0.35, 0.88), [-0.05, 0.22], [-1.01, -0.93]);
            if body.role == Role::Pursuer {
                self.with(siren, Finish::Glow).block(span(0.0, 0.62), [0.88, 1.15], [-0.32, -0.12]);
            }
        }
    }

    fn ship(&mut self) {
        let paint = self.color;
        self.taper((-1.0, [-0.1, 0.1], [-0.7, 0.4]), (-0.1, [-0.24, 0.24], [-0.85, 0.55]));
        self.taper((-0.1, [-0.24, 0.24], [-0.85, 0.55]), (0.5, [-0.12, 0.12], [-0.75, 0.3]));
        self.spike([[-0.24, -0.1, 0.55], [0.0, -0.7, 0.4], [0.24, -0.1, 0.55], [0.0, 0.5, 0.3]], [0.0, -0.3, 1.0]);
        self.with(GLASS, Finish::Matte).taper((0.5, [-0.1, 0.1], [-0.2, 0.3]), (0.85, [-0.05, 0.05], [-0.12, 0.1]));
        for side in [-1.0, 1.0] {
            let root = [[0.1, -0.1, 0.55], [0.1, -0.5, -0.3], [0.1, -0.1, -0.7], [0.1, 0.35, -0.3]];
            let root = root.map(|[x, y, z]| [x * side, y, z]);
            self.with(paint, Finish::Matte).spike(root, [side, -0.2, -0.9]);
            let pod = [0.36 * side - 0.08, 0.36 * side + 0.08];
            self.with(paint.map(|channel| 0.55 * channel), Finish::Matte).block(pod, [-0.45, 0.4], [-0.92, -0.25]);
            self.with(ENGINE, Finish::Glow).block(pod, [-0.4, 0.35], [-1.0, -0.92]);
        }
    }

    fn sheet(&mut self) {
        let first = self.faces.len();
        self.quad([[-1.0, 1.0, -1.0], [-1.0, 1.0, 1.0], [1.0, 1.0, 1.0], [1.0, 1.0, -1.0]].map(Vec3::from));
        self.faces[first..].iter_mut().flat_map(|face| &mut face.corners).for_each(|corner| corner.y += SHEET_LIFT);
    }

    /// The edges of a box that one can see through.
    fn frame(&mut self) {
        let bar = (FRAME_WIDTH / self.half).min(Vec3::ONE);
        for (along, first, second) in (0..12).map(|edge| (edge / 4, edge % 2 == 0, edge % 4 < 2)) {
            let [x, y, z] = [0, 1, 2].map(|axis| match ((axis + 3 - along) % 3, first, second) {
                (0, ..) => [-1.0, 1.0],
                (1, true, _) | (2, _, true) => [-1.0, bar[axis] - 1.0],
                _ => [1.0 - bar[axis], 1.0],
            });
            self.block(x, y, z);
        }
    }

    /// Marks the heading on top of a body that has no nose.
    fn arrow(&mut self) {
        self.with(HEADLAMP, Finish::Glow);
        self.triangle([[-0.55, 1.02, 0.3], [0.0, 1.02, 0.9], [0.55, 1.02, 0.3]].map(Vec3::from));
    }

    fn with(&mut self, color: Rgb, finish: Finish) -> &mut Self {
        (self.color, self.finish) = (color, finish);
        self
    }

    fn block(&mut self, x: [f32; 2], [bottom, top]: [f32; 2], z: [f32; 2]) {
        self.taper((bottom, x, z), (top, x, z));
    }

    fn taper(&mut self, lower: Deck, upper: Deck) {
        let corners = |(y, x, z): Deck| [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(i, k)| Vec3::new(x[i], y, z[k]));
        let (lower, upper) = (corners(lower), corners(upper));
        self.quad(upper);
        self.quad([lower[3], lower[2], lower[1], lower[0]]);
        for (this, next) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
            self.quad([lower[this], lower[next], upper[next], upper[this]]);
        }
    }

    /// A pyramid whose base is hidden inside another part.
    fn spike(&mut self, base: [[f32; 3]; 4], tip: [f32; 3]) {
        let (base, tip) = (base.map(Vec3::from), Vec3::from(tip));
        let faces_tip = (base[1] - base[0]).cross(base[2] - base[0]).dot(tip - base[0]) > 0.0;
        for (this, next) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
            self.triangle(if faces_tip { [base[this], base[next], tip] } else { [base[next], base[this], tip] });
        }
    }

    /// Turns an outline of (radius, height), from the bottom up, about the y axis.
    fn lathe<const N: usize>(&mut self, outline: [(f32, f32); N]) {
        let point = |(radius, y): (f32, f32), side: u32| {
            let (sin, cos) = ((side % SIDES) as f32 / SIDES as f32 * TAU).sin_cos();
            Vec3::new(radius * sin, y, radius * cos)
        };
        for &[lower, upper] in outline.array_windows() {
            for side in 0..SIDES {
                self.quad([point(lower, side), point(lower, side + 1), point(upper, side + 1), point(upper, side)]);
            }
        }
    }

    fn quad(&mut self, [a, b, c, d]: [Vec3; 4]) {
        self.triangle([a, b, c]);
        self.triangle([a, c, d]);
    }

    fn triangle(&mut self, corners: [Vec3; 3]) {
        let corners @ [a, b, c] = corners.map(|corner| corner * self.half);
        if let Some(normal) = (b - a).cross(c - a).try_normalize() {
            self.faces.push(Face { corners, normal, color: self.color, finish: self.finish, is_two_sided: false });
        }
    }
}
