use proptest::prelude::*;
use smoke_core::*;

use crate::support::cases;

#[derive(Clone, Debug)]
enum Call {
    Spawn(f32),
    Kill(usize),
    GrowOlder(f32),
    Clear,
}

fn call() -> impl Strategy<Value = Call> {
    prop_oneof![
        30 => prop_oneof![9 => 0.1f32..3.0, 1 => Just(0.0), 1 => Just(-1.0)].prop_map(Call::Spawn),
        5 => (0usize..60).prop_map(Call::Kill),
        3 => (0f32..0.5).prop_map(Call::GrowOlder),
        1 => (0..10).prop_map(|roll| if roll == 0 { Call::Clear } else { Call::GrowOlder(0.0) }),
    ]
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn a_pool_behaves_as_a_plain_list(capacity in 0u32..70, calls in prop::collection::vec(call(), 0..300)) {
        let (mut pool, mut list) = (Pool::<usize>::new(capacity).unwrap(), Vec::<Particle<usize>>::new());
        for (id, call) in calls.into_iter().enumerate() {
            match call {
                Call::Spawn(lifetime) => {
                    let slot = pool.spawn();
                    prop_assert_eq!(slot, (list.len() < capacity as usize).then_some(list.len()));
                    let Some(slot) = slot else { continue };
                    prop_assert_eq!(pool.get(slot), Some(Particle::default()));
                    let x = id as f32;
                    let (position, velocity, colors) = (Vec3::X * x, Vec3::Y * x, [Color::new(x, 0.0, 0.0, 1.0); 2]);
                    let to = pool.get_mut(slot).unwrap();
                    (*to.position, *to.velocity, *to.lifetime) = (position, velocity, lifetime);
                    (*to.sizes, *to.colors, *to.extra) = ([x, 1.0], colors, id);
                    list.push(Particle { position, velocity, age: 0.0, lifetime, sizes: [x, 1.0], colors, extra: id });
                }
                Call::Kill(slot) => {
                    prop_assert_eq!(pool.kill(slot), slot < list.len());
                    (slot < list.len()).then(|| list.swap_remove(slot));
                }
                Call::GrowOlder(seconds) => {
                    pool.grow_older(seconds);
                    for slot in (0..list.len()).rev() {
                        list[slot].age += seconds;
                        (list[slot].age >= list[slot].lifetime).then(|| list.swap_remove(slot));
                    }
                }
                Call::Clear => {
                    pool.clear();
                    list.clear();
                }
            }
            prop_assert_eq!((0..pool.len()).filter_map(|slot| pool.get(slot)).collect::<Vec<_>>(), &list[..]);
            prop_assert_eq!(pool.get(pool.len()), None);
        }
    }

    #[test]
    fn a_ramp_is_exact_at_both_ends(sizes in [prop::num::f32::NORMAL, prop::num::f32::NORMAL]) {
        let at = |age| Particle::<()> { age, lifetime: 2.0, sizes, ..Particle::default() }.size();
        prop_assert_eq!([at(0.0), at(2.0)], sizes);
    }
}

#[test]
fn a_particle_with_no_lifetime_is_at_its_end_and_is_removed() {
    for lifetime in [0.0, -1.0, f32::NAN] {
        let mut pool = Pool::<()>::new(40).unwrap();
        while pool.push(Particle { lifetime, age: -5.0, sizes: [1e8, 1.0], ..Particle::default() }).is_some() {}
        assert_eq!(pool.get(0).map(|particle| (particle.normalized_age(), particle.size())), Some((1.0, 1.0)));
        pool.grow_older(0.0);
        assert!(pool.is_empty());
    }
}

#[test]
fn channels_can_be_uploaded_as_flat_floats() {
    let mut pool = Pool::<()>::new(4).unwrap();
    pool.push(Particle { position: Vec3::new(1.0, 2.0, 3.0), colors: [Color::WHITE; 2], ..Particle::default() });
    assert_eq!(bytemuck::cast_slice::<_, f32>(pool.positions()), [1.0, 2.0, 3.0]);
    assert_eq!(bytemuck::cast_slice::<_, f32>(pool.colors()), [1.0; 8]);
}
