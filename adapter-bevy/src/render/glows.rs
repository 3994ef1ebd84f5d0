//! Fire and flashes, as Bevy's own lights.

use std::f32::consts::PI;

use bevy::camera::Exposure;
use bevy::prelude::*;

use super::SmokePainter;

/// A `PointLight` that goes to a fire or a flash, so that it lights the scene too. Spawn as many as should shine at once.
///
/// The plugin sets its place, colour, intensity and range, for Bevy's default exposure. The rest, such as shadows, is the
/// game's. Give it no parent.
///
/// ```
/// # use adapter_bevy::SmokeGlow;
/// # use bevy::prelude::*;
/// fn set_up(mut commands: Commands) {
///     commands.spawn_batch([SmokeGlow; 4]);
/// }
/// ```
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[type_path = "adapter_bevy"]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(PointLight)]
pub struct SmokeGlow;

pub(super) fn shine(painter: Res<SmokePainter>, mut lamps: Query<(&mut PointLight, &mut Transform), With<SmokeGlow>>) {
    let (lumens, mut glows) = (4.0 * PI * PI / Exposure::default().exposure(), painter.glows().iter());
    for (mut lamp, mut pose) in &mut lamps {
        if let Some(glow) = glows.next() {
            pose.translation = glow.position.to_array().into();
            lamp.color = Srgba::from_f32_array_no_alpha(glow.color).into();
            (lamp.intensity, lamp.range) = (glow.inverse_square() * lumens, glow.range);
        } else if lamp.intensity != 0.0 {
            lamp.intensity = 0.0;
        }
    }
}
