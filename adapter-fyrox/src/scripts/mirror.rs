//! For each type of setting, one that Fyrox can reflect, save and edit.

use std::sync::Arc;

use fyrox::core::algebra::Vector3;
use fyrox::core::color::Color as FyroxColor;
use fyrox::core::reflect::prelude::*;
use fyrox::core::type_traits::prelude::*;
use fyrox::core::variable::InheritableVariable;
use fyrox::core::visitor::prelude::*;
use fyrox::gui::inspector::editors::PropertyEditorDefinitionContainer as Editors;
use fyrox::gui::inspector::editors::collection::VecCollectionPropertyEditorDefinition;
use fyrox::gui::inspector::editors::enumeration::EnumPropertyEditorDefinition;
use fyrox::gui::inspector::editors::inherit::InheritablePropertyEditorDefinition;
use fyrox::gui::inspector::editors::inspectable::InspectablePropertyEditorDefinition;
use smoke_core::{Color, List, Stop, TimedBurst, Vec3};

/// A setting as a script holds it. `None` is the default, which may follow other settings.
pub(super) type Setting<T> = InheritableVariable<Option<<T as Mirror>::Reflected>>;

/// What Fyrox asks of a value that it saves and shows in the inspector.
pub(super) trait Plain: Reflect + Visit + TypeUuidProvider + Clone + Default + PartialEq + Send {}

impl<T: Reflect + Visit + TypeUuidProvider + Clone + Default + PartialEq + Send> Plain for T {}

pub(super) trait Mirror {
    type Reflected: Plain;

    fn reflect(&self) -> Self::Reflected;

    fn restore(reflected: &Self::Reflected) -> Self;

    /// Adds what the inspector lacks for the reflected type.
    fn register_editors(_: &Editors) {}
}

/// Writing marks a field as changed from its prefab, so an equal value is not written.
pub(super) fn assign<T: PartialEq>(field: &mut InheritableVariable<T>, value: T) {
    if **field != value {
        field.set_value_and_mark_modified(value);
    }
}

pub(super) fn register_setting<T: Mirror>(editors: &Editors) {
    T::register_editors(editors);
    editors.insert(EnumPropertyEditorDefinition::<T::Reflected>::new_optional());
    editors.insert(InheritablePropertyEditorDefinition::<Option<T::Reflected>>::new());
}

macro_rules! as_they_are {
    ($($Plain:ty),*) => {$(
        impl Mirror for $Plain {
            type Reflected = Self;

            fn reflect(&self) -> Self {
                *self
            }

            fn restore(reflected: &Self) -> Self {
                *reflected
            }
        }
    )*};
}

as_they_are!(bool, u32, u64, f32, f64);

impl Mirror for Arc<str> {
    type Reflected = String;

    fn reflect(&self) -> String {
        self.to_string()
    }

    fn restore(text: &String) -> Self {
        text.as_str().into()
    }
}

impl Mirror for Vec3 {
    type Reflected = Vector3<f32>;

    fn reflect(&self) -> Vector3<f32> {
        self.to_array().into()
    }

    fn restore(vector: &Vector3<f32>) -> Self {
        Self::new(vector.x, vector.y, vector.z)
    }
}

/// Fyrox's own colour has the inspector's colour picker, and 8 bits a channel.
impl Mirror for Color {
    type Reflected = FyroxColor;

    fn reflect(&self) -> FyroxColor {
        let [r, g, b, a] = self.to_array().map(|channel| (channel * 255.0).round() as u8);
        FyroxColor { r, g, b, a }
    }

    fn restore(color: &FyroxColor) -> Self {
        let [r, g, b, a] = color.as_frgba().into();
        Self::new(r, g, b, a)
    }
}

impl<T: Mirror + Clone + 'static> Mirror for List<T> {
    type Reflected = Vec<T::Reflected>;

    fn reflect(&self) -> Self::Reflected {
        self.iter().map(T::reflect).collect()
    }

    fn restore(items: &Self::Reflected) -> Self {
        items.iter().map(T::restore).collect::<Vec<T>>().into()
    }

    fn register_editors(editors: &Editors) {
        T::register_editors(editors);
        editors.insert(VecCollectionPropertyEditorDefinition::<T::Reflected>::new());
    }
}

/// A value at some time: a stop of a ramp, or a timed burst.
#[derive(Clone, Debug, Default, PartialEq, Visit, Reflect)]
pub(super) struct Timed<At: Plain, Value: Plain> {
    at: At,
    value: Value,
}

impl<At: Plain, Value: Plain> TypeUuidProvider for Timed<At, Value> {
    fn type_uuid() -> Uuid {
        combine_uuids(uuid!("5a1d83f4-27be-4e90-bc68-d04f9a35c716"), Value::type_uuid())
    }
}

impl<T: Mirror> Mirror for Stop<T> {
    type Reflected = Timed<f32, T::Reflected>;

    fn reflect(&self) -> Self::Reflected {
        Timed { at: self.at, value: self.value.reflect() }
    }

    fn restore(stop: &Self::Reflected) -> Self {
        Self::new(stop.at, T::restore(&stop.value))
    }

    fn register_editors(editors: &Editors) {
        editors.insert(InspectablePropertyEditorDefinition::<Self::Reflected>::new());
    }
}

impl Mirror for TimedBurst {
    type Reflected = Timed<f64, u32>;

    fn reflect(&self) -> Self::Reflected {
        Timed { at: self.at, value: self.count }
    }

    fn restore(burst: &Self::Reflected) -> Self {
        Self::new(burst.at, burst.value)
    }

    fn register_editors(editors: &Editors) {
        editors.insert(InspectablePropertyEditorDefinition::<Self::Reflected>::new());
    }
}
