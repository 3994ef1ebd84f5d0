//! The racks and a line of text, as Fyrox widgets.

use adapter_fyrox::raster::stage::Mark;
use fyrox::core::algebra::Vector2;
use fyrox::core::color::Color;
use fyrox::core::pool::Handle;
use fyrox::gui::border::{Border, BorderBuilder};
use fyrox::gui::brush::Brush;
use fyrox::gui::formatted_text::WrapMode;
use fyrox::gui::image::{Image, ImageBuilder, ImageMessage};
use fyrox::gui::text::{Text, TextBuilder, TextMessage};
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::{Thickness, UserInterface};
use fyrox::resource::texture::TextureResource;

use crate::rig::Rig;

pub struct Hud {
    ui: Handle<UserInterface>,
    text: Handle<Text>,
    picture: Handle<Image>,
    /// As many as there have ever been marks at once.
    boxes: Vec<Handle<Border>>,
}

impl Hud {
    pub fn new(rig: &mut Rig, message: &str) -> Self {
        let mut ui = UserInterface::new(rig.renderer().get_frame_bounds());
        let picture = ImageBuilder::new(WidgetBuilder::new().with_visibility(false));
        let picture = picture
            .with_flip(true)
            .with_sync_with_texture_size(false)
            .with_keep_aspect_ratio(false)
            .build(&mut ui.build_ctx());
        let widget = WidgetBuilder::new().with_desired_position(Vector2::new(12.0, 10.0)).with_width(900.0);
        let text = TextBuilder::new(widget.with_foreground(Brush::Solid(Color::WHITE).into()))
            .with_text(message)
            .with_font_size(18.0.into())
            .with_wrap(WrapMode::Word)
            .with_shadow(true)
            .build(&mut ui.build_ctx());
        Self { ui: rig.engine.user_interfaces.add(ui), text, picture, boxes: Vec::new() }
    }

    pub fn say(&self, rig: &mut Rig, message: String) {
        rig.engine.user_interfaces[self.ui].send(self.text, TextMessage::Text(message));
    }

    /// Stretches a picture over the window, under the rest.
    pub fn show_picture(&self, rig: &mut Rig, picture: TextureResource) {
        let window = rig.renderer().get_frame_bounds();
        let ui = &rig.engine.user_interfaces[self.ui];
        ui.send(self.picture, ImageMessage::Texture(Some(picture)));
        let messages =
            [WidgetMessage::Width(window.x), WidgetMessage::Height(window.y), WidgetMessage::Visibility(true)];
        messages.into_iter().for_each(|message| ui.send(self.picture, message));
    }

    pub fn show_marks(&mut self, rig: &mut Rig, marks: impl Iterator<Item = Mark>) {
        let ui = &mut rig.engine.user_interfaces[self.ui];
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
        while ui.poll_message().is_some() {}
    }
}
