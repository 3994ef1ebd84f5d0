//! Finds the shadow maps of each camera's sun.

use adapter_wgpu::Cascade;
use bevy::pbr::{ShadowView, ViewLightEntities};
use bevy::prelude::*;
use bevy::render::renderer::WgpuWrapper;
use bevy::render::sync_world::MainEntity;
use bevy::render::view::ExtractedView;

use super::GpuAbilities;
use super::recordings::Recordings;
use super::viewer::SunShadow;

pub(super) fn find(
    cameras: Query<(Entity, &MainEntity, &ViewLightEntities)>,
    maps: Query<(&ShadowView, &ExtractedView)>,
    (recordings, abilities): (Res<Recordings>, Res<GpuAbilities>),
    mut commands: Commands,
) {
    for (entity, &camera, lights) in &cameras {
        let sun = recordings.of(*camera).and_then(|camera| camera.sun);
        let cascades = maps.iter_many(&lights.lights).filter_map(|(map, view)| {
            let depth = &map.depth_attachment.view;
            let is_readable = abilities.can_read_one_layer() || depth.texture().depth_or_array_layers() == 1;
            let matrix =
                view.clip_from_world.filter(|_| is_readable && Some(*view.retained_view_entity.main_entity) == sun)?;
            Some(Cascade::new((**depth).clone(), matrix.to_cols_array()))
        });
        commands.entity(entity).insert(SunShadow(WgpuWrapper::new(cascades.collect())));
    }
}
