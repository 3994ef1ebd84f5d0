//! What the way that an entity is drawn means for the smoke. With no renderer built in, everything shows and is solid.

use std::marker::PhantomData;

#[cfg(feature = "render")]
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

/// What a mesh is as a wall.
#[cfg(feature = "mesh")]
#[cfg_attr(not(feature = "pbr"), expect(dead_code, reason = "only materials tell these apart"))]
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Substance {
    Solid,
    Glass,
    /// Light that is added or a tint, such as a sunbeam or a decal.
    Nothing,
    /// Its material has yet to load.
    Unknown,
}

#[derive(SystemParam)]
pub(crate) struct Looks<'w, 's> {
    #[cfg(feature = "render")]
    switches: Query<'w, 's, (Option<&'static Visibility>, Option<&'static ChildOf>), Allow<Disabled>>,
    #[cfg(feature = "render")]
    ranges: Query<'w, 's, &'static bevy::camera::visibility::VisibilityRange>,
    #[cfg(feature = "pbr")]
    paints: Query<'w, 's, &'static MeshMaterial3d<StandardMaterial>>,
    #[cfg(feature = "pbr")]
    materials: Option<Res<'w, Assets<StandardMaterial>>>,
    lifetimes: PhantomData<(&'w (), &'s ())>,
}

#[cfg(feature = "render")]
impl Looks<'_, '_> {
    /// As it is at this moment. `InheritedVisibility` is a frame old, and false for an entity that is new.
    pub fn is_hidden(&self, entity: Entity) -> bool {
        match self.switches.get(entity) {
            Ok((None | Some(Visibility::Inherited), Some(child_of))) => self.is_hidden(child_of.parent()),
            Ok((switch, _)) => switch == Some(&Visibility::Hidden),
            Err(_) => false,
        }
    }

    /// Whether a part of a scene is switched off itself, or only stands in for another from afar.
    pub fn is_left_out(&self, entity: Entity) -> bool {
        self.switches.get(entity).is_ok_and(|(switch, _)| switch == Some(&Visibility::Hidden))
            || self.ranges.get(entity).is_ok_and(|range| range.start_margin.start > 0.0)
    }
}

#[cfg(not(feature = "render"))]
impl Looks<'_, '_> {
    pub fn is_hidden(&self, _: Entity) -> bool {
        false
    }

    #[cfg(feature = "mesh")]
    pub fn is_left_out(&self, _: Entity) -> bool {
        false
    }
}

#[cfg(feature = "mesh")]
impl Looks<'_, '_> {
    #[cfg(feature = "pbr")]
    pub fn substance(&self, entity: Entity) -> Substance {
        let (Ok(paint), Some(materials)) = (self.paints.get(entity), &self.materials) else { return Substance::Solid };
        let Some(material) = materials.get(paint) else { return Substance::Unknown };
        let has_clear_parts = material.base_color.alpha() < 1.0 || material.base_color_texture.is_some();
        match material.alpha_mode {
            AlphaMode::Add | AlphaMode::Multiply => Substance::Nothing,
            AlphaMode::Blend | AlphaMode::Premultiplied if has_clear_parts => Substance::Glass,
            _ if material.specular_transmission > 0.0 => Substance::Glass,
            _ => Substance::Solid,
        }
    }

    #[cfg(not(feature = "pbr"))]
    pub fn substance(&self, _: Entity) -> Substance {
        Substance::Solid
    }
}
