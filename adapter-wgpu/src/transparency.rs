//! Puts the game's transparent things in their place among the smoke, with no change to their shaders.
//!
//! Smoke is laid last, over all of them. That is right for those behind it, and it is right for those before it too if
//! the smoke's colour is first seen through them, as it is through fog. So the game draws them twice more, into targets
//! of ours. The first time gives the depth of the nearest, which parts the smoke in two. The second time is over the
//! colour of the farther part, against a depth that lies within that part.

use wgpu::*;

use crate::Target;
use crate::composed::{Composed, depth_attachment, writing_depth};
use crate::context::{Context, DEPTH_COPY_FORMAT};
use crate::pipeline;
use crate::screen::{Job, Output, Screen, Viewport};
use crate::textures::Lease;

/// The brightest backdrop in a float target. It leaves half floats room for what is added to it.
const HDR_CEILING: f32 = 1000.0;

/// Why the game is asked to draw its transparent things once more. The pass has the formats, the samples and the
/// viewport of the game's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Redraw {
    /// With pipelines that write depth. Their colours are thrown away.
    Depth,
    /// Just as the game draws them itself.
    Color,
}

/// Draws the game's transparent things into a pass.
pub(crate) type Things<'a> = &'a mut dyn FnMut(RenderPass<'static>, Redraw);

/// Targets like the game's own.
pub(crate) struct StandIn {
    viewport: Viewport,
    color: Lease,
    depth: Lease,
}

impl StandIn {
    pub fn new(Context { device, pool, .. }: &mut Context, target: &Target, viewport: Viewport) -> Self {
        let texture = target.texture();
        let format = target.depth.map(|depth| depth.texture().format()).filter(|format| format.has_depth_aspect());
        let [color, depth] = [target.format, format.unwrap_or(TextureFormat::Depth32Float)]
            .map(|format| pool.lease(device, [texture.width(), texture.height()], format, texture.sample_count()));
        Self { viewport, color, depth }
    }

    /// The depth of the nearest thing that shows before the `solid` scene, as a picture of the size of that.
    pub fn nearest(
        &self,
        context: &mut Context,
        solid: &TextureView,
        things: Things,
        encoder: &mut CommandEncoder,
    ) -> Lease {
        let far = LoadOp::Clear(if self.viewport.is_reversed() { 0.0 } else { 1.0 });
        things(self.begin(pipeline::attachment(&self.color, true), far, encoder), Redraw::Depth);
        let (textures, size) = ([solid], [solid.texture().width(), solid.texture().height()]);
        let screen = Screen { depth: Some(&self.depth), ..Screen::new(Job::Nearest, self.viewport, &textures) };
        context.fill(&screen, size, DEPTH_COPY_FORMAT, encoder)
    }

    /// Changes the colour of `whole` to what is seen of it through the things. `near` is its part before the nearest.
    pub fn see_through(
        &self,
        context: &mut Context,
        (whole, near): (&mut Composed, &TextureView),
        is_hdr: bool,
        things: Things,
        encoder: &mut CommandEncoder,
    ) {
        let (Some(solid), Some(nearest)) = (&whole.solid, &whole.nearest) else { return };
        let [far_value, near_value] = whole.depths.as_ref().map_or([0.0; 2], |depths| depths.range);
        let own = [far_value, near_value, if is_hdr { HDR_CEILING } else { 1.0 }, whole.depths.is_some().into()];
        let depths = whole.depths.as_ref().map_or(solid, |depths| &depths.picture);
        let textures = [&*whole.picture, near, nearest, solid, depths];
        self.fill_backdrop(context, &Screen { own, ..Screen::new(Job::Backdrop, self.viewport, &textures) }, encoder);

        let texture = self.color.texture();
        let size = [texture.width(), texture.height()];
        let resolved =
            (texture.sample_count() > 1).then(|| context.pool.lease(&context.device, size, texture.format(), 1));
        let color = RenderPassColorAttachment {
            resolve_target: resolved.as_deref(),
            ..pipeline::attachment(&self.color, false)
        };
        things(self.begin(color, LoadOp::Load, encoder), Redraw::Color);

        let textures = [&*whole.picture, near, nearest, resolved.as_ref().unwrap_or(&self.color)];
        let screen = Screen { own, ..Screen::new(Job::Rejoin, self.viewport, &textures) };
        whole.picture = context.fill(&screen, whole.size(), context.abilities.format(), encoder);
        whole.is_converted = true;
    }

    fn fill_backdrop(&self, context: &mut Context, screen: &Screen, encoder: &mut CommandEncoder) {
        let (Context { device, queue, screens, meter, .. }, texture) = (context, self.color.texture());
        let depth_stencil = Some(writing_depth(self.depth.texture().format(), CompareFunction::Always));
        let output = Output { format: Some(texture.format()), samples: texture.sample_count(), depth_stencil };
        let bound = screens.bind(device, queue, screen, output);
        let (color, depth) =
            (pipeline::attachment(&self.color, true), depth_attachment(&self.depth, LoadOp::Clear(0.0)));
        meter.pass(device, encoder, &screen.job, Some(color), Some(depth), |pass| {
            self.viewport.set(pass, [0.0, 1.0]);
            bound.set(pass);
            pass.draw(0..3, 0..1);
        });
    }

    fn begin(
        &self,
        color: RenderPassColorAttachment,
        depth: LoadOp<f32>,
        encoder: &mut CommandEncoder,
    ) -> RenderPass<'static> {
        let mut pass = encoder.begin_render_pass(&RenderPassDescriptor {
            label: Some("transparent things among smoke"),
            color_attachments: &[Some(color)],
            depth_stencil_attachment: Some(depth_attachment(&self.depth, depth)),
            ..Default::default()
        });
        self.viewport.set(&mut pass, [0.0, 1.0]);
        pass.forget_lifetime()
    }
}
