//! The drawing calls.

use smoke_core::Clock;
use smoke_core::optics::Source;
use smoke_raster::gpu::Renderer;
use smoke_raster::{Beam, DrawCost, Light, Lights, Style, Textures, View};
use wgpu::{Adapter, CommandEncoder, DepthStencilState, Device, Queue, RenderPass};

use crate::context::Context;
use crate::{Abilities, Gpu, GraphicsError, Layering, Overlays, Recorder, Recording, Redraw, Target};

/// Draws smoke and beams with a game's own device.
///
/// Each call adds passes to the game's encoder, and submits nothing. One painter serves any number of cameras, in one
/// encoder or in several. The smoke may be a [`World`](crate::World), or several: `&[&shared, &cosmetic]`.
///
/// ```no_run
/// # use adapter_wgpu::{ClipDepth, Painter, Target, View, World, wgpu};
/// # fn draw(world: &World, painter: &mut Painter, [color, depth]: [&wgpu::TextureView; 2], matrix: [f32; 16],
/// #     encoder: &mut wgpu::CommandEncoder) -> Result<(), Box<dyn std::error::Error>> {
/// let view = View::from_matrix_3d_with_depth([1280, 720], matrix, ClipDepth::ZeroToOne)?;
/// painter.draw(world, [], &view, &Target::new(color).with_depth(depth), encoder)?;
/// # Ok(()) }
/// ```
#[derive(Debug)]
pub struct Painter {
    renderer: Renderer,
    recording: Recording,
    gpu: Gpu,
}

impl Painter {
    /// The device needs no features, and no more than WebGL 2's limits.
    pub fn new(adapter: &Adapter, device: &Device, queue: &Queue) -> Self {
        let gpu = Gpu::new(Abilities::of(adapter), device, queue);
        Self { renderer: Renderer::new(), recording: Recording::default(), gpu }
    }

    /// The colours and the size of the layers.
    pub fn style(&self) -> &Style {
        self.renderer.style()
    }

    /// The style, to change.
    pub fn style_mut(&mut self) -> &mut Style {
        self.renderer.style_mut()
    }

    /// The lights that smoke is lit by. With none, it takes the fixed light of its [`Style`].
    pub fn lights(&self) -> &Lights {
        self.renderer.lights()
    }

    /// The lights, to add, change and remove.
    pub fn lights_mut(&mut self) -> &mut Lights {
        self.renderer.lights_mut()
    }

    /// The pictures that particles show. Log their [warnings](Textures::take_warnings).
    pub fn textures(&self) -> &Textures {
        self.renderer.textures()
    }

    /// The pictures that particles show, to add, replace and remove.
    pub fn textures_mut(&mut self) -> &mut Textures {
        self.renderer.textures_mut()
    }

    /// The fire and flashes of the last frame as a few point lights, brightest first, for the game to light its own
    /// scene by. There are none until any light is given.
    pub fn glows(&self) -> &[Light] {
        self.renderer.glows()
    }

    /// What the last drawing took, and asked of the GPU.
    pub fn cost(&self) -> DrawCost {
        self.renderer.cost()
    }

    /// Times the drawings by this clock. A game in a browser has to give one, or their times are zero.
    pub fn set_clock(&mut self, clock: Clock) {
        self.renderer.set_clock(clock);
    }

    /// Its half on the GPU, which can [measure](Gpu::start_measuring) its passes.
    pub fn gpu_mut(&mut self) -> &mut Gpu {
        &mut self.gpu
    }

    /// Draws all the smoke, with the beams in their place among it. In 3D, call it after the game's solid things.
    pub fn draw<'a>(
        &mut self,
        smoke: &(impl Source + ?Sized),
        beams: impl IntoIterator<Item = Beam<'a>>,
        view: &View,
        target: &Target,
        encoder: &mut CommandEncoder,
    ) -> Result<(), GraphicsError> {
        self.record(view, target, Layering::Together, false, |renderer, recorder| {
            renderer.draw(smoke, beams, view, recorder)
        });
        self.gpu.draw(&self.recording, target, encoder)
    }

    /// As [`draw`](Self::draw), in a 3D scene with glass, sprites or other particles. Call it after the game has drawn
    /// those, with no depth written. It then calls `things` twice, to have them drawn into passes of its own.
    ///
    /// Each thing shows by the transmittance in front of it, and the smoke behind it shows through it.
    pub fn draw_among<'a>(
        &mut self,
        smoke: &(impl Source + ?Sized),
        beams: impl IntoIterator<Item = Beam<'a>>,
        view: &View,
        target: &Target,
        encoder: &mut CommandEncoder,
        things: impl FnMut(RenderPass<'static>, Redraw),
    ) -> Result<(), GraphicsError> {
        self.record(view, target, Layering::Together, true, |renderer, recorder| {
            renderer.draw(smoke, beams, view, recorder)
        });
        let composed = self.gpu.compose_among(&self.recording, target, encoder, things)?;
        self.gpu.lay(composed.as_ref(), target, encoder);
        Ok(())
    }

    /// Draws the smoke that refracting glass is to show, onto the copy of the frame that the glass reads. That is all
    /// of it but what lies before the glass. `glass` draws that into a pass like the target's, and must write its depth.
    ///
    /// Then draw the glass onto the frame with its depth, and the smoke as ever.
    pub fn draw_behind<'a>(
        &mut self,
        smoke: &(impl Source + ?Sized),
        beams: impl IntoIterator<Item = Beam<'a>>,
        view: &View,
        target: &Target,
        encoder: &mut CommandEncoder,
        glass: impl FnMut(RenderPass<'static>),
    ) -> Result<(), GraphicsError> {
        self.record(view, target, Layering::Together, false, |renderer, recorder| {
            renderer.draw(smoke, beams, view, recorder)
        });
        let composed = self.gpu.compose_behind(&self.recording, target, encoder, glass)?;
        self.gpu.lay(composed.as_ref(), target, encoder);
        Ok(())
    }

    /// Draws what lies under the game's own drawing: the bottom layer. In a 3D world that is nothing.
    pub fn draw_bottom(
        &mut self,
        smoke: &(impl Source + ?Sized),
        view: &View,
        target: &Target,
        encoder: &mut CommandEncoder,
    ) -> Result<(), GraphicsError> {
        self.record(view, target, Layering::Together, false, |renderer, recorder| {
            renderer.draw_bottom(smoke, view, recorder)
        });
        self.gpu.draw(&self.recording, target, encoder)
    }

    /// Draws what lies over it: beams, sprites, the top layer and flashes. In a 3D world that is everything.
    pub fn draw_top<'a>(
        &mut self,
        smoke: &(impl Source + ?Sized),
        beams: impl IntoIterator<Item = Beam<'a>>,
        view: &View,
        target: &Target,
        encoder: &mut CommandEncoder,
    ) -> Result<(), GraphicsError> {
        self.record(view, target, Layering::Together, false, |renderer, recorder| {
            renderer.draw_top(smoke, beams, view, recorder)
        });
        self.gpu.draw(&self.recording, target, encoder)
    }

    /// Draws the bottom and the top into overlays, for a game that has all its sprites in one pass to lay among them.
    /// If that pass has a depth attachment, `depth_stencil` says how the overlays are tested against it.
    pub fn prepare<'a>(
        &mut self,
        smoke: &(impl Source + ?Sized),
        beams: impl IntoIterator<Item = Beam<'a>>,
        view: &View,
        target: &Target,
        depth_stencil: Option<DepthStencilState>,
        encoder: &mut CommandEncoder,
    ) -> Result<Overlays, GraphicsError> {
        self.record(view, target, Layering::BottomApart, false, |renderer, recorder| {
            renderer.draw(smoke, beams, view, recorder)
        });
        self.gpu.prepare(&self.recording, target, depth_stencil, encoder)
    }

    fn record(
        &mut self,
        view: &View,
        target: &Target,
        layering: Layering,
        wants_depths: bool,
        draw: impl FnOnce(&mut Renderer, &mut Recorder),
    ) {
        self.textures_mut().release_unused();
        let Context { device, queue, abilities, .. } = self.gpu.context();
        let offer =
            abilities.offer(view.is_3d() && target.depth.is_some(), target.hdr_gain).with_smoke_depths(wants_depths);
        self.renderer.set_has_sun_shadow(!target.sun_shadow.0.is_empty());
        draw(&mut self.renderer, &mut self.recording.begin((device, queue), view, offer, layering));
    }
}
