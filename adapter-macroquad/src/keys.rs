//! macroquad's keys, by their `KeyboardEvent.code` names.

use macroquad::input::{KeyCode, is_key_down, is_key_pressed, is_key_released};
use smoke_core::{Key, World};

/// Each name is ours, and macroquad's too unless that follows it.
macro_rules! keys {
    (@code $key:ident) => { KeyCode::$key };
    (@code $key:ident $code:ident) => { KeyCode::$code };
    ($($key:ident $(= $code:ident)?)*) => { &[$((Key::$key, keys!(@code $key $($code)?))),*] };
}

const KEYS: &[(Key, KeyCode)] = keys! {
    KeyA=A KeyB=B KeyC=C KeyD=D KeyE=E KeyF=F KeyG=G KeyH=H KeyI=I KeyJ=J KeyK=K KeyL=L KeyM=M KeyN=N KeyO=O KeyP=P
    KeyQ=Q KeyR=R KeyS=S KeyT=T KeyU=U KeyV=V KeyW=W KeyX=X KeyY=Y KeyZ=Z Digit0=Key0 Digit1=Key1 Digit2=Key2
    Digit3=Key3 Digit4=Key4 Digit5=Key5 Digit6=Key6 Digit7=Key7 Digit8=Key8 Digit9=Key9 Numpad0=Kp0 Numpad1=Kp1
    Numpad2=Kp2 Numpad3=Kp3 Numpad4=Kp4 Numpad5=Kp5 Numpad6=Kp6 Numpad7=Kp7 Numpad8=Kp8 Numpad9=Kp9 NumpadAdd=KpAdd
    NumpadSubtract=KpSubtract NumpadMultiply=KpMultiply NumpadDivide=KpDivide NumpadDecimal=KpDecimal
    NumpadEqual=KpEqual NumpadEnter=KpEnter ArrowUp=Up ArrowDown=Down ArrowLeft=Left ArrowRight=Right
    ShiftLeft=LeftShift ShiftRight=RightShift ControlLeft=LeftControl ControlRight=RightControl AltLeft=LeftAlt
    AltRight=RightAlt MetaLeft=LeftSuper MetaRight=RightSuper BracketLeft=LeftBracket BracketRight=RightBracket
    ContextMenu=Menu Backquote=GraveAccent Quote=Apostrophe IntlBackslash=World1 Space Enter Tab Backspace Escape
    CapsLock Insert Delete Home End PageUp PageDown Minus Equal Backslash Semicolon Comma Period Slash PrintScreen
    ScrollLock Pause NumLock F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 F13 F14 F15 F16 F17 F18 F19 F20 F21 F22 F23 F24
};

/// Gives the world this frame's keys, so that a deploy key deploys. Call it once a frame, before the update.
///
/// A tap shorter than a frame counts. Holding a key, and the system's key repeat, do not.
pub fn read_keys(world: &mut World) {
    for (key, down) in key_changes() {
        if down {
            world.key_down(key);
        } else {
            world.key_up(key);
        }
    }
}

/// The keys that went down (`true`) or up in this frame, for a game that sends its input elsewhere first.
///
/// Each press comes after a release of the same key, in case the real one fell in a frame that was not read.
pub fn key_changes() -> impl Iterator<Item = (Key, bool)> {
    KEYS.iter().flat_map(|&(key, code)| {
        let pressed = is_key_pressed(code);
        let released = is_key_released(code) && !is_key_down(code);
        [pressed.then_some((key, false)), pressed.then_some((key, true)), released.then_some((key, false))]
            .into_iter()
            .flatten()
    })
}

/// Our name for one of macroquad's keys, if the web has one for it.
///
/// ```
/// # use adapter_macroquad::{Key, key_of};
/// # use macroquad::input::KeyCode;
/// assert_eq!(key_of(KeyCode::Up), Some(Key::ArrowUp));
/// ```
pub fn key_of(code: KeyCode) -> Option<Key> {
    KEYS.iter().find(|(_, candidate)| *candidate == code).map(|&(key, _)| key)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_that_macroquad_has_is_mapped_once() {
        let unmapped = Key::ALL.iter().filter(|key| KEYS.iter().all(|(mapped, _)| mapped != *key));
        assert_eq!(unmapped.copied().collect::<Vec<_>>(), [Key::IntlRo, Key::IntlYen, Key::NumpadComma]);
        assert!(KEYS.iter().all(|&(key, code)| key_of(code) == Some(key)));
    }
}
