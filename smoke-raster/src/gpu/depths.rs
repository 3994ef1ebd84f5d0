//! A small picture of how far away the visible smoke is.

use super::shader_kind::ShaderKind;
use super::submit::{Gpu, SUMS, into_scratch};
use super::uniforms::Table;
use super::{Draw, Role, Shader};
use crate::frame::{PieceShape, Volume};
use crate::rect::Rect;

/// About how many rows it has.
const ROWS: u32 = 64;
/// In its pixels: no ball is smaller than this, or it could fall between them.
const LEAST_RADIUS: f32 = 1.5;

impl Gpu<'_> {
    /// Runs after the volume has been drawn. Each ball is laid whole where its nearest piece was.
    pub(super) fn draw_depths(&mut self, volume @ Volume { view, .. }: &Volume) {
        let divisor = (view.size().into_iter().min().unwrap_or(1) / ROWS).max(1);
        let (small, instances) = (view.reduced(divisor), &mut self.buffers.stamps);
        let (mut count, mut fragments) = (0, 0.0);
        instances.resize(instances.len().max(3 * volume.pieces.len()), [0.0; 4]);
        let slots = instances.as_chunks_mut::<3>().0;
        for piece in volume.pieces.iter().filter(|piece| piece.span[0] <= 0.0) {
            let ((center, radius), strength) = match piece.shape {
                PieceShape::Stamp(index) => {
                    let stamp = &volume.stamps[index as usize];
                    ((stamp.center, stamp.radius), stamp.strength)
                }
                PieceShape::Quad(index) => {
                    let quad = &volume.quads[index as usize];
                    (quad.ball(), quad.colors[0].w.max(quad.colors[1].w))
                }
                PieceShape::Stroke(_) => continue,
            };
            let zoom = small.zoom_at(center.z.max(view.near()));
            let radius = radius.max(LEAST_RADIUS / zoom);
            (slots[count][0], slots[count][1]) = (center.extend(radius).to_array(), [0.0, 0.0, 0.0, strength]);
            fragments += (4.0 * radius * radius * zoom * zoom).min(Rect::of(&small).area());
            count += 1;
        }
        if count == 0 {
            return;
        }
        let [near, far] = self.buffers.plan.outlines(view).depths;
        let depths = [near, far.max(near * 1.001 + 1e-6)];
        let table =
            Table::of_volume(self.queue.backend.device(), volume).reduced(divisor, view).with_nearness(depths, view);
        let role = Role::Depths { range: [depths[1], depths[0]].map(|depth| view.encode_depth(depth)) };
        let draw = into_scratch(Shader::plain(ShaderKind::Depths), SUMS, &table);
        self.queue.run(&Draw { instances: &instances[..3 * count], role, ..draw }, fragments);
    }
}
