//! The components that hold settings. Their fields are not known until run time, so their reflection is not derived.

use std::any::Any;
use std::fmt;

use bevy::prelude::*;
use bevy::reflect::structs::{FieldIter, StructInfo, struct_debug, struct_partial_eq};
use bevy::reflect::utility::NonGenericTypeInfoCell;
use bevy::reflect::{
    ApplyError, FromType, GetTypeRegistration, ReflectCloneError, ReflectFromPtr, ReflectMut, ReflectOwned, ReflectRef,
    TypeInfo, TypeRegistration, TypeRegistry, Typed,
};
use smoke_core::__private::adapter::Script;
use smoke_core::fields::Settings;
use smoke_core::{ColliderSettings, EmitterSettings, GasSettings, ScreenSettings, VentSettings, WallSettings};

use super::slots::{self, Slots};

macro_rules! components {
    ($($(#[$doc:meta])* $Component:ident($Settings:ident);)*) => {$(
        $(#[$doc])*
        ///
        #[doc = concat!("It reflects as a struct with the fields of [`", stringify!($Settings), "`].")]
        #[derive(Component, Clone, PartialEq, TypePath)]
        #[type_path = "adapter_bevy"]
        #[require(Transform)]
        pub struct $Component(Slots);

        impl $Component {
            /// A component with these settings. They are checked when it reaches the world.
            pub fn new(settings: impl Into<$Settings>) -> Self {
                Self(Slots::of(&settings.into()))
            }

            /// What it says now.
            pub fn settings(&self) -> $Settings {
                self.0.settings()
            }

            /// Changes its settings while it runs.
            pub fn tune(&mut self, change: impl FnOnce($Settings) -> $Settings) {
                *self = Self::new(change(self.settings()));
            }
        }

        impl Default for $Component {
            fn default() -> Self {
                Self::new($Settings::default())
            }
        }

        impl fmt::Debug for $Component {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                struct_debug(self, formatter)
            }
        }

        impl Script for $Component {
            type Settings = $Settings;

            fn settings(&self) -> $Settings {
                self.settings()
            }
        }

        reflect_as_struct!($Component, $Settings::FIELDS);
    )*};
}

/// What `#[derive(Reflect)]` would write.
macro_rules! reflect_as_struct {
    ($Component:ident, $fields:expr) => {
        impl Struct for $Component {
            fn field(&self, name: &str) -> Option<&dyn PartialReflect> {
                self.0.get(self.index_of_name(name)?)
            }
            fn field_mut(&mut self, name: &str) -> Option<&mut dyn PartialReflect> {
                self.field_at_mut(self.index_of_name(name)?)
            }
            fn field_at(&self, index: usize) -> Option<&dyn PartialReflect> {
                self.0.get(index)
            }
            fn field_at_mut(&mut self, index: usize) -> Option<&mut dyn PartialReflect> {
                self.0.get_mut(index)
            }
            fn name_at(&self, index: usize) -> Option<&str> {
                $fields.get(index).map(|field| field.name)
            }
            fn index_of_name(&self, name: &str) -> Option<usize> {
                $fields.iter().position(|field| field.name == name)
            }
            fn field_len(&self) -> usize {
                $fields.len()
            }
            fn iter_fields(&self) -> FieldIter<'_> {
                FieldIter::new(self)
            }
        }

        impl PartialReflect for $Component {
            fn get_represented_type_info(&self) -> Option<&'static TypeInfo> {
                Some(Self::type_info())
            }
            fn into_partial_reflect(self: Box<Self>) -> Box<dyn PartialReflect> {
                self
            }
            fn as_partial_reflect(&self) -> &dyn PartialReflect {
                self
            }
            fn as_partial_reflect_mut(&mut self) -> &mut dyn PartialReflect {
                self
            }
            fn try_into_reflect(self: Box<Self>) -> Result<Box<dyn Reflect>, Box<dyn PartialReflect>> {
                Ok(self)
            }
            fn try_as_reflect(&self) -> Option<&dyn Reflect> {
                Some(self)
            }
            fn try_as_reflect_mut(&mut self) -> Option<&mut dyn Reflect> {
                Some(self)
            }
            fn try_apply(&mut self, value: &dyn PartialReflect) -> Result<(), ApplyError> {
                apply(self, value)
            }
            fn reflect_ref(&self) -> ReflectRef<'_> {
                ReflectRef::Struct(self)
            }
            fn reflect_mut(&mut self) -> ReflectMut<'_> {
                ReflectMut::Struct(self)
            }
            fn reflect_owned(self: Box<Self>) -> ReflectOwned {
                ReflectOwned::Struct(self)
            }
            fn reflect_clone(&self) -> Result<Box<dyn Reflect>, ReflectCloneError> {
                Ok(Box::new(self.clone()))
            }
            fn reflect_partial_eq(&self, value: &dyn PartialReflect) -> Option<bool> {
                struct_partial_eq(self, value)
            }
        }

        impl Reflect for $Component {
            fn into_any(self: Box<Self>) -> Box<dyn Any> {
                self
            }
            fn as_any(&self) -> &dyn Any {
                self
            }
            fn as_any_mut(&mut self) -> &mut dyn Any {
                self
            }
            fn into_reflect(self: Box<Self>) -> Box<dyn Reflect> {
                self
            }
            fn as_reflect(&self) -> &dyn Reflect {
                self
            }
            fn as_reflect_mut(&mut self) -> &mut dyn Reflect {
                self
            }
            fn set(&mut self, value: Box<dyn Reflect>) -> Result<(), Box<dyn Reflect>> {
                value.take().map(|value| *self = value)
            }
        }

        /// Fields that are left out, as in a file from before they were added, keep their defaults.
        impl FromReflect for $Component {
            fn from_reflect(value: &dyn PartialReflect) -> Option<Self> {
                let mut component = Self::default();
                component.try_apply(value).ok().map(|()| component)
            }
        }

        impl Typed for $Component {
            fn type_info() -> &'static TypeInfo {
                static INFO: NonGenericTypeInfoCell = NonGenericTypeInfoCell::new();
                let fields = || $fields.iter().map(slots::describe).collect::<Vec<_>>();
                INFO.get_or_set(|| TypeInfo::Struct(StructInfo::new::<Self>(&fields())))
            }
        }

        impl GetTypeRegistration for $Component {
            fn get_type_registration() -> TypeRegistration {
                registration::<Self>()
            }
            fn register_type_dependencies(registry: &mut TypeRegistry) {
                slots::register_types(registry)
            }
        }
    };
}

fn apply(component: &mut dyn Struct, value: &dyn PartialReflect) -> Result<(), ApplyError> {
    let mut given = value.reflect_ref().as_struct()?.iter_fields();
    given.try_for_each(|(name, value)| component.field_mut(name).map_or(Ok(()), |field| field.try_apply(value)))
}

fn registration<T: Component + FromReflect + Typed + Default>() -> TypeRegistration {
    let mut registration = TypeRegistration::of::<T>();
    registration.insert::<ReflectFromPtr>(FromType::<T>::from_type());
    registration.insert::<ReflectFromReflect>(FromType::<T>::from_type());
    registration.insert::<ReflectDefault>(FromType::<T>::from_type());
    registration.insert::<ReflectComponent>(FromType::<T>::from_type());
    registration
}

components! {
    /// A rack of smoke charges. Its deploy keys press its button, and so does [`Smoke::deploy`](crate::Smoke::deploy).
    SmokeScreen(ScreenSettings);
    /// Makes smoke at its entity. For several, give the entity children.
    SmokeEmitter(EmitterSettings);
    /// Gas that pours from its entity, as from a grenade, and fills the free space around it.
    SmokeGas(GasSettings);
    /// A fan that blows along its entity's heading, or an extractor.
    SmokeVent(VentSettings);
    /// Stops or stirs smoke, and blocks no sight. Its size ignores the entity's scale.
    SmokeCollider(ColliderSettings);
    /// A box that smoke and sight do not pass, such as a door. Its size ignores the entity's scale.
    SmokeWall(WallSettings);
}
