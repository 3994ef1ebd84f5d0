//! What lies over the building: the tools, the goal, the guards' moods, and the cards between jobs.

use macroquad::prelude::*;

use super::controls::{Controls, STICK};
use super::guard::{HIDDEN, Mood};
use super::job::{Job, LIVES, Phase};
use super::map::MAPS;
use super::tools::Tool;
use crate::ink::{self, ACCENT, ALARM, FAINT, INK, PAPER, READY, WELL, shout};

/// The height that the buttons take, in pixels.
pub const BAR: f32 = 64.0;
/// Each tool's name and use.
const TOOLS: [(&str, &str); 4] = [
    ("SMOKE", "fills a corridor, and hides you"),
    ("TEAR GAS", "lures guards in, and stops them"),
    ("BLAST", "clears a room of guards and smoke"),
    ("DART", "drops one guard for a while"),
];

pub fn color_of(tool: Tool) -> Color {
    Color::from_hex([0xe6e8ea, 0xc9dc62, 0xff8a3c, 0x9ab8ff][tool as usize])
}

pub fn buttons() -> impl Iterator<Item = (Tool, Rect)> {
    let width = (screen_width() - 8.0).min(520.0);
    let bar = Rect::new((screen_width() - width) / 2.0, screen_height() - BAR + 4.0, width, BAR - 8.0);
    Tool::ALL.into_iter().zip(ink::cells(bar, Tool::ALL.len()))
}

pub fn draw(job: &Job, number: usize, controls: &Controls, camera: &Camera2D) {
    mark_guards(job, camera);
    point_at_goals(job, camera);
    draw_rectangle_lines(0.0, 0.0, screen_width(), screen_height(), 60.0 * job.pain, ALARM.with_alpha(0.5));
    draw_status(job);
    for (tool, area) in buttons() {
        let (count, is_chosen) = (job.bag[tool as usize], tool == controls.tool);
        let (name, color) = (TOOLS[tool as usize].0, if count == 0 { FAINT } else { color_of(tool) });
        ink::fill(area, if is_chosen { WELL } else { PAPER });
        draw_rectangle_lines(area.x, area.y, area.w, area.h, if is_chosen { 4.0 } else { 0.0 }, color);
        let label = if controls.is_touched { name.into() } else { format!("[{}] {name}", tool as usize + 1) };
        shout(&label, area.center() - vec2(0.0, 14.0), 1, color);
        shout(&count.to_string(), area.center() + vec2(0.0, 10.0), 2, color);
    }
    if let Some([start, last]) = controls.stick() {
        draw_poly_lines(start.x, start.y, 32, STICK, 0.0, 2.0, INK.with_alpha(0.4));
        draw_poly(last.x, last.y, 24, 18.0, 0.0, INK.with_alpha(0.3));
    }
    draw_card(job, number, controls.is_touched);
}

fn draw_status(job: &Job) {
    let goal = match job.map.loot.len() {
        0 => "Get to the exit".into(),
        left => format!("Gold left: {left}"),
    };
    ink::fill(Rect::new(8.0, 8.0, 328.0, 40.0), PAPER);
    ink::text(&goal, vec2(18.0, 12.0), 2, if job.map.loot.is_empty() { GREEN } else { ACCENT });
    for life in 0..LIVES {
        draw_poly(260.0 + 26.0 * life as f32, 28.0, 20, 9.0, 0.0, if life < job.lives { ALARM } else { WELL });
    }
}

/// Smoke hides these marks as it hides their guards.
fn mark_guards(job: &Job, camera: &Camera2D) {
    for guard in job.guards.iter().filter(|guard| job.world.transmittance_from_above(guard.position) > 0.5 * HIDDEN) {
        let over = camera.world_to_screen(guard.position - vec2(0.0, 0.9));
        match guard.mood {
            Mood::Down => shout("zzz", over, 1, INK),
            _ if guard.gases > 0 => shout("*cough*", over, 1, color_of(Tool::TearGas)),
            Mood::Firing => shout("!", over, 2, ALARM),
            _ if guard.suspicion > 0.0 => {
                ink::fill(Rect::new(over.x - 18.0, over.y, 36.0, 6.0), WELL);
                ink::fill(Rect::new(over.x - 18.0, over.y, 36.0 * guard.suspicion, 6.0), ACCENT);
            }
            Mood::Searching => shout("?", over, 2, ACCENT),
            Mood::Calm => {}
        }
    }
}

/// An arrow at the screen's edge for each that is out of view.
fn point_at_goals(job: &Job, camera: &Camera2D) {
    let (goals, color) = if job.map.loot.is_empty() { (&[job.map.exit][..], GREEN) } else { (&*job.map.loot, ACCENT) };
    for goal in goals.iter().map(|&goal| camera.world_to_screen(goal)) {
        let at = goal.max(vec2(16.0, 64.0)).min(vec2(screen_width() - 16.0, screen_height() - BAR - 12.0));
        if !Rect::new(0.0, 0.0, screen_width(), screen_height()).contains(goal) {
            let ahead = (goal - camera.world_to_screen(job.thief)).normalize_or_zero() * 10.0;
            draw_triangle(at + ahead, at - ahead + 0.7 * ahead.perp(), at - ahead - 0.7 * ahead.perp(), color);
        }
    }
}

fn draw_card(job: &Job, number: usize, is_touched: bool) {
    let line = |text: &str, color| (text.to_owned(), color);
    let (title, color, mut lines) = match job.phase {
        Phase::Running => return,
        Phase::Briefing if number == 0 => ("BREAK-IN", ACCENT, rules(is_touched)),
        Phase::Briefing => (MAPS[number].0, ACCENT, vec![line(&format!("Job {} of {}", number + 1, MAPS.len()), INK)]),
        Phase::Caught => ("CAUGHT", ALARM, vec![line("Guards fire at where they last saw you, so keep moving.", INK)]),
        Phase::Escaped => {
            let noise = if job.alarms == 0 { "Nobody saw you.".into() } else { format!("Alarms: {}.", job.alarms) };
            let title = if number + 1 == MAPS.len() { "RICH AT LAST" } else { "GOT AWAY" };
            (title, GREEN, vec![line(&format!("{} took {:.0} s. {noise}", MAPS[number].0, job.seconds), INK)])
        }
    };
    lines.extend([line(" ", INK), line(if is_touched { "Tap to go on." } else { "Click to go on." }, READY)]);

    let scale: u16 = if screen_width() > 900.0 && screen_height() > 600.0 { 2 } else { 1 };
    let (pitch, width) = (18.0 * f32::from(scale), (screen_width() - 24.0) / f32::from(scale));
    let wrapped = lines.iter().flat_map(|(text, color)| ink::wrap(text, width).into_iter().map(|line| (line, *color)));
    let lines: Vec<_> = wrapped.collect();
    let height = 84.0 + pitch * lines.len() as f32;
    let (middle, top) = (screen_width() / 2.0, (screen_height() - height) / 2.0);
    ink::fill(Rect::new(0.0, top, screen_width(), height), PAPER);
    shout(title, vec2(middle, top + 36.0), 2 + scale, color);
    for ((text, color), row) in lines.iter().zip(0_u16..) {
        shout(text, vec2(middle, top + 80.0 + pitch * f32::from(row)), scale, *color);
    }
}

fn rules(is_touched: bool) -> Vec<(String, Color)> {
    let controls = match is_touched {
        true => "Drag to walk. Tap to throw or shoot.",
        false => "WASD walks. A click throws or shoots. 1 to 4 pick a tool.",
    };
    let story = [
        "Take the gold, and get to the exit.",
        "Keep out of the guards' cones. Smoke stops them, but shots leave holes.",
        " ",
    ];
    let tools =
        Tool::ALL.into_iter().zip(TOOLS).map(|(tool, (name, usage))| (format!("{name} {usage}"), color_of(tool)));
    story
        .into_iter()
        .map(|text| (text.into(), INK))
        .chain(tools)
        .chain([" ", controls].map(|text| (text.into(), INK)))
        .collect()
}
