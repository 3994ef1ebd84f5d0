//! Bevy's lights, in the smoke's units.

use std::f32::consts::PI;

use bevy::camera::visibility::RenderLayers;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use smoke_raster::{Light, Lights};

use super::smoke_light::tinted;
use super::{SmokeGlow, SmokeLight};

/// Fire lights the smoke by itself, so the lamps that follow it are left out.
type Placed<'w, 's, L> = Query<
    'w,
    's,
    (&'static L, &'static GlobalTransform, &'static InheritedVisibility, Option<&'static RenderLayers>),
    Without<SmokeGlow>,
>;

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
