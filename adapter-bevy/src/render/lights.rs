//! Bevy's lights, in the smoke's units.

use std::f32::consts::PI;

use bevy::camera::visibility::RenderLayers;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use smoke_raster::{Light, LightKind, Lights};

use super::SmokeGlow;

/// A light for the smoke alone, as a 2D game needs, since Bevy has none there. It follows its entity, and a sun or a
/// spot shines where that faces: along -z in 3D, and along x in 2D.
///
/// ```
/// # use adapter_bevy::SmokeLight;
/// # use bevy::{color::palettes::css::ORANGE, prelude::*};
/// fn light_torch(mut commands: Commands) {
///     commands.spawn(SmokeLight::ambient().with_intensity(0.05));
///     commands.spawn((SmokeLight::point(300.0).with_color(ORANGE), Transform::from_xyz(80.0, 0.0, 0.0)));
/// }
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[require(Transform, Visibility)]
#[non_exhaustive]
pub struct SmokeLight {
    spread: Spread,
    /// White at first.
    pub color: Color,
    /// 1, as it is at first, is about daylight.
    pub intensity: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Reflect)]
enum Spread {
    Ambient,
    Sun,
    Point { range: f32 },
    Spot { range: f32, angle: f32 },
}

impl SmokeLight {
    /// Light from all round.
    pub fn ambient() -> Self {
        Self { spread: Spread::Ambient, color: Color::WHITE, intensity: 1.0 }
    }

    /// Light in one direction, everywhere.
    pub fn sun() -> Self {
        Self { spread: Spread::Sun, ..Self::ambient() }
    }

    /// A lamp that reaches this far.
    pub fn point(range: f32) -> Self {
        Self { spread: Spread::Point { range }, ..Self::ambient() }
    }

    /// A torch, with this angle in radians from its direction to the edge of its cone.
    pub fn spot(range: f32, angle: f32) -> Self {
        Self { spread: Spread::Spot { range, angle }, ..Self::ambient() }
    }

    /// Sets [`color`](Self::color).
    #[must_use]
    pub fn with_color(self, color: impl Into<Color>) -> Self {
        Self { color: color.into(), ..self }
    }

    /// Sets [`intensity`](Self::intensity).
    #[must_use]
    pub fn with_intensity(self, intensity: f32) -> Self {
        Self { intensity, ..self }
    }

    fn at(&self, pose: &GlobalTransform, is_3d: bool) -> Light {
        let (position, direction) = (pose.translation(), if is_3d { pose.forward() } else { pose.right() }.as_vec3());
        let light = match self.spread {
            Spread::Ambient => Light::ambient(),
            Spread::Sun => Light::sun(direction),
            Spread::Point { range } => Light::point(position, range),
            Spread::Spot { range, angle } => Light::spot(position, direction, range, angle),
        };
        tinted(light.with_intensity(self.intensity), self.color)
    }
}

impl Default for SmokeLight {
    fn default() -> Self {
        Self::ambient()
    }
}

/// The same light, but for its position and direction.
impl From<Light> for SmokeLight {
    fn from(light: Light) -> Self {
        let shape = match light.kind {
            LightKind::Sun => Self::sun(),
            LightKind::Point => Self::point(light.range),
            LightKind::Spot => Self::spot(light.range, light.angle),
            _ => Self::ambient(),
        };
        shape.with_color(Srgba::from_f32_array_no_alpha(light.color)).with_intensity(light.intensity)
    }
}

/// Fire lights the smoke by itself, so the lamps that follow it are left out.
type Placed<'w, 's, L> =
    Query<'w, 's, (&'static L, &'static GlobalTransform, &'static InheritedVisibility, Option<&'static RenderLayers>), Without<SmokeGlow>>;

#[derive(SystemParam)]
pub(super) struct SceneLights<'w, 's> {
    own: Placed<'w, 's, SmokeLight>,
    suns: Placed<'w, 's, DirectionalLight>,
    points: Placed<'w, 's, PointLight>,
    spots: Placed<'w, 's, SpotLight>,
    ambient: Option<Res<'w, GlobalAmbientLight>>,
}

/// What a camera makes of light.
pub(super) struct Eye<'a> {
    pub layers: &'a RenderLayers,
    pub ambient: Option<&'a AmbientLight>,
    pub exposure: f32,
    pub is_hdr: bool,
}

impl SceneLights<'_, '_> {
    pub fn add_own(&self, eye: &Eye, is_3d: bool, lights: &mut Lights) {
        lights.extend(shining(&self.own, eye).map(|(light, pose)| light.at(pose, is_3d)));
    }

    pub fn add_bevys(&self, eye: &Eye, lights: &mut Lights) {
        let global = self.ambient.as_deref().map(|light| (light.color, light.brightness));
        let ambient = eye.ambient.map(|light| (light.color, light.brightness)).or(global);
        let stock = GlobalAmbientLight::default();
        // A game that has set up no light, not even a hidden one, would only get murk from Bevy's stock ambient.
        let is_stock = ambient.is_none_or(|ambient| ambient == (stock.color, stock.brightness));
        if is_stock && self.suns.is_empty() && self.points.is_empty() && self.spots.is_empty() {
            return;
        }

        // An intensity is the brightness of a white, matte surface that faces the light.
        let matte = eye.exposure / PI;
        let per_lumen = matte / (4.0 * PI);
        let ambient = ambient.map(|(color, level)| (Light::ambient().with_intensity(level * eye.exposure), color));
        let suns = shining(&self.suns, eye).map(|(sun, pose)| {
            (Light::sun(pose.forward().as_vec3()).with_intensity(sun.illuminance * matte), sun.color)
        });
        let points = shining(&self.points, eye).map(|(lamp, pose)| {
            (Light::point(pose.translation(), lamp.range).with_inverse_square(lamp.intensity * per_lumen), lamp.color)
        });
        let spots = shining(&self.spots, eye).map(|(lamp, pose)| {
            let spot = Light::spot(pose.translation(), pose.forward().as_vec3(), lamp.range, lamp.outer_angle);
            (spot.with_inverse_square(lamp.intensity * per_lumen), lamp.color)
        });
        for (light, color) in ambient.into_iter().chain(suns).chain(points).chain(spots) {
            // With no HDR each of Bevy's materials tone-maps itself, and nothing would do so for the smoke.
            lights.add(tinted(if eye.is_hdr { light } else { light.tone_mapped() }, color));
        }
    }
}

fn shining<'a, L: Component>(
    lights: &'a Placed<L>,
    eye: &'a Eye,
) -> impl Iterator<Item = (&'a L, &'a GlobalTransform)> {
    lights.iter().filter_map(|(light, pose, visibility, layers)| {
        (visibility.get() && eye.layers.intersects(layers.unwrap_or_default())).then_some((light, pose))
    })
}

fn tinted(light: Light, color: Color) -> Light {
    light.with_color(color.to_srgba().to_f32_array_no_alpha())
}
