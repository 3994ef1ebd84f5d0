//! Random sequences of calls, with wild values among the sane ones.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::select;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use smoke_core::optics::{Ball, Sink, Source, Sprite};
use smoke_core::*;

use crate::support::*;

#[derive(Clone, Debug)]
struct Call {
    kind: u8,
    entities: [u64; 2],
    numbers: [f32; 4],
    /// Which settings to change, and to what.
    changes: Vec<(usize, f32)>,
}

fn number() -> impl Strategy<Value = f32> {
    let wild = vec![0.0, -0.0, 1e-30, 1e-9, 1e-6, 1.0, 1e3, 1e9, -1e9, 1e30, f32::NAN, f32::INFINITY, -1.0];
    prop_oneof![4 => 0f32..1.0, 4 => -8f32..8.0, 2 => select(wild)]
}

fn call() -> impl Strategy<Value = Call> {
    let changes = prop::collection::vec((0usize..1000, number()), 0..6);
    (0u8..30, [0u64..4, 0u64..4], [number(), number(), number(), number()], changes)
        .prop_map(|(kind, entities, numbers, changes)| Call { kind, entities, numbers, changes })
}

/// Settings with some fields set, by way of their names, so that a new field is tried too.
fn settings<S: DeserializeOwned + serde::Serialize + Default>(changes: &[(usize, f32)]) -> S {
    let Value::Object(mut fields) = json!(S::default()) else { unreachable!() };
    let names: Vec<String> = fields.keys().cloned().collect();
    for &(pick, x) in changes {
        let name = &names[pick % names.len()];
        let word =
            ["ring", "cone", "box", "plane", "bounce", "kill", "fire", "missileTrail", "outward", "billow", "top"];
        // Large capacities are legal, but only slow.
        let count = if x.abs() > 1e3 { 2e9 } else { x.abs() * 3.0 } as u32;
        let lists = [json!([{ "at": x.abs(), "count": count }]), json!([{ "at": 0.5, "value": x }])];
        let values = [json!(x), json!(count), json!(x > 0.0), json!([x, -x, 1.0])].into_iter().chain(lists);
        let mut values = values.chain((0..word.len()).map(|next| json!(word[(pick / 7 + next) % word.len()])));
        if let Some(value) = values.find(|value| serde_json::from_value::<S>(json!({ name: value })).is_ok()) {
            fields.insert(name.clone(), value);
        }
    }
    serde_json::from_value(fields.into()).unwrap()
}

fn perform(world: &mut World, Call { kind, entities: [entity, other], numbers: [x, y, z, w], changes }: Call) {
    let emitter = world.emitters().map(|(id, _)| id).nth(other as usize);
    // A default capacity follows the wildest rates, and is only slow, so it is tried with the milder ones.
    let is_mild = changes.iter().all(|(_, number)| number.is_nan() || number.abs() <= 1e3);
    let capacity = |given: Option<u32>| given.or((!is_mild).then_some(50));
    let screen = || {
        let mut given: ScreenSettings = settings(&changes);
        given.capacity = capacity(given.capacity);
        given
    };
    let source = || {
        let mut given: EmitterSettings = settings(&changes);
        given.capacity = capacity(given.capacity);
        given
    };
    match (kind, emitter) {
        (0 | 1, _) => _ = world.add_screen(entity, screen()),
        (2, _) => _ = world.tune_screen(entity, |to| to.overlay(&screen())),
        (3, _) => world.remove_screen(entity),
        (4 | 5, _) => _ = world.deploy(entity),
        (6, _) => world.deploy_all(),
        (7 | 8, _) => world.tag(entity, "enemy"),
        (9, _) => world.untag(entity, "enemy"),
        (10, _) => world.remove(entity),
        (11, _) if other == 0 => _ = world.place(entity, [x, y, z], Mirrored::when(x < y, [w, z, y, x])),
        (11, _) if other == 1 => _ = world.set_velocity(entity, [x, y, z]),
        (11, _) => _ = world.place(entity, [x, y, z], w),
        (12, _) => _ = world.teleport(entity, [x, y], [y, z, w]),
        (13, _) => _ = world.add_emitter(entity, source()),
        (14, _) => _ = world.add_emitter_at([x, y, z], source()),
        (15, Some(id)) => _ = world.tune_emitter(id, |to| to.overlay(&source())),
        (16, Some(id)) => {
            [World::stop_emitter, World::restart_emitter, World::remove_emitter][entity as usize % 3](world, id)
        }
        (17, _) => _ = world.add_collider(entity, settings(&changes)),
        (18, _) => _ = world.burst([x, y, z], settings::<BurstSettings>(&changes)),
        (19, _) => world.watch(entity, other),
        (20, _) => world.unwatch(entity, other),
        (21, _) => _ = world.carve([x, y], [y, x], z, w),
        (22, _) => _ = world.shift_origin([x, y, z]),
        (23, _) => _ = world.tune(|to| to.overlay(&settings(&changes))),
        _ => _ = world.update(x),
    }
}

/// Keeps the pairs that are blinded or out of sight, and fails on an edge that does not alternate.
fn pair_up(open: &mut BTreeSet<(bool, u64, u64)>, events: &[Event]) {
    for event in events {
        let fits = match *event {
            Event::Blinded { entity, owner } => open.insert((true, entity, owner)),
            Event::Cleared { entity, owner } => open.remove(&(true, entity, owner)),
            Event::SightLost { entity, target } => open.insert((false, entity, target)),
            Event::SightRegained { entity, target } => open.remove(&(false, entity, target)),
            _ => true,
        };
        assert!(fits, "{event:?} has no partner");
    }
}

/// Whether a ball or a sprite reaches a point.
fn is_drawn_on(world: &World, point: Vec3) -> bool {
    struct Spheres(Vec<(Vec3, f32)>);
    impl Sink for Spheres {
        fn take(&mut self, balls: &[Ball]) {
            self.0.extend(balls.iter().map(|ball| (ball.center, ball.radius)));
        }

        fn take_sprites(&mut self, sprites: &[Sprite]) {
            self.0.extend(sprites.iter().map(|sprite| (sprite.center, sprite.radius)));
        }
    }
    let mut spheres = Spheres(Vec::new());
    world.visit(&mut spheres);
    spheres.0.iter().any(|&(center, radius)| center.distance(point) <= 1.001 * radius)
}

#[test]
fn a_sprite_that_blocks_sight_is_thick_where_it_is_drawn() {
    let mut world = World::new(Space::YDown);
    world.add_emitter(CAR, EmitterSettings::default().with_image("fire").with_blocks_sight(true)).unwrap();
    world.update(0.37);
    assert!(world.density([0.37, 0.0]) > 0.0 && is_drawn_on(&world, Vec3::new(0.37, 0.0, 0.0)));
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn no_calls_break_a_world_and_every_edge_has_its_partner(
        space in select(vec![Space::YDown, Space::ThreeD]),
        calls in prop::collection::vec(call(), 0..120),
    ) {
        let (mut world, mut open) = (World::new(space), BTreeSet::new());
        for call in calls {
            let updates = call.kind >= 24 || (matches!(call.kind, 15 | 16) && world.emitters().count() <= call.entities[1] as usize);
            let [x, y, z, _] = call.numbers;
            perform(&mut world, call);
            if updates {
                pair_up(&mut open, world.events());
            }
            prop_assert!((0.0..=1.0).contains(&world.transmittance([x, y, z], [y, z, x])));
            let (density, at) = (world.density([x, y, z]), if space.is_2d() { 0.0 } else { z });
            let is_near_smoke = || is_drawn_on(&world, Vec3::new(x, y, at));
            prop_assert!(density == 0.0 || (density > 0.0 && density.is_finite() && is_near_smoke()), "{}", density);
            for entity in 0..4 {
                prop_assert_eq!(world.is_blinded(entity), world.screens().any(|screen| screen.blinded().contains(&entity)));
                let own = world.emitters().filter(|&(_, owner)| owner == Some(entity));
                prop_assert!(world.emitters_of(entity).eq(own.map(|(id, _)| id)));
            }
        }
        // Loading checks every invariant.
        prop_assert_eq!(World::load(&world.save()).map(|loaded| loaded.hash()), Ok(world.hash()));

        (0..4).for_each(|entity| world.remove(entity));
        world.update(0.0);
        pair_up(&mut open, world.events());
        prop_assert!(open.is_empty(), "{:?} never closed", open);
    }
}
