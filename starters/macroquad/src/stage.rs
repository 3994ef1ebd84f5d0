//! Draws a scene with macroquad's own meshes, and its smoke through the adapter.

use std::f32::consts::TAU;

use adapter_macroquad::raster::{View, stage};
use adapter_macroquad::scene::Playback;
use adapter_macroquad::{GraphicsError, Painter};
use macroquad::miniquad::{MipmapFilterMode, TextureWrap};
use macroquad::prelude::*;

const GROUND_PIXELS: u16 = 512;
/// The ground is a disc of rings under the eye, each this much wider than the last.
const RING_GROWTH: f32 = 1.4;
const RINGS: u16 = 18;
const SECTORS: u16 = 16;
/// macroquad cuts a larger mesh short.
const FACES_IN_A_MESH: usize = 1600;

/// What is kept from frame to frame.
pub struct Stage {
    /// Draws the smoke.
    pub painter: Painter,
    ground: Texture2D,
    faces: Vec<stage::Face>,
}

impl Stage {
    /// The window must be open.
    pub fn new() -> Result<Self, GraphicsError> {
        Ok(Self { painter: Painter::new()?, ground: ground_texture(), faces: Vec::new() })
    }

    /// Sets the scene's camera, and draws everything under it.
    pub fn draw(&mut self, playback: &Playback, view: &View, target: Option<&RenderTarget>) {
        let [width, height] = view.size().map(|side| side as f32);
        let shot = playback.camera(width / height);
        let distance = shot.eye.distance(shot.target);
        set_camera(&Camera3D {
            position: shot.eye,
            target: shot.target,
            up: Vec3::Y,
            fovy: shot.fov_y,
            aspect: Some(width / height),
            render_target: target.cloned(),
            z_near: distance / 40.0,
            z_far: distance * 400.0,
            ..Default::default()
        });
        clear_background(sky());
        self.draw_ground(shot.eye);
        self.draw_bodies(playback);
        self.painter.draw_with_beams(playback.world(), stage::beams(playback));
    }

    fn draw_ground(&self, eye: Vec3) {
        let height = eye.y.abs().max(0.1);
        let radii = (0..RINGS).map(|ring| height * (RING_GROWTH.powi(ring.into()) - 1.0));
        let vertices = radii.flat_map(|radius| {
            let clearness = stage::clearness(height / radius.hypot(height));
            (0..=SECTORS).map(move |sector| {
                let at = eye.xz() + radius * Vec2::from_angle(TAU * f32::from(sector) / f32::from(SECTORS));
                let uv = at / stage::GROUND_TILE;
                Vertex::new(at.x, 0.0, at.y, uv.x, uv.y, WHITE.with_alpha(clearness))
            })
        });
        let corners = (0..RINGS - 1).flat_map(|ring| (0..SECTORS).map(move |sector| ring * (SECTORS + 1) + sector));
        let indices = corners.flat_map(|at| [0, 1, SECTORS + 1, 1, SECTORS + 2, SECTORS + 1].map(|step| at + step));
        draw_mesh(&Mesh {
            vertices: vertices.collect(),
            indices: indices.collect(),
            texture: Some(self.ground.clone()),
        });
    }

    fn draw_bodies(&mut self, playback: &Playback) {
        stage::faces(playback, &mut self.faces);
        for faces in self.faces.chunks(FACES_IN_A_MESH) {
            let vertices =
                faces.iter().flat_map(|face| face.corners.map(|at| Vertex::new2(at, Vec2::ZERO, opaque(face.lit()))));
            draw_mesh(&Mesh {
                vertices: vertices.collect(),
                indices: (0..3 * faces.len() as u16).collect(),
                texture: None,
            });
        }
    }
}

/// Draws each rack over its car. The camera must be one of pixels.
pub fn draw_racks(playback: &Playback, view: &View) {
    for mark in stage::rack_marks(playback, view) {
        let [x, y, width, height] = mark.rect;
        draw_rectangle(x, y, width, height, mark.color.into());
    }
}

/// The colour behind everything.
pub fn sky() -> Color {
    opaque(stage::SKY)
}

fn opaque([r, g, b]: [f32; 3]) -> Color {
    Color::new(r, g, b, 1.0)
}

#[expect(unsafe_code, reason = "macroquad has no safe way to repeat a texture or give it mipmaps")]
fn ground_texture() -> Texture2D {
    let texture = Texture2D::from_rgba8(GROUND_PIXELS, GROUND_PIXELS, &stage::ground_texture(GROUND_PIXELS.into()));
    let id = texture.raw_miniquad_id();
    // SAFETY: this is the window's thread, and macroquad is not called while the context is held.
    let context = unsafe { get_internal_gl() }.quad_context;
    context.texture_set_wrap(id, TextureWrap::Repeat, TextureWrap::Repeat);
    context.texture_generate_mipmaps(id);
    context.texture_set_filter(id, FilterMode::Linear, MipmapFilterMode::Linear);
    texture
}
