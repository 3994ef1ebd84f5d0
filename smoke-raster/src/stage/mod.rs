//! Shows a scene so that it can be read at a glance: the ground, the bodies, the levels and each rack's charges.
//!
//! It is all plain data, for any back end to draw. [`Stage`] draws it on the CPU.

mod ground;
mod images;
mod levels;
mod lighting;
mod models;
mod rack;
mod solids;

use glam::Vec3;
use smoke_core::optics::Source;
use smoke_core::scene::{Body, Playback, Primitive};

pub use ground::{GROUND_TILE, SKY, clearness, ground_color, ground_texture};
pub use images::add_images;
pub use levels::LevelFaces;
pub use lighting::{StageLight, lights};
pub use models::model;
pub use rack::{Mark, rack_marks};

use crate::{Beam, Canvas, CpuPainter, DrawError, Lights, Rgb, View};

/// The direction towards the sun.
pub const SUN: Vec3 = Vec3::new(0.48, 0.8, -0.36);
/// The share of a face's colour that shows with no sun on it.
const AMBIENT: f32 = 0.5;
/// The share of the ground's colour that shows in a shadow.
pub const SHADOW: f32 = 0.62;
/// Shadows lie this high, over any road.
const SHADOW_HEIGHT: f32 = 0.06;
/// The metres in one pixel of a beam's style. A scene's beams are seen from far off, so they are made wide.
const BEAM_SCALE: f32 = 0.12;

/// One flat triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Face {
    /// Anticlockwise, seen from outside.
    pub corners: [Vec3; 3],
    /// Of length 1.
    pub normal: Vec3,
    /// Its own colour, before any light.
    pub color: Rgb,
    /// How it takes light.
    pub finish: Finish,
    /// Whether it is seen from behind too, as a mesh's triangles are.
    pub is_two_sided: bool,
}

/// How a [`Face`] takes light.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finish {
    /// The sun lights it.
    Matte,
    /// It is a lamp, and keeps its colour.
    Glow,
    /// It darkens what lies under it to [`SHADOW`], once. Its colour is that of shaded ground, to draw it solid.
    Shadow,
}

impl Face {
    /// Its colour under the stage's sun.
    pub fn lit(&self) -> Rgb {
        let facing = self.normal.dot(SUN) / SUN.y;
        let light = AMBIENT + (1.0 - AMBIENT) * if self.is_two_sided { facing.abs() } else { facing.max(0.0) };
        if self.finish == Finish::Matte { self.color.map(|channel| (channel * light).min(1.0)) } else { self.color }
    }
}

/// Replaces `faces` by those of every body and its shadow, in world space. Levels are in [`LevelFaces`].
pub fn faces(playback: &Playback, faces: &mut Vec<Face>) {
    faces.clear();
    let (caster, is_lit) = (lighting::shadow_caster(playback), playback.lights().next().is_some());
    for body in playback.bodies().filter_map(|body| as_drawn(body, playback)) {
        let first = faces.len();
        models::build(&body, faces);
        let turn = glam::Mat3::from_rotation_y(body.pose.yaw);
        for face in &mut faces[first..] {
            face.corners = face.corners.map(|corner| turn * corner + body.pose.position);
            face.normal = turn * face.normal;
        }
        // Under lights, walls shade each pixel by a ray, and what stands in their shade casts none of its own.
        let center = body.pose.position;
        let is_in_sun =
            |sun: Vec3| body.wall.is_none() && playback.world().clearance(center, center + sun * 500.0) >= 1.0;
        let is_floor = body.wall.is_some() && center.y + body.size.y / 2.0 < SHADOW_HEIGHT;
        let casts =
            |&(sun, _): &(Vec3, f32)| body.primitive != Primitive::Ground && !is_floor && (!is_lit || is_in_sun(sun));
        if let Some((sun, shadow)) = caster.filter(casts) {
            add_shadows(faces, first, sun, shadow);
        }
    }
}

/// A wall is cut down to the cutaway, and one that is a floor at 0 is lifted off the ground.
fn as_drawn(mut body: Body, playback: &Playback) -> Option<Body> {
    if body.wall.is_some() {
        let [bottom, top] = [-0.5, 0.5].map(|side| body.pose.position.y + side * body.size.y);
        let top = levels::cut_top(bottom, top, playback.cutaway())?;
        let top = if top.abs() < models::SHEET_LIFT / 2.0 { models::SHEET_LIFT / 2.0 } else { top };
        (body.pose.position.y, body.size.y) = ((bottom + top) / 2.0, top - bottom);
    }
    Some(body)
}

/// Lays the sunlit faces from `first` on flat on the ground.
fn add_shadows(faces: &mut Vec<Face>, first: usize, sun: Vec3, shadow: f32) {
    let color = ground_color(0.0, 0.0, f32::INFINITY).map(|channel| channel * shadow);
    let onto_ground = |corner: Vec3| (corner - sun * (corner.y.max(0.0) / sun.y)).with_y(SHADOW_HEIGHT);
    for index in first..faces.len() {
        if faces[index].normal.dot(sun) > 0.0 {
            let corners = faces[index].corners.map(onto_ground);
            faces.push(Face { corners, normal: Vec3::Y, color, finish: Finish::Shadow, is_two_sided: false });
        }
    }
}

/// The scene's camera, for a picture of this size.
pub fn view(playback: &Playback, size: [u32; 2]) -> Result<View, DrawError> {
    let shot = playback.camera(size[0] as f32 / size[1] as f32);
    View::look_at(size, shot.eye, shot.target, shot.fov_y)
}

/// The scene's beams, ready to draw between the bottom and the top.
pub fn beams(playback: &Playback) -> impl Iterator<Item = Beam<'static>> {
    playback.beams().map(|beam| Beam::new(beam.from, beam.to).with_fade(beam.fade).with_scale(BEAM_SCALE))
}

/// Draws scenes on the CPU, and keeps its buffers from one frame to the next.
#[derive(Debug, Default)]
pub struct Stage {
    faces: Vec<Face>,
    levels: LevelFaces,
    light: StageLight,
    lights: Lights,
    solids: solids::Solids,
    pixels: Vec<u8>,
    depth: Vec<f32>,
}

impl Stage {
    /// Paints the ground, the bodies and the levels, with no smoke. Returns RGBA and each pixel's depth, top row first.
    pub fn paint(&mut self, playback: &Playback, view: &View) -> (&[u8], &[f32]) {
        let [width, height] = view.size().map(|side| side as usize);
        self.pixels.resize(width * height * 4, 0);
        self.depth.resize(width * height, 0.0);
        faces(playback, &mut self.faces);
        self.levels.update(playback);
        self.light.update(playback);
        let (light, pixels, depth) = (&self.light, &mut self.pixels[..], &mut self.depth[..]);
        let on_ground = |color, point| light.shade(playback, color, point, Vec3::Y);
        ground::paint(view, self.levels.ground(), light.sky(), on_ground, pixels, depth);
        let shader: solids::FaceLighting =
            &|surface, point| light.shade(playback, surface.color, point, surface.normal);
        let shadow = lighting::shadow_caster(playback).map_or(1.0, |(_, shadow)| shadow);
        self.solids.project(self.faces.iter().chain(self.levels.faces()), view);
        self.solids.paint(view, shadow, light.is_lit().then_some(shader), pixels, depth);
        (&self.pixels, &self.depth)
    }

    /// Paints a whole frame through the scene's camera: the stage, the smoke, the beams and the racks. Returns RGBA.
    ///
    /// If the scene has lights, they stand in for the painter's own.
    pub fn draw(&mut self, playback: &Playback, size: [u32; 2], painter: &mut CpuPainter) -> Result<&[u8], DrawError> {
        let view = view(playback, size)?;
        self.paint(playback, &view);
        let mut canvas = Canvas::new(&mut self.pixels, view)?.with_depth(&self.depth)?;
        self.lights.clear();
        self.lights.extend(lights(playback));
        let is_lit = !self.lights.is_empty();
        let mut trade_lights = |painter: &mut CpuPainter| {
            if is_lit {
                std::mem::swap(painter.lights_mut(), &mut self.lights);
            }
        };
        add_images(playback, painter.textures_mut());
        trade_lights(painter);
        painter.draw_with_beams(playback.world(), beams(playback), &mut canvas);
        trade_lights(painter);
        rack_marks(playback, &view).for_each(|mark| canvas.fill_rect(mark.rect, mark.color));
        Ok(&self.pixels)
    }
}

fn to_bytes([r, g, b]: Rgb) -> [u8; 4] {
    [r, g, b, 1.0].map(|channel| (channel * 255.0 + 0.5) as u8)
}
