//! Draws the preview: a chequered ground and a wall, lit by the effect's own fire, and the effect.

use adapter_macroquad::raster::Rgb;
use adapter_macroquad::{GraphicsError, Light, Painter, PixelArt, rgb};
use macroquad::prelude::*;

use super::camera::Orbit;
use super::staging::Projection;
use super::timeline::Timeline;
use crate::gui::{Viewport, egui};

/// From the middle of the ground to its edge.
const TILES: i32 = 20;
/// In points.
const ART_PIXEL: f32 = 4.0;
const SUN: Vec3 = vec3(0.55, -1.0, -0.45);
const GROUND: [Rgb; 2] = [rgb(0x596270), rgb(0x515967)];
const BACKDROP: [Rgb; 2] = [rgb(0x7890ad), rgb(0x738aa6)];
const WALL: Rgb = rgb(0xb7ad9c);

pub struct Scenery {
    pub painter: Painter,
    pub is_night: bool,
    pub is_pixel_art: bool,
    viewport: Viewport,
}

/// The metres to a side of the ground's squares.
pub fn tile_size(orbit: &Orbit) -> f32 {
    if orbit.reach > 14.0 { 5.0 } else { 1.0 }
}

impl Scenery {
    pub fn new() -> Result<Self, GraphicsError> {
        Ok(Self { painter: Painter::new()?, is_night: false, is_pixel_art: false, viewport: Viewport::default() })
    }

    pub fn draw(&mut self, area: egui::Rect, timeline: &Timeline, orbit: &Orbit) -> Result<(), GraphicsError> {
        let (staging, projection) = (timeline.staging(), timeline.staging().projection);
        orbit.look(projection, self.viewport.target(area)?);
        let sky = match projection {
            Projection::Top => self.shade(GROUND[0], None),
            _ => self.shade(BACKDROP[0], None),
        };
        clear_background(sky);
        self.draw_tiles(projection, tile_size(orbit), sky);
        if projection == Projection::Side {
            draw_rectangle(-1e4, 0.0, 2e4, 1e4, self.shade(GROUND[1], None));
        }
        if let Some([center, size]) = staging.wall() {
            self.draw_wall(projection.place(center), projection.place(size).abs());
        }

        let lights = self.painter.lights_mut();
        lights.clear();
        if self.is_night {
            lights.add(Light::ambient().with_intensity(0.04).with_color(rgb(0xb0c4ff)));
        } else {
            lights.extend([Light::ambient().with_intensity(0.3), Light::sun(projection.place(SUN))]);
        }
        let pixel_art = self.is_pixel_art.then(|| PixelArt::new(ART_PIXEL * Viewport::density()));
        self.painter.style_mut().pixel_art = pixel_art;
        self.painter.draw(timeline.world());
        self.viewport.present(area, sky, projection == Projection::ThreeD);
        Ok(())
    }

    /// A surface's colour in the day's or the night's light, and at a point in that of the effect too.
    fn shade(&self, color: Rgb, point: Option<Vec3>) -> Color {
        let mut light = if self.is_night { vec3(0.025, 0.03, 0.045) } else { Vec3::ONE };
        for (glow, point) in self.painter.glows().iter().zip(point.into_iter().cycle()) {
            let nearness = (1.0 - glow.position.distance_squared(point) / glow.range.powi(2)).max(0.0);
            light += Vec3::from(glow.color) * glow.intensity * nearness.powi(2) / 2.0;
        }
        Color::from_vec((Vec3::from(color) * light.powf(0.5)).min(Vec3::ONE).extend(1.0))
    }

    /// The ground, or from the side a backdrop. It fades into the sky.
    fn draw_tiles(&self, projection: Projection, size: f32, sky: Color) {
        let (colors, along) = if projection == Projection::Side { (BACKDROP, Vec3::Y) } else { (GROUND, Vec3::Z) };
        for row in -TILES..TILES {
            let quads = (-TILES..TILES).map(|column| {
                [[0, 0], [1, 0], [1, 1], [0, 1]].map(|[right, on]| {
                    let at = Vec3::X * (column + right) as f32 + along * (row + on) as f32;
                    let point = projection.place(at * size);
                    let color = self.shade(colors[(row + column).rem_euclid(2) as usize], Some(point));
                    let haze = (2.0 * at.length() / TILES as f32 - 1.0).clamp(0.0, 1.0);
                    Vertex::new2(point, Vec2::ZERO, Color::from_vec(color.to_vec().lerp(sky.to_vec(), haze)))
                })
            });
            draw_quads(quads);
        }
    }

    /// In 2D it has no depth, so only the faces that look at the viewer have any area.
    fn draw_wall(&self, center: Vec3, size: Vec3) {
        let faces = (0..3).flat_map(|axis| [-1.0, 1.0].map(|side| (axis, side))).map(|(axis, side)| {
            let [normal, u, v] = [0, 1, 2].map(|turn| Vec3::AXES[(axis + turn) % 3]);
            let color = Vec3::from(WALL) * (0.75 - 0.25 * side * normal.dot(SUN));
            [-u - v, u - v, u + v, v - u].map(|corner| {
                let point = center + (normal * side + corner) * size / 2.0;
                Vertex::new2(point, Vec2::ZERO, self.shade(color.into(), Some(point)))
            })
        });
        draw_quads(faces);
    }
}

fn draw_quads(quads: impl Iterator<Item = [Vertex; 4]>) {
    let vertices: Vec<_> = quads.flatten().collect();
    let indices = (0..vertices.len() as u16).step_by(4).flat_map(|first| [0, 1, 2, 0, 2, 3].map(|step| first + step));
    draw_mesh(&Mesh { indices: indices.collect(), vertices, texture: None });
}
