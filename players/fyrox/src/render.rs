//! `render`: the smoke and the beams take a game's way to the picture, and overlays stand in for the game's own drawing.

use std::cell::RefCell;
use std::f32::consts::PI;
use std::rc::Rc;

use adapter_fyrox::raster::stage::{self, Stage};
use adapter_fyrox::raster::{Canvas, CpuPainter, Still};
use adapter_fyrox::scene::Playback;
use adapter_fyrox::{Space, World};
use anyhow::{Context as _, Result};
use devkit::{Frame, Render, RenderOptions};
use fyrox::core::algebra::{UnitQuaternion, Vector3};
use fyrox::core::pool::Handle;
use fyrox::event_loop::EventLoop;
use fyrox::resource::texture::{TextureResource, TextureResourceExtension};
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::camera::{Camera, CameraBuilder, OrthographicProjection, Projection};
use fyrox::scene::graph::Graph;
use fyrox::window::WindowAttributes;
use player_fyrox::rig::Rig;
use starter_fyrox::camera;

use crate::host::NodeHost;
use crate::overlay::Overlay;

pub fn run(options: &RenderOptions) -> Result<()> {
    let mut host = NodeHost::new()?;
    let mut job = Render::open(options, &mut host)?;
    let mut studio = Studio::new(&mut host.rig, job.size())?;
    while let Some(frame) = job.next_frame(&mut host) {
        let pixels = match frame {
            Frame::Still(still) => studio.still(&mut host.rig, still)?,
            Frame::Scene(playback) => studio.scene(&mut host.rig, playback)?,
        };
        job.submit(&pixels)?;
    }
    job.finish()
}

struct Studio {
    size: [u32; 2],
    camera: Handle<Camera>,
    backdrop: Rc<RefCell<Overlay>>,
    ships: Rc<RefCell<Overlay>>,
    stage: Stage,
}

impl Studio {
    fn new(rig: &mut Rig, size @ [width, height]: [u32; 2]) -> Result<Self> {
        let event_loop = EventLoop::new().context("there is no display")?;
        rig.open_window(event_loop, WindowAttributes::default().with_visible(false))?;
        let target = TextureResource::new_render_target(width, height);
        rig.engine.scenes[rig.scene].rendering_options.render_target = Some(target);
        let camera = CameraBuilder::new(BaseBuilder::new()).build(rig.graph());

        let [bottom, top] = rig.smoke.render_passes();
        let renderer = rig.renderer();
        let overlay = || Overlay::new(renderer.graphics_server()).map(RefCell::new).map(Rc::new);
        let (backdrop, ships) = (overlay()?, overlay()?);
        for pass in [backdrop.clone(), bottom, ships.clone(), top] {
            renderer.add_render_pass(pass);
        }
        // The backdrop covers whatever these would do.
        let mut quality = renderer.get_quality_settings();
        (quality.use_ssao, quality.fxaa, quality.hdr_settings.bloom_settings.use_bloom) = (false, false, false);
        renderer.set_quality_settings(&quality)?;
        Ok(Self { size, camera, backdrop, ships, stage: Stage::default() })
    }

    fn still(&mut self, rig: &mut Rig, still: &Still) -> Result<Vec<u8>> {
        let view = still.view()?;
        let [mut backdrop, mut ships] = [(); 2].map(|()| vec![0; 4 * still.width as usize * still.height as usize]);
        CpuPainter::new().clear(still.background, &mut Canvas::new(&mut backdrop, view)?);
        let mut canvas = Canvas::new(&mut ships, view)?;
        still.ships.iter().for_each(|ship| canvas.fill_rect(ship.rect, ship.color));
        (self.backdrop.borrow_mut().pixels, self.ships.borrow_mut().pixels) = (backdrop, ships);

        {
            let mut smoke = rig.smoke.scene(rig.scene);
            smoke.set_world(World::new(Space::YDown));
            smoke.draw(still);
            smoke.draw_beams(still.beams());
        }
        rig.tick(0.0);
        aim_at_still(rig.graph(), self.camera, still);
        rig.picture()
    }

    fn scene(&mut self, rig: &mut Rig, playback: &Playback) -> Result<Vec<u8>> {
        let view = stage::view(playback, self.size)?;
        let (pixels, depth) = self.stage.paint(playback, &view);
        pixels.clone_into(&mut self.backdrop.borrow_mut().pixels);
        depth.clone_into(&mut self.backdrop.borrow_mut().depth);

        let mut smoke = rig.smoke.scene(rig.scene);
        smoke.lights_mut().clear();
        smoke.lights_mut().extend(stage::lights(playback));
        drop(smoke);
        crate::host::show(rig, playback);
        camera::aim_at_scene(rig.graph(), self.camera, playback, self.size);
        let mut pixels = rig.picture()?;
        let mut canvas = Canvas::new(&mut pixels, view)?;
        stage::rack_marks(playback, &view).for_each(|mark| canvas.fill_rect(mark.rect, mark.color));
        Ok(pixels)
    }
}

fn aim_at_still(graph: &mut Graph, camera: Handle<Camera>, still: &Still) {
    let vertical_size = still.height as f32 / (2.0 * still.camera.zoom);
    let lens = Projection::Orthographic(OrthographicProjection { vertical_size, ..Default::default() });
    // Fyrox has y up and x to the left. Upside down, it has a still's axes.
    let turn = UnitQuaternion::from_axis_angle(&Vector3::z_axis(), PI);
    let position = still.camera.center.extend(-1.0).to_array().into();
    camera::aim(graph, camera, position, turn, lens, [still.width, still.height]);
}
