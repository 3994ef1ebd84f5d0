//! A chase under bevy_ggrs, with no window. The session takes back and replays every frame, and compares the hashes.

use std::time::Duration;

use adapter_bevy::prelude::*;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_ggrs::prelude::*;
use bevy_ggrs::{LocalInputs, LocalPlayers, RollbackFrameCount, SyncTestMismatch};

/// A player's input is whether the button is down.
type Config = GgrsConfig<bool>;

const FRAMES: i32 = 400;

#[derive(Component, Clone, Copy)]
struct Speed(f32);

/// It is rolled back too, so an event that is replayed counts once.
#[derive(Resource, Clone, Default)]
struct TimesBlinded(u32);

fn main() -> Result {
    let session = SessionBuilder::<Config>::new().with_num_players(1)?.with_check_distance(6);
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, GgrsPlugin::<Config>::default()))
        .add_plugins(SmokePlugin::new_3d().in_schedule(GgrsSchedule).without_keyboard())
        .rollback_resource_with_clone::<Smoke>()
        .checksum_resource::<Smoke>(|smoke| smoke.hash())
        .rollback_component_with_clone::<SmokeEmitter>()
        .rollback_component_with_clone::<SmokeScreen>()
        .rollback_component_with_clone::<SmokeTags>()
        .rollback_component_with_copy::<SmokeId>()
        .rollback_component_with_copy::<Transform>()
        .rollback_component_with_copy::<Speed>()
        .rollback_resource_with_clone::<TimesBlinded>()
        .init_resource::<TimesBlinded>()
        .insert_resource(Session::SyncTest(session.add_player(PlayerType::Local, 0)?.start_synctest_session()?))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(17)))
        .add_systems(Startup, set_up)
        .add_systems(ReadInputs, press_now_and_then)
        .add_systems(GgrsSchedule, play.before(SmokeSystems::Step))
        .add_observer(|_: On<Blinded>, mut times: ResMut<TimesBlinded>| times.0 += 1)
        .add_observer(|mismatch: On<SyncTestMismatch>| -> Result { Err(format!("{:?}", *mismatch).into()) });

    while app.world().resource::<RollbackFrameCount>().0 < FRAMES {
        app.update();
    }
    let (times, hash) = (app.world().resource::<TimesBlinded>().0, app.world().resource::<Smoke>().hash());
    println!("{FRAMES} frames in sync. The cop was blinded {times} times, and the hash is {hash:016x}.");
    Ok(())
}

/// An `Entity` differs from machine to machine, and after a rollback, so each has a `SmokeId`.
fn set_up(mut commands: Commands) {
    commands.spawn((Rollback, SmokeId(1), Speed(12.0), SmokeScreen::default(), SmokeEmitter::new(Preset::Exhaust)));
    commands.spawn((Rollback, SmokeId(2), Speed(12.0), SmokeTags::enemy(), Transform::from_xyz(0.0, 0.0, 20.0)));
}

fn press_now_and_then(mut commands: Commands, players: Res<LocalPlayers>, frame: Res<RollbackFrameCount>) {
    let inputs = players.0.iter().map(|&player| (player, frame.0 % 240 == 10)).collect();
    commands.insert_resource(LocalInputs::<Config>(inputs));
}

fn play(
    mut commands: Commands,
    mut cars: Query<(Entity, &Speed, &mut Transform, Has<SmokeScreen>)>,
    (inputs, time): (Res<PlayerInputs<Config>>, Res<Time>),
    mut smoke: ResMut<Smoke>,
) {
    for (car, speed, mut transform, has_screen) in &mut cars {
        transform.translation.z -= speed.0 * time.delta_secs();
        if has_screen && inputs[0].0 {
            smoke.deploy(car);
        }
        // The car runs off the end of the road, and each rollback over that frame has to bring it back.
        if has_screen && transform.translation.z < -72.0 {
            smoke.explosion(transform.translation, 3.0);
            commands.entity(car).despawn();
        }
    }
}
