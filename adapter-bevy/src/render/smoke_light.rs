use bevy::prelude::*;
use smoke_raster::{Light, LightKind};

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
#[type_path = "adapter_bevy"]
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
#[type_path = "adapter_bevy"]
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

    pub(super) fn at(&self, pose: &GlobalTransform, is_3d: bool) -> Light {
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

/// Takes all of a light but its position and direction, which come from the entity.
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

pub(super) fn tinted(light: Light, color: Color) -> Light {
    light.with_color(color.to_srgba().to_f32_array_no_alpha())
}
