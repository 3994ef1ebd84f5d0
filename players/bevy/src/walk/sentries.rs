//! Dummies whose heads show what the AI sees.

use adapter_bevy::prelude::*;
use bevy::prelude::*;

use super::block;
use super::walker::Walker;

const POSTS: [[f32; 2]; 3] = [[18.0, 7.9], [13.0, 3.5], [19.0, 13.0]];
const EYES: f32 = 1.65;

/// How many tear gases it is in.
#[derive(Component, Default)]
struct Sentry(u32);

pub fn plugin(app: &mut App) {
    app.add_systems(PostStartup, post).add_systems(Update, show_sight);
    app.add_observer(|entered: On<GasEntered>, sentries: Query<&mut Sentry>| {
        weep(sentries, entered.entity, entered.kind, 1)
    });
    app.add_observer(|left: On<GasLeft>, sentries: Query<&mut Sentry>| weep(sentries, left.entity, left.kind, -1));
}

fn post(world: &mut World) -> Result {
    let walker = world.query_filtered::<Entity, With<Walker>>().single(world)?;
    for [x, z] in POSTS {
        let head = block(world, Vec3::splat(0.28), Color::BLACK);
        let body = (
            block(world, vec3(0.4, 1.45, 0.5), Color::srgb(0.2, 0.25, 0.2)),
            Transform::from_xyz(0.0, 0.73 - EYES, 0.0),
        );
        let senses = (Sentry::default(), SmokeWatcher::new(walker), SmokeTags::enemy());
        world.spawn((head, senses, Transform::from_xyz(x, EYES, z), children![body]));
    }
    Ok(())
}

fn weep(mut sentries: Query<&mut Sentry>, entity: Entity, kind: adapter_bevy::GasKind, change: i32) {
    if let (Ok(mut sentry), true) = (sentries.get_mut(entity), kind == "tear") {
        sentry.0 = sentry.0.saturating_add_signed(change);
    }
}

fn show_sight(
    sentries: Query<(Entity, &Sentry, &MeshMaterial3d<StandardMaterial>)>,
    walker: Single<Entity, With<Walker>>,
    sight: SmokeSight,
    mut paints: ResMut<Assets<StandardMaterial>>,
) {
    for (entity, sentry, paint) in &sentries {
        let glow = match sentry.0 {
            0 if sight.sees(entity, *walker) => LinearRgba::rgb(2.0, 0.0, 0.0),
            0 => LinearRgba::rgb(0.0, 0.5, 0.1),
            _ => LinearRgba::rgb(0.6, 0.5, 0.0),
        };
        if let Some(mut paint) = paints.get_mut(paint).filter(|paint| paint.emissive != glow) {
            paint.emissive = glow;
        }
    }
}
