//! The two render passes. They run after tone mapping, where colours stay as they are given.

mod backend;
mod lights;
mod mask;
mod shaders;
mod targets;

use std::any::TypeId;
use std::cell::RefCell;
use std::fmt::Display;
use std::rc::Rc;

use fyrox::core::log::Log;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::graphics::error::FrameworkError;
use fyrox::graphics::stats::RenderPassStatistics;
use fyrox::renderer::observer::Observer;
use fyrox::renderer::{SceneRenderPass, SceneRenderPassContext};
use smoke_core::optics::Source;
use smoke_raster::gpu::Renderer;
use smoke_raster::{ClipDepth, DrawError, View};

use crate::plugin::Shared;
use backend::{GpuBackend, Occlusion};
use shaders::Shaders;
pub(crate) use targets::Targets;

/// Makes the pass of the bottom layer, and that of everything over it.
pub(crate) fn passes(shared: &Rc<RefCell<Shared>>) -> [Rc<RefCell<dyn SceneRenderPass>>; 2] {
    let painter = Rc::<RefCell<PassState>>::default();
    [Side::Bottom, Side::Top].map(|side| {
        Rc::new(RefCell::new(SmokePass { side, shared: shared.clone(), painter: painter.clone() })) as Rc<RefCell<_>>
    })
}

#[derive(Clone, Copy)]
enum Side {
    Bottom,
    Top,
}

/// What both passes use for every camera.
#[derive(Default)]
struct PassState {
    renderer: Renderer,
    shaders: Shaders,
    logged: LoggedErrors,
}

/// What has been logged already, since a fault comes again in every frame.
#[derive(Default)]
struct LoggedErrors(Vec<String>);

impl LoggedErrors {
    fn nothing_drawn(&mut self, cause: impl Display) -> RenderPassStatistics {
        let message = format!("No smoke is drawn: {cause}");
        if !self.0.contains(&message) {
            Log::err(&message);
            self.0.push(message);
        }
        RenderPassStatistics::default()
    }
}

struct SmokePass {
    side: Side,
    shared: Rc<RefCell<Shared>>,
    painter: Rc<RefCell<PassState>>,
}

impl SceneRenderPass for SmokePass {
    fn on_ldr_render(&mut self, mut ctx: SceneRenderPassContext) -> Result<RenderPassStatistics, FrameworkError> {
        let (observer, graph) = (ctx.observer, &ctx.scene.graph);
        let mut shared = self.shared.borrow_mut();
        let Some(smoke) = shared.scenes.get_mut(&ctx.scene_handle) else {
            return Ok(RenderPassStatistics::default());
        };
        // A probe is baked once, so it would keep the smoke for good.
        if observer.reflection_probe_data.is_some() || observer.render_mask.0 & smoke.render_mask.0 == 0 {
            return Ok(RenderPassStatistics::default());
        }
        let is_2d = smoke.world.space().is_2d();
        let view = match view_of(observer, is_2d) {
            Ok(view) => view,
            Err(error) => {
                return Ok(self.painter.borrow_mut().logged.nothing_drawn(error));
            }
        };

        // Cameras with no render target of their own share the scene's, and so its size.
        let owner = if observer.render_target.is_some() { observer.handle } else { Handle::NONE };
        smoke.targets.retain(|&owner, _| owner.is_none() || graph.is_valid_handle(owner));
        let occlusion = if is_2d { Occlusion::Sandwich { bottom_z: smoke.bottom_z } } else { Occlusion::Depth };
        let PassState { renderer, shaders, logged } = &mut *self.painter.borrow_mut();
        renderer.lights_mut().clone_from(&smoke.lights);
        if smoke.is_lit_by_scene {
            renderer.lights_mut().extend(lights::of_scene(ctx.scene, &ctx.bundle_storage.light_sources));
        }
        renderer.style_mut().clone_from(&smoke.style);
        renderer.textures_mut().clone_from(smoke.textures());

        let mut backend = GpuBackend::new(&mut ctx, shaders, smoke.targets.entry(owner).or_default(), occlusion);
        let sources: &[&dyn Source] = match &smoke.shown {
            Some(shown) => &[shown, &smoke.world],
            None => &[&smoke.world],
        };
        match self.side {
            Side::Bottom => renderer.draw_bottom(sources, &view, &mut backend),
            Side::Top => {
                renderer.draw_top(sources, smoke.beams.iter().copied(), &view, &mut backend);
                smoke.cost = renderer.cost();
                smoke.glows.clear();
                smoke.glows.extend_from_slice(renderer.glows());
            }
        }
        renderer.textures().take_warnings().into_iter().for_each(Log::warn);
        // The executor would end the game at an error.
        Ok(backend.finish().unwrap_or_else(|error| logged.nothing_drawn(error)))
    }

    fn source_type_id(&self) -> TypeId {
        self.shared.borrow().owner
    }
}

fn view_of(observer: &Observer, is_2d: bool) -> Result<View, DrawError> {
    let size = [observer.viewport.w(), observer.viewport.h()].map(i32::unsigned_abs);
    let matrix = bytemuck::cast::<[[f32; 4]; 4], _>(observer.position.view_projection_matrix.into());
    if is_2d && observer.projection.is_orthographic() {
        View::from_matrix_2d(size, matrix)
    } else {
        View::from_matrix_3d_with_depth(size, matrix, ClipDepth::MinusOneToOne)
    }
}
