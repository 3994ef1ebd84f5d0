//! One frozen moment: a red post stands in front of lit gas, with a campfire beside it.

use adapter_bevy::prelude::*;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::diagnostic::FrameCount;
use bevy::prelude::*;

fn main() -> Result<AppExit> {
    let window = Window { resolution: (256, 256).into(), ..default() };
    Ok(App::new()
        .add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .add_plugins(SmokePlugin::with_settings(Space::ThreeD, WorldSettings::default().with_look(Look::Billow))?)
        .insert_resource(ClearColor(Color::srgb(0.0, 0.0, 0.3)))
        .add_systems(Startup, (build_set, make_smoke))
        .add_systems(Last, (|| info!("twenty frames are drawn")).run_if(|frames: Res<FrameCount>| frames.0 == 20))
        .run())
}

fn build_set(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>, mut paints: ResMut<Assets<StandardMaterial>>) {
    commands.spawn((Camera3d::default(), Tonemapping::None, Transform::from_xyz(0.0, 0.0, 14.0)));
    commands.spawn((DirectionalLight::default(), Transform::default().looking_to(vec3(0.4, -0.5, -0.7), Vec3::Y)));
    let red = paints.add(StandardMaterial { base_color: Color::srgb(1.0, 0.0, 0.0), unlit: true, ..default() });
    let post = meshes.add(Cuboid::new(0.6, 9.0, 0.6));
    commands.spawn((Mesh3d(post), MeshMaterial3d(red), Transform::from_xyz(0.0, 0.0, 7.0)));
}

fn make_smoke(mut smoke: ResMut<Smoke>, mut time: ResMut<Time<Virtual>>) -> Result {
    smoke.add_gas_at(Vec3::ZERO, GasSettings::default())?;
    smoke.play_at(vec3(2.0, -3.0, 5.0), Stock::Campfire)?;
    smoke.update(3.0);
    time.pause();
    Ok(())
}
