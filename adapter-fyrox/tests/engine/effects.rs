//! Effects on nodes, as resources, and in pixels.

use std::time::{Duration, Instant};
use std::{fs, thread};

use adapter_fyrox::*;
use fyrox::core::futures::executor::block_on;
use fyrox::graph::SceneGraph;
use fyrox::scene::base::BaseBuilder;
use tests::{distance, play_at_its_best, sprite_sheet};

use crate::drawing::{SIZE, on_the_cpu, picture, studio};
use crate::support::{Game, TICK, alone};
use crate::window::alone_on_screen;

fn assert_the_library_matches_the_cpu(space: Space) {
    let (mut game, camera) = studio(space);
    let bare = picture(&mut game);
    for &stock in Stock::ALL {
        let mut world =
            World::with_settings(space, WorldSettings::default().with_scale(0.05).with_look(Look::Billow)).unwrap();
        play_at_its_best(&mut world, stock, Vec3::NEG_Y * 1.5);
        game.smoke().draw(&world);
        let drawn = picture(&mut game);
        let off = distance(SIZE, &drawn, &on_the_cpu(&game.graph()[camera], SIZE, bare.clone(), &world));
        assert!(off.mean < 1.0 && distance(SIZE, &drawn, &bare).block > 10.0, "{stock:?}: {off:?}");
    }
}

#[test]
fn in_2d_each_effect_of_the_library_is_drawn_as_on_the_cpu() {
    alone_on_screen(|| assert_the_library_matches_the_cpu(Space::YUp));
}

#[test]
fn in_3d_each_effect_of_the_library_is_drawn_as_on_the_cpu() {
    alone_on_screen(|| assert_the_library_matches_the_cpu(Space::ThreeD));
}

#[test]
fn a_script_plays_on_its_node_and_says_when_it_is_over() {
    alone(|| {
        let mut game = Game::new();
        let shot = game.add(BaseBuilder::new().with_script(SmokeEffect::stock(Stock::MuzzleFlash)), [0.0; 3]);
        let fire = game
            .add(BaseBuilder::new().with_script(SmokeEffect::stock(Stock::Campfire).with_size(3.0)), [20.0, 0.0, 0.0]);
        assert!(
            matches!(game.play(2.0)[..], [SmokeEvent { node, event: Event::EffectFinished { .. }, .. }] if node == shot)
        );
        assert!(game.smoke().world().transmittance([20.0, 4.0, -5.0], [20.0, 4.0, 5.0]) < 0.9);
        game.graph().remove_node(fire);
        game.play(5.0);
        assert_eq!(game.particles(), 0);
    });
}

#[test]
fn a_file_plays_with_its_image_is_reloaded_and_goes_on_when_broken() {
    alone(|| {
        let save = |text: &str| fs::write("data/blast.effect", text).unwrap();
        let flow = "{ version: 1, parts: [{ name: 'flow', emitter: { image: 'sheet.png' } }] }";
        fs::create_dir("data").unwrap();
        fs::write("data/sheet.png", sprite_sheet([255; 4], [0; 4])).unwrap();
        save(flow);
        let mut game = Game::new();
        let resources = game.rig.engine.resource_manager.clone();
        resources.state().update_or_load_registry();
        let file = block_on(resources.request::<EffectFile>("data/blast.effect")).unwrap();
        game.add(BaseBuilder::new().with_script(SmokeEffect::file("data/blast.effect")), [0.0; 3]);

        let mut wait_for = |first_part: &str, seconds: f64| {
            let start = Instant::now();
            loop {
                game.play(TICK);
                let smoke = game.smoke();
                let names: Vec<_> = smoke
                    .world()
                    .effects()
                    .map(|(id, _)| smoke.world().effect(id).unwrap().parts()[0].name.clone())
                    .collect();
                if names == [first_part.into()] && start.elapsed().as_secs_f64() >= seconds {
                    return assert!(smoke.textures().id("data/sheet.png").is_some());
                }
                assert!(start.elapsed() < Duration::from_secs(30), "{names:?} is playing");
                thread::sleep(Duration::from_millis(20));
            }
        };
        wait_for("flow", 0.0);
        for (text, first_part, seconds) in
            [("{ version: 1, par", "flow", 0.5), (&Stock::PlasmaBlast.effect().to_json(), "smoke", 0.0)]
        {
            save(text);
            resources.state().reload_resource(file.clone().into_untyped());
            wait_for(first_part, seconds);
        }
    });
}

#[test]
fn images_come_only_from_the_assets_and_go_when_fyrox_unloads_their_effect() {
    alone(|| {
        fs::create_dir_all("data/fx").unwrap();
        fs::write("data/fx/sign.effect", tests::effect_with_images(["../near.png", "../../far.png"])).unwrap();
        for image in ["data/near.png", "far.png"] {
            fs::write(image, sprite_sheet([255; 4], [0; 4])).unwrap();
        }
        let mut game = Game::new();
        let resources = game.rig.engine.resource_manager.clone();
        resources.state().update_or_load_registry();
        let held = |game: &mut Game| ["data/near.png", "far.png"].map(|it| game.smoke().textures().id(it).is_some());
        for wanted in [[true, false], [true, true]] {
            block_on(resources.request::<EffectFile>("data/fx/sign.effect")).unwrap();
            let sign = game.add(BaseBuilder::new().with_script(SmokeEffect::file("data/fx/sign.effect")), [0.0; 3]);
            game.play(0.5);
            assert_eq!(held(&mut game), wanted);
            game.graph().remove_node(sign);
            game.play(10.0);
            resources.state().destroy_unused_resources();
            game.play(TICK);
            assert_eq!(held(&mut game), [false; 2]);
            resources.add_loader(EffectLoader::within(Reach::Anywhere));
        }
    });
}
