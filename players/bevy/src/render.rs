//! `render`: the smoke, the beams and the lights take a game's way to the picture, composited in sRGB.

use adapter_bevy::prelude::*;
use adapter_bevy::raster::stage::{self, Stage};
use adapter_bevy::raster::{Canvas, Still};
use adapter_bevy::scene::Playback;
use anyhow::Result;
use bevy::camera::{CompositingSpace, RenderTarget};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::pbr::PbrPlugin;
use bevy::prelude::*;
use bevy::render::RenderApp;
use devkit::{Frame, Render, RenderOptions};
use player_bevy::rig::Rig;
use starter_bevy::set;

use crate::backdrop::{self, Backdrop};
use crate::host::EntityHost;

pub fn run(options: &RenderOptions) -> Result<()> {
    let mut host = EntityHost::new();
    let mut job = Render::open(options, &mut host)?;
    let (size, mut studio) = (job.size(), None);
    while let Some(frame) = job.next_frame(&mut host) {
        let pixels = studio.get_or_insert_with(|| Studio::new(frame, size)).draw(frame)?;
        job.submit(&pixels)?;
    }
    job.finish()
}

/// A second app, which only draws, so that the frames that are not drawn cost little.
struct Studio {
    rig: Rig,
    size: [u32; 2],
    target: Handle<Image>,
    camera: Entity,
    stage: Stage,
    is_settled: bool,
}

impl Studio {
    fn new(first: Frame, size: [u32; 2]) -> Self {
        let smoke = if let Frame::Still(_) = first { SmokePlugin::new_2d() } else { SmokePlugin::new_3d() };
        // Nothing here is a mesh, and Bevy starts far sooner without them.
        let mut rig = Rig::new((Rig::offscreen_plugins().disable::<PbrPlugin>(), smoke, backdrop::plugin));
        let target = rig.add_target(size);
        let exact = (CompositingSpace::Srgb, Msaa::Off, Tonemapping::None, DebandDither::Disabled);
        let camera = rig.world_mut().spawn((RenderTarget::from(target.clone()), exact)).id();
        match first {
            Frame::Still(still) => set_up_still(rig.world_mut(), camera, still),
            Frame::Scene(_) => _ = rig.world_mut().entity_mut(camera).insert(Camera3d::default()),
        }
        Self { rig, size, target, camera, stage: Stage::default(), is_settled: false }
    }

    fn draw(&mut self, frame: Frame) -> Result<Vec<u8>> {
        match frame {
            Frame::Still(still) => self.shoot(|painter| {
                painter.draw(still);
                painter.draw_beams(still.beams());
            }),
            Frame::Scene(playback) => self.scene(playback),
        }
    }

    fn scene(&mut self, playback: &Playback) -> Result<Vec<u8>> {
        let view = stage::view(playback, self.size)?;
        let (pose, lens) = set::camera(playback, self.size[0] as f32 / self.size[1] as f32);
        let (pixels, depths) = self.stage.paint(playback, &view);
        let depths = depths.iter().map(|depth| lens.near / depth).collect();
        self.rig.sub_app_mut(RenderApp).insert_resource(Backdrop { pixels: pixels.to_vec(), depths });
        let world = self.rig.world_mut();
        world.entity_mut(self.camera).insert((pose, Projection::from(lens)));
        set::place_smoke_lights(world, stage::lights(playback).collect());

        let mut pixels = self.shoot(|painter| set::show_smoke(painter, playback))?;
        let mut canvas = Canvas::new(&mut pixels, view)?;
        stage::rack_marks(playback, &view).for_each(|mark| canvas.fill_rect(mark.rect, mark.color));
        Ok(pixels)
    }

    fn shoot(&mut self, show: impl Fn(&mut SmokePainter)) -> Result<Vec<u8>> {
        if !std::mem::replace(&mut self.is_settled, true) {
            self.rig.settle()?;
        }
        show(&mut self.rig.world_mut().resource_mut());
        self.rig.tick(0.0);
        self.rig.read(&self.target)
    }
}

fn set_up_still(world: &mut World, camera: Entity, still: &Still) {
    let color = |[r, g, b, a]: [u8; 4]| Color::srgba_u8(r, g, b, a);
    // A still has y down.
    let scale = vec2(1.0, -1.0) / still.camera.zoom;
    let pose = Transform::from_xyz(still.camera.center.x, still.camera.center.y, 0.0).with_scale(scale.extend(1.0));
    world.insert_resource(ClearColor(color(still.background)));
    world.entity_mut(camera).insert((Camera2d, pose));
    let middle = vec2(still.width as f32, still.height as f32) / 2.0;
    for (index, ship) in still.ships.iter().enumerate() {
        // As a child of the camera, it is measured in pixels.
        let [corner, size] = [&ship.rect[..2], &ship.rect[2..]].map(Vec2::from_slice);
        let place =
            ((corner + size / 2.0 - middle) * vec2(1.0, -1.0)).extend(1.0 + index as f32 / still.ships.len() as f32);
        world.spawn((Sprite::from_color(color(ship.color), size), Transform::from_translation(place), ChildOf(camera)));
    }
}
