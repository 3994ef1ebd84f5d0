//! Fyrox's keys by their `KeyboardEvent.code` names.

use fyrox::event::{ElementState, Event, WindowEvent};
use fyrox::gui::message::{KeyCode, OsEvent};
use fyrox::utils::translate_event;
use smoke_core::Key;

/// The key that settings know this one of Fyrox's by, if any.
pub fn key_of(code: KeyCode) -> Option<Key> {
    match code {
        KeyCode::SuperLeft => Some(Key::MetaLeft),
        KeyCode::SuperRight => Some(Key::MetaRight),
        _ => Key::ALL.iter().copied().find(|key| key.code() == code.as_ref()),
    }
}

/// A release or a fresh press. Key repeat is neither, nor is a key that was already down when the window got the focus.
pub(crate) fn key_change(event: &Event<()>) -> Option<OsEvent> {
    let Event::WindowEvent { event: change @ WindowEvent::KeyboardInput { event: key, is_synthetic, .. }, .. } = event
    else {
        return None;
    };
    let is_stale = key.state == ElementState::Pressed && (key.repeat || *is_synthetic);
    if is_stale { None } else { translate_event(change) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_has_a_fyrox_key() {
        for &key in Key::ALL {
            let code: KeyCode = key.code().replace("Meta", "Super").parse().unwrap_or(KeyCode::Unknown);
            assert_eq!(key_of(code), Some(key));
        }
    }
}
