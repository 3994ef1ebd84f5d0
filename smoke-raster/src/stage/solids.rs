//! Fills triangles over the ground, with a depth test and four samples a pixel.

use glam::{DVec2, DVec3, Vec2, Vec3};

use super::{Face, Finish, to_bytes};
use crate::{Rgb, View};

/// Where a pixel's samples lie. No two share a row or a column, which smooths level and upright edges best.
const SAMPLES: [DVec2; 4] =
    [DVec2::new(0.375, 0.125), DVec2::new(0.875, 0.375), DVec2::new(0.125, 0.625), DVec2::new(0.625, 0.875)];

/// Lights a face at a point, on the side that is seen.
pub(super) type FaceLighting<'a> = &'a dyn Fn(&Surface, Vec3) -> Rgb;

#[derive(Debug, Default)]
pub(super) struct Solids {
    /// Shadows last.
    triangles: Vec<Triangle>,
    /// The first row and the place of each triangle, by row.
    starts: Vec<(usize, u32)>,
    /// The places of those that cross the current row, in order.
    crossing: Vec<u32>,
    /// The samples of one row of pixels.
    row: Vec<[Sample; 4]>,
}

/// On screen, in `f64` because a corner near the eye lands far outside the picture.
#[derive(Debug)]
struct Triangle {
    /// Each is positive on the inner side of one edge, as a function of (x, y, 1).
    edges: [DVec3; 3],
    /// What changes evenly across the picture: the depth or, under perspective, its inverse.
    slope: DVec3,
    rows: std::ops::Range<usize>,
    surface: Surface,
}

/// The side of a face that is seen.
#[derive(Clone, Copy, Debug)]
pub(super) struct Surface {
    pub color: Rgb,
    pub normal: Vec3,
    finish: Finish,
    /// Its colour under the stage's own sun.
    unlit: [u8; 4],
}

#[derive(Clone, Copy, Debug, Default)]
struct Sample {
    color: [u8; 4],
    depth: f32,
    triangle: u32,
    is_shaded: bool,
}

impl Solids {
    /// Takes the faces of a frame.
    pub fn project<'a>(&mut self, faces: impl Iterator<Item = &'a Face> + Clone, view: &View) {
        self.triangles.clear();
        for wants_shadows in [false, true] {
            for face in faces.clone().filter(|face| (face.finish == Finish::Shadow) == wants_shadows) {
                let ahead = clip(face.corners.map(|corner| view.to_view(corner)), |corner| corner.z - view.near());
                self.triangles.extend(ahead.filter_map(|corners| Triangle::new(corners, face, view)));
            }
        }
        self.starts.clear();
        self.starts.extend(self.triangles.iter().zip(0..).map(|(triangle, index)| (triangle.rows.start, index)));
        self.starts.sort_unstable();
    }

    /// A shadow leaves the share `shadow` of a colour. With no `shader`, faces have the stage's own sun.
    pub fn paint(
        &mut self,
        view: &View,
        shadow: f32,
        shader: Option<FaceLighting>,
        pixels: &mut [u8],
        depth: &mut [f32],
    ) {
        let (width, mut waiting) = (view.size()[0] as usize, &self.starts[..]);
        let rows = pixels.as_chunks_mut::<4>().0.chunks_mut(width).zip(depth.chunks_mut(width));
        self.crossing.clear();
        for (y, (pixels, depth)) in rows.enumerate() {
            let starting;
            (starting, waiting) = waiting.split_at(waiting.partition_point(|&(start, _)| start <= y));
            self.crossing.extend(starting.iter().map(|&(_, index)| index));
            self.crossing.retain(|&index| self.triangles[index as usize].rows.contains(&y));
            if self.crossing.is_empty() {
                continue;
            }
            self.crossing.sort_unstable();
            self.row.clear();
            self.row
                .extend(pixels.iter().map(|&color| [Sample { color, depth: f32::INFINITY, ..Sample::default() }; 4]));
            for &index in &self.crossing {
                self.triangles[index as usize].fill(index, y, view, &mut self.row, depth);
            }
            if let Some(shader) = shader {
                shade_row(&mut self.row, y, &self.triangles, view, shader);
            }
            for ((samples, pixel), depth) in self.row.iter().zip(pixels).zip(depth) {
                resolve(samples, shadow, pixel, depth);
            }
        }
    }
}

/// Lights each pixel once for each triangle that it shows.
fn shade_row(row: &mut [[Sample; 4]], y: usize, triangles: &[Triangle], view: &View, shader: FaceLighting) {
    let rays = Rays::of(view);
    for (x, samples) in row.iter_mut().enumerate() {
        for (index, offset) in SAMPLES.into_iter().enumerate() {
            let Sample { depth, triangle, .. } = samples[index];
            if depth.is_infinite() || triangles[triangle as usize].surface.finish != Finish::Matte {
                continue;
            }
            let twin = samples[..index].iter().find(|other| other.depth.is_finite() && other.triangle == triangle);
            let point = || rays.point(Vec2::new(x as f32, y as f32) + offset.as_vec2(), depth);
            samples[index].color =
                twin.map_or_else(|| to_bytes(shader(&triangles[triangle as usize].surface, point())), |it| it.color);
        }
    }
}

/// [`View::unproject`] for many points. Each is a point of the first pixel, and how that changes across and down.
struct Rays {
    start: [Vec3; 3],
    per_depth: [Vec3; 3],
}

impl Rays {
    fn of(view: &View) -> Self {
        const FAR: f32 = 1024.0;
        let [start, far] = [0.0, FAR].map(|depth| {
            let [corner, across, down] = [[0.0, 0.0], [FAR, 0.0], [0.0, FAR]].map(|pixel| view.unproject(pixel, depth));
            [corner, (across - corner) / FAR, (down - corner) / FAR]
        });
        Self { start, per_depth: [0, 1, 2].map(|part| (far[part] - start[part]) / FAR) }
    }

    fn point(&self, pixel: Vec2, depth: f32) -> Vec3 {
        let at = |[corner, across, down]: [Vec3; 3]| corner + across * pixel.x + down * pixel.y;
        at(self.start) + at(self.per_depth) * depth
    }
}

impl Triangle {
    /// Unless it is turned away from the eye, or lies outside the picture.
    fn new(corners: [Vec3; 3], face: &Face, view: &View) -> Option<Self> {
        let [a, b, c] = corners.map(|corner| view.to_pixel(corner).as_dvec2().extend(1.0));
        let (low, high, [width, height]) = (a.min(b).min(c), a.max(b).max(c), view.size().map(f64::from));
        if high.x < 0.0 || high.y < 0.0 || low.x > width || low.y > height {
            return None;
        }
        // y runs down the picture, so a face that is anticlockwise from outside has its edges this way round.
        let edges = [c.cross(b), a.cross(c), b.cross(a)];
        let area = edges[0].dot(a);
        if !(area > 0.0 || (area < 0.0 && face.is_two_sided)) {
            return None;
        }
        let weighted = edges.iter().zip(corners).map(|(&edge, corner)| edge * even(corner.z.into(), view));
        let normal = face.normal * area.signum() as f32;
        Some(Self {
            edges: edges.map(|edge| edge * area.signum()),
            slope: weighted.sum::<DVec3>() / area,
            rows: low.y as usize..high.y.ceil() as usize,
            surface: Surface { color: face.color, normal, finish: face.finish, unlit: to_bytes(face.lit()) },
        })
    }

    fn fill(&self, place: u32, y: usize, view: &View, row: &mut [[Sample; 4]], ground: &[f32]) {
        for (index, offset) in SAMPLES.into_iter().enumerate() {
            let start = DVec3::new(offset.x, y as f64 + offset.y, 1.0);
            let (mut left, mut right) = (0.0_f64, row.len() as f64);
            for edge in self.edges {
                let crossing = -edge.dot(start) / edge.x;
                if edge.x.is_sign_positive() { left = left.max(crossing) } else { right = right.min(crossing) }
            }
            // The ground has one depth a pixel, at its centre, so it is compared there.
            let center = self.slope.dot(DVec3::new(0.5, y as f64 + 0.5, 1.0));
            for x in left.ceil() as usize..right.ceil() as usize {
                let depth_from = |base: f64| even(base + self.slope.x * x as f64, view) as f32;
                let (sample, depth) = (&mut row[x][index], depth_from(self.slope.dot(start)));
                if depth < sample.depth && depth_from(center) < ground[x] {
                    match self.surface.finish {
                        Finish::Shadow => sample.is_shaded = true,
                        _ => (sample.color, sample.depth, sample.triangle) = (self.surface.unlit, depth, place),
                    }
                }
            }
        }
    }
}

/// Turns a depth into what changes evenly across the picture, and back.
fn even(depth: f64, view: &View) -> f64 {
    if view.is_perspective() { depth.recip() } else { depth }
}

/// What is left of a triangle on the side of a plane where `distance` is not negative.
pub(super) fn clip(corners: [Vec3; 3], distance: impl Fn(Vec3) -> f32) -> impl Iterator<Item = [Vec3; 3]> {
    let (distances, mut kept, mut count) = (corners.map(distance), [Vec3::ZERO; 4], 0);
    for (this, next) in [(0, 1), (1, 2), (2, 0)] {
        let is_kept = distances[this] >= 0.0;
        // From the end that is kept, so that the two triangles of an edge cut it at one point.
        let (inside, outside) = if is_kept { (this, next) } else { (next, this) };
        let cut =
            || corners[inside].lerp(corners[outside], distances[inside] / (distances[inside] - distances[outside]));
        for corner in
            is_kept.then_some(corners[this]).into_iter().chain((is_kept != (distances[next] >= 0.0)).then(cut))
        {
            kept[count] = corner;
            count += 1;
        }
    }
    (2..count).map(move |last| [kept[0], kept[last - 1], kept[last]])
}

fn resolve(samples: &[Sample; 4], shadow: f32, pixel: &mut [u8; 4], depth: &mut f32) {
    if samples.iter().all(|sample| sample.depth.is_infinite() && !sample.is_shaded) {
        return;
    }
    for (channel, value) in pixel[..3].iter_mut().enumerate() {
        let shown = samples.map(|it| f32::from(it.color[channel]) * if it.is_shaded { shadow } else { 1.0 });
        *value = (shown.iter().sum::<f32>() / 4.0 + 0.5) as u8;
    }
    // A body hides smoke in the pixels that it covers at least half of.
    let mut depths = samples.map(|sample| sample.depth);
    depths.sort_unstable_by(f32::total_cmp);
    *depth = depth.min(depths[1]);
}
