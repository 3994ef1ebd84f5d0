//! A scene's own lights, as the smoke takes them.

use fyrox::core::algebra::Vector3;
use fyrox::core::color::Color;
use fyrox::core::pool::Handle;
use fyrox::graph::{SceneGraph, SceneGraphNode};
use fyrox::resource::texture::{TexturePixelKind, TextureResource};
use fyrox::scene::light::BaseLight;
use fyrox::scene::light::directional::DirectionalLight;
use fyrox::scene::light::point::PointLight;
use fyrox::scene::light::spot::SpotLight;
use fyrox::scene::node::Node;
use fyrox::scene::{EnvironmentLightingSource, Scene};
use smoke_raster::Light;

/// What Fyrox's intensity of 1 is in ours, so that pale smoke is about as bright as a pale wall beside it.
const DIRECT: f32 = 0.6;
const AMBIENT: f32 = 1.3;
/// The light of a sky box that cannot be read, as a compressed one cannot. It is about that of the built-in one.
const UNREAD_SKY: Color = Color::opaque(160, 170, 190);
/// Ambient light that is at least this bright, as Fyrox's stock one is, is no night.
const LEAST_DAYLIGHT: f32 = 0.15;

/// Its ambient light, and the `chosen` of `all` its light nodes.
///
/// A scene that has no light node and is not dark gives none, so that its smoke keeps the relief of the style's own light.
pub(crate) fn of_scene(
    scene: &Scene,
    is_2d: bool,
    all: &[Handle<Node>],
    chosen: impl Iterator<Item = Handle<Node>>,
) -> impl Iterator<Item = Light> {
    let options = &scene.rendering_options;
    let sky = scene
        .skybox_ref()
        .filter(|_| !is_2d && options.environment_lighting_source == EnvironmentLightingSource::SkyBox);
    let color = sky.map_or(options.ambient_lighting_color.as_frgb(), |sky| {
        let faces = sky.textures().map(|face| face.map_or(Some(Vector3::zeros()), |face| mean_light(&face)));
        faces.into_iter().sum::<Option<Vector3<f32>>>().map_or(UNREAD_SKY.as_frgb(), |sum| (sum / 6.0).map(f32::sqrt))
    });
    let brightness = options.environment_lighting_brightness;
    let is_lit = !all.is_empty() || color.max().powi(2) * brightness < LEAST_DAYLIGHT;
    let ambient = Light::ambient().with_color(color.into()).with_intensity(AMBIENT * brightness);
    chosen.filter_map(|handle| light(scene.graph.try_get_node(handle).ok()?)).chain(is_lit.then_some(ambient))
}

fn light(node: &Node) -> Option<Light> {
    let base = node.component_ref::<BaseLight>().filter(|_| node.global_visibility() && node.is_globally_enabled())?;
    // A light shines down its y axis, and its range grows with its scale.
    let (position, direction, scale) =
        (node.global_position(), -node.up_vector(), node.local_transform().scale().max());
    let light = if let Some(spot) = node.cast::<SpotLight>() {
        Light::spot(position, direction, spot.distance() * scale, spot.full_cone_angle() / 2.0)
    } else if let Some(point) = node.cast::<PointLight>() {
        Light::point(position, point.radius() * scale)
    } else {
        node.cast::<DirectionalLight>().map(|_| Light::sun(direction))?
    };
    Some(light.with_color(base.color().as_frgb().into()).with_intensity(DIRECT * base.intensity()))
}

/// The mean of the squares of some of a picture's colours, which stand for linear light.
fn mean_light(face: &TextureResource) -> Option<Vector3<f32>> {
    // A prime, so that they do not line up in columns.
    const SAMPLES: usize = 61;
    let state = face.state();
    let face = state.data_ref()?;
    let stride = match face.pixel_kind() {
        TexturePixelKind::RGB8 => 3,
        TexturePixelKind::RGBA8 => 4,
        _ => return None,
    };
    let bytes = face.mip_level_data(0);
    let samples = (0..SAMPLES).map(|index| {
        let texel = bytes.get(bytes.len() / stride * (2 * index + 1) / (2 * SAMPLES) * stride..)?.first_chunk::<3>()?;
        Some(Vector3::from(texel.map(|level| (f32::from(level) / 255.0).powi(2))))
    });
    Some(samples.sum::<Option<Vector3<f32>>>()? / SAMPLES as f32)
}
