//! Settings that are one of a list. They are saved by name, so the list can grow.

use std::any::{Any, type_name};
use std::fmt::Debug;
use std::panic::UnwindSafe;

use fyrox::core::log::Log;
use fyrox::core::reflect::blank_reflect;
use fyrox::core::reflect::prelude::*;
use fyrox::core::type_traits::prelude::*;
use fyrox::core::visitor::error::VisitError;
use fyrox::core::visitor::prelude::*;
use fyrox::gui::inspector::editors::PropertyEditorDefinitionContainer;
use fyrox::gui::inspector::editors::enumeration::EnumPropertyEditorDefinition;
use smoke_core::fields::{Kind, Value};
use smoke_core::{
    ColliderShape, Direction, Flipbook, Key, Layer, Look, Orientation, Preset, Response, Shape, Stock, Stops,
};

use super::fields::Slot;
use super::mirror::{Mirror, slot_of};

pub(super) trait Listed: Copy + Debug + PartialEq + Send + UnwindSafe + 'static {
    const ALL: &[Self];
    const UUID: Uuid;
}

macro_rules! listed {
    ($($Enum:ident = $uuid:literal,)*) => {
        $(impl Listed for $Enum {
            const ALL: &[Self] = &$Enum::ALL;
            const UUID: Uuid = uuid!($uuid);
        })*

        /// For the enum of this name. The inspector tells lists apart by their types.
        pub(super) fn empty_slot(name: &str) -> Box<dyn Slot> {
            match name {
                $(stringify!($Enum) => slot_of::<Choice<$Enum>>(),)*
                _ => unreachable!("{name} must be listed"),
            }
        }
    };
}

listed! {
    ColliderShape = "e1f0a6d2-4b73-4c58-9e21-7a3d5b8c0f61",
    Direction = "70b4e9c1-d26f-4835-a1b9-4c8e3f07d568",
    Flipbook = "3a68d1f4-92c7-4b05-8e3d-c0b57a4e196f",
    Key = "2c7b5e19-a0d4-4f86-b351-98e6c2d7a462",
    Layer = "86d3c0ab-1f52-4a97-8d64-e5b70c39f163",
    Look = "4f9e27c5-b618-4d03-a7ec-31d8f6a05b64",
    Orientation = "c95e07b2-4d1a-4e83-b6f9-28a3d70c5e70",
    Preset = "b05a8d3e-7c29-4e61-92f8-c64e1a7d3865",
    Response = "19c6f4b7-e385-4b2a-8f0d-52a9d7e61c66",
    Shape = "d7382e60-59af-4c14-b6a3-0e4c8f15d967",
    Stock = "6f14b8a9-e073-42dc-95a6-b81d3c6f0271",
    Stops = "f5b1364c-8ad0-47e9-a2c7-6d90e4b83a6e",
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Choice<T>(pub T);

impl<T: Listed> Choice<T> {
    fn index(&self) -> usize {
        T::ALL.iter().position(|&it| it == self.0).unwrap_or_default()
    }
}

impl<T: Listed> Mirror for Choice<T> {
    fn reflect(value: &Value) -> Option<Self> {
        let &Value::Choice(wanted) = value else { return None };
        T::ALL.iter().find(|&it| name(it) == wanted).copied().map(Choice)
    }

    fn restore(&self, kind: Kind) -> Value {
        let Kind::Choice { choices, .. } = kind else { unreachable!("a slot has its field's kind") };
        Value::Choice(choices[self.index()])
    }

    fn register_editors(editors: &PropertyEditorDefinitionContainer) {
        editors.insert(EnumPropertyEditorDefinition::<Choice<T>> {
            variant_generator: |index| Choice(T::ALL[index]),
            index_generator: Self::index,
            names_generator: || T::ALL.iter().map(name).collect(),
        });
    }
}

impl<T: Listed> Default for Choice<T> {
    fn default() -> Self {
        Self(T::ALL[0])
    }
}

impl<T: Listed> Reflect for Choice<T> {
    blank_reflect!();
}

impl<T: Listed> TypeUuidProvider for Choice<T> {
    fn type_uuid() -> Uuid {
        T::UUID
    }
}

impl<T: Listed> Visit for Choice<T> {
    fn visit(&mut self, field: &str, visitor: &mut Visitor) -> VisitResult {
        let mut saved = name(&self.0);
        saved.visit(field, visitor)?;
        self.0 = *T::ALL.iter().find(|&it| name(it) == saved).ok_or_else(|| {
            let message = format!("{saved:?} is no {} that this version knows", type_name::<T>());
            // Fyrox drops the errors of an inheritable field.
            Log::err(&message);
            VisitError::User(message)
        })?;
        Ok(())
    }
}

fn name(value: &impl Debug) -> String {
    format!("{value:?}")
}
