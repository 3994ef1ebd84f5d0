//! What is drawn over the scene: the controls, the rack, the score, and marks on things in the world.

use std::f32::consts::TAU;

use adapter_macroquad::raster::View;
use adapter_macroquad::scene::{Playback, Rack};
use macroquad::prelude::*;

use super::heist::{Heist, Phase};
use super::weapons::Weapons;
use crate::ink::{self, ACCENT, ALARM, FAINT, INK, PAPER, READY, WELL, shout};

const MARGIN: f32 = 12.0;
const LINE: f32 = 18.0;
/// A rack that holds more shows as one bar.
const MAX_CELLS: u32 = 12;

/// Whether the game has so little room that the middle must be kept clear of everything.
pub fn is_cramped(size: Vec2) -> bool {
    size.x < 740.0 || size.y < 480.0
}

pub fn controls(playback: &Playback, weapons: &Weapons, size: Vec2) {
    let screen = playback.player().and_then(|car| playback.world().screen(car)).or(playback.world().screens().next());
    let keys = screen.map_or(Vec::new(), |screen| screen.recipe().deploy_keys.iter().map(|key| key.code()).collect());
    let rows = [
        ("WASD, arrows", "drive", 1.0),
        (&*keys.join(", "), "smoke screen", 1.0),
        ("Click", "blast", weapons.blast.progress()),
        ("Right click, F", "beam", weapons.beam.progress()),
        ("R", "start again", 1.0),
    ];
    let height = rows.len() as f32 * LINE + MARGIN;
    let plate = Rect::new(MARGIN, size.y - MARGIN - height, 216.0, height);
    ink::fill(plate, PAPER);
    for (row, (key, action, progress)) in rows.into_iter().enumerate() {
        let at = plate.point() + vec2(8.0, 7.0 + row as f32 * LINE);
        if progress < 1.0 {
            ink::fill(Rect::new(at.x + 110.0, at.y, 92.0 * progress, LINE - 2.0), WELL);
        }
        ink::text(key, at, 1, ACCENT);
        ink::text(action, at + vec2(112.0, 0.0), 1, INK);
    }
}

/// The player's charges, and how far the next has come.
pub fn rack(rack: Rack, size: Vec2, is_under_score: bool) {
    let (width, height) = (if is_cramped(size) { 204.0 } else { 240.0 }, 16.0);
    let area = match is_cramped(size) {
        true => Rect::new(MARGIN + 6.0, MARGIN + if is_under_score { 104.0 } else { 24.0 }, width, height),
        false => Rect::new((size.x - width) / 2.0, size.y - 34.0, width, height),
    };
    ink::fill(Rect::new(area.x - 6.0, area.y - 24.0, width + 12.0, height + 30.0), PAPER);
    let state = if rack.venting {
        "  venting"
    } else if rack.charges < rack.max_charges {
        "  recharging"
    } else {
        ""
    };
    let label = format!("Smoke {}/{}{state}", rack.charges, rack.max_charges);
    ink::text(&label, area.point() - vec2(0.0, 20.0), 1, if rack.venting { ACCENT } else { INK });
    let cells = if rack.max_charges > MAX_CELLS { 1 } else { rack.max_charges };
    let held = (rack.charges as f32 + rack.recharge) * cells as f32 / rack.max_charges as f32;
    for (index, cell) in ink::cells(area, cells as usize).enumerate() {
        let share = (held - index as f32).clamp(0.0, 1.0);
        ink::fill(cell, WELL);
        ink::fill(Rect { w: cell.w * share, ..cell }, if share == 1.0 { READY } else { READY.with_alpha(0.45) });
    }
}

/// A question mark over each pursuer that has lost its target.
pub fn lost_police(playback: &Playback, view: &View) {
    for body in playback.bodies().filter(|body| body.lost) {
        if let Some(at) = view.project(body.pose.position + Vec3::Y * (body.size.y + 2.0)) {
            shout("?", at, 2, ALARM);
        }
    }
}

/// While the panel is open nothing counts, so the score gives up its room.
pub fn shows_score(heist: &Heist, size: Vec2) -> bool {
    !(heist.is_practice && is_cramped(size)) || matches!(heist.phase, Phase::Busted | Phase::Escaped)
}

pub fn heist(heist: &Heist, best: u32, playback: &Playback, view: &View) {
    let size = UVec2::from(view.size()).as_vec2();
    heist.loot(playback).for_each(|loot| point_at(loot, view, size));
    for cheer in &heist.cheers {
        if let Some(at) = view.project(cheer.position + Vec3::Y * (3.0 + 4.0 * cheer.age)) {
            shout(&cheer.text, at, 2, ACCENT.with_alpha((3.0 - 3.0 * cheer.age).min(1.0)));
        }
    }

    if !shows_score(heist, size) {
        return;
    }
    ink::fill(Rect::new(MARGIN, MARGIN, 216.0, 76.0), PAPER);
    let hurry = if heist.seconds_left < 10.0 { ALARM } else { INK };
    ink::text(&format!("{:2.0}s", heist.seconds_left.ceil()), vec2(20.0, 16.0), 2, hurry);
    ink::text(&format!("{:>9}", heist.score), vec2(92.0, 16.0), 2, ACCENT);
    let (state, color) = match heist.phase {
        Phase::Running if heist.is_practice => ("Practice while you tune", FAINT),
        Phase::Running if heist.is_unseen() => ("Unseen: gold counts triple", READY),
        Phase::Running => ("The police can see you", ALARM),
        _ => (&*format!("Best {best}"), FAINT),
    };
    ink::text(state, vec2(20.0, 48.0), 1, color);
    ink::fill(Rect::new(20.0, 70.0, 200.0, 10.0), WELL);
    ink::fill(Rect::new(20.0, 70.0, 200.0 * heist.arrest, 10.0), ALARM);
    if heist.arrest > 0.0 {
        draw_rectangle_lines(0.0, 0.0, size.x, size.y, 36.0 * heist.arrest, ALARM.with_alpha(0.6));
    }

    let again = if crate::host::is_touched() { "A tap" } else { "R or a click" };
    let (title, hint) = match heist.phase {
        Phase::Ready if heist.is_practice => return,
        Phase::Ready => ("GETAWAY", "Take the gold. Lose the police. Drive to start.".into()),
        Phase::Busted => ("BUSTED", format!("{} points. {again} starts again.", heist.score)),
        Phase::Escaped => ("GOT AWAY", format!("{} points. {again} starts again.", heist.score)),
        Phase::Running => return,
    };
    // Clear of the score and the rack, and of the car in the middle.
    let middle = vec2(size.x / 2.0, if size.y < 560.0 { size.y - 66.0 } else { (size.y / 5.0).max(184.0) });
    ink::fill(Rect::new(0.0, middle.y - 34.0, size.x, 100.0), PAPER.with_alpha(0.6));
    shout(title, middle, 4, if heist.phase == Phase::Busted { ALARM } else { ACCENT });
    shout(&hint, middle + vec2(0.0, 44.0), if size.x < 740.0 { 1 } else { 2 }, INK);
}

/// An arrow on a ring about the car, for a place that is out of view.
fn point_at(place: Vec3, view: &View, size: Vec2) {
    let window = Rect::new(0.0, 0.0, size.x, size.y);
    if view.project(place).is_none_or(|at| !window.contains(at)) {
        let way = view.to_view(place).truncate().normalize_or(Vec2::Y);
        let at = size / 2.0 + way * 0.36 * size.min_element();
        draw_triangle(at + way * 16.0, at + way.perp() * 10.0 - way * 6.0, at - way.perp() * 10.0 - way * 6.0, GOLD);
    }
}

pub fn blind_radii(playback: &Playback, view: &View) {
    const SIDES: u16 = 40;
    for screen in playback.world().screens() {
        for puff in screen.puffs() {
            let rim = |side: u16| {
                let (sin, cos) = (TAU * f32::from(side) / f32::from(SIDES)).sin_cos();
                puff.position + vec3(sin, 0.0, cos) * screen.recipe().blind_radius
            };
            (0..SIDES).for_each(|side| line(view, [rim(side), rim(side + 1)], 1.5, ORANGE));
        }
    }
}

/// Each line is labelled with the share of its target that shows through the smoke.
pub fn sight_lines(playback: &Playback, view: &View) {
    for sight in playback.sight_lines() {
        let color = if sight.sees { GREEN } else { ALARM };
        line(view, [sight.from, sight.to], 2.0, color);
        if let Some(at) = view.project(sight.from.lerp(sight.to, 0.35)) {
            shout(&format!("{:.0}%", 100.0 * playback.world().transmittance(sight.from, sight.to)), at, 1, INK);
        }
    }
}

fn line(view: &View, ends: [Vec3; 2], width: f32, color: Color) {
    let [from, to] = ends.map(|end| view.to_view(end));
    let near = view.near();
    if from.z.max(to.z) > near {
        let cut = |end: Vec3| if end.z < near { from.lerp(to, (near - from.z) / (to.z - from.z)) } else { end };
        let [from, to] = [from, to].map(|end| view.to_pixel(cut(end)));
        draw_line(from.x, from.y, to.x, to.y, width, color);
    }
}

/// A message across the middle of the window.
pub fn problem(message: &str, size: Vec2) {
    let width = (size.x - 4.0 * MARGIN).min(760.0);
    let lines = ink::wrap(message, width);
    let corner = vec2((size.x - width) / 2.0, size.y * 0.62);
    let plate =
        Rect::new(corner.x - MARGIN, corner.y - MARGIN, width + 2.0 * MARGIN, lines.len() as f32 * LINE + 2.0 * MARGIN);
    ink::fill(plate, Color::new(0.42, 0.05, 0.07, 0.94));
    for (row, line) in lines.iter().enumerate() {
        ink::text(line, corner + vec2(0.0, row as f32 * LINE), 1, INK);
    }
}
