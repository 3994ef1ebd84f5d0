//! Undo and redo, by whole copies.

use super::egui::{Button, Context, Key, Modifiers, Ui};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Travel {
    Undo,
    Redo,
}

impl Travel {
    /// What the keys ask for. A text that is being typed has an undo of its own.
    pub fn by_keys(context: &Context) -> Option<Self> {
        let keys = [
            (Modifiers::COMMAND | Modifiers::SHIFT, Key::Z, Self::Redo),
            (Modifiers::COMMAND, Key::Y, Self::Redo),
            (Modifiers::COMMAND, Key::Z, Self::Undo),
        ];
        let is_free = !context.wants_keyboard_input();
        let pressed =
            keys.into_iter().find(|&(with, key, _)| is_free && context.input_mut(|it| it.consume_key(with, key)));
        pressed.map(|(.., travel)| travel)
    }
}

#[derive(Default)]
pub struct History<T> {
    past: Vec<T>,
    present: T,
    future: Vec<T>,
}

impl<T: Clone + PartialEq> History<T> {
    pub fn new(present: T) -> Self {
        Self { past: Vec::new(), present, future: Vec::new() }
    }

    /// Makes one step of all that has changed since the last call.
    pub fn settle(&mut self, now: &T) {
        if *now != self.present {
            self.past.push(std::mem::replace(&mut self.present, now.clone()));
            self.future.clear();
        }
    }

    /// Makes the same change to every state, as no step.
    pub fn rewrite(&mut self, change: impl FnMut(&mut T)) {
        self.past.iter_mut().chain([&mut self.present]).chain(&mut self.future).for_each(change);
    }

    /// The state one step from `now`, if there is one.
    pub fn travel(&mut self, now: &T, travel: Travel) -> Option<T> {
        self.settle(now);
        let (from, to) = match travel {
            Travel::Undo => (&mut self.past, &mut self.future),
            Travel::Redo => (&mut self.future, &mut self.past),
        };
        to.push(std::mem::replace(&mut self.present, from.pop()?));
        Some(self.present.clone())
    }

    pub fn buttons(&self, ui: &mut Ui) -> Option<Travel> {
        let mut button = |name, keys, steps: &[T]| {
            ui.add_enabled(!steps.is_empty(), Button::new(name)).on_hover_text(keys).clicked()
        };
        let (undo, redo) = (button("Undo", "Ctrl+Z", &self.past), button("Redo", "Ctrl+Y", &self.future));
        undo.then_some(Travel::Undo).or(redo.then_some(Travel::Redo))
    }
}
