//! Thousands of entities, whose ids come in no order.

use smoke_core::*;

use crate::support::*;

fn ids() -> impl Iterator<Item = u64> {
    (1..=2000_u64).map(|index| 10 + index * 7919 % 2003)
}

/// Two screens that blind the whole crowd, who have all lost sight of the first car, as it has of them.
fn crowd() -> World {
    let mut world = World::new(Space::ThreeD);
    for car in [CAR, COP] {
        world.add_screen(car, ScreenSettings::default()).unwrap();
    }
    for id in ids() {
        world.tag(id, "enemy");
        world.place(id, [0.0, 0.0, -7.0], 0.0);
        world.watch(id, CAR);
        world.watch(CAR, id);
    }
    world.deploy_all();
    world.update(1.0);
    world
}

#[test]
fn removing_from_a_crowd_reports_in_order_and_every_question_knows_at_once() {
    let (mut world, mut expected) = (crowd(), Vec::new());
    assert!(world.entities().is_sorted() && world.watchers().is_sorted() && world.watchers().count() == 4000);
    for (index, entity) in ids().take(1500).enumerate() {
        assert!(world.is_blinded(entity) && !world.sees(entity, CAR));
        world.remove(entity);
        assert!(!world.is_blinded(entity));
        if index % 100 == 0 {
            let blinded = world.screen(COP).unwrap().blinded();
            assert!(blinded.len() == 1999 - index && !blinded.contains(&entity));
        }
        expected.extend([(CAR, entity), (entity, CAR)].map(|(entity, target)| Event::SightRegained { entity, target }));
        expected.extend([CAR, COP].map(|owner| Event::Cleared { entity, owner }));
    }
    let (mut copy, loaded) = (crowd(), World::load(&world.save()).unwrap());
    copy.clone_from(&world);
    let hash = world.hash();
    for mut world in [world, copy, loaded] {
        assert_eq!(world.hash(), hash);
        world.update(0.0);
        assert_eq!(world.events(), expected);
        assert_eq!(ids().filter(|&id| world.is_blinded(id)).count(), 500);
        world.remove(CAR);
        assert_eq!(world.watchers().count(), 0);
    }
}

#[test]
fn many_bursts_in_one_frame_replace_exactly_the_oldest_in_a_world_and_in_its_copy() {
    let settings = WorldSettings::default().with_max_particles(500).with_replace_oldest(true);
    let mut world = World::with_settings(Space::ThreeD, settings).unwrap();
    let mut copy = world.clone();
    for burst in 0..333 {
        if burst % 37 == 0 {
            copy.clone_from(&world);
        }
        for world in [&mut world, &mut copy] {
            world.burst([0.0, 0.0], BurstSettings::smoke().with_count(7));
        }
        assert_eq!(copy.hash(), world.hash());
    }
    world.update(0.5);
    assert!(sorted_balls(&world).iter().map(|ball| ball.order).eq(333 * 7 - 500..333 * 7));
}
