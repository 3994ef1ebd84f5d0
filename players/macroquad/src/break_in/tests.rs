//! The rules, with no window.

use adapter_macroquad::Stock;
use macroquad::prelude::*;

use super::guard::{HIDDEN, Mood};
use super::job::{Job, LIVES, Phase};
use super::map::{MAPS, Map};
use super::tools::Tool;

const STEP: f32 = 1.0 / 30.0;

fn start(map: Map) -> Job {
    Job { phase: Phase::Running, ..Job::new(map).unwrap() }
}

fn wait(job: &mut Job, seconds: f32) {
    (0..(seconds / STEP) as u32).for_each(|_| job.step(Vec2::ZERO, STEP).unwrap());
}

/// In the office's corridor, a guard stands 7 m from the thief and looks at him.
fn stand_off() -> Job {
    let (thief, guard) = (vec2(9.0, 10.0), vec2(16.0, 10.0));
    let mut map = Map::load(0).unwrap();
    (map.start, map.rounds) = (thief, vec![vec![guard, guard - vec2(0.01, 0.0)]]);
    start(map)
}

/// A guard looks at the thief through smoke that has had time to fill the corridor.
fn smoked_stand_off() -> Job {
    let mut job = stand_off();
    job.world.play_at([12.5, 10.0], Stock::SmokeGrenade).unwrap();
    job.world.update(2.5);
    job
}

#[test]
fn a_thief_who_stands_in_the_light_is_caught() {
    let mut job = stand_off();
    wait(&mut job, 10.0);
    assert_eq!((job.phase, job.alarms), (Phase::Caught, 1));
}

#[test]
fn smoke_hides_him_but_for_the_hole_that_a_shot_leaves() {
    let mut job = smoked_stand_off();
    wait(&mut job, 5.0);
    assert_eq!((job.guards[0].suspicion, job.lives), (0.0, LIVES));

    job.shoot_at_thief(job.guards[0].position, job.thief).unwrap();
    let [from, to] = job.tracers[0].ends;
    assert!(job.world.visibility(from, to) > HIDDEN);
    wait(&mut job, 2.0);
    assert!(job.world.visibility(from, to) < HIDDEN);
}

#[test]
fn a_guard_in_tear_gas_sees_nothing_until_it_has_gone() {
    let mut job = stand_off();
    job.use_tool(Tool::TearGas, job.guards[0].position).unwrap();
    wait(&mut job, 1.5);
    let lives = job.lives;
    wait(&mut job, 10.0);
    assert!(!job.guards[0].can_look() && job.lives == lives && lives > 0);
    wait(&mut job, 10.0);
    assert!(job.guards[0].can_look());
}

#[test]
fn a_blast_clears_the_smoke_and_drops_the_guard() {
    let mut job = smoked_stand_off();
    job.use_tool(Tool::Blast, vec2(12.5, 10.0)).unwrap();
    wait(&mut job, 3.5);
    assert!(job.guards[0].mood == Mood::Down && job.world.visibility(job.thief, job.guards[0].position) > HIDDEN);
}

#[test]
fn a_grenade_stays_in_the_room_whose_wall_it_is_thrown_at() {
    let mut job = start(Map::load(0).unwrap());
    job.use_tool(Tool::Smoke, vec2(14.0, 3.0)).unwrap();
    wait(&mut job, 3.0);
    assert!(job.world.density([6.0, 3.0]) > 1.0 && job.world.density([10.0, 3.0]) == 0.0);
}

/// Runs for each goal in turn. With `tools`, he uses them on whoever has noticed him.
fn play(number: usize, tools: &[Tool]) -> Job {
    let (mut job, mut next_throw) = (start(Map::load(number).unwrap()), 0.0);
    while job.phase == Phase::Running && job.seconds < 180.0 {
        let goals = || job.map.loot.iter().chain(&job.map.supplies).copied();
        let goal = goals().min_by_key(|goal| goal.distance(job.map.start) as u32).unwrap_or(job.map.exit);
        let walk = job.map.route_to(goal).heading(&job.map, job.thief).unwrap_or_default();
        let threat = job.guards.iter().find(|guard| guard.can_look() && guard.suspicion > 0.4);
        let tool = tools.iter().find(|&&tool| job.bag[tool as usize] > 0).filter(|_| job.seconds > next_throw);
        if let Some((&tool, aim)) = tool.zip(threat.map(|guard| guard.position)) {
            job.use_tool(tool, aim).unwrap();
            next_throw = job.seconds + 1.5;
        }
        job.step(walk, STEP).unwrap();
    }
    job
}

#[test]
fn every_job_can_be_done_with_the_tools_and_none_by_just_running() {
    for number in 0..MAPS.len() {
        let job = play(number, &[Tool::Dart, Tool::TearGas, Tool::Blast, Tool::Smoke]);
        assert_eq!(job.phase, Phase::Escaped, "job {number}, after {} s", job.seconds);
        assert_eq!(play(number, &[]).phase, Phase::Caught, "job {number}");
    }
}
