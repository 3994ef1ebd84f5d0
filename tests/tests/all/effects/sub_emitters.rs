use smoke_core::*;

use super::*;

/// Five pebbles that are thrown up and fall to the floor.
const PEBBLES: &str = "{ name: 'pebbles', emitter: { image: 'debris', duration: 0, bursts: [{ at: 0, count: 5 }], shape: 'point', rise: 0,
    offset: [0, 1, 0], minSpeed: 3, maxSpeed: 5, spread: 0.8, drag: 0, gravity: [0, -10, 0], minLifeTime: 2, maxLifeTime: 2.5,
    bounce: 0.3, friction: 0.6, fadeIn: 0, fadeOut: 0 } }";
const MARK: &str =
    "image: 'glow', shape: 'point', rise: 0, drag: 0, maxSpeed: 0, fadeIn: 0, minLifeTime: 9, maxLifeTime: 9";
const ONCE: &str = "duration: 0, bursts: [{ at: 0, count: 1 }]";

fn after(seconds: f64, fps: f64, child: &str) -> Shown {
    let mut world = yard();
    world.play_at([0.0; 3], effect(&format!("{{ name: 'marks', parent: 'pebbles', {child} }}, {PEBBLES}"))).unwrap();
    run(&mut world, seconds, fps);
    Shown::by(&world)
}

fn nearest(point: Vec3, others: &[Vec3]) -> f32 {
    others.iter().map(|other| other.distance(point)).fold(f32::INFINITY, f32::min)
}

#[test]
fn pebbles_bounce_and_come_to_rest_on_the_floor() {
    let child = format!("emitter: {{ {MARK}, {ONCE} }}");
    let [rolling, resting] = [1.9, 1.95].map(|seconds| after(seconds, 60.0, &child).places("debris"));
    assert!(
        resting.len() == 5 && resting.iter().all(|&it| (0.0..0.01).contains(&it.y) && nearest(it, &rolling) < 0.01),
        "{resting:?}"
    );
}

#[test]
fn a_copy_is_born_once_where_each_particle_first_hits() {
    let marks =
        after(3.0, 60.0, &format!("on: 'hit', emitter: {{ {MARK}, {ONCE}, offset: [0, 0, 0.5] }}")).places("glow");
    assert!(
        marks.len() == 5 && marks.iter().all(|mark| (mark.y - 0.5).abs() < 0.01),
        "it faces away from the floor: {marks:?}"
    );
}

#[test]
fn a_copy_is_born_where_each_particle_dies() {
    let child = format!("on: 'death', emitter: {{ {MARK}, {ONCE} }}");
    let (before, later) = (after(1.99, 60.0, &child), after(3.0, 60.0, &child));
    assert!(before.places("glow").is_empty() && later.places("debris").is_empty() && later.places("glow").len() == 5);
    assert!(later.places("glow").iter().all(|&mark| nearest(mark, &before.places("debris")) < 0.02));
}

#[test]
fn a_trail_follows_its_particle_and_ends_with_it() {
    let child = format!("emitter: {{ {MARK}, emitRate: 20 }}");
    let early = after(0.51, 60.0, &child);
    assert!(early.places("debris").iter().all(|&pebble| nearest(pebble, &early.places("glow")) < 0.06));
    let counts = [3.0, 5.0].map(|seconds| after(seconds, 60.0, &child).places("glow").len());
    assert!(counts[0] == counts[1] && (200..=255).contains(&counts[0]), "{counts:?}");
}

#[test]
fn children_are_the_same_at_any_frame_rate() {
    for on in ["birth", "death", "hit"] {
        let child = format!("on: '{on}', delay: 0.07, emitter: {{ {MARK}, emitRate: 13, duration: 0.5 }}");
        let expected = after(3.2, 60.0, &child).places("glow");
        for fps in [1.0, 7.0, 30.0, 144.0, 1000.0] {
            let marks = after(3.2, fps, &child).places("glow");
            assert!(marks.len() == expected.len() && marks.len() >= 30, "{on} at {fps}");
            let apart = marks.iter().zip(&expected).map(|(a, b)| a.distance(*b)).fold(0.0, f32::max);
            assert!(apart < if on == "death" { 0.12 } else { 0.03 }, "{on} at {fps}: {apart} m");
        }
    }
}

#[test]
fn the_limit_and_the_chance_bound_the_copies_alike_at_any_frame_rate() {
    let rain = "{ name: 'rain', emitter: { emitRate: 200, minLifeTime: 0.01, maxLifeTime: 0.3 }, hidden: true }";
    for (rule, counts) in [("limit: 7", 7..=7), ("limit: 1000, chance: 0.25", 25..=60)] {
        let found = [3.0, 60.0].map(|fps| {
            let mut world = World::new(Space::ThreeD);
            let drops =
                format!("{{ name: 'drops', parent: 'rain', on: 'death', {rule}, emitter: {{ {MARK}, {ONCE} }} }}");
            world.play_at([0.0; 3], effect(&format!("{rain}, {drops}"))).unwrap();
            run(&mut world, 1.0, fps);
            assert!(Shown::by(&world).balls.is_empty(), "the parent is hidden");
            Shown::by(&world).sprites.iter().map(|(_, drop)| drop.order).collect::<Vec<_>>()
        });
        assert!(found[0] == found[1] && counts.contains(&found[0].len()), "{rule}: {}", found[0].len());
    }
}

#[test]
fn any_kind_of_part_can_be_a_child() {
    let shown = |kind: &str| after(2.55, 30.0, &format!("on: 'death', {kind}"));
    assert_eq!(shown("light: { seconds: 5 }").lamps.len(), 5);
    assert_eq!(shown("ring: { seconds: 5 }").places("band").len(), 5 * 65);
    assert_eq!(shown("burst: { count: 3, alpha: 1, lifetime: 2 }").balls.len(), 15);
    assert!(shown("gas: { volume: 3, fillSeconds: 0 }").balls.len() >= 5);
}

#[test]
fn an_effect_that_spawns_itself_or_is_too_deep_is_refused_by_name() {
    let line = |parents: &[&str]| {
        let part = |(index, &parent): (usize, &&str)| {
            EffectPart::new(format!("p{index}"), EmitterSettings::default()).with_parent(parent, Trigger::Death)
        };
        Effect::new(parents.iter().enumerate().map(part)).map(drop).map_err(|error| error.to_string())
    };
    let circle = "but must be a part that is not born of this one, which would spawn itself";
    assert_eq!(line(&["p0"]), Err(format!("in the part \"p0\", `parent` is \"p0\", {circle}")));
    assert_eq!(line(&["p1", "p2", "p1"]), Err(format!("in the part \"p1\", `parent` is \"p2\", {circle}")));
    assert_eq!(line(&["", "p0", "p1", "p2"]), Ok(()));
    assert!(line(&["", "p0", "p1", "p2", "p3"]).unwrap_err().starts_with("in the part \"p4\""));
    assert!(line(&["nobody"]).unwrap_err().contains("an emitter, a burst or a gas"));
}
