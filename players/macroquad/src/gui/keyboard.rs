//! A canvas brings up no keyboard on a phone. So there a field's text is typed into the page, and then handed to egui.

use super::egui::{Context, Event, Id, Key, Modifiers, OutputCommand};
use crate::host::{self, Typed};

#[derive(Default)]
pub struct ScreenKeyboard {
    /// The text field that has the focus, and whether the page has been given its text.
    field: Option<(Id, bool)>,
}

fn press(key: Key, modifiers: Modifiers) -> Event {
    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }
}

impl ScreenKeyboard {
    pub fn before(&mut self, context: &Context) {
        let select_all = press(Key::A, Modifiers::COMMAND);
        let events = match self.field {
            // Only a copy gets the text out of any kind of field.
            Some((_, false)) => vec![select_all, Event::Copy],
            Some((_, true)) => match host::typed() {
                Typed::NotYet => return,
                Typed::Cancelled => return context.memory_mut(|memory| memory.stop_text_input()),
                Typed::Entered(text) => {
                    vec![
                        select_all,
                        press(Key::Backspace, Modifiers::NONE),
                        Event::Text(text),
                        press(Key::Enter, Modifiers::NONE),
                    ]
                }
            },
            None => return,
        };
        context.input_mut(|input| input.events.extend(events));
    }

    pub fn after(&mut self, context: &Context) {
        let is_typing = host::is_touched() && context.output(|output| output.ime.is_some());
        let focused = context.memory(|memory| memory.focused()).filter(|_| is_typing);
        match (self.field, focused) {
            (Some((field, false)), Some(focused)) if field == focused => {
                let copied = context.output_mut(|output| std::mem::take(&mut output.commands));
                let text = copied
                    .into_iter()
                    .find_map(|it| if let OutputCommand::CopyText(text) = it { Some(text) } else { None });
                host::ask_for_text(Some(&text.unwrap_or_default()));
                self.field = Some((field, true));
            }
            (Some((field, true)), Some(focused)) if field == focused => {}
            (last, _) => {
                last.inspect(|_| host::ask_for_text(None));
                self.field = focused.map(|field| (field, false));
            }
        }
    }
}
