use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::Error;

macro_rules! keys {
    ($($key:ident)*) => {
        /// A place on the keyboard, named as the web's `KeyboardEvent.code` names it.
        ///
        /// It parses from that name in any letter case.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Key {
            $(#[doc = concat!("`", stringify!($key), "`")] $key,)*
        }

        impl Key {
            /// Every key.
            pub const ALL: &[Self] = &[$(Self::$key),*];

            const CODES: &[&str] = &[$(stringify!($key)),*];

            /// Its `KeyboardEvent.code`.
            pub const fn code(self) -> &'static str {
                Self::CODES[self as usize]
            }
        }
    };
}

// New keys go at the end: saves hold the keys that are down in this order.
keys! {
    KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM KeyN KeyO KeyP KeyQ KeyR KeyS KeyT KeyU KeyV KeyW
    KeyX KeyY KeyZ Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 Space Enter Tab Backspace
    Escape ArrowUp ArrowDown ArrowLeft ArrowRight ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight
    MetaLeft MetaRight CapsLock ContextMenu Insert Delete Home End PageUp PageDown Backquote Minus Equal BracketLeft
    BracketRight Backslash Semicolon Quote Comma Period Slash IntlBackslash IntlRo IntlYen PrintScreen ScrollLock
    Pause NumLock Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 NumpadAdd
    NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadComma NumpadEqual NumpadEnter F1 F2 F3 F4 F5 F6 F7
    F8 F9 F10 F11 F12 F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24
}

impl FromStr for Key {
    type Err = Error;

    fn from_str(code: &str) -> Result<Self, Error> {
        let key = Self::ALL.iter().find(|key| key.code().eq_ignore_ascii_case(code));
        key.copied().ok_or_else(|| Error::UnknownKey(code.to_owned()))
    }
}

impl Serialize for Key {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.code())
    }
}

impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let code = String::deserialize(deserializer)?;
        code.parse().map_err(|_| de::Error::unknown_variant(&code, Self::CODES))
    }
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.code())
    }
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for Key {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Key".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "description": "A `KeyboardEvent.code` name.", "enum": Self::CODES })
    }
}
