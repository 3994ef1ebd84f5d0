//! For each kind of setting, a type that Fyrox can reflect, save and edit.

use std::panic::UnwindSafe;

use fyrox::core::algebra::Vector3;
use fyrox::core::color::Color as FyroxColor;
use fyrox::core::reflect::prelude::*;
use fyrox::core::type_traits::prelude::*;
use fyrox::core::variable::InheritableVariable;
use fyrox::core::visitor::prelude::*;
use fyrox::gui::inspector::editors::PropertyEditorDefinitionContainer as Editors;
use fyrox::gui::inspector::editors::collection::VecCollectionPropertyEditorDefinition;
use fyrox::gui::inspector::editors::inspectable::InspectablePropertyEditorDefinition;
use smoke_core::fields::{Kind, Value};
use smoke_core::{Color, Key, Stop, TimedBurst, Vec3};

use super::choice::{self, Choice};
use super::fields::Slot;

/// What Fyrox asks of a value that it saves and shows in the inspector.
pub(super) trait Plain:
    Reflect + Visit + TypeUuidProvider + Clone + Default + PartialEq + Send + UnwindSafe
{
}

impl<T: Reflect + Visit + TypeUuidProvider + Clone + Default + PartialEq + Send + UnwindSafe> Plain for T {}

pub(super) trait Mirror: Plain {
    /// `None` for a value of another kind.
    fn reflect(value: &Value) -> Option<Self>;

    fn restore(&self, kind: Kind) -> Value;

    /// Adds what the inspector lacks for this type.
    fn register_editors(_: &Editors) {}
}

pub(super) fn slot_of<T: Mirror>() -> Box<dyn Slot> {
    Box::new(InheritableVariable::<Option<T>>::from(None))
}

/// A row is a kind, its type here, the way there, the way back, and for a list how to add its items' editor.
macro_rules! mirrors {
    ($($Kind:ident: $Type:ty = |$ours:ident| $there:expr, |$theirs:ident| $back:expr $(, $item_editors:expr)?;)*) => {
        $(impl Mirror for $Type {
            fn reflect(value: &Value) -> Option<Self> {
                if let Value::$Kind($ours) = value { Some($there) } else { None }
            }

            fn restore(&self, _: Kind) -> Value {
                let $theirs = self;
                Value::$Kind($back)
            }

            $(fn register_editors(editors: &Editors) {
                $item_editors(editors);
                editors.insert(VecCollectionPropertyEditorDefinition::<<Self as IntoIterator>::Item>::new());
            })?
        })*

        pub(super) fn empty_slot(kind: Kind) -> Box<dyn Slot> {
            match kind {
                $(Kind::$Kind => slot_of::<$Type>(),)*
                Kind::Choice { name, .. } => choice::empty_slot(name),
                _ => unreachable!("settings of the kind {kind:?} need a mirror"),
            }
        }
    };
}

mirrors! {
    Bool: bool = |it| *it, |it| *it;
    U32: u32 = |it| *it, |it| *it;
    U64: u64 = |it| *it, |it| *it;
    F32: f32 = |it| *it, |it| *it;
    F64: f64 = |it| *it, |it| *it;
    Text: String = |text| text.to_string(), |text| text.as_str().into();
    Vector: Vector3<f32> = |it| it.to_array().into(), |it| Vec3::new(it.x, it.y, it.z);
    Color: FyroxColor = |color| to_bytes(*color), |color| from_bytes(*color);
    Keys: Vec<Choice<Key>> =
        |keys| keys.iter().map(|&key| Choice(key)).collect(),
        |keys| list(keys, |key| key.0),
        Choice::<Key>::register_editors;
    Curve: Vec<Timed<f32, f32>> =
        |stops| stops.iter().map(|stop| Timed { at: stop.at, value: stop.value }).collect(),
        |stops| list(stops, |stop| Stop::new(stop.at, stop.value)),
        Timed::<f32, f32>::register_editors;
    Gradient: Vec<Timed<f32, FyroxColor>> =
        |stops| stops.iter().map(|stop| Timed { at: stop.at, value: to_bytes(stop.value) }).collect(),
        |stops| list(stops, |stop| Stop::new(stop.at, from_bytes(stop.value))),
        Timed::<f32, FyroxColor>::register_editors;
    Bursts: Vec<Timed<f64, u32>> =
        |bursts| bursts.iter().map(|burst| Timed { at: burst.at, value: burst.count }).collect(),
        |bursts| list(bursts, |burst| TimedBurst::new(burst.at, burst.value)),
        Timed::<f64, u32>::register_editors;
}

fn list<Theirs, Ours, List: From<Vec<Ours>>>(items: &[Theirs], restore: fn(&Theirs) -> Ours) -> List {
    items.iter().map(restore).collect::<Vec<_>>().into()
}

/// Fyrox's own colour has the inspector's colour picker, and 8 bits a channel.
fn to_bytes(color: Color) -> FyroxColor {
    let [r, g, b, a] = color.to_array().map(|channel| (channel * 255.0).round() as u8);
    FyroxColor { r, g, b, a }
}

fn from_bytes(color: FyroxColor) -> Color {
    let [r, g, b, a] = color.as_frgba().into();
    Color::new(r, g, b, a)
}

/// A value at some time: a stop of a ramp, or a timed burst.
#[derive(Clone, Debug, Default, PartialEq, Visit, Reflect)]
struct Timed<At: Plain, Of: Plain> {
    at: At,
    value: Of,
}

impl<At: Plain, Of: Plain> Timed<At, Of> {
    fn register_editors(editors: &Editors) {
        editors.insert(InspectablePropertyEditorDefinition::<Self>::new());
    }
}

impl<At: Plain, Of: Plain> TypeUuidProvider for Timed<At, Of> {
    fn type_uuid() -> Uuid {
        combine_uuids(uuid!("5a1d83f4-27be-4e90-bc68-d04f9a35c716"), Of::type_uuid())
    }
}
