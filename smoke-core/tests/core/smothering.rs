//! One gas puts another out.

use smoke_core::*;

use crate::rooms::*;
use crate::support::*;

#[test]
fn smoke_puts_out_fire_where_they_meet_and_that_is_reported_when_none_is_left() {
    for space in SPACES {
        let [far, near, over] = [12.0, 5.0, 1.0].map(|distance| {
            let mut world = on_a_floor(space);
            let fire = gas_over(space, 16.0).with_buoyancy(-1.0).with_kind("fire").with_smothered_by("smoke");
            world.tune(|settings| settings.with_top_down(true)).unwrap();
            let fire = world.add_gas_at(at(space, [0.0, 0.0], 0.1), fire.with_volume(16.0)).unwrap();
            world.update(2.0);
            world.add_gas_at(at(space, [distance, 0.0], 0.1), GasSettings::default()).unwrap();
            let names: Vec<_> = run(&mut world, 4.0, 30.0).iter().map(Event::name).collect();
            (world.gas_amount(fire), names)
        });
        assert_eq!((far, over), ((16.0, vec![]), (0.0, vec!["gas.smothered", "gas.finished"])));
        assert!((4.0..15.5).contains(&near.0) && near.1.is_empty(), "{near:?}");
    }
}
