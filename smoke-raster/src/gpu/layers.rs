//! The draws of one layer under a 2D camera.

use glam::Vec3;
use smoke_core::optics::{Layer, Mixing};

use super::shader_kind::ShaderKind;
use super::submit::{Gpu, HOLES, SECOND, SUMS, into_scratch, onto_frame};
use super::uniforms::Table;
use super::{Draw, Shader, instances};
use crate::constants::BILLOW_REACH;
use crate::frame::{StampKind, StampLight, WORTH_SAVING, coarsest_divisor, halvings_of};
use crate::rect::Rect;
use crate::{Batch, Resolution};

/// A layer of billows is lit as one relief, whose creases show this many times as much as those of a lone stamp.
const CREASES: f32 = 4.0;

impl Gpu<'_> {
    pub(super) fn draw_layer(&mut self, batch: &Batch) {
        let has_details = self.queue.backend.device().has_details;
        let batch @ Batch { details, view, .. } =
            &Batch { details: if has_details { batch.details } else { batch.details.plain() }, ..*batch };
        let (sums, colors, composite) = match batch.layer_optics().mixing {
            Mixing::Light => (ShaderKind::Flash, None, ShaderKind::Copy),
            Mixing::Density => (ShaderKind::Billow, Some(ShaderKind::BillowTinge), ShaderKind::Light),
            Mixing::Coverage => (ShaderKind::Coverage, Some(ShaderKind::ClassicTinge), ShaderKind::Tint),
            _ => (ShaderKind::Sprite, None, ShaderKind::Copy),
        };
        let (bounds, area, is_detailed) = (batch.cover.bounds(), batch.cover.area(), !details.is_plain());
        let [divisor, colors_divisor] = divisors(batch, area);
        let table = Table::of_layer(self.queue.backend.device(), batch).with_details(details).reduced(divisor, view);
        if details.is_pierced() && !self.has_drawn_holes {
            let draw = into_scratch(Shader::plain(ShaderKind::Holes), HOLES, &table);
            self.queue.holes(draw, details, (view, Rect::of(view)), &mut self.buffers.tunnels);
            self.has_drawn_holes = true;
        }
        let instances = match is_detailed {
            true => instances::of_layer(batch, &mut self.buffers.stamps),
            false => bytemuck::cast_slice(batch.stamps),
        };
        let mut add = |kind: ShaderKind, index: usize, table: &Table, divisor: u32| {
            let draw = into_scratch(Shader::new(kind, is_detailed), index, table);
            let side = if kind == ShaderKind::Billow { BILLOW_REACH } else { 1.0 } / divisor as f32;
            let fragments = area * side * side;
            self.queue.run(&Draw { instances, reads_atlas: kind.reads_atlas(), ..draw }, fragments);
        };
        add(sums, SUMS, &table, divisor);
        match colors.filter(|_| batch.has_colors()) {
            Some(kind) if colors_divisor == divisor => add(kind, SECOND, &table, divisor),
            Some(kind) => add(kind, SECOND, &table.reduced(colors_divisor, view).with_overreach(view), colors_divisor),
            None => {}
        }
        let bounds = bounds.padded(2.0 * divisor as f32, 1.0).within(Rect::of(view));
        self.queue.composite(
            onto_frame(composite, &table, batch.layer == Layer::Bottom),
            view,
            bounds,
            batch.pixel_grid(),
        );
    }
}

/// How many times smaller than the picture the sums are drawn, and how many times their colours.
fn divisors(batch @ Batch { details, view, style, .. }: &Batch, area: f32) -> [u32; 2] {
    let (mixing, is_automatic) = (batch.layer_optics().mixing, style.resolution == Resolution::Auto);
    let is_worth_it = area > WORTH_SAVING * Rect::of(view).area();
    // A classic layer's sums are cut off at 1, which gives it an edge.
    if !(is_automatic && is_worth_it)
        || style.pixel_art.is_some()
        || mixing == Mixing::Coverage
        || style.billow.tones > 0
    {
        return [style.resolution.divisor(); 2];
    }
    if details.lights.iter().any(StampLight::has_spots) {
        return [1; 2];
    }
    let (kind, zoom, coarsest) =
        (StampKind::of(&batch.optics, batch.layer), view.focal.min_element(), coarsest_divisor(view));
    let least = |shown: f32| {
        let mut halvings = batch.stamps.iter().map(|stamp| halvings_of(stamp, kind, stamp.radius * zoom, shown));
        // Among many small stamps, one that needs every pixel soon ends the search.
        halvings.try_fold(coarsest, |least, own| (own > 0).then(|| least.min(1 << own))).unwrap_or(1)
    };
    // A stamp's outline shows among the colours only as far as they differ.
    let has_colors = mixing == Mixing::Density && batch.has_colors();
    let colors = if has_colors && least(0.0) > 1 { least(contrast(batch)) } else { 1 };
    // Cuts and holes are edges in the sums, which the colours need not follow.
    if details.has_edges() {
        [1, colors.min(4)]
    } else {
        [least(if mixing == Mixing::Density { CREASES } else { 1.0 }), colors]
    }
}

/// The most that two stamps differ in one channel of their lit colour.
fn contrast(Batch { stamps, details, .. }: &Batch) -> f32 {
    let (mut least, mut most) = (Vec3::ONE, Vec3::ZERO);
    for (index, stamp) in stamps.iter().enumerate() {
        let light = details.lights.get(index).map_or([1.0; 3], |light| light.ambient.to_array().map(f32::sqrt));
        let color = Vec3::from(stamp.color) * Vec3::from(light);
        (least, most) = (least.min(color), most.max(color));
    }
    (most - least).max_element()
}
