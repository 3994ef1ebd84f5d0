//! `render`: draws each frame into a render target, and reads it back.

use adapter_macroquad::raster::Still;
use adapter_macroquad::raster::stage::{self, view};
use adapter_macroquad::scene::Direct;
use adapter_macroquad::{DepthTarget, Painter};
use anyhow::Result;
use devkit::{Frame, Render};
use macroquad::prelude::*;
use starter_macroquad::stage::{Stage, camera, draw_racks};

pub async fn run(mut job: Render) -> Result<()> {
    let [width, height] = job.size();
    let target = DepthTarget::new(width, height)?;
    let size = uvec2(width, height).as_vec2();
    let (mut stage, mut cpu_stage) = (Stage::new()?, stage::Stage::default());
    while let Some(frame) = job.next_frame(&mut Direct) {
        let is_bottom_first = matches!(frame, Frame::Scene(_));
        match frame {
            Frame::Still(still) => draw_still(still, &mut stage.painter, &target),
            Frame::Scene(playback) => {
                let view = view(playback, [width, height])?;
                let camera = camera(playback, &view, Some(&target));
                stage.draw_solids(playback, &camera);
                // macroquad has no lights. So that back ends can be compared, a lit stage has the CPU's colours.
                if playback.lights().next().is_some() {
                    let colors = Texture2D::from_rgba8(width as u16, height as u16, cpu_stage.paint(playback, &view).0);
                    look_at(&target, size / 2.0, vec2(1.0, -1.0));
                    draw_texture(&colors, 0.0, 0.0, WHITE);
                }
                stage.draw_smoke(playback, &camera);
                look_at(&target, size / 2.0, vec2(1.0, -1.0));
                draw_racks(playback, &view);
            }
        }
        // This also draws what macroquad has batched.
        set_default_camera();
        let pixels = target.texture.get_texture_data().bytes;
        if is_bottom_first {
            job.submit(&pixels.rchunks(4 * width as usize).collect::<Vec<_>>().concat())?;
        } else {
            job.submit(&pixels)?;
        }
        next_frame().await;
    }
    job.finish()
}

fn draw_still(still: &Still, painter: &mut Painter, target: &RenderTarget) {
    let look_at_world = || look_at(target, still.camera.center, Vec2::splat(still.camera.zoom));
    look_at_world();
    clear_background(still.background.into());
    painter.draw_bottom(still);

    look_at(target, target.texture.size() / 2.0, Vec2::ONE);
    for ship in &still.ships {
        let [x, y, width, height] = ship.rect;
        draw_rectangle(x, y, width, height, ship.color.into());
    }

    look_at_world();
    still.beams().for_each(|beam| painter.draw_beam(&beam));
    painter.draw_top(still);
}

/// Sets a 2D camera with this many pixels to the unit.
fn look_at(target: &RenderTarget, center: Vec2, zoom: Vec2) {
    let zoom = 2.0 * zoom / target.texture.size();
    set_camera(&Camera2D { target: center, zoom, render_target: Some(target.clone()), ..Default::default() });
}
