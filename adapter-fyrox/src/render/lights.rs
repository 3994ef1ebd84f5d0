//! A scene's own lights, as the smoke takes them.

use fyrox::core::color::Color;
use fyrox::renderer::bundle::{LightSource, LightSourceKind};
use fyrox::scene::{EnvironmentLightingSource, Scene};
use smoke_raster::{Light, Rgb};

/// What Fyrox's intensity of 1 is in ours, so that pale smoke is about as bright as a pale wall beside it.
const DIRECT: f32 = 0.6;
const AMBIENT: f32 = 1.3;
/// A sky box's light is worked out on the GPU, out of our reach. This is about that of the built-in one.
const SKY_BOX: Color = Color::opaque(160, 170, 190);

/// `sources` are those that the renderer has found to reach what the camera sees.
pub(super) fn of_scene(scene: &Scene, sources: &[LightSource]) -> impl Iterator<Item = Light> {
    let options = &scene.rendering_options;
    let has_sky =
        options.environment_lighting_source == EnvironmentLightingSource::SkyBox && scene.skybox_ref().is_some();
    let color = rgb(if has_sky { SKY_BOX } else { options.ambient_lighting_color });
    let ambient = Light::ambient().with_color(color).with_intensity(AMBIENT * options.environment_lighting_brightness);
    sources.iter().filter_map(light).chain([ambient])
}

fn light(source: &LightSource) -> Option<Light> {
    // A light shines down its y axis, and its range grows with its scale.
    let (direction, scale) = (-source.up_vector, source.local_scale.max());
    let light = match source.kind {
        LightSourceKind::Directional { .. } => Light::sun(direction),
        LightSourceKind::Point { radius, .. } => Light::point(source.position, radius * scale),
        LightSourceKind::Spot { distance, full_cone_angle, .. } => {
            Light::spot(source.position, direction, distance * scale, full_cone_angle / 2.0)
        }
        LightSourceKind::Unknown => return None,
    };
    Some(light.with_color(rgb(source.color)).with_intensity(DIRECT * source.intensity))
}

fn rgb(color: Color) -> Rgb {
    color.as_frgb().into()
}
