//! Asks which game to play.

use devkit::Game;
use macroquad::prelude::*;

use crate::ink::{self, ACCENT, FAINT, INK, WELL};

const GAMES: [(Game, KeyCode, &str, &str); 2] = [
    (Game::BreakIn, KeyCode::Key1, "1 BREAK-IN", "Sneak past the guards, with grenades that fill a corridor."),
    (Game::Getaway, KeyCode::Key2, "2 GETAWAY", "Lose the police behind a smoke screen, and tune it as you drive."),
];

/// None if the window is closed first.
pub async fn ask() -> Option<Game> {
    while !is_quit_requested() {
        clear_background(Color::from_hex(0x10131a));
        let middle = vec2(screen_width(), screen_height()) / 2.0;
        ink::shout("SMOKE", middle - vec2(0.0, 170.0), 4, INK);
        let mut chosen = None;
        for ((game, key, title, hint), top) in GAMES.into_iter().zip([-110.0, 10.0]) {
            let card = Rect::new(middle.x - 270.0, middle.y + top, 540.0, 100.0);
            let is_under_pointer = card.contains(mouse_position().into());
            ink::fill(card, WELL.with_alpha(if is_under_pointer { 1.0 } else { 0.6 }));
            ink::shout(title, card.center() - vec2(0.0, 16.0), 3, ACCENT);
            ink::shout(hint, card.center() + vec2(0.0, 26.0), 1, INK);
            if is_key_pressed(key) || (is_under_pointer && is_mouse_button_released(MouseButton::Left)) {
                chosen = Some(game);
            }
        }
        ink::shout("In Bevy, in the first person: cargo xtask demo --game walk", middle + vec2(0.0, 150.0), 1, FAINT);
        next_frame().await;
        if chosen.is_some() {
            return chosen;
        }
    }
    None
}
