//! A car with a smoke screen, played from `scene.json` or from the file that the first argument names.

mod hud;
mod set;

use std::path::{Path, PathBuf};
use std::{env, fs};

use adapter_bevy::scene::{Document, Playback, Scene};
use adapter_bevy::text::FileWatch;
use adapter_bevy::{SmokePlugin, key_of};
use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;

use hud::Caption;
use set::Played;

const HELP: &str = "WASD drives. Space lays smoke. Save the scene file to play it again.";

#[derive(Resource, Deref, DerefMut)]
struct SceneFile(FileWatch);

fn main() -> Result<AppExit> {
    let path =
        env::args_os().nth(1).map_or_else(|| Path::new(env!("CARGO_MANIFEST_DIR")).join("scene.json"), PathBuf::from);
    let window = Window { title: "Smoke".into(), resolution: (800, 600).into(), ..default() };
    Ok(App::new()
        .add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .add_plugins((SmokePlugin::new_3d(), set::plugin, hud::plugin))
        .insert_resource(SceneFile(FileWatch::new(path)))
        .insert_resource(Played(Playback::new(&Scene::load(b"{}", "")?)?))
        .add_systems(PreUpdate, reload)
        .add_systems(Update, play.before(set::Show))
        .run())
}

fn play(mut playback: ResMut<Played>, mut keys: MessageReader<KeyboardInput>, time: Res<Time>) {
    for input in keys.read() {
        if let Some(key) = key_of(input.key_code) {
            playback.key(key, input.state.is_pressed());
        }
    }
    playback.advance(time.delta_secs_f64());
    // The game's own rules go here: read `playback.events()`, and call `playback.world_mut()`.
}

fn reload(mut file: ResMut<SceneFile>, mut playback: ResMut<Played>, mut caption: Single<&mut Text, With<Caption>>) {
    if file.poll() {
        // While the file is broken, the last good scene goes on.
        let started = start(file.path()).map(|fresh| playback.0 = fresh);
        caption.0 = started.map_or_else(|error| error.to_string(), |()| HELP.into());
        eprintln!("{}", caption.0);
    }
}

fn start(path: &Path) -> Result<Playback, Box<dyn std::error::Error>> {
    let name = path.display().to_string();
    let bytes = fs::read(path).map_err(|error| format!("cannot read {name}: {error}"))?;
    let scene = Scene::with_files(&Document::parse(&bytes, &name)?, |mesh| fs::read(path.with_file_name(mesh)))?;
    scene.warnings().iter().for_each(|warning| eprintln!("warning: {warning}"));
    let mut playback = Playback::new(&scene)?;
    if let Some(car) = playback.player() {
        playback.follow(car);
    }
    Ok(playback)
}
