//! Levels as faces, and the cut that lets a camera see in.

use glam::Vec3;
use smoke_core::scene::{Playback, SceneLevel};

use super::{Face, Finish};
use crate::{Rgb, rgb};

const WALLS: Rgb = rgb(0xb7ad9c);
/// Tops are darker than sides, so that a plan reads from above.
const TOP_SHADE: f32 = 0.6;
/// The ground lies this far under a mesh's lowest point, in metres.
const GROUND_GAP: f32 = 0.03;
/// What lies no further than this under the cutaway is left out too, so that one at a roof's own height takes it off.
const CUT_MARGIN: f32 = 0.001;

/// The faces of a scene's levels. They are made again only when a level or the cutaway changes.
#[derive(Clone, Debug, Default)]
pub struct LevelFaces {
    made_of: Vec<SceneLevel>,
    cutaway: Option<f32>,
    faces: Vec<Face>,
    ground: f32,
}

impl LevelFaces {
    /// Catches up with a playback, and returns whether anything has changed.
    pub fn update(&mut self, playback: &Playback) -> bool {
        let mut old = self.made_of.iter();
        let is_same = playback.levels().all(|level| old.next() == Some(&level)) && old.next().is_none();
        if is_same && self.cutaway == playback.cutaway() {
            return false;
        }
        (self.made_of, self.cutaway, self.ground) = (playback.levels().collect(), playback.cutaway(), 0.0);
        self.faces.clear();
        for level in &self.made_of {
            let color = level.color.map_or(WALLS, |color| [color.r, color.g, color.b]);
            let mut builder = Builder { faces: &mut self.faces, level, color };
            builder.tiles(self.cutaway);
            let lowest = builder.mesh(self.cutaway) - GROUND_GAP;
            self.ground = self.ground.min(if level.rows().len() > 0 { level.position.y } else { lowest });
        }
        true
    }

    /// In world space.
    pub fn faces(&self) -> &[Face] {
        &self.faces
    }

    /// The height at which to draw the ground: 0, unless a level reaches lower.
    pub fn ground(&self) -> f32 {
        self.ground
    }
}

struct Builder<'a> {
    faces: &'a mut Vec<Face>,
    level: &'a SceneLevel,
    color: Rgb,
}

impl Builder<'_> {
    /// Only faces that border on open air are made, and those in a line are one.
    fn tiles(&mut self, cutaway: Option<f32>) {
        let rows: Vec<Vec<bool>> = self.level.rows().map(Iterator::collect).collect();
        let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
        let room = cutaway.map_or(f32::INFINITY, |cutaway| cutaway - CUT_MARGIN - self.level.position.y);
        let (top, has_roof) = (self.level.height.min(room), self.level.has_roof && self.level.height < room);
        if columns == 0 || top <= 0.0 {
            return;
        }
        let is_solid = |x: usize, z: usize| rows.get(z).and_then(|row| row.get(x)).is_some_and(|&solid| solid);
        let (origin, size) = (self.level.position, self.level.scale);
        let at = |x: usize, y: f32, z: usize| origin + Vec3::new(x as f32 * size, y, z as f32 * size);
        let lid = |[x0, x1]: [usize; 2], [z0, z1]: [usize; 2], y| {
            [at(x0, y, z0), at(x0, y, z1), at(x1, y, z1), at(x1, y, z0)]
        };
        let side = |[x0, z0]: [usize; 2], [x1, z1]: [usize; 2]| {
            [at(x0, 0.0, z0), at(x1, 0.0, z1), at(x1, top, z1), at(x0, top, z0)]
        };
        for z in 0..rows.len() {
            if !has_roof {
                runs(columns, |x| is_solid(x, z)).for_each(|run| self.quad(lid(run, [z, z + 1], top), TOP_SHADE));
            }
            let exposed = |other: usize| runs(columns, move |x| is_solid(x, z) && !is_solid(x, other));
            exposed(z + 1).for_each(|[x0, x1]| self.quad(side([x0, z + 1], [x1, z + 1]), 1.0));
            exposed(z.wrapping_sub(1)).for_each(|[x0, x1]| self.quad(side([x1, z], [x0, z]), 1.0));
        }
        for x in 0..columns {
            let exposed = |other: usize| runs(rows.len(), move |z| is_solid(x, z) && !is_solid(other, z));
            exposed(x + 1).for_each(|[z0, z1]| self.quad(side([x + 1, z1], [x + 1, z0]), 1.0));
            exposed(x.wrapping_sub(1)).for_each(|[z0, z1]| self.quad(side([x, z0], [x, z1]), 1.0));
        }
        if has_roof {
            self.sheet(lid([0, columns], [0, rows.len()], top), TOP_SHADE);
        }
        // At 0 the ground is its floor.
        if origin.y > 0.0 {
            self.sheet(lid([0, columns], [0, rows.len()], 0.0), 0.8 * TOP_SHADE);
        }
    }

    /// Returns the height of its lowest point.
    fn mesh(&mut self, cutaway: Option<f32>) -> f32 {
        let (first, mut lowest) = (self.faces.len(), f32::INFINITY);
        for triangle in self.level.triangles() {
            let corners = triangle.map(|corner| corner * self.level.scale + self.level.position);
            lowest = corners.iter().fold(lowest, |lowest, corner| lowest.min(corner.y));
            self.triangle(corners, 1.0, true);
        }
        cut_away(self.faces, first, cutaway);
        lowest
    }

    fn quad(&mut self, [a, b, c, d]: [Vec3; 4], shade: f32) {
        [[a, b, c], [a, c, d]].into_iter().for_each(|corners| self.triangle(corners, shade, false));
    }

    fn sheet(&mut self, [a, b, c, d]: [Vec3; 4], shade: f32) {
        [[a, b, c], [a, c, d]].into_iter().for_each(|corners| self.triangle(corners, shade, true));
    }

    fn triangle(&mut self, corners @ [a, b, c]: [Vec3; 3], shade: f32, is_two_sided: bool) {
        if let Some(normal) = (b - a).cross(c - a).try_normalize() {
            let color = self.color.map(|channel| channel * shade);
            self.faces.push(Face { corners, normal, color, finish: Finish::Matte, is_two_sided });
        }
    }
}

/// The starts and ends of the stretches of `0..length` that pass a test.
fn runs(length: usize, passes: impl Fn(usize) -> bool) -> impl Iterator<Item = [usize; 2]> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = (end..length).find(|&index| passes(index))?;
        end = (start..length).find(|&index| !passes(index)).unwrap_or(length);
        Some([start, end])
    })
}

/// Cuts the faces from `first` on down to what lies under the cutaway.
fn cut_away(faces: &mut Vec<Face>, first: usize, cutaway: Option<f32>) {
    let Some(height) = cutaway else { return };
    let whole = faces.len();
    for index in first..whole {
        let face = faces[index];
        let under = super::solids::clip(face.corners, |corner| height - CUT_MARGIN - corner.y);
        faces.extend(under.map(|corners| Face { corners, ..face }));
    }
    faces.drain(first..whole);
}

/// How high a wall with this bottom and top is drawn, if it is drawn at all.
pub(super) fn cut_top(bottom: f32, top: f32, cutaway: Option<f32>) -> Option<f32> {
    // Lower than tiles are cut, so that a door which has slid into them does not flicker through their tops.
    let highest = cutaway.map_or(top, |height| top.min(height - 10.0 * CUT_MARGIN));
    (highest >= bottom).then_some(highest)
}
