//! Works out, once a frame, the light that each ball is in.

use std::f32::consts::PI;

use fearless_simd::prelude::*;
use glam::{Mat3A, Vec2, Vec3, Vec3A};
use smoke_core::__private::lanes::{self, Column, Floats, LANES, load, load_vectors, splat_vector};
use smoke_core::__private::simd::{SimdLevel, dispatch};
use smoke_core::Space;
use smoke_core::optics::{Ball, Layer, Optics, Source};

use super::glow::{Firelight, Glows};
use super::grid::LightGrid;
use super::receivers::{Receivers, turned};
use super::shadow::{ShadowMap, ShadowMapper};
use super::spots::{SpotChooser, cone_over, touches};
use super::walls::{Shining, WallShade};
use super::{Lamp, Light, LightKind, Lights};
use crate::View;
use crate::constants::FLAT_SHARE;

/// How many spots are left to the compositors, which work them out for each pixel.
pub const MAX_SPOTS: usize = 4;

/// A flat game's smoke is open to the viewer's side, so only this share of it shades.
const FLAT_SHADE: f32 = 0.3;
/// Smoke that is not at the ball itself may lie before a lamp: this optical depth, for each metre squared.
const DISTANT_SMOKE: f32 = 0.05;
/// Smoke casts a shadow within this many metres of the camera, or within a few times the camera's height over it.
const SHADOW_REACH: f32 = 160.0;
/// The share of the sun that is left in a full shadow, by way of the rest of the scene.
const BOUNCE: f32 = 0.12;
/// In metres: the grid on which a fire's light stands, to walls.
const STEADY_WITHIN: f32 = 0.4;
/// What multiplies a pixel in a 2D shadow.
const DROP_SHADE: f32 = 0.6;

/// Colours are linear, and 1 is daylight.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BallLight {
    pub ambient: Vec3,
    pub direct: Vec3,
    /// Towards the direct light, in the world. It is a mean, so light from all round makes it short.
    pub direction: Vec3,
    /// Out of the cloud, in the world: about 1 long at its surface, and 0 deep inside.
    pub normal: Vec3,
    /// The share of each of [`Lighting::spots`] that smoke and walls let through, before its cone and its range.
    pub spots: [f32; MAX_SPOTS],
    /// The share of [`Lighting::sun`] that is in `direct`.
    pub sun: f32,
}

/// What is known of the place, for one frame.
#[derive(Clone, Copy)]
struct LightingContext<'a> {
    balls: &'a [Ball],
    walls: Option<&'a dyn Source>,
    metre: f32,
    is_2d: bool,
}

/// Where a lamp's light goes.
#[derive(Clone, Copy, PartialEq)]
enum LampRoute {
    /// To each ball's direct light.
    Direct,
    /// To its share of this spot, whose cone and range are left to the compositors.
    Spot(usize),
}

#[derive(Debug, Default)]
pub struct Lighting {
    /// Whether the engine's own shadow maps tell where the sun reaches the scene, so that the walls need not.
    pub has_sun_shadow: bool,
    lamps: Vec<Lamp>,
    spots: Vec<Lamp>,
    ambient: Vec3,
    sun: Vec3,
    receivers: Vec<Receivers>,
    grid: LightGrid,
    walls: WallShade,
    glows: Glows,
    shadow: ShadowMapper,
    chooser: SpotChooser,
}

impl Lighting {
    /// `balls` are all of the `smoke`'s, in view or not, since any may shade those that are.
    pub fn update(
        &mut self,
        lights: &Lights,
        (balls, effects): (&[Ball], &Firelight),
        smoke: &dyn Source,
        view: &View,
    ) {
        let known = smoke.surroundings();
        let space = known.map_or(if view.is_3d() { Space::ThreeD } else { Space::YDown }, |it| it.space);
        let (is_2d, metre) = (space.is_2d(), known.map_or(20.0 * space.default_scale(), |it| it.metre));
        let context =
            LightingContext { balls, walls: known.is_some_and(|it| it.has_walls).then_some(smoke), metre, is_2d };
        let middle = view.size().map(|side| side as f32 / 2.0);
        let focus = view.unproject(middle, if view.is_perspective() { 0.0 } else { mean_depth(balls, view) });

        self.glows.find((balls, effects), context.walls, metre, lights.firelight);
        self.lamps.clear();
        self.lamps.extend(lights.iter().filter_map(|(_, light)| light.ready(is_2d)));
        let glows = self.glows.lights().iter().filter_map(|light| light.ready(is_2d));
        self.lamps.extend(glows.map(|glow| steadied(glow, context)));
        self.ambient = self.lamps.iter().filter(|it| it.kind == LightKind::Ambient).map(|it| it.color).sum();
        self.chooser.choose(&mut self.lamps, &mut self.spots, balls, view);
        let sun = lights.main_sun(is_2d);
        self.sun = sun.map_or(Vec3::ZERO, |sun| sun.color);

        let masses = Masses::of(smoke.optics());
        let towards_sun = sun.map(|sun| -sun.direction).filter(|&it| it != Vec3::ZERO);
        self.fill_grid(context, &masses, towards_sun.unwrap_or(space.up()));

        self.shadow.clear();
        let drop = lights.drop_shadow.filter(|offset| lights.shadows && is_2d && offset.is_finite());
        let casts = lights.shadows && !is_2d && sun.is_some();
        if casts || drop.is_some() {
            let along_rays = Mat3A::from_diagonal(Vec3::new(1.0, 1.0, -1.0)) * self.grid.turn;
            let reach = shadow_reach(context, view, focus) + drop.map_or(0.0, Vec2::length);
            self.shadow.aim(if casts { along_rays } else { Mat3A::IDENTITY }, focus, reach);
        }
        let mut main_sun = sun;
        for index in 0..self.lamps.len() {
            match self.lamps[index] {
                Lamp { kind: LightKind::Ambient, .. } => {}
                sun @ Lamp { kind: LightKind::Sun, .. } => {
                    let main = main_sun.take_if(|main| (main.direction, main.color) == (sun.direction, sun.color));
                    self.add_sun(&sun, context, main.is_some(), casts);
                }
                lamp => self.shine(&lamp, lamp.range, context, LampRoute::Direct),
            }
        }
        for slot in 0..self.spots.len() {
            let widest = balls.iter().filter(|ball| is_valid(ball)).fold(0.0, |widest, it| it.radius.max(widest));
            let spot = self.spots[slot];
            self.shine(&spot, spot.range + widest, context, LampRoute::Spot(slot));
        }
        self.finish(is_2d);

        if let Some(sun) = sun.filter(|_| casts) {
            let (unlit, lit) = (self.ambient + BOUNCE * sun.color + 1e-6, self.ambient + sun.color + 1e-6);
            self.shadow.draw(metre, (unlit / lit).powf(0.5), None);
            if let Some(walls) = context.walls.filter(|_| !self.has_sun_shadow) {
                self.shadow.stop_at(walls, metre);
            }
        } else if drop.is_some() {
            dispatch!(SimdLevel::new(), simd => for Receivers { center, radius, shade, .. } in &self.receivers {
                self.shadow.add(load_vectors(simd, center), radius, load(simd, shade) * load(simd, radius) * (1.0 / FLAT_SHADE));
            });
            self.shadow.draw(metre, Vec3::splat(DROP_SHADE), drop);
        }
    }

    fn fill_grid(
        &mut self,
        LightingContext { balls, metre, is_2d, walls }: LightingContext,
        masses: &Masses,
        towards_sun: Vec3,
    ) {
        self.grid.reset(towards_sun, metre, is_2d);
        self.receivers.resize(balls.len().div_ceil(LANES), Receivers::default());
        for (receivers, balls) in self.receivers.iter_mut().zip(balls.chunks(LANES)) {
            receivers.clear();
            for (lane, ball) in (0..LANES).zip(balls).filter(|(_, ball)| is_valid(ball)) {
                // Light in a plane meets only one diameter of it.
                let shade = masses.over_disc(ball) * if is_2d { FLAT_SHADE / ball.radius } else { 1.0 };
                receivers.set(lane, ball.center, ball.radius, shade);
            }
        }
        self.grid.expose(&mut self.receivers);
        let has_direct_light = !self.spots.is_empty() || self.lamps.iter().any(|lamp| lamp.kind != LightKind::Ambient);
        self.walls.age();
        if let Some(walls) = walls.filter(|_| has_direct_light) {
            self.walls.next_frame(&self.receivers, walls, metre, is_2d);
        }
    }

    /// If it is the main one and `casts`, what it reaches makes the shadow.
    fn add_sun(&mut self, sun: &Lamp, context: LightingContext, is_main: bool, casts: bool) {
        // In 2D a sun may shine straight onto the plane.
        let towards = (self.grid.turn * -sun.direction).try_normalize().unwrap_or(Vec3::Z);
        let pull = towards * brightness(sun.color) * sun.direction.length();
        let shining = context.walls.map(|walls| Shining { lamp: sun, reach: f32::INFINITY, walls });
        self.walls.next_light();
        dispatch!(SimdLevel::new(), simd => for (group, receivers) in self.receivers.iter_mut().enumerate() {
            let past_walls = match &shining {
                Some(shining) => self.walls.shares(simd, shining, group, receivers, receivers.lanes),
                None => Floats::splat(simd, 1.0),
            };
            if is_main && casts {
                self.shadow.add(load_vectors(simd, &receivers.center), &receivers.radius, load(simd, &receivers.shade) * past_walls);
            }
            let share = past_walls * receivers.exposure(splat_vector(simd, towards));
            if is_main {
                receivers.sun = share.to_array();
            }
            receivers.add(u16::MAX, share, sun.color, splat_vector(simd, pull));
        });
    }

    /// Hands each ball within `reach` its share of a lamp's light.
    fn shine(
        &mut self,
        lamp: &Lamp,
        reach: f32,
        LightingContext { balls, walls, metre, .. }: LightingContext,
        route: LampRoute,
    ) {
        let (grid, is_spot) = (&self.grid, lamp.kind == LightKind::Spot);
        let shining = walls.map(|walls| Shining { lamp, reach, walls });
        self.walls.next_light();
        let in_cone = |group: usize, lanes: u16| {
            let mut shares = [0.0; LANES];
            for (lane, ball) in lanes::each(lanes).map(|lane| (lane, &balls[group * LANES + lane])) {
                let offset = Vec3A::from(lamp.position - ball.center);
                shares[lane] = match route {
                    LampRoute::Spot(_) => f32::from(touches(lamp, ball, offset)),
                    LampRoute::Direct => cone_over(lamp, ball, offset),
                };
            }
            shares
        };
        let in_cone: &dyn Fn(usize, u16) -> Column = &in_cone;
        let (per_cell, distant_smoke) = (grid.cell.recip(), DISTANT_SMOKE / (metre * metre));
        let (weight, fading) = (brightness(lamp.color), 1.0 / (lamp.range * lamp.range));
        dispatch!(SimdLevel::new(), simd => for (group, receivers) in self.receivers.iter_mut().enumerate() {
            let (offset, squared, near) = receivers.way_to(simd, lamp.position, reach);
            if near == 0 {
                continue;
            }
            let mut left = Floats::load_array(simd, if is_spot { in_cone(group, near) } else { [1.0; LANES] });
            if let Some(shining) = &shining {
                left *= self.walls.shares(simd, shining, group, receivers, near & left.simd_gt(0.0).to_bitmask() as u16);
            }
            let (open, [x, y, z]) = receivers.exposure_to_lamp(turned(&grid.turn, offset), squared, per_cell, distant_smoke);
            let (share, falloff) = (left * open, (1.0 - squared * fading).max(0.0));
            match route {
                LampRoute::Direct => {
                    receivers.add(near, share * falloff * falloff, lamp.color, [x * weight, y * weight, z * weight]);
                }
                LampRoute::Spot(slot) => lanes::each(near).for_each(|lane| receivers.spots[slot][lane] = share[lane]),
            }
        });
    }

    fn finish(&mut self, is_2d: bool) {
        let to_world = self.grid.turn.transpose();
        let sky = match is_2d {
            true => (Vec3::new(0.25, 0.25, 0.0), Vec3::Z * 0.5_f32.sqrt()),
            false => (Vec3::splat(0.4 / 3.0), self.grid.turn * Vec3::Y * 0.6_f32.sqrt()),
        };
        dispatch!(SimdLevel::new(), simd => for receivers in &mut self.receivers {
            receivers.finish(simd, sky, &to_world);
        });
    }

    /// The light on one of the balls of the last update.
    #[inline]
    pub fn ball(&self, index: usize) -> BallLight {
        self.receivers[index / LANES].light(index % LANES, self.ambient)
    }

    /// All the light on one of them, for what is flat and small enough to take it alike all over.
    pub fn all_on(&self, index: usize, ball: &Ball) -> Vec3 {
        let light = self.ball(index);
        let spots = self.spots.iter().zip(light.spots).map(|(spot, share)| {
            let offset = Vec3A::from(spot.position - ball.center);
            spot.color * (share * spot.falloff(offset.length_squared()) * cone_over(spot, ball, offset))
        });
        (light.ambient + FLAT_SHARE * (light.direct + spots.sum::<Vec3>())).max(Vec3::ZERO)
    }

    /// The colour of the brightest sun.
    pub fn sun(&self) -> Vec3 {
        self.sun
    }

    /// The spots to work out for each pixel. The cone of each is `smoothstep(cos_outer, cos_inner, cos)`.
    pub fn spots(&self) -> &[Lamp] {
        &self.spots
    }

    pub fn shadow(&self) -> Option<ShadowMap<'_>> {
        self.shadow.map()
    }

    /// The light of fire and flashes, brightest first.
    pub fn glows(&self) -> &[Light] {
        self.glows.lights()
    }
}

/// A fire's light flickers about. To walls it stands at the nearest point of a grid, so what they hide of it can be kept.
fn steadied(glow: Lamp, LightingContext { walls, metre, is_2d, .. }: LightingContext) -> Lamp {
    let step = STEADY_WITHIN * metre;
    let source = ((glow.position / step).floor() + 0.5) * step * Vec3::new(1.0, 1.0, (!is_2d).into());
    let is_in_reach = walls.is_some_and(|walls| walls.clearance(glow.position, source) >= 1.0);
    Lamp { source: if is_in_reach { source } else { glow.position }, ..glow }
}

/// How much each layer's balls dim the light, whether or not they block sight.
struct Masses {
    optics: Optics,
    /// By layer: that of a ball whose strength and radius are 1.
    layers: [f32; Layer::ALL.len()],
}

impl Masses {
    fn of(optics: Optics) -> Self {
        let layers = Layer::ALL.map(|layer| optics.layer(layer));
        Self { optics, layers: layers.map(|it| PI * it.opacity * it.profile.peak / (it.profile.power + 1) as f32) }
    }

    /// Its optical depth, summed over its disc.
    #[inline]
    fn over_disc(&self, ball: &Ball) -> f32 {
        let (peak, (weight, reach)) = (self.layers[ball.layer as usize], self.optics.weight_and_reach(ball));
        (peak * weight * reach).max(0.0)
    }
}

#[inline]
fn is_valid(ball: &Ball) -> bool {
    (ball.center.element_sum() + ball.radius + ball.strength).is_finite() && ball.radius > 1e-9
}

#[inline]
fn brightness(color: Vec3) -> f32 {
    color.element_sum()
}

fn mean_depth(balls: &[Ball], view: &View) -> f32 {
    view.to_view(mean_center(balls)).z
}

fn mean_center(balls: &[Ball]) -> Vec3 {
    let sound = balls.iter().filter(|ball| is_valid(ball));
    let (sum, weight) =
        sound.fold((Vec3::ZERO, 1e-9), |(sum, all), it| (sum + it.center * it.strength, all + it.strength));
    sum / weight
}

fn shadow_reach(context: LightingContext, view: &View, focus: Vec3) -> f32 {
    let in_view = match view.is_perspective() {
        true => 4.0 * (focus.y - mean_center(context.balls).y).abs(),
        false => view.size().into_iter().max().unwrap_or(1) as f32 / view.zoom_at(0.0) * 1.5,
    };
    in_view.max(if context.is_2d { 10.0 } else { SHADOW_REACH } * context.metre)
}
