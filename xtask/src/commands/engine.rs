//! Hands a command over to an engine's player, which is built only when it is asked for.

use anyhow::{Result, bail, ensure};
use devkit::{Backend, Display, Play, files};
use smoke_core::scene::Document;

pub fn play(play: &Play) -> Result<()> {
    let (backend, file) = match play {
        Play::Render(options) => (options.backend, options.file.as_ref()),
        Play::Trace(options) => (options.backend, Some(&options.scene)),
        Play::Demo(options) => (options.engine(), options.scene.as_ref()),
    };
    let build: &[&str] = match backend {
        Backend::Macroquad => &["--package", "player-macroquad", "--release"],
        Backend::Fyrox => &["--package", "player-fyrox"],
        Backend::Bevy => &["--package", "player-bevy"],
        Backend::Wgpu if !matches!(play, Play::Demo(_)) => &["--package", "player-wgpu"],
        Backend::Wgpu | Backend::Cpu => bail!("the demo needs a window: choose --backend macroquad, fyrox or bevy"),
    };
    // A broken scene is refused now, and not after an engine has been built.
    if let Some(path) = file {
        let (bytes, name) = (files::read_scene(path)?, path.display().to_string());
        let document = Document::parse(&bytes, &name)?;
        if !(matches!(play, Play::Render(_)) && document.has_number("width")) {
            devkit::scene_beside(&document, path)?;
        }
    }
    ensure!(Display::exists() || !matches!(play, Play::Demo(_)), "the demo needs a window, and DISPLAY is not set");
    let display = (backend != Backend::Wgpu).then(Display::ensure).transpose()?;
    super::hand_over(build, 1, display.as_ref())
}
