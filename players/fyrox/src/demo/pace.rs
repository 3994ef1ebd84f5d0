//! Keeps the demo playable with no GPU, where Fyrox's lighting takes a large part of a second at the window's size.

use std::time::Duration;

use anyhow::Result;
use fyrox::core::pool::Handle;
use fyrox::gui::UserInterface;
use fyrox::gui::image::{Image, ImageBuilder, ImageMessage};
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::resource::texture::{TextureResource, TextureResourceExtension};
use player_fyrox::rig::Rig;

const SLOW_FRAME: Duration = Duration::from_millis(100);
/// Fewer in a row can be shaders compiling.
const SLOW_FRAMES: u32 = 4;
const SMALL_HEIGHT: u32 = 240;

pub struct Pace {
    /// Stretches the small picture over the window.
    image: Handle<Image>,
    slow_frames: u32,
    /// The window's size when the small picture was made.
    window: (u32, u32),
}

impl Pace {
    /// Make it before the widgets that go over the picture.
    pub fn new(ui: &mut UserInterface) -> Self {
        let image = ImageBuilder::new(WidgetBuilder::new().with_visibility(false))
            .with_flip(true)
            .with_sync_with_texture_size(false)
            .with_keep_aspect_ratio(false)
            .build(&mut ui.build_ctx());
        Self { image, slow_frames: 0, window: (0, 0) }
    }

    /// Once drawing has proved slow, draws the scene small and plain, and stretches it.
    pub fn adapt(&mut self, drawing: Duration, rig: &mut Rig) -> Result<()> {
        if self.slow_frames < SLOW_FRAMES {
            self.slow_frames = if drawing > SLOW_FRAME { self.slow_frames + 1 } else { 0 };
            return Ok(());
        }
        let window @ (width, height) = rig.renderer().get_frame_size();
        if std::mem::replace(&mut self.window, window) == window {
            return Ok(());
        }
        let mut quality = rig.renderer().get_quality_settings();
        (quality.fxaa, quality.csm_settings.pcf, quality.csm_settings.size) = (false, false, 512);
        rig.renderer().set_quality_settings(&quality)?;
        let small_height = SMALL_HEIGHT.min(height);
        let picture = TextureResource::new_render_target((width * small_height).div_ceil(height), small_height);
        rig.engine.scenes[rig.scene].rendering_options.render_target = Some(picture.clone());
        let ui = rig.engine.user_interfaces.first();
        ui.send(self.image, ImageMessage::Texture(Some(picture)));
        let [width, height] = [width, height].map(|side| side as f32);
        let messages = [WidgetMessage::Width(width), WidgetMessage::Height(height), WidgetMessage::Visibility(true)];
        messages.into_iter().for_each(|message| ui.send(self.image, message));
        Ok(())
    }
}
