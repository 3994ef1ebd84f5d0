//! What every pass needs.

use std::sync::Arc;

use wgpu::{CommandEncoder, Device, Queue, TextureFormat, TextureView};

use crate::Abilities;
use crate::meter::Meter;
use crate::pipeline;
use crate::screen::{Job, Screen, Screens, Viewport, without_stencil};
use crate::textures::{Lease, Pool};

/// Of a viewport's depth, as the smoke's shaders read it.
pub(crate) const DEPTH_COPY_FORMAT: TextureFormat = TextureFormat::R32Float;

#[derive(Debug)]
pub(crate) struct Context {
    pub device: Device,
    pub queue: Queue,
    pub abilities: Abilities,
    pub pool: Pool,
    pub meter: Meter,
    pub screens: Screens,
}

impl Context {
    pub fn new(abilities: Abilities, device: &Device, queue: &Queue) -> Self {
        let (pool, meter, screens) = (Pool::default(), Meter::default(), Screens::new(device, queue));
        Self { device: device.clone(), queue: queue.clone(), abilities, pool, meter, screens }
    }

    /// Runs a pass into a texture of our own.
    pub fn fill(
        &mut self,
        screen: &Screen,
        size: [u32; 2],
        format: TextureFormat,
        encoder: &mut CommandEncoder,
    ) -> Lease {
        let bound = self.screens.bind(&self.device, &self.queue, screen, format.into());
        let filled = self.pool.lease(&self.device, size, format, 1);
        self.meter.pass(&self.device, encoder, &screen.job, Some(pipeline::attachment(&filled, true)), None, |pass| {
            bound.set(pass);
            pass.draw(0..3, 0..1);
        });
        filled
    }

    /// A viewport's depth as a whole texture of this size, with one sample: the depth buffer itself if that will do, and
    /// it `may_share`.
    pub fn read_depth(
        &mut self,
        depth: &TextureView,
        (viewport, size): (Viewport, [u32; 2]),
        may_share: bool,
        encoder: &mut CommandEncoder,
    ) -> Lease {
        let texture = depth.texture();
        let fits = size == viewport.size && size == [texture.width(), texture.height()] && texture.sample_count() == 1;
        if may_share && fits && self.abilities.fetches_depth {
            return Arc::new(without_stencil(depth));
        }
        self.fill(
            &Screen { depth: Some(depth), ..Screen::new(Job::Copy, viewport, &[]) },
            size,
            DEPTH_COPY_FORMAT,
            encoder,
        )
    }
}
