//! Draws a scene with macroquad's own meshes, and its smoke through the adapter.

use std::f32::consts::TAU;

use adapter_macroquad::optics::Source;
use adapter_macroquad::raster::View;
use adapter_macroquad::raster::stage::{self, Face, LevelFaces, StageLight};
use adapter_macroquad::scene::Playback;
use adapter_macroquad::{GraphicsError, Painter};
use macroquad::miniquad::{MipmapFilterMode, TextureWrap};
use macroquad::prelude::*;

const GROUND_PIXELS: u16 = 512;
/// The ground is a disc of rings under the eye, each this much wider than the last.
const RING_GROWTH: f32 = 1.15;
const RINGS: i32 = 42;
const SECTORS: u16 = 64;
/// macroquad cuts a larger mesh short.
const FACES_IN_A_MESH: usize = 1600;
/// In metres. Indoors, a wall can be right in front of the eye.
const NEAR_PLANE_INDOORS: f32 = 0.1;

/// What is kept from frame to frame.
pub struct Stage {
    /// Draws the smoke.
    pub painter: Painter,
    ground: Texture2D,
    faces: Vec<Face>,
    levels: LevelFaces,
    light: StageLight,
}

impl Stage {
    /// The window must be open.
    pub fn new() -> Result<Self, GraphicsError> {
        let (levels, light) = Default::default();
        Ok(Self { painter: Painter::new()?, ground: ground_texture(), faces: Vec::new(), levels, light })
    }

    /// Sets the scene's camera, and draws everything under it.
    pub fn draw(&mut self, playback: &Playback, view: &View, target: Option<&RenderTarget>) {
        let camera = camera(playback, view, target);
        self.draw_solids(playback, &camera);
        self.draw_smoke(playback, &camera);
    }

    /// The sky, the ground, the bodies and the levels.
    pub fn draw_solids(&mut self, playback: &Playback, camera: &Camera3D) {
        stage::faces(playback, &mut self.faces);
        self.levels.update(playback);
        self.light.update(playback);
        set_camera(camera);
        clear_background(self.sky());
        self.draw_ground(playback, camera.position);
        let mut vertices = Vec::new();
        let mut add = |at, color| vertices.push(Vertex::new2(at, Vec2::ZERO, opaque(color)));
        for face in self.faces.iter().chain(self.levels.faces()) {
            self.light.shade_corners(playback, face, camera.position, &mut add);
        }
        for vertices in vertices.chunks(3 * FACES_IN_A_MESH) {
            draw_mesh(&Mesh {
                vertices: vertices.into(),
                indices: (0..vertices.len() as u16).collect(),
                texture: None,
            });
        }
    }

    /// The smoke and the beams, in the scene's lights.
    pub fn draw_smoke(&mut self, playback: &Playback, camera: &Camera3D) {
        set_camera(camera);
        self.painter.lights_mut().clear();
        self.painter.lights_mut().extend(stage::lights(playback));
        stage::add_images(playback, self.painter.textures_mut());
        self.painter.draw_with_beams(playback.world(), stage::beams(playback));
    }

    /// The colour behind everything.
    pub fn sky(&self) -> Color {
        opaque(self.light.sky())
    }

    fn draw_ground(&self, playback: &Playback, eye: Vec3) {
        let level = self.levels.ground();
        let height = (eye.y - level).abs().max(0.1);
        let ring = |ring: i32| {
            let radius = height * (RING_GROWTH.powi(ring) - 1.0);
            let clearness = stage::clearness(height / radius.hypot(height));
            (0..=SECTORS).map(move |sector| {
                let flat = eye.xz() + radius * Vec2::from_angle(TAU * f32::from(sector) / f32::from(SECTORS));
                let at = vec3(flat.x, level, flat.y);
                let light = opaque(self.light.shade(playback, [1.0; 3], at, Vec3::Y));
                Vertex::new2(at, flat / stage::GROUND_TILE, light.with_alpha(clearness))
            })
        };
        let quads = (0..SECTORS).flat_map(|at| [0, 1, SECTORS + 1, 1, SECTORS + 2, SECTORS + 1].map(|step| at + step));
        let mut band =
            Mesh { vertices: ring(0).collect(), indices: quads.collect(), texture: Some(self.ground.clone()) };
        for outer in 1..RINGS {
            band.vertices.extend(ring(outer));
            draw_mesh(&band);
            band.vertices.drain(..=usize::from(SECTORS));
        }
    }
}

/// The scene's camera, for a picture of the view's size.
pub fn camera(playback: &Playback, view: &View, target: Option<&RenderTarget>) -> Camera3D {
    let [width, height] = view.size().map(|side| side as f32);
    let shot = playback.camera(width / height);
    let distance = shot.eye.distance(shot.target);
    let has_walls = playback.world().surroundings().is_some_and(|it| it.has_walls);
    Camera3D {
        position: shot.eye,
        target: shot.target,
        up: if shot.eye.xz() == shot.target.xz() { Vec3::NEG_Z } else { Vec3::Y },
        fovy: shot.fov_y,
        aspect: Some(width / height),
        render_target: target.cloned(),
        z_near: if has_walls { NEAR_PLANE_INDOORS } else { distance / 40.0 },
        z_far: distance * 400.0,
        ..Default::default()
    }
}

/// Draws each rack over its car. The camera must be one of pixels.
pub fn draw_racks(playback: &Playback, view: &View) {
    for mark in stage::rack_marks(playback, view) {
        let [x, y, width, height] = mark.rect;
        draw_rectangle(x, y, width, height, mark.color.into());
    }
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
