//! The compositor that hands draws to a back end. `layers.rs`, `volumes.rs` and `depths.rs` have its larger jobs.

use super::instances::{self, Vector};
use super::shader_kind::ShaderKind;
use super::uniforms::{Table, clip_rect};
use super::{Backend, Draw, Image, Role, Shader, Target};
use crate::constants::MOST_PIXEL_COLORS;
use crate::frame::{Details, Plan, Shadow, Volume, stroke_area};
use crate::pixel_art::PixelGrid;
use crate::rect::Rect;
use crate::style::texel;
use crate::{Batch, Capsule, Compositor, DrawCost, View};

/// What each scratch target holds.
pub(super) const SUMS: usize = 0;
/// A flat layer's colours, a classic volume's totals, or else the holes at full size while smaller layers have their own.
pub(super) const SECOND: usize = 1;
pub(super) const HOLES: usize = 2;
pub(super) const PICKS: usize = 3;
pub(super) const LOBES: usize = 4;

/// What is kept from frame to frame, so that none allocates.
#[derive(Debug, Default)]
pub(super) struct Buffers {
    pub stamps: Vec<Vector>,
    pub tunnels: Vec<Vector>,
    pub plan: Plan,
}

/// A back end, and a count of what it is given.
pub(super) struct Queue<'a> {
    pub backend: &'a mut dyn Backend,
    pub cost: DrawCost,
}

impl Queue<'_> {
    pub fn run(&mut self, draw: &Draw, fragments: f32) {
        self.cost += DrawCost { fragments: fragments as u64, draws: 1, instances: draw.count(), ..DrawCost::default() };
        self.backend.run(draw);
    }

    /// Runs a draw with one instance, which covers a part of the picture.
    pub fn cover(&mut self, draw: Draw, view: &View, bounds: Rect) {
        let share = match draw.target {
            Target::Scratch { size: [width, height], .. } => (width * height) as f32 / Rect::of(view).area(),
            Target::Frame => 1.0,
        };
        self.run(&Draw { instances: &[clip_rect(bounds, view), [0.0; 4], [0.0; 4]], ..draw }, bounds.area() * share);
    }

    /// Lays the sums on the frame.
    pub fn composite(&mut self, draw: Draw, view: &View, bounds: Rect, grid: Option<PixelGrid>) {
        let Some(grid) = grid else { return self.cover(draw, view, bounds) };
        let mut palette = [[0; 4]; MOST_PIXEL_COLORS as usize];
        palette.iter_mut().zip(grid.palette).for_each(|(slot, &color)| *slot = texel(color));
        let image = Some(Image { size: [palette.len() as u32, 1], rgba: palette.as_flattened() });
        let table = Table(*draw.uniforms).with_pixel_grid(&grid, view);
        self.cover(Draw { image, uniforms: &table.0, ..draw }, view, Rect::of(view));
    }

    /// Finds the stretch of each ray that lies in holes, in a part of the picture at least.
    pub fn holes(&mut self, draw: Draw, details: &Details, (view, bounds): (&View, Rect), into: &mut Vec<Vector>) {
        let Target::Scratch { size: [width, height], .. } = draw.target else { return };
        let areas = (details.holes.tunnels.iter()).map(|it| {
            stroke_area(view, [it.from, it.to], it.radii[0].max(it.radii[1]) * details.holes.widest())
                .min(bounds.area())
        });
        let fragments = areas.sum::<f32>() * (width * height) as f32 / Rect::of(view).area();
        let table = Table(*draw.uniforms).within(bounds, view);
        self.run(&Draw { instances: instances::of_holes(details, into), uniforms: &table.0, ..draw }, fragments);
    }
}

pub(super) struct Gpu<'a> {
    pub queue: Queue<'a>,
    pub buffers: &'a mut Buffers,
    /// The flat layers of one call share them.
    pub has_drawn_holes: bool,
}

impl Compositor for Gpu<'_> {
    fn shadow(&mut self, view: &View, shadow: &Shadow) {
        let device = self.queue.backend.device();
        if device.has_depth || !view.is_3d() {
            let table = Table::of_shadow(device, view, shadow);
            let image = Some(Image { size: shadow.size, rgba: shadow.texels.as_flattened() });
            let draw = Draw { image, role: Role::Shadow, ..onto_frame(ShaderKind::Shadow, &table, !view.is_3d()) };
            self.queue.cover(draw, view, Rect::of(view));
        }
    }

    fn layer(&mut self, batch: &Batch) {
        self.draw_layer(batch);
    }

    fn volume(&mut self, volume: &Volume) {
        self.draw_volume(volume);
        if volume.view.is_3d() && self.queue.backend.device().wants_smoke_depths {
            self.draw_depths(volume);
        }
    }

    fn beam(&mut self, view: &View, strokes: &[Capsule]) {
        let table = Table::of_view(self.queue.backend.device(), view);
        let areas = strokes.iter().map(|it| stroke_area(view, [it.from, it.to], it.radius).min(Rect::of(view).area()));
        let draw = Draw { instances: bytemuck::cast_slice(strokes), ..onto_frame(ShaderKind::Beam, &table, false) };
        self.queue.run(&draw, areas.sum());
    }
}

/// A draw that has no instances yet.
pub(super) fn into_scratch(shader: Shader, index: usize, table: &Table) -> Draw<'_> {
    Draw {
        shader,
        target: Target::Scratch { index, size: table.layer_size() },
        ..onto_frame(ShaderKind::Copy, table, false)
    }
}

/// A draw that has no instances yet.
pub(super) fn onto_frame(kind: ShaderKind, table: &Table, is_under_game: bool) -> Draw<'_> {
    Draw {
        shader: Shader::plain(kind),
        target: Target::Frame,
        instances: &[],
        uniforms: &table.0,
        reads_atlas: false,
        image: None,
        sheet: None,
        is_under_game,
        role: Role::Smoke,
    }
}
