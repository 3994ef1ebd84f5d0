//! `demo`: a scene in lit 3D, behind the player's car.

use adapter_bevy::raster::stage;
use adapter_bevy::text::FileWatch;
use adapter_bevy::{SmokePlugin, key_of};
use anyhow::ensure;
use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;
use devkit::{DemoOptions, demo};
use starter_bevy::hud::{self, Caption};
use starter_bevy::set::{self, Played};

#[derive(Resource, Deref)]
struct Options(DemoOptions);

pub fn run(options: &DemoOptions) -> anyhow::Result<()> {
    let playback = demo::start(options, &demo::load(options)?, &mut adapter_bevy::scene::Direct)?;
    let window = Window { title: "Smoke in Bevy".into(), resolution: (960, 540).into(), ..default() };
    let exit = App::new()
        .add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .add_plugins((SmokePlugin::new_3d(), set::plugin, hud::plugin))
        .insert_resource(Options(options.clone()))
        .insert_resource(Played(playback))
        .add_systems(Startup, |mut caption: Single<&mut Text, With<Caption>>| caption.0 = demo::HELP.into())
        .add_systems(Update, (restart, click, play).chain().before(set::Show))
        .run();
    ensure!(exit.is_success(), "Bevy stopped with an error");
    Ok(())
}

fn play(
    mut playback: ResMut<Played>,
    mut keys: MessageReader<KeyboardInput>,
    (options, time): (Res<Options>, Res<Time>),
    mut exit: MessageWriter<AppExit>,
) {
    let mut is_over = options.timing.seconds.is_some_and(|end| playback.time() >= end);
    for input in keys.read() {
        is_over |= input.key_code == KeyCode::Escape;
        if let Some(key) = key_of(input.key_code) {
            playback.key(key, input.state.is_pressed());
        }
    }
    playback.advance(options.timing.fps.map_or(time.delta_secs_f64(), f64::recip));
    if is_over {
        exit.write(AppExit::Success);
    }
}

fn click(mut playback: ResMut<Played>, buttons: Res<ButtonInput<MouseButton>>, window: Single<&Window>) {
    let view = stage::view(&playback, window.size().as_uvec2().into()).ok();
    let Some((view, cursor)) = view.zip(window.cursor_position()) else { return };
    for &button in buttons.get_just_pressed() {
        demo::click(&mut playback, &view, cursor.into(), button == MouseButton::Left);
    }
}

/// Plays the file from its start. While it is broken, the last good scene goes on.
fn restart(
    mut playback: ResMut<Played>,
    mut caption: Single<&mut Text, With<Caption>>,
    (options, keys): (Res<Options>, Res<ButtonInput<KeyCode>>),
    mut file: Local<Option<Option<FileWatch>>>,
) {
    let file = file.get_or_insert_with(|| demo::watch(&options));
    if file.as_mut().is_some_and(FileWatch::poll) || keys.just_released(KeyCode::KeyR) {
        let started = demo::load(&options).and_then(|it| demo::start(&options, &it, &mut adapter_bevy::scene::Direct));
        caption.0 =
            started.map(|fresh| playback.0 = fresh).map_or_else(|error| format!("{error:#}"), |()| demo::HELP.into());
    }
}
