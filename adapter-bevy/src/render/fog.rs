//! A camera's `DistanceFog`, as the smoke takes it.

use bevy::core_pipeline::tonemapping::{Tonemapping, TonemappingLuts};
use bevy::ecs::system::SystemParam;
use bevy::pbr::FogFalloff as Falloff;
use bevy::prelude::*;
use smoke_raster::{Fog, FogFalloff};

use super::texels::texel;

#[derive(SystemParam)]
pub(super) struct Fogs<'w, 's> {
    cameras: Query<'w, 's, (&'static DistanceFog, Option<&'static Tonemapping>)>,
    tables: Option<Res<'w, TonemappingLuts>>,
    images: Res<'w, Assets<Image>>,
}

impl Fogs<'_, '_> {
    pub fn of(&self, camera: Entity, is_hdr: bool) -> Option<Fog> {
        let (fog, mapper) = self.cameras.get(camera).ok()?;
        let mut color = fog.color.to_linear().to_vec3();
        let falloff = match fog.falloff {
            Falloff::Linear { start, end } => FogFalloff::Linear { start, end },
            Falloff::Exponential { density } => FogFalloff::Exponential { density },
            Falloff::ExponentialSquared { density } => FogFalloff::ExponentialSquared { density },
            Falloff::Atmospheric { extinction, inscattering } => {
                let density = (extinction.element_sum() / 3.0).max(1e-9);
                // As it is where it has taken half of a thing's own colour.
                color *= 2.0 * (1.0 - (-inscattering / density * std::f32::consts::LN_2).exp());
                FogFalloff::Exponential { density }
            }
        };
        // With no HDR each of Bevy's materials tone-maps itself, fog and all, and nothing would do so for the smoke.
        let color = mapper.filter(|_| !is_hdr).map_or(color, |&mapper| self.tone_mapped(color, mapper));
        Some(
            Fog::new(Srgba::from(LinearRgba::from_vec3(color)).to_f32_array_no_alpha(), falloff)
                .with_opacity(fog.color.alpha()),
        )
    }

    /// Bevy's default mapper stands for all that are not a line's work.
    fn tone_mapped(&self, color: Vec3, mapper: Tonemapping) -> Vec3 {
        let reinhard = color / (1.0 + color);
        match mapper {
            Tonemapping::None => color,
            Tonemapping::Reinhard => reinhard,
            Tonemapping::ReinhardLuminance => color / (1.0 + LinearRgba::from_vec3(color).luminance()),
            _ => self.look_up(reinhard).unwrap_or(reinhard),
        }
    }

    /// The table of `TonyMcMapface`, filtered, at a place from 0 to 1.
    fn look_up(&self, place: Vec3) -> Option<Vec3> {
        let table = self.images.get(&self.tables.as_ref()?.tony_mc_mapface)?;
        let last = table.width().checked_sub(2)? as f32;
        let place = place.clamp(Vec3::ZERO, Vec3::ONE) * (last + 1.0);
        let first = place.floor().min(Vec3::splat(last));
        let corners = (0..8).map(|corner| {
            let at = first + uvec3(corner & 1, corner >> 1 & 1, corner >> 2).as_vec3();
            Some(texel(table, at.as_uvec3())? * (1.0 - (at - place).abs()).element_product())
        });
        corners.sum()
    }
}
