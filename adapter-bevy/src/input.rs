//! Bevy's keys, by their `KeyboardEvent.code` names.

use bevy::input::keyboard::{KeyCode, KeyboardInput};
use bevy::prelude::*;
use bevy::reflect::enums::{DynamicEnum, Enum};
use smoke_core::Key;

use crate::Smoke;
use crate::smoke::Order;

/// The key that settings know this one of Bevy's by, if any.
pub fn key_of(code: KeyCode) -> Option<Key> {
    Key::ALL.iter().copied().find(|&key| bevy_name(key) == code.variant_name())
}

/// Bevy's code for one of the settings' keys, if it has one.
pub fn key_code_of(key: Key) -> Option<KeyCode> {
    KeyCode::from_reflect(&DynamicEnum::new(bevy_name(key), ()))
}

fn bevy_name(key: Key) -> &'static str {
    match key {
        Key::MetaLeft => "SuperLeft",
        Key::MetaRight => "SuperRight",
        _ => key.code(),
    }
}

/// Messages keep the order and the number of the taps in one frame, which `ButtonInput` does not.
pub(crate) fn read_keys(mut keys: MessageReader<KeyboardInput>, time: Res<Time<Virtual>>, mut smoke: ResMut<Smoke>) {
    for input in keys.read() {
        let Some(key) = key_of(input.key_code) else { continue };
        if !input.state.is_pressed() {
            smoke.orders.push(Order::KeyUp(key));
        } else if !input.repeat && !time.is_paused() {
            smoke.orders.push(Order::KeyDown(key));
        }
    }
}
