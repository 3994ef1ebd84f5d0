//! What a game with a server needs.

use adapter_bevy::Error;
use adapter_bevy::prelude::*;
use bevy::prelude::*;
use player_bevy::rig::Rig;

use crate::support::{Game, at, cargo, server};

fn on_a_map(rows: [&str; 3]) -> Rig {
    let mut game = server(SmokePlugin::new_3d());
    game.spawn((Name::new("cellar"), SmokeLevel::from_rows(rows, 3.0)));
    game.play(0.1);
    game
}

const MAP: [&str; 3] = ["####", "#..#", "####"];

#[test]
fn components_that_start_late_on_a_cue_have_the_smoke_of_those_that_started_on_time() {
    let start = |game: &mut Rig, age: f64| {
        let smoke = (SmokeGas::default(), SmokeEmitter::new(Preset::Steam), SmokeEffect::stock(Stock::Campfire));
        let entity = game.spawn((smoke, SmokeScreen::default(), SmokeCue::new(7).with_age(age), at(4.0, 0.3, 4.0)));
        game.smoke().deploy_cued(entity, Cue::new(8).with_age(age));
        entity
    };
    let (mut punctual, mut tardy) = (on_a_map(MAP), on_a_map(MAP));
    let first = start(&mut punctual, 0.0);
    punctual.play(0.5);
    tardy.spawn((SmokeEmitter::new(Preset::Steam), SmokeGas::default(), at(500.0, 1.0, 0.0)));
    tardy.play(0.3);
    let second = start(&mut tardy, 0.3);
    tardy.play(0.2);
    let [one, other] = [(punctual, first), (tardy, second)].map(|(mut game, entity)| {
        let smoke = game.smoke();
        let hashes = [smoke.hash_of(smoke.gas_id(entity).unwrap()), smoke.hash_of(smoke.effect_id(entity).unwrap())];
        assert!(
            smoke.emitter_with_key(7) == smoke.emitter_id(entity) && smoke.screen(entity).unwrap().puffs().count() > 0
        );
        (hashes, smoke.transmittance([3.1, 0.5, 3.5], [8.0, 1.0, 4.5]))
    });
    assert_eq!(one, other);
}

#[test]
fn a_pack_takes_the_place_of_a_components_gas_and_a_save_names_levels_by_their_entities() {
    let [(mut host, thrown), (mut guest, heard)] = [4.0, 7.0].map(|x| {
        let mut game = on_a_map(MAP);
        let grenade = game.spawn((SmokeGas::default(), SmokeCue::new(7), at(x, 0.3, 4.0)));
        game.play(0.3);
        (game, grenade)
    });
    let gas = host.smoke().gas_id(thrown).unwrap();
    let copy = guest.smoke().unpack(&host.smoke().pack(gas).unwrap(), 0.0).unwrap();
    assert_eq!(
        (Some(copy), guest.smoke().hash_of(copy)),
        (guest.smoke().gas_id(heard).map(Into::into), host.smoke().hash_of(gas))
    );

    let save = host.smoke().save_naming_levels();
    assert_eq!(guest.smoke().open(&save).map(|world| world.hash()), Ok(host.smoke().hash()));
    assert_eq!(on_a_map(["####", "#...", "####"]).smoke().open(&save).unwrap_err(), Error::OtherLevel("cellar".into()));
}

#[test]
fn the_history_resource_has_each_step() {
    let (mut game, mut seen) = (on_a_map(MAP), Vec::new());
    game.insert_resource(SmokeHistory::new(8));
    game.spawn((SmokeGas::default(), at(6.0, 0.3, 4.5)));
    for _ in 0..8 {
        game.play(0.1);
        seen.insert(0, game.smoke().visibility([3.5, 0.5, 4.5], [8.5, 0.5, 4.5]));
    }
    let mut history = game.world_mut().resource_mut::<SmokeHistory>();
    let past = (0..8).map(|ago| history.ago(ago).unwrap().sight().visibility([3.5, 0.5, 4.5], [8.5, 0.5, 4.5]));
    assert!(past.eq(seen.iter().copied()) && seen[0] < seen[7]);
}

#[test]
fn the_example_ends_with_the_same_smoke_on_its_server_and_both_clients() {
    let output = cargo("run --quiet --package adapter-bevy --example online");
    let ends: Vec<_> = output.lines().filter_map(|line| Some(line.split_once(": ")?.1)).collect();
    assert!(ends == [ends[0]; 3] && ends[0].starts_with("1.00 shows") && ends[0].contains("), (2, "), "{output}");
}
