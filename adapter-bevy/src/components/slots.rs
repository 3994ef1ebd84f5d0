//! Settings as values that Bevy can reflect. They follow `smoke-core`'s tables of fields, so that none can be missed.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::reflect::{NamedField, TypeRegistry};
use smoke_core::fields::{Field, Kind, Settings, Value};
use smoke_core::{Stop, TimedBurst};

use crate::input::{key_code_of, key_of};

/// One slot for each of some settings' fields. Copies share them, so they are cheap to keep and to compare.
#[derive(Clone)]
pub(super) struct Slots(Arc<[Slot]>);

impl Slots {
    pub fn of<S: Settings>(settings: &S) -> Self {
        Self(S::FIELDS.iter().map(|field| Slot::new(field.kind, settings.get(field.name))).collect())
    }

    pub fn settings<S: Settings>(&self) -> S {
        let mut settings = S::default();
        for (field, slot) in S::FIELDS.iter().zip(&*self.0) {
            // Only reflection can have written a value that is none of the field's.
            if let Err(error) = settings.set(field.name, slot.value(field.kind)) {
                error!("A smoke setting is left at its default: {error}");
            }
        }
        settings
    }

    pub fn get(&self, index: usize) -> Option<&dyn PartialReflect> {
        self.0.get(index).map(Slot::reflected)
    }

    pub fn get_mut(&mut self, index: usize) -> Option<&mut dyn PartialReflect> {
        Arc::make_mut(&mut self.0).get_mut(index).map(Slot::reflected_mut)
    }
}

impl PartialEq for Slots {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

/// A stop of a ramp, or a timed burst.
#[derive(Clone, Debug, Default, PartialEq, Reflect)]
#[type_path = "adapter_bevy"]
struct Timed<At, Value> {
    at: At,
    value: Value,
}

/// A value of a kind that Bevy has no type for. It is kept, though an inspector cannot look into it.
#[derive(Clone, Debug, PartialEq, Reflect)]
#[type_path = "adapter_bevy"]
#[reflect(opaque, Clone, Debug, PartialEq)]
struct Opaque(Value);

/// Each row is a kind of value, the type that it is reflected as, and the ways there and back.
macro_rules! slots {
    ($($Kind:ident($Type:ty), |$ours:ident| $there:expr, |$bevys:ident| $back:expr;)*) => {
        /// `None` is the default, which may follow other settings.
        #[derive(Clone, PartialEq)]
        enum Slot {
            $($Kind(Option<$Type>),)*
            /// By its name, as its enum is only known at run time.
            Choice(Option<String>),
            Other(Option<Opaque>),
        }

        impl Slot {
            fn new(kind: Kind, value: Option<Value>) -> Self {
                match (kind, value) {
                    $((_, Some(Value::$Kind($ours))) => Self::$Kind(Some($there)),)*
                    $((Kind::$Kind, _) => Self::$Kind(None),)*
                    (_, Some(Value::Choice(name))) => Self::Choice(Some(name.into())),
                    (Kind::Choice { .. }, _) => Self::Choice(None),
                    (_, value) => Self::Other(value.map(Opaque)),
                }
            }

            fn value(&self, kind: Kind) -> Option<Value> {
                match self {
                    $(Self::$Kind(value) => value.as_ref().map(|$bevys| Value::$Kind($back)),)*
                    Self::Choice(name) => name.as_deref().map(|name| choice(kind, name)),
                    Self::Other(value) => value.clone().map(|value| value.0),
                }
            }

            fn reflected(&self) -> &dyn PartialReflect {
                match self {
                    $(Self::$Kind(value) => value,)*
                    Self::Choice(value) => value,
                    Self::Other(value) => value,
                }
            }

            fn reflected_mut(&mut self) -> &mut dyn PartialReflect {
                match self {
                    $(Self::$Kind(value) => value,)*
                    Self::Choice(value) => value,
                    Self::Other(value) => value,
                }
            }
        }

        pub(super) fn describe(field: &Field) -> NamedField {
            match field.kind {
                $(Kind::$Kind => NamedField::new::<Option<$Type>>(field.name),)*
                Kind::Choice { .. } => NamedField::new::<Option<String>>(field.name),
                _ => NamedField::new::<Option<Opaque>>(field.name),
            }
        }

        pub(super) fn register_types(registry: &mut TypeRegistry) {
            $(registry.register::<Option<$Type>>();)*
            registry.register::<Option<Opaque>>();
        }
    };
}

slots! {
    Bool(bool), |it| it, |it| *it;
    U32(u32), |it| it, |it| *it;
    U64(u64), |it| it, |it| *it;
    F32(f32), |it| it, |it| *it;
    F64(f64), |it| it, |it| *it;
    Text(String), |text| text.to_string(), |text| text.as_str().into();
    Vector(Vec3), |vector| vector.to_array().into(), |vector| vector.to_array().into();
    Color(Color), |color| bevy_color(color), |color| our_color(*color);
    Keys(Vec<KeyCode>),
        |keys| keys.iter().filter_map(|&key| key_code_of(key)).collect(),
        |codes| codes.iter().filter_map(|&code| key_of(code)).collect();
    Curve(Vec<Timed<f32, f32>>),
        |stops| stops.iter().map(|&Stop { at, value }| Timed { at, value }).collect(),
        |stops| stops.iter().map(|stop| Stop::new(stop.at, stop.value)).collect();
    Gradient(Vec<Timed<f32, Color>>),
        |stops| stops.iter().map(|&Stop { at, value }| Timed { at, value: bevy_color(value) }).collect(),
        |stops| stops.iter().map(|stop| Stop::new(stop.at, our_color(stop.value))).collect();
    Bursts(Vec<Timed<f64, u32>>),
        |bursts| bursts.iter().map(|burst| Timed { at: burst.at, value: burst.count }).collect(),
        |bursts| bursts.iter().map(|burst| TimedBurst::new(burst.at, burst.value)).collect();
}

fn bevy_color(color: smoke_core::Color) -> Color {
    Srgba::from_f32_array(color.to_array()).into()
}

fn our_color(color: Color) -> smoke_core::Color {
    color.to_srgba().to_f32_array().into()
}

/// An unknown name stays text, which the settings then refuse with a list of the choices.
fn choice(kind: Kind, name: &str) -> Value {
    let choices = if let Kind::Choice { choices, .. } = kind { choices } else { &[] };
    let known = choices.iter().find(|choice| choice.eq_ignore_ascii_case(name));
    known.map_or_else(|| Value::Text(name.into()), |choice| Value::Choice(choice))
}
