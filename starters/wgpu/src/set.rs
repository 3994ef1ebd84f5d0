//! A scene's camera, and its ground, bodies, levels and racks as triangles.

use std::f32::consts::TAU;

use adapter_wgpu::View;
use adapter_wgpu::raster::stage::{self, Face, LevelFaces, StageLight};
use adapter_wgpu::scene::Playback;
use glam::{Mat4, Vec2, Vec3, Vec3Swizzles};

use crate::solids::Vertex;

/// In metres.
const NEAR: f32 = 0.1;
/// The ground is a disc of rings under the eye, each this much wider than the last.
const RING_GROWTH: f32 = 1.15;
const RINGS: i32 = 42;
const SECTORS: i32 = 64;
/// The corners of a square's two triangles.
const SQUARE: [[i32; 2]; 6] = [[0, 0], [1, 0], [1, 1], [0, 0], [1, 1], [0, 1]];

/// The projection times the view, with reversed depth and no far plane.
pub fn camera(playback: &Playback, [width, height]: [u32; 2]) -> Mat4 {
    let aspect = width as f32 / height as f32;
    let shot = playback.camera(aspect);
    let up = if shot.eye.xz() == shot.target.xz() { Vec3::NEG_Z } else { Vec3::Y };
    Mat4::perspective_infinite_reverse_rh(shot.fov_y, aspect, NEAR) * Mat4::look_at_rh(shot.eye, shot.target, up)
}

#[derive(Default)]
pub struct Set {
    /// Three for each triangle.
    pub vertices: Vec<Vertex>,
    faces: Vec<Face>,
    levels: LevelFaces,
    light: StageLight,
}

impl Set {
    pub fn build(&mut self, playback: &Playback, view: &View) {
        stage::faces(playback, &mut self.faces);
        self.levels.update(playback);
        self.light.update(playback);
        self.vertices.clear();
        let eye = view.unproject([0.0; 2], 0.0);
        self.add_ground(playback, eye);
        for face in self.faces.iter().chain(self.levels.faces()) {
            self.light.shade_corners(playback, face, eye, &mut |at, color| self.vertices.push(plain(at, color)));
        }
        self.add_racks(playback, view);
    }

    pub fn sky(&self) -> [f32; 3] {
        self.light.sky()
    }

    fn add_ground(&mut self, playback: &Playback, eye: Vec3) {
        let (level, sky) = (self.levels.ground(), Vec3::from(self.sky()));
        let height = (eye.y - level).abs().max(0.1);
        let vertex = |ring: i32, sector: i32| {
            let radius = height * (RING_GROWTH.powi(ring) - 1.0);
            let flat = eye.xz() + radius * Vec2::from_angle(TAU * sector as f32 / SECTORS as f32);
            let (at, clearness) = (Vec3::new(flat.x, level, flat.y), stage::clearness(height / radius.hypot(height)));
            let paving = self.light.shade(playback, [1.0; 3], at, Vec3::Y).map(|light| light * clearness);
            Vertex { paving, ..plain(at, (sky * (1.0 - clearness)).into()) }
        };
        let circle = |ring: i32| (0..=SECTORS).map(|sector| vertex(ring, sector)).collect::<Vec<_>>();
        for band in (0..RINGS).map(circle).collect::<Vec<_>>().windows(2) {
            let square = |sector: i32| SQUARE.map(|[out, along]| band[out as usize][(sector + along) as usize]);
            self.vertices.extend((0..SECTORS).flat_map(square));
        }
    }

    /// They lie just in front of the eye, so that no smoke covers them.
    fn add_racks(&mut self, playback: &Playback, view: &View) {
        for (index, mark) in stage::rack_marks(playback, view).enumerate() {
            let ([x, y, width, height], [color @ .., _]) = (mark.rect, mark.color.map(|byte| f32::from(byte) / 255.0));
            let depth = NEAR * (1.0 + 1.0 / (1.0 + 0.05 * index as f32));
            let corner = |[right, down]: [i32; 2]| [x + right as f32 * width, y + down as f32 * height];
            self.vertices.extend(SQUARE.map(|it| plain(view.unproject(corner(it), depth), color)));
        }
    }
}

fn plain(position: Vec3, color: [f32; 3]) -> Vertex {
    Vertex { position: position.into(), color, paving: [0.0; 3] }
}
