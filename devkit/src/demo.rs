//! The demo that the engines with a scene graph play: a scene, behind the player's car, with something to shoot.

use anyhow::Result;
use smoke_core::scene::{Host, Playback, Scene};
use smoke_core::text::FileWatch;
use smoke_core::{Space, Vec3};
use smoke_raster::View;

use crate::DemoOptions;

/// The line of text that it shows.
pub const HELP: &str =
    "WASD drives    Space lays smoke    Click: explosion    Right click: beam    R: again    Esc: quit";
/// In metres.
const BLAST_RADIUS: f32 = 3.5;
const TUNNEL_RADIUS: f32 = 1.5;
/// In seconds.
const BEAM_FADES: f64 = 0.5;
const HOLE_CLOSES: f64 = 2.5;

/// The scene that the options name, or else the demo's own.
pub fn load(options: &DemoOptions) -> Result<Scene> {
    match &options.scene {
        Some(path) => crate::load_scene(path),
        None => Ok(Scene::load(include_bytes!("../../scenes/getaway.json"), "getaway.json")?),
    }
}

/// Watches the scene's file, if there is one, for saves from now on.
pub fn watch(options: &DemoOptions) -> Option<FileWatch> {
    let mut file = FileWatch::new(options.scene.as_ref()?);
    file.poll();
    Some(file)
}

/// Plays a scene from its start, as the options say.
pub fn start(options: &DemoOptions, scene: &Scene, host: &mut dyn Host) -> Result<Playback> {
    let mut playback = Playback::with_host(scene, host)?;
    options.timing.press_keys(&mut playback);
    if let Some(look) = options.look {
        playback.world_mut().tune(|settings| settings.with_look(look))?;
    }
    if let Some(player) = playback.player() {
        playback.follow(player);
    }
    Ok(playback)
}

/// Makes an explosion under the cursor, or with any button but the left one fires a beam there.
pub fn click(playback: &mut Playback, view: &View, cursor: [f32; 2], is_left: bool) {
    let player = playback.player().and_then(|player| playback.body(player));
    let height = player.map_or(1.0, |body| body.pose.position.y);
    let [eye, ahead] = [0.0, 1.0].map(|depth| view.unproject(cursor, depth));
    let reach = (height - eye.y) / (ahead.y - eye.y);
    if reach <= 0.0 {
        return;
    }
    let spot = eye.lerp(ahead, reach);
    if is_left {
        playback.world_mut().carve(spot, spot, BLAST_RADIUS, HOLE_CLOSES);
        playback.world_mut().explosion(spot + Vec3::Y, BLAST_RADIUS);
    } else {
        let muzzle =
            player.map_or(eye - Vec3::Y, |it| it.pose.position + it.pose.heading(Space::ThreeD) * it.size.z / 2.0);
        playback.fire_beam(muzzle, spot, BEAM_FADES);
        playback.world_mut().carve(muzzle, spot, TUNNEL_RADIUS, HOLE_CLOSES);
    }
}
