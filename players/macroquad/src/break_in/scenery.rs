//! Draws the building and whoever is in it.

use std::f32::consts::TAU;

use adapter_macroquad::{Light, Painter, World, rgb};
use macroquad::prelude::*;

use super::guard::{CONE, Guard, HIDDEN, Mood, RANGE};
use super::hud;
use super::job::Job;
use super::map::{BODY, Tile};
use crate::ink::{ACCENT, ALARM, READY};

const LAMP_RANGE: f32 = 7.0;
const LAMPLIGHT: u32 = 0xffc27a;
const TORCHLIGHT: u32 = 0xe6f0ff;
/// The view is as many square metres on any screen, but no metre has fewer pixels than this.
const VIEW_AREA: f32 = 620.0;
const SMALLEST_METRE: f32 = 22.0;

/// It follows the thief, and stops at the building's edges.
pub fn camera(job: &Job) -> Camera2D {
    let (screen, size) = (vec2(screen_width(), screen_height()).max(Vec2::ONE), job.map.size.as_vec2());
    let metre = (screen.element_product() / VIEW_AREA).sqrt().max(SMALLEST_METRE);
    let half = (screen / 2.0 / metre - vec2(0.0, hud::BAR / metre)).min(size / 2.0);
    Camera2D { target: job.thief.clamp(half, size - half), zoom: 2.0 * metre / screen, ..Default::default() }
}

pub fn lamp_pool(world: &World, lamp: Vec2) -> Vec<Vec2> {
    let mut corners: Vec<_> = world.sight().polygon(lamp, 0.0, TAU, LAMP_RANGE, 0.0, 160).collect();
    corners.push(corners[0]);
    corners
}

pub fn draw(job: &Job, painter: &mut Painter) {
    clear_background(Color::from_hex(0x07090d));
    let tiles = || (0..job.map.size.y).flat_map(|y| (0..job.map.size.x).map(move |x| ivec2(x, y)));
    for tile in tiles() {
        square(tile, 0.0, Color::from_hex(if (tile.x + tile.y) % 2 == 0 { 0x161c28 } else { 0x192030 }));
    }
    for (&lamp, pool) in job.map.lamps.iter().zip(&job.lamp_pools) {
        fan(lamp, pool.iter().copied(), |reach| {
            Color::from_hex(LAMPLIGHT).with_alpha(0.26 * (1.0 - reach / LAMP_RANGE))
        });
    }
    for guard in job.guards.iter().filter(|guard| guard.can_look()) {
        let cone = job.world.sight().polygon(guard.position, guard.angle, CONE, RANGE, HIDDEN, 36).skip(1);
        fan(guard.position, cone, |reach| torch(guard).with_alpha(0.5 - 0.36 * reach / RANGE));
    }
    draw_things(job);
    painter.draw_bottom(&job.world);
    job.guards.iter().for_each(draw_guard);

    light_smoke(job, painter);
    painter.draw_top(&job.world);
    for door in &job.doors {
        let corner = door.center() - door.size / 2.0;
        draw_rectangle(corner.x, corner.y, door.size.x, door.size.y, Color::from_hex(0xb5793c));
    }
    tiles().for_each(|tile| draw_tile(job, tile));
    for tracer in &job.tracers {
        let [from, to] = tracer.ends;
        draw_line(from.x, from.y, to.x, to.y, 0.06, Color::from_hex(0xffe9b0).with_alpha(tracer.brightness));
    }
    // He knows where he is, so smoke only dims him.
    disc(job.thief, BODY, Color::from_hex(0x0e2a33).with_alpha(job.world.transmittance_from_above(job.thief)));
    draw_poly_lines(job.thief.x, job.thief.y, 24, BODY - 0.1, 0.0, 0.12, READY);
}

fn light_smoke(job: &Job, painter: &mut Painter) {
    let lights = painter.lights_mut();
    lights.clear();
    lights.add(Light::ambient().with_intensity(0.3).with_color(rgb(0xc4d4ff)));
    lights.extend(job.map.lamps.iter().map(|&lamp| Light::point(lamp, LAMP_RANGE).with_color(rgb(LAMPLIGHT))));
    lights.extend(job.guards.iter().filter(|guard| guard.can_look()).map(|guard| {
        let Color { r, g, b, .. } = torch(guard);
        let beam = Light::spot(guard.position, Vec2::from_angle(guard.angle), RANGE, CONE / 2.0);
        beam.with_color([r, g, b]).with_intensity(1.8)
    }));
}

fn torch(guard: &Guard) -> Color {
    match guard.mood {
        Mood::Firing => ALARM,
        Mood::Searching => ACCENT,
        _ => Color::from_hex(TORCHLIGHT),
    }
}

fn draw_things(job: &Job) {
    let (Vec2 { x, y }, pulse) = (job.map.exit, (4.0 * get_time()).sin() as f32);
    let (exit, glow) = if job.map.loot.is_empty() { (GREEN, 0.45 + 0.15 * pulse) } else { (GRAY, 0.2) };
    draw_rectangle(x - 0.8, y - 0.8, 1.6, 1.6, exit.with_alpha(glow));
    draw_rectangle_lines(x - 0.8, y - 0.8, 1.6, 1.6, 0.16, exit);
    for &loot in &job.map.loot {
        disc(loot, 0.6 + 0.08 * pulse, ACCENT.with_alpha(0.18));
        draw_poly(loot.x, loot.y, 4, 0.4, 0.0, ACCENT);
    }
    for bag in &job.map.supplies {
        draw_rectangle(bag.x - 0.35, bag.y - 0.35, 0.7, 0.7, Color::from_hex(0x2f7d4f));
        draw_rectangle(bag.x - 0.22, bag.y - 0.07, 0.44, 0.14, WHITE);
        draw_rectangle(bag.x - 0.07, bag.y - 0.22, 0.14, 0.44, WHITE);
    }
    job.map.lamps.iter().for_each(|&lamp| disc(lamp, 0.12, Color::from_hex(LAMPLIGHT)));
    job.grenades.iter().for_each(|grenade| disc(grenade.position, 0.16, hud::color_of(grenade.tool)));
}

fn draw_guard(guard: &Guard) {
    let (place, ahead) = (guard.position, Vec2::from_angle(guard.angle));
    let coat = Color::from_hex(if guard.mood == Mood::Down { 0x5c4650 } else { 0xc8454b });
    let [hand, muzzle] = [0.1, 0.6].map(|along| place + ahead * along + ahead.perp() * 0.18);
    draw_line(hand.x, hand.y, muzzle.x, muzzle.y, 0.12, LIGHTGRAY);
    [-0.2, 0.2].into_iter().for_each(|side| disc(place + ahead.perp() * side, 0.24, coat));
    disc(place + ahead * 0.04, 0.2, Color::from_hex(0x2b2230));
}

fn draw_tile(job: &Job, tile: IVec2) {
    match job.map.tile(tile) {
        Tile::Floor => {}
        Tile::Wall => square(tile, 0.0, Color::from_hex(0x39435a)),
        Tile::Glass => square(tile, 0.0, Color::from_hex(0x8fd4ff).with_alpha(0.3)),
        Tile::Crate => {
            square(tile, 0.0, Color::from_hex(0x4a3622));
            square(tile, 0.1, Color::from_hex(0x6b4e2e));
        }
    }
}

fn square(tile: IVec2, inset: f32, color: Color) {
    draw_rectangle(tile.x as f32 + inset, tile.y as f32 + inset, 1.0 - 2.0 * inset, 1.0 - 2.0 * inset, color);
}

fn disc(center: Vec2, radius: f32, color: Color) {
    draw_poly(center.x, center.y, 20, radius, 0.0, color);
}

/// Light on the floor, whose colour goes by the distance from its source.
fn fan(source: Vec2, rim: impl Iterator<Item = Vec2>, color: impl Fn(f32) -> Color) {
    let vertex = |at: Vec2| Vertex::new(at.x, at.y, 0.0, 0.0, 0.0, color(at.distance(source)));
    let vertices: Vec<_> = [source].into_iter().chain(rim).map(vertex).collect();
    let indices = (2..vertices.len() as u16).flat_map(|corner| [0, corner - 1, corner]).collect();
    draw_mesh(&Mesh { vertices, indices, texture: None });
}
