//! A scene's lights, as Fyrox's own. The plugin reads them from there, as it would any game's.

use adapter_fyrox::Vec3;
use adapter_fyrox::raster::{Light, LightKind, rgb, stage};
use adapter_fyrox::scene::Playback;
use fyrox::core::algebra::{UnitQuaternion, Vector3};
use fyrox::core::color::Color;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::graph::Graph;
use fyrox::scene::light::BaseLightBuilder;
use fyrox::scene::light::directional::{CsmOptions, DirectionalLightBuilder, FrustumSplitOptions};
use fyrox::scene::light::{point::PointLightBuilder, spot::SpotLightBuilder};
use fyrox::scene::node::Node;
use fyrox::scene::{EnvironmentLightingSource, Scene};

/// Fyrox's intensities for one of a scene file's.
const DIRECT: f32 = 1.67;
const AMBIENT: f32 = 0.77;
/// How far from the camera each shadow map reaches, in metres.
const SHADOW_REACHES: [f32; 3] = [30.0, 70.0, 160.0];

/// Each light's node, and what that was made for.
#[derive(Clone, Default)]
pub struct Lamps(Vec<(Handle<Node>, Light)>);

impl Lamps {
    /// A scene with no lights gets daylight.
    pub fn show(&mut self, scene: &mut Scene, playback: &Playback) {
        let mut lights: Vec<_> = stage::lights(playback).collect();
        if lights.is_empty() {
            lights = vec![
                Light::ambient().with_color(rgb(0x969baa)).with_intensity(1.3),
                Light::sun(-stage::SUN).with_intensity(0.9),
            ];
        }
        let sum = |kind: LightKind| -> Vec3 {
            lights.iter().filter(|it| it.kind == kind).map(|it| Vec3::from(it.color).powf(2.0) * it.intensity).sum()
        };
        let (ambient, sunlight) = (sum(LightKind::Ambient), sum(LightKind::Sun));
        let brightest = ambient.max_element().max(f32::MIN_POSITIVE);
        let options = &mut *scene.rendering_options;
        options.environment_lighting_source = EnvironmentLightingSource::AmbientColor;
        options.ambient_lighting_color = color((ambient / brightest).powf(0.5));
        options.environment_lighting_brightness = AMBIENT * brightest;
        let sky = Vec3::from(stage::SKY) * (ambient + sunlight).min(Vec3::ONE).powf(0.5);
        options.clear_color = Some(color(sky).srgb_to_linear());

        lights.retain(|light| light.kind != LightKind::Ambient);
        self.place(&mut scene.graph, &lights);
    }

    fn place(&mut self, graph: &mut Graph, lights: &[Light]) {
        if !self.0.iter().map(|&(_, made_for)| made_for).eq(lights.iter().map(looks)) {
            self.0.drain(..).for_each(|(node, _)| graph.remove_node(node));
            self.0.extend(lights.iter().map(|light| (node(graph, light), looks(light))));
        }
        for (&(node, _), light) in self.0.iter().zip(lights) {
            // A light shines down its y axis.
            let upside_down = UnitQuaternion::from_axis_angle(&Vector3::x_axis(), std::f32::consts::PI);
            let turn = UnitQuaternion::rotation_between(&-Vector3::y(), &light.direction.to_array().into());
            let transform = graph[node].local_transform_mut();
            transform.set_position(light.position.to_array().into()).set_rotation(turn.unwrap_or(upside_down));
            graph.update_hierarchical_data_for_descendants(node);
        }
    }
}

fn looks(&(mut light): &Light) -> Light {
    (light.position, light.direction) = (Vec3::ZERO, Vec3::ZERO);
    light
}

fn node(graph: &mut Graph, light: &Light) -> Handle<Node> {
    let base = BaseLightBuilder::new(BaseBuilder::new()).with_scatter_enabled(false);
    let base = base.with_color(color(light.color.into())).with_intensity(DIRECT * light.intensity);
    match light.kind {
        LightKind::Point => PointLightBuilder::new(base).with_radius(light.range).build(graph).to_base(),
        LightKind::Spot => {
            let cone = SpotLightBuilder::new(base)
                .with_hotspot_cone_angle(1.4 * light.angle)
                .with_falloff_angle_delta(0.6 * light.angle);
            cone.with_distance(light.range).build(graph).to_base()
        }
        _ => {
            let mut shadows = CsmOptions::default();
            shadows.split_options = FrustumSplitOptions::Absolute { far_planes: SHADOW_REACHES };
            DirectionalLightBuilder::new(base).with_csm_options(shadows).build(graph).to_base()
        }
    }
}

fn color(rgb: Vec3) -> Color {
    Vector3::from(rgb.to_array()).into()
}
