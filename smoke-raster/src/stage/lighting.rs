//! A scene's lights, and what they do to the stage.

use glam::Vec3;
use smoke_core::optics::{self, Ball, Cuts, Palette, Sink, Source};
use smoke_core::scene::{Playback, SceneLightKind};

use super::{Face, Finish, SHADOW, SKY, SUN};
use crate::light::{Firelight, Glows, Lamp};
use crate::{Light, LightKind, Rgb};

/// How much of a sun's light the sky shows, at noon.
const SKY_SUNLIGHT: f32 = 0.85;
/// The share of a sun's light that its shadows get by way of the rest of the scene.
const BOUNCE: f32 = 0.1;
/// Ambient light comes more from above and from one side, so that corners show in it.
const AMBIENT_LEAN: Vec3 = Vec3::new(0.2, 0.25, -0.05);
/// Light is traced from this far off a surface, in metres, so that the surface does not shade itself.
const LIFT: f32 = 0.03;
/// A wall further off than this hides no sun.
const SUN_REACH: f32 = 500.0;

/// The scene's lights, for a painter. While there are none, leave the painter's own as they are.
pub fn lights(playback: &Playback) -> impl Iterator<Item = Light> {
    playback.lights().map(|it| {
        let light = match it.kind {
            SceneLightKind::Sun => Light::sun(it.direction),
            SceneLightKind::Point => Light::point(it.position, it.range),
            SceneLightKind::Spot => Light::spot(it.position, it.direction, it.range, it.angle),
            _ => Light::ambient(),
        };
        light.with_color([it.color.r, it.color.g, it.color.b]).with_intensity(it.intensity)
    })
}

/// Where the sun that casts the bodies' shadows is, and the share of a colour that shows in them. With lights, it is
/// the brightest, and there may be none.
pub(super) fn shadow_caster(playback: &Playback) -> Option<(Vec3, f32)> {
    if playback.lights().next().is_none() {
        return Some((SUN, SHADOW));
    }
    let lamps = || lights(playback).filter_map(|light| light.ready(false));
    let brightness = |lamp: &Lamp| lamp.color.element_sum();
    let sun = lamps().filter(|it| it.kind == LightKind::Sun).max_by(|a, b| brightness(a).total_cmp(&brightness(b)))?;
    let ambient: f32 = lamps().filter(|it| it.kind == LightKind::Ambient).map(|it| brightness(&it)).sum();
    let (unlit, height) = (ambient + BOUNCE * brightness(&sun), -sun.direction.y);
    (height > 0.05).then(|| (-sun.direction, (unlit / (unlit + height * brightness(&sun))).sqrt()))
}

/// The light on the stage in one frame: the scene's, and that of its fires and flashes.
#[derive(Debug, Default)]
pub struct StageLight {
    is_lit: bool,
    ambient: Vec3,
    sky: Vec3,
    lamps: Vec<Lamp>,
    has_walls: bool,
    fuel: Fuel,
    glows: Glows,
}

/// All that may give light.
#[derive(Debug, Default)]
struct Fuel {
    balls: Vec<Ball>,
    effects: Firelight,
}

impl Sink for Fuel {
    fn take(&mut self, balls: &[Ball]) {
        self.balls.take(balls);
    }

    /// Only what lies clear of the walls lights the stage.
    fn take_cut(&mut self, balls: &[Ball], cuts: &[Cuts]) {
        balls.iter().zip(cuts).for_each(|(ball, cuts)| self.take(&[cuts.fit(ball)]));
    }

    fn next_palette(&mut self, palette: &Palette) {
        self.effects.next_palette(self.balls.len(), palette);
    }

    fn take_light(&mut self, lamp: optics::EffectLight) {
        self.effects.lamps.push(lamp);
    }
}

impl StageLight {
    /// Catches up with a playback.
    pub fn update(&mut self, playback: &Playback) {
        self.is_lit = playback.lights().next().is_some();
        let Some(surroundings) = playback.world().surroundings().filter(|_| self.is_lit) else { return };
        self.fuel.balls.clear();
        self.fuel.effects.clear();
        playback.world().visit(&mut self.fuel);
        let walls = surroundings.has_walls.then_some(playback.world() as &dyn Source);
        self.glows.find((&self.fuel.balls, &self.fuel.effects), walls, surroundings.metre, 1.0);
        self.lamps.clear();
        self.lamps.extend(lights(playback).chain(self.glows.lights().iter().copied()).filter_map(|it| it.ready(false)));
        (self.ambient, self.sky, self.has_walls) = (Vec3::ZERO, Vec3::ZERO, surroundings.has_walls);
        for lamp in &self.lamps {
            let [ambient, sky] = match lamp.kind {
                LightKind::Ambient => [1.0; 2],
                LightKind::Sun => {
                    [BOUNCE, SKY_SUNLIGHT].map(|share| share * (0.3 - 2.0 * lamp.direction.y).clamp(0.0, 1.0))
                }
                _ => [0.0; 2],
            };
            (self.ambient, self.sky) = (self.ambient + lamp.color * ambient, self.sky + lamp.color * sky);
        }
        self.lamps.retain(|lamp| lamp.kind != LightKind::Ambient);
    }

    /// Whether the scene has a light. Without one, the stage has its own sun: see [`Face::lit`].
    pub fn is_lit(&self) -> bool {
        self.is_lit
    }

    /// The colour above the horizon.
    pub fn sky(&self) -> Rgb {
        if self.is_lit { under(SKY, self.sky) } else { SKY }
    }

    /// A matte colour at a point of the playback's stage, on the side that `normal` points to. With no lights it is
    /// as it was.
    pub fn shade(&self, playback: &Playback, color: Rgb, point: Vec3, normal: Vec3) -> Rgb {
        if !self.is_lit {
            return color;
        }
        let mut light = self.ambient * (1.0 - AMBIENT_LEAN.y + normal.dot(AMBIENT_LEAN));
        for lamp in &self.lamps {
            let (offset, share) = match lamp.kind {
                LightKind::Sun => (-lamp.direction * SUN_REACH, 1.0),
                _ => (lamp.position - point, lamp.falloff(lamp.position.distance_squared(point))),
            };
            if share > 0.0 && offset.dot(normal) > 0.0 {
                let towards = offset.normalize_or_zero();
                let share = share * lamp.cone(-towards) * towards.dot(normal);
                let is_clear = || playback.world().clearance(point + normal * LIFT, point + offset) >= 1.0;
                if share > 0.0 && (!self.has_walls || is_clear()) {
                    light += lamp.color * share;
                }
            }
        }
        under(color, light)
    }

    /// Gives the corners of some triangles that make up a face, with their colours as seen from `eye`, for an engine
    /// that has no lights of its own. Under any light, they are about a metre long.
    pub fn shade_corners(&self, playback: &Playback, face: &Face, eye: Vec3, give: &mut dyn FnMut(Vec3, Rgb)) {
        const MOST_HALVINGS: u32 = 8;
        if !self.is_lit || face.finish == Finish::Glow {
            return face.corners.into_iter().for_each(|at| give(at, face.lit()));
        }
        let is_from_behind = face.is_two_sided && face.normal.dot(eye - face.corners[0]) < 0.0;
        let normal = if is_from_behind { -face.normal } else { face.normal };
        halve(face.corners, MOST_HALVINGS, &mut |at| give(at, self.shade(playback, face.color, at, normal)));
    }
}

/// Gives the corners of a triangle's parts.
fn halve(mut corners: [Vec3; 3], halvings: u32, give: &mut dyn FnMut(Vec3)) {
    let length = |edge: usize| corners[edge].distance(corners[(edge + 1) % 3]);
    let longest = (0..3).max_by(|&a, &b| length(a).total_cmp(&length(b))).unwrap_or_default();
    if halvings == 0 || length(longest) < 1.0 {
        return corners.into_iter().for_each(give);
    }
    corners.rotate_left(longest);
    let [a, b, c] = corners;
    halve([a, (a + b) / 2.0, c], halvings - 1, give);
    halve([(a + b) / 2.0, b, c], halvings - 1, give);
}

/// An sRGB colour in a linear light.
fn under(color: Rgb, light: Vec3) -> Rgb {
    [0, 1, 2].map(|channel| (color[channel] * light[channel].sqrt()).min(1.0))
}
