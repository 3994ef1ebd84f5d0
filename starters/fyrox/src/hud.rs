//! The racks and a line of text, as Fyrox widgets.

use adapter_fyrox::raster::stage::Mark;
use fyrox::core::algebra::Vector2;
use fyrox::core::color::Color;
use fyrox::core::pool::Handle;
use fyrox::gui::border::{Border, BorderBuilder};
use fyrox::gui::brush::Brush;
use fyrox::gui::formatted_text::WrapMode;
use fyrox::gui::text::{Text, TextBuilder, TextMessage};
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::{Thickness, UserInterface};

/// The widgets.
#[derive(Clone)]
pub struct Hud {
    text: Handle<Text>,
    /// As many as there have ever been marks at once.
    boxes: Vec<Handle<Border>>,
}

impl Hud {
    /// Adds them to `ui`.
    pub fn new(ui: &mut UserInterface, message: &str) -> Self {
        let widget = WidgetBuilder::new().with_desired_position(Vector2::new(12.0, 10.0)).with_width(780.0);
        let text = TextBuilder::new(widget.with_foreground(Brush::Solid(Color::WHITE).into()))
            .with_text(message)
            .with_font_size(18.0.into())
            .with_wrap(WrapMode::Word)
            .with_shadow(true)
            .build(&mut ui.build_ctx());
        Self { text, boxes: Vec::new() }
    }

    /// Replaces the line of text.
    pub fn say(&self, ui: &UserInterface, message: String) {
        ui.send(self.text, TextMessage::Text(message));
    }

    /// Shows these marks, and no others.
    pub fn show_marks(&mut self, ui: &mut UserInterface, marks: impl Iterator<Item = Mark>) {
        let mut shown = 0;
        for Mark { rect: [x, y, width, height], color: [r, g, b, a], .. } in marks {
            if shown == self.boxes.len() {
                let plain = BorderBuilder::new(WidgetBuilder::new()).with_stroke_thickness(Thickness::zero().into());
                self.boxes.push(plain.build(&mut ui.build_ctx()));
            }
            let messages = [
                WidgetMessage::DesiredPosition(Vector2::new(x, y)),
                WidgetMessage::Width(width),
                WidgetMessage::Height(height),
                WidgetMessage::Background(Brush::Solid(Color::from_rgba(r, g, b, a)).into()),
            ];
            messages.into_iter().for_each(|message| ui.send(self.boxes[shown], message));
            shown += 1;
        }
        for (index, &mark) in self.boxes.iter().enumerate() {
            ui.send(mark, WidgetMessage::Visibility(index < shown));
        }
    }
}
