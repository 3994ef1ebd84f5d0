//! Keeps the demo playable with no GPU, where Fyrox's lighting takes a large part of a second at the window's size.

use std::time::Duration;

use anyhow::Result;
use fyrox::resource::texture::{TextureResource, TextureResourceExtension};

use super::hud::Hud;
use crate::rig::Rig;

const SLOW_FRAME: Duration = Duration::from_millis(100);
/// Fewer in a row can be shaders compiling.
const SLOW_FRAMES: u32 = 4;
const SMALL_HEIGHT: u32 = 240;

#[derive(Default)]
pub struct Pace {
    slow_frames: u32,
    /// The window's size when the small picture was made.
    window: (u32, u32),
}

impl Pace {
    /// Once drawing has proved slow, draws the scene small and plain, and stretches it.
    pub fn adapt(&mut self, drawing: Duration, rig: &mut Rig, hud: &Hud) -> Result<()> {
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
        hud.show_picture(rig, picture);
        Ok(())
    }
}
