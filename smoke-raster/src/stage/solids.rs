//! Fills triangles over the ground, with a depth test and four samples a pixel.

use glam::{DVec2, DVec3, Vec3};

use super::{Face, Finish, SHADOW, to_bytes};
use crate::View;

/// Where a pixel's samples lie. No two share a row or a column, which smooths level and upright edges best.
const SAMPLES: [DVec2; 4] =
    [DVec2::new(0.375, 0.125), DVec2::new(0.875, 0.375), DVec2::new(0.125, 0.625), DVec2::new(0.625, 0.875)];

#[derive(Debug, Default)]
pub(super) struct Solids {
    /// Shadows last.
    triangles: Vec<Triangle>,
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
    /// A shadow has none.
    color: Option<[u8; 4]>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Sample {
    color: [u8; 4],
    depth: f32,
    is_shaded: bool,
}

impl Solids {
    pub fn paint(&mut self, faces: &[Face], view: &View, pixels: &mut [u8], depth: &mut [f32]) {
        self.triangles.clear();
        for wants_shadows in [false, true] {
            let faces = faces.iter().filter(|face| (face.finish == Finish::Shadow) == wants_shadows);
            self.triangles.extend(faces.flat_map(|face| clip(face, view)));
        }
        let width = view.size()[0] as usize;
        let rows = pixels.as_chunks_mut::<4>().0.chunks_mut(width).zip(depth.chunks_mut(width));
        for (y, (pixels, depth)) in rows.enumerate() {
            let mut crossing = self.triangles.iter().filter(|triangle| triangle.rows.contains(&y)).peekable();
            if crossing.peek().is_none() {
                continue;
            }
            self.row.clear();
            self.row.extend(pixels.iter().map(|&color| [Sample { color, depth: f32::INFINITY, is_shaded: false }; 4]));
            crossing.for_each(|triangle| triangle.fill(y, view, &mut self.row, depth));
            for ((samples, pixel), depth) in self.row.iter().zip(pixels).zip(depth) {
                resolve(samples, pixel, depth);
            }
        }
    }
}

impl Triangle {
    fn new(corners: [Vec3; 3], color: Option<[u8; 4]>, view: &View) -> Option<Self> {
        let [a, b, c] = corners.map(|corner| view.to_pixel(corner).as_dvec2().extend(1.0));
        // y runs down the picture, so a face that is anticlockwise from outside has its edges this way round.
        let edges = [c.cross(b), a.cross(c), b.cross(a)];
        let area = edges[0].dot(a);
        let weighted = edges.iter().zip(corners).map(|(&edge, corner)| edge * even(corner.z.into(), view));
        let rows = a.y.min(b.y).min(c.y) as usize..a.y.max(b.y).max(c.y).ceil() as usize;
        (area > 0.0).then(|| Self { edges, slope: weighted.sum::<DVec3>() / area, rows, color })
    }

    fn fill(&self, y: usize, view: &View, row: &mut [[Sample; 4]], ground: &[f32]) {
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
                    match self.color {
                        Some(color) => (sample.color, sample.depth) = (color, depth),
                        None => sample.is_shaded = true,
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

/// What is left of a face beyond the near plane, if it is turned to the eye.
fn clip(face: &Face, view: &View) -> impl Iterator<Item = Triangle> {
    let (corners, near) = (face.corners.map(|corner| view.to_view(corner)), view.near());
    let (mut kept, mut count) = ([Vec3::ZERO; 4], 0);
    for (this, next) in [(0, 1), (1, 2), (2, 0)].map(|(this, next)| (corners[this], corners[next])) {
        let cut = || this.lerp(next, (near - this.z) / (next.z - this.z)).with_z(near);
        for corner in
            (this.z >= near).then_some(this).into_iter().chain(((this.z >= near) != (next.z >= near)).then(cut))
        {
            kept[count] = corner;
            count += 1;
        }
    }
    let color = (face.finish != Finish::Shadow).then(|| to_bytes(face.lit()));
    (2..count).filter_map(move |last| Triangle::new([kept[0], kept[last - 1], kept[last]], color, view))
}

fn resolve(samples: &[Sample; 4], pixel: &mut [u8; 4], depth: &mut f32) {
    if samples.iter().all(|sample| sample.depth.is_infinite() && !sample.is_shaded) {
        return;
    }
    for (channel, value) in pixel[..3].iter_mut().enumerate() {
        let shown = samples.map(|it| f32::from(it.color[channel]) * if it.is_shaded { SHADOW } else { 1.0 });
        *value = (shown.iter().sum::<f32>() / 4.0 + 0.5) as u8;
    }
    // A body hides smoke in the pixels that it covers at least half of.
    let mut depths = samples.map(|sample| sample.depth);
    depths.sort_unstable_by(f32::total_cmp);
    *depth = depth.min(depths[1]);
}
