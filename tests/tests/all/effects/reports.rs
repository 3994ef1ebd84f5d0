//! Events for particles that hit or die.

use super::*;

fn stones(part: &str, emitter: &str) -> Effect {
    effect(&format!(
        "{{ name: 'stones', {part} emitter: {{ shape: 'point', duration: 0, bursts: [{{ at: 0, count: 5 }}], minSpeed: 1, maxSpeed: 2,
            spread: 1, rise: 0, drag: 0, gravity: [0, -10, 0], bounce: 0.5, minLifeTime: 2, maxLifeTime: 2, {emitter} }} }}"
    ))
}

/// Where each hit was, with its normal, and where each death was.
fn reported(effect: Effect, fps: f64) -> (Vec<[Vec3; 2]>, Vec<Vec3>) {
    let (mut world, mut hits, mut deaths) = (yard(), Vec::new(), Vec::new());
    let played = world.play_at([0.0, 2.0, 0.0], Play::new(effect).with_owner(7)).unwrap();
    for event in run(&mut world, 3.0, fps) {
        match event {
            Event::ParticleHit { entity: Some(7), effect, part, position, normal, .. }
                if effect == played && part == "stones" =>
            {
                hits.push([position, normal]);
            }
            Event::ParticleDied { entity: Some(7), effect, part, position, .. }
                if effect == played && part == "stones" =>
            {
                deaths.push(position);
            }
            _ => assert!(matches!(event, Event::EffectFinished { .. }), "{event:?}"),
        }
    }
    hits.sort_by(|a, b| a[0].x.total_cmp(&b[0].x));
    deaths.sort_by(|a, b| a.x.total_cmp(&b.x));
    (hits, deaths)
}

#[test]
fn only_a_part_that_asks_reports_and_each_particle_does_so_once() {
    for (part, counts) in [("", [0, 0]), ("reportHits: true,", [5, 0]), ("reportDeaths: true,", [0, 5])] {
        let (hits, deaths) = reported(stones(part, ""), 60.0);
        assert_eq!([hits.len(), deaths.len()], counts, "{part}");
    }
}

#[test]
fn a_hit_has_its_place_and_normal_at_any_frame_rate() {
    let [slow, usual, fast] =
        [0.5, 60.0, 240.0].map(|fps| reported(stones("reportHits: true, reportDeaths: true,", "diesOnHit: true"), fps));
    for (hits, deaths) in [&slow, &fast] {
        assert_eq!([hits.len(), deaths.len()], [5; 2]);
        for (([place, normal], death), [usual, _]) in hits.iter().zip(deaths).zip(&usual.0) {
            assert!(place.y.abs() < 0.02 && normal.distance(Vec3::Y) < 1e-5, "{place} {normal}");
            assert!(place.distance(*usual) < 0.06 && place.distance(*death) < 0.02, "{place} {usual} {death}");
        }
    }
}

#[test]
fn asking_changes_nothing_that_is_seen() {
    let [quiet, loud] = ["", "reportHits: true, reportDeaths: true,"].map(|part| {
        let mut world = yard();
        world.cued(1).play_at([0.0, 2.0, 0.0], stones(part, "")).unwrap();
        run(&mut world, 1.5, 60.0);
        Shown::by(&world)
    });
    assert!(quiet.balls.len() == 5 && quiet == loud);
}
