use smoke_core::fields::{Settings, Value};
use smoke_core::*;

use super::*;

const DOT: &str = "image: 'glow', shape: 'point', rise: 0, drag: 0, maxSpeed: 0, fadeIn: 0, duration: 0, bursts: [{ at: 0, count: 1 }]";

#[test]
fn each_effect_of_the_library_shows_reports_once_and_leaves_nothing() {
    assert!(Stock::ALL.len() >= 12);
    for (&stock, space) in Stock::ALL.iter().flat_map(|stock| [Space::ThreeD, Space::YDown].map(|space| (stock, space)))
    {
        let mut world = World::new(space);
        let id = world.play_at([0.0, 0.0], Play::new(stock).with_owner(7)).unwrap();
        let mut events = run(&mut world, 0.04, 50.0);
        let shown = Shown::by(&world);
        assert!(shown.balls.len() + shown.sprites.len() > 0, "{stock:?}");
        events.extend(run(&mut world, 2.0, 10.0));
        world.stop_effect(id);
        events.extend(run(&mut world, 20.0, 4.0));
        assert_eq!(finished(&events), [(Some(7), id)], "{stock:?}");
        assert_eq!(
            (world.counts().particles, world.counts().refused, world.effects().count(), world.gases().count()),
            (0, 0, 0, 0),
            "{stock:?}"
        );
        assert_eq!(Shown::by(&world), Shown::default());
    }
}

#[test]
fn a_part_begins_after_its_delay_even_within_a_frame() {
    let mut world = World::new(Space::ThreeD);
    let late = effect(&format!(
        "{{ name: 'late', delay: 0.25, emitter: {{ {DOT}, gravity: [0, 0, 0], minLifeTime: 1, maxLifeTime: 1 }} }}"
    ));
    world.play_at([0.0; 3], late).unwrap();
    world.update(0.2);
    assert!(Shown::by(&world).sprites.is_empty());
    world.update(0.2);
    assert!((Shown::by(&world).sprites[0].1.age - 0.15).abs() < 1e-6);
}

/// Every length of every kind, whether it is given or left to its default.
#[test]
fn an_effect_in_pixels_is_the_effect_in_metres_times_twenty() {
    let given = |kind: PartKind| kind.in_force().unwrap();
    let wild =
        EmitterSettings::default().with_emit_per_unit(2.0).with_min_speed(1.0).with_max_speed(3.0).with_turbulence(0.4);
    let wild = wild
        .with_gravity([1.0, -2.0, 0.5])
        .with_wind([0.3, 0.0, 1.0])
        .with_offset([0.1, 0.2, 0.3])
        .with_shape(Shape::Box);
    let kinds = PartKind::NAMES
        .iter()
        .map(|name| PartKind::named(name).unwrap())
        .chain([wild.into(), Preset::Fire.settings().into()]);
    for kind in kinds
        .filter(|kind| !["hole", "blast", "vortex"].contains(&kind.name()))
        .flat_map(|kind| [kind.clone(), given(kind)])
    {
        let effect = Effect::new([EffectPart::new("part", kind.clone())]).unwrap();
        let [metres, pixels] = [0.05, 1.0].map(|scale| {
            let mut world = World::with_settings(Space::ThreeD, WorldSettings::default().with_scale(scale)).unwrap();
            world.place(1, [0.0; 3], 0.0);
            world.play(1, &effect).unwrap();
            world.place(1, [40.0 * scale, 0.0, 0.0], 0.0);
            world.update(0.2);
            let shown = Shown::by(&world);
            let balls = shown.balls.iter().map(|it| (it.center, it.radius));
            let all = balls
                .chain(shown.sprites.iter().map(|(_, it)| (it.center, it.radius)))
                .chain(shown.lamps.iter().map(|it| (it.position, it.range)));
            let all: Vec<_> = all.map(|(center, radius)| center.extend(radius) / (20.0 * scale)).collect();
            (all.len(), all.iter().sum::<glam::Vec4>() / all.len() as f32)
        });
        assert!(metres.0 > 0 && metres.0.abs_diff(pixels.0) <= metres.0 / 20, "{kind:?}");
        assert!(
            metres.1.distance(pixels.1) < if kind.name() == "gas" { 0.2 } else { 1e-3 },
            "{kind:?}: {metres:?} {pixels:?}"
        );
    }
}

#[test]
fn up_and_forward_are_the_worlds_own() {
    let effect = effect(&format!("{{ name: 'dot', emitter: {{ {DOT}, offset: [0, 1, 2], gravity: [0, -1, 0] }} }}"));
    let from_above = WorldSettings::default().with_top_down(true);
    let cases = [
        (Space::ThreeD, WorldSettings::default(), [0.0, 0.5, 2.0]),
        (Space::YUp, WorldSettings::default(), [40.0, 10.0, 0.0]),
        (Space::YDown, WorldSettings::default(), [40.0, -10.0, 0.0]),
        (Space::YDown, from_above, [40.0, 0.0, 0.0]),
    ];
    for (space, settings, expected) in cases {
        let mut world = World::with_settings(space, settings).unwrap();
        world.play_at([0.0; 3], &effect).unwrap();
        world.update(1.0);
        let place = Shown::by(&world).places("glow")[0];
        assert!(place.distance(expected.into()) < 0.01 * place.length(), "{space:?}: {place}");
    }
}

#[test]
fn a_gas_of_150_cubic_metres_is_60_square_metres_and_has_the_effects_owner() {
    for (space, size, volume) in [
        (Space::ThreeD, 1.0, 150.0),
        (Space::ThreeD, 2.0, 1200.0),
        (Space::YDown, 1.0, 24_000.0),
        (Space::YDown, 2.0, 96_000.0),
    ] {
        for gas in ["{}", "{ volume: 150 }"] {
            let mut world = World::new(space);
            world
                .play_at(
                    [0.0; 3],
                    Play::new(effect(&format!("{{ name: 'gas', gas: {gas} }}"))).with_size(size).with_owner(4),
                )
                .unwrap();
            world.update(0.1);
            let (_, gas) = world.gases().next().unwrap();
            assert!((gas.recipe().volume / volume - 1.0).abs() < 1e-5 && gas.owner() == Some(4), "{space:?} {size}");
        }
    }
}

#[test]
fn a_facing_a_size_and_a_tint_reach_the_particles() {
    let effect = effect(&format!(
        "{{ name: 'dot', emitter: {{ {DOT}, offset: [0, 0, 1], minSize: 1, maxSize: 1, color: '#ffffff' }} }}"
    ));
    let mut world = World::new(Space::ThreeD);
    world
        .play_at(
            [5.0, 0.0, 0.0],
            Play::new(effect).with_facing(Vec3::NEG_X).with_size(3.0).with_tint([0.2, 0.4, 1.0, 0.5]),
        )
        .unwrap();
    world.update(0.01);
    let dot = Shown::by(&world).sprites[0].1;
    assert!(dot.center.distance(Vec3::X * 2.0) < 1e-5 && (dot.radius - 1.5).abs() < 1e-6, "{dot:?}");
    assert!(glam::Vec4::from(dot.color).distance([0.2, 0.4, 1.0, 0.5].into()) < 1e-6);
}

#[test]
fn when_its_entity_goes_an_endless_effect_stops_and_a_blast_plays_out() {
    let (mut removed, mut kept) = (World::new(Space::ThreeD), World::new(Space::ThreeD));
    for world in [&mut removed, &mut kept] {
        world.place(1, [3.0, 0.0, 0.0], 0.0);
        world.play(1, Stock::FuelExplosion).unwrap();
    }
    let fire = removed.play(1, Stock::Campfire).unwrap();
    removed.remove(1);
    assert_eq!(finished(&run(&mut removed, 5.0, 10.0)), [(Some(1), fire)]);
    run(&mut kept, 5.0, 10.0);
    let blast = kept.effects().next().unwrap().0;
    assert_eq!(Shown::by(&removed.smoke_of(blast)), Shown::by(&kept.smoke_of(blast)));
}

#[test]
fn a_removed_effect_is_gone_at_once_and_never_reports() {
    let mut world = World::new(Space::ThreeD);
    let id = world.play_at([0.0; 3], Stock::SmokeGrenade).unwrap();
    run(&mut world, 2.0, 10.0);
    assert!(world.transmittance([-9.0, 1.0, 0.0], [9.0, 1.0, 0.0]) < 0.05);
    world.remove_effect(id);
    assert_eq!((world.transmittance([-9.0, 1.0, 0.0], [9.0, 1.0, 0.0]), world.counts().particles), (1.0, 0));
    assert!(run(&mut world, 30.0, 1.0).is_empty());
}

#[test]
fn a_reloaded_effect_starts_again_under_its_handle() {
    let [old, new] =
        ["glow", "flare"].map(|image| effect(&format!("{{ name: 'flow', emitter: {{ image: '{image}' }} }}")));
    let mut world = World::new(Space::ThreeD);
    let id = world.play(1, &old).unwrap();
    run(&mut world, 1.0, 10.0);
    world.reload_effect(&old, &new).unwrap();
    run(&mut world, 1.0, 10.0);
    let shown = Shown::by(&world);
    assert!(shown.places("glow").is_empty() && !shown.places("flare").is_empty() && world.effect(id) == Some(&new));
    world.remove(1);
    assert_eq!(finished(&run(&mut world, 4.0, 10.0)), [(Some(1), id)]);
}

#[test]
fn pictures_block_no_sight_unless_they_say_so() {
    for (blocks, least, most) in [("", 1.0, 1.0), ("blocksSight: true,", 0.0, 0.5)] {
        let mut world = World::new(Space::ThreeD);
        world
            .play_at([0.0; 3], effect(&format!("{{ name: 'dot', emitter: {{ {blocks} {DOT}, color: '#ffffff' }} }}")))
            .unwrap();
        world.update(0.1);
        assert!((least..=most).contains(&world.transmittance([-5.0, 0.0, 0.0], [5.0, 0.0, 0.0])));
    }
}

#[test]
fn a_hole_clears_the_smoke_that_is_there() {
    for hole in ["{ radius: 9, hold: 1 }", "{ narrow: true, radius: 0.2, length: 20, offset: [0, 0, -10] }"] {
        let mut world = World::new(Space::ThreeD);
        world.add_gas_at([0.0; 3], GasSettings::default()).unwrap();
        run(&mut world, 2.0, 10.0);
        world.play_at([0.0; 3], effect(&format!("{{ name: 'hole', hole: {hole} }}"))).unwrap();
        let seen = [0.1, 4.0].map(|dt| (world.update(dt), world.transmittance([0.0, 0.0, -9.0], [0.0, 0.0, 9.0])).1);
        assert!(seen[0] > 0.95 && seen[1] < 0.05 && world.effects().count() == 0, "{hole}: {seen:?}");
    }
}

#[test]
fn a_blast_does_not_blow_away_its_own_dust() {
    let [bare, with_hole] = ["", "{ name: 'hole', hole: { radius: 9, hold: 1 } }"].map(|hole| {
        let mut world = World::new(Space::ThreeD);
        world.play_at([0.0; 3], effect(&format!("{{ name: 'dust', emitter: {{ emitRate: 60 }} }}, {hole}"))).unwrap();
        run(&mut world, 0.5, 10.0);
        world.transmittance([0.0, 0.3, -9.0], [0.0, 0.3, 9.0])
    });
    assert!(bare < 0.9 && with_hole == bare, "{bare}, and {with_hole} with a hole");
}

#[test]
fn a_flipbook_shows_the_cell_that_its_mode_calls_for() {
    let cells = |flipbook: &str| {
        let sheet =
            "columns: 4, rows: 2, cell: 2, frames: 4, frameRate: 10, minLifeTime: 1, maxLifeTime: 1, fadeOut: 0";
        let mut world = World::new(Space::ThreeD);
        world
            .play_at(
                [0.0; 3],
                effect(&format!("{{ name: 'dot', emitter: {{ {DOT}, {sheet}, flipbook: '{flipbook}' }} }}")),
            )
            .unwrap();
        [0.05, 0.3, 0.2, 0.4].map(|dt| (world.update(dt), Shown::by(&world).sprites[0].1.cell).1)
    };
    assert_eq!([cells("fixed"), cells("overLife"), cells("atRate")], [[2; 4], [2, 3, 4, 5], [2, 5, 3, 3]]);
    assert!(cells("random").iter().all(|&cell| cell == cells("random")[0] && (2..6).contains(&cell)));
}

#[test]
fn colours_vary_along_the_ramp_and_move_no_particle() {
    let [plain, varied] =
        [None, Some([Stop::new(0.0, Color::from_hex(0xff0000, 1.0)), Stop::new(1.0, Color::from_hex(0x0000ff, 1.0))])]
            .map(|ramp| {
                let (mut world, mut settings) =
                    (World::new(Space::ThreeD), EmitterSettings::default().with_color(Color::WHITE));
                settings.set("color_variation", ramp.map(|ramp| Value::Gradient(ramp.into()))).unwrap();
                world.add_emitter_at([0.0; 3], settings).unwrap();
                world.update(1.4);
                Shown::by(&world).balls
            });
    assert!(plain.iter().map(|ball| ball.center).eq(varied.iter().map(|ball| ball.center)));
    assert!(varied.iter().all(|ball| ball.color[1] == 0.0 && (ball.color[0] + ball.color[2] - 1.0).abs() < 1e-5));
    assert!(varied.iter().any(|ball| ball.color[0] > 0.8) && varied.iter().any(|ball| ball.color[0] < 0.2));
}

#[test]
fn what_cannot_be_played_is_refused_by_name_and_changes_nothing() {
    let mut world = World::new(Space::ThreeD);
    let (before, play) = (world.hash(), Play::new(Stock::SmokeGrenade));
    let refusals = [
        (world.play_at([f32::NAN; 3], play.clone()), "`position`"),
        (world.play_at([0.0; 3], play.clone().with_size(-1.0)), "`size`"),
        (world.play_at([0.0; 3], play.clone().with_facing(f32::NAN)), "`facing`"),
        (world.play(1, play.with_size(100.0)), "in the part \"gas\", `volume`"),
    ];
    for (refusal, start) in refusals {
        assert!(refusal.as_ref().unwrap_err().to_string().starts_with(start), "{refusal:?}");
    }
    assert_eq!(world.hash(), before);
}

/// Ground that is 2 m high left of x = 0, in 2D seen from the side.
fn with_a_ledge(space: Space) -> World {
    let mut world = World::with_settings(space, WorldSettings::default().with_scale(0.05)).unwrap();
    let ground =
        Level::new().with_box([0.0, -1.0, 0.0], [99.0, 2.0, 99.0]).with_box([-25.0, 1.0, 0.0], [50.0, 2.0, 99.0]);
    world.add_level(ground).unwrap();
    world
}

#[test]
fn the_smoke_grenade_spills_from_a_ledge_or_a_crate_to_the_floor() {
    for (space, is_a_crate) in [Space::YUp, Space::ThreeD].into_iter().flat_map(|it| [(it, false), (it, true)]) {
        let mut world = with_a_ledge(space);
        let spot = if is_a_crate { 20.0 } else { -1.5 };
        world.add_level(Level::new().with_box([20.0, 1.0, 0.0], [3.0, 2.0, 3.0])).unwrap();
        world.play_at([spot, 2.1, 0.0], Stock::SmokeGrenade).unwrap();
        run(&mut world, 5.0, 10.0);
        for x in if is_a_crate { [18.0, 22.0] } else { [0.5, 1.2] } {
            assert!(world.density([x, 0.3, 0.0]) > 1.0, "{space:?}: legs show at {x}");
        }
        assert!(world.density([spot, 3.7, 0.0]) > 1.0, "{space:?}: a head shows at {spot}");
    }
}

#[test]
fn the_molotovs_flames_stand_wherever_its_fire_runs_until_smoke_puts_it_out() {
    for (space, fps) in [Space::YUp, Space::ThreeD].into_iter().flat_map(|it| [(it, 60.0), (it, 0.4)]) {
        let mut world = with_a_ledge(space);
        let effect = world.play_at([-0.6, 2.05, 0.0], Play::new(Stock::Molotov).with_owner(7)).unwrap();
        run(&mut world, 2.5, fps);
        let flames = Shown::by(&world).places("blaze");
        assert!(
            world
                .gases_at([0.6, 0.2, 0.0])
                .any(|gas| gas.kind == "fire" && gas.owner == Some(7) && gas.concentration > 0.9)
        );
        assert!(flames.iter().filter(|flame| flame.x > 0.5 && flame.y < 1.0).count() > 5, "{flames:?}");
        assert!(flames.iter().all(|flame| flame.x < 1.3 || flame.y < 2.0), "one hangs in the air: {flames:?}");
        world.add_gas_at([0.5, 0.1, 0.0], GasSettings::default()).unwrap();
        let events = run(&mut world, 3.5, fps);
        assert!(
            events.iter().any(|it| matches!(it, Event::GasSmothered { entity: Some(7), kind, .. } if *kind == "fire"))
        );
        let shown = Shown::by(&world);
        assert_eq!((shown.places("blaze").len(), shown.lamps.len()), (0, 0), "{space:?} at {fps} fps");
        assert!(world.effect(effect).is_some(), "its scorch mark stays");
    }
}

#[test]
fn the_frag_throws_a_cloud_outwards_and_leaves_its_middle_clear_before_that_rolls_back() {
    for fps in [60.0, 0.8] {
        let mut world = with_a_ledge(Space::ThreeD);
        let (gas, middle) = (world.add_gas_at([20.0, 0.1, 0.0], GasSettings::default()).unwrap(), [20.0, 1.2, 0.0]);
        world.update(3.0);
        world.play_at([20.0, 0.1, 0.0], Stock::FragGrenade).unwrap();
        run(&mut world, 1.25, fps);
        assert!(world.density(middle) < 0.5 && world.gas_amount(gas) == 150.0, "{}", world.density(middle));
        run(&mut world, 5.0, fps);
        assert!(world.density(middle) > 1.5);
    }
}
