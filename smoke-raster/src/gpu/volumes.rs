//! The draws of a volume, pass by pass.

use super::shader_kind::ShaderKind;
use super::submit::{Buffers, Gpu, HOLES, LOBES, PICKS, SECOND, SUMS, into_scratch, onto_frame};
use super::uniforms::Table;
use super::{Draw, Image, Shader, instances};
use crate::frame::Volume;

/// What a pass costs for each pixel that it covers, in stamps' fragments.
const PASS_COST: f32 = 1.5;
/// Pieces that cover less than this share of their box are drawn straight onto the frame. Few of them overlap, so its
/// rounding does not add up.
const SPARSE: f32 = 0.5;

impl Gpu<'_> {
    pub(super) fn draw_volume(&mut self, volume: &Volume) {
        let (queue, Buffers { stamps, tunnels, plan }) = (&mut self.queue, &mut *self.buffers);
        let device = queue.backend.device();
        let volume @ Volume { details, view, .. } = &match device.has_details {
            true => *volume,
            false => Volume { details: volume.details.plain(), sheet: None, surface: None, ..*volume },
        };
        plan.make(volume, PASS_COST, &mut |_| {});
        let shared = Table::of_volume(device, volume).with_details(details).with_outlines(&plan.outlines(view));
        let is_detailed = !details.is_plain() || volume.sheet.is_some() || volume.surface.is_some();
        let is_split = plan.passes().len() > 1;
        if let Some(surface) = volume.surface {
            let (table, shader) =
                (shared.with_surface(surface).reduced(surface.divisor, view), Shader::new(ShaderKind::Lobes, true));
            let draw =
                Draw { instances: instances::of_surface(surface, view, stamps), ..into_scratch(shader, LOBES, &table) };
            queue.run(&draw, (draw.count() * surface.cell.pow(2) as usize) as f32);
        }
        let rows = &volume.palettes.rows;
        let image =
            (!rows.is_empty()).then(|| Image { size: [8, rows.len() as u32], rgba: bytemuck::cast_slice(rows) });
        // For each scratch target that passes share, the divisor of what it holds.
        let mut held = [0; Draw::SCRATCH_TARGETS];
        let mut is_stale = |index: usize, divisor: u32| std::mem::replace(&mut held[index], divisor) != divisor;

        for pass in plan.passes() {
            let (divisor, has_picks) = (pass.divisor, device.has_depth && pass.divisor > 1);
            let holes = if is_split && divisor == 1 && volume.ceilings.is_none() { SECOND } else { HOLES };
            let table = shared.reduced(divisor, view).with_holes_in_second(holes == SECOND);
            let (instances, needs) = instances::of_pieces(plan.pieces(pass, volume), volume, is_detailed, stamps);
            if has_picks && is_stale(PICKS, divisor) {
                queue.cover(
                    into_scratch(Shader::plain(ShaderKind::Picks), PICKS, &table),
                    view,
                    plan.bounds_at(divisor),
                );
            }
            if needs.holes && details.is_pierced() && is_stale(holes, divisor) {
                let draw = into_scratch(Shader::plain(ShaderKind::Holes), holes, &table);
                queue.holes(draw, details, (view, plan.bounds_at(divisor)), tunnels);
            }

            let for_stamps = volume.surface.filter(|surface| surface.is_for_stamps_at(divisor));
            let laying = table.with_windows(plan.windows_in(pass), view);
            let table = table.taking_lobes(for_stamps);
            let table = if pass.is_window { table.within(pass.bounds, view) } else { table };
            let mut add = |draw: Draw| {
                let draw = Draw { instances, reads_atlas: volume.has_billows, image, sheet: volume.sheet, ..draw };
                queue.run(&draw, pass.fragments());
            };
            let is_sparse = divisor == 1 && !pass.is_window && pass.area < SPARSE * pass.bounds.area();
            if is_split && is_sparse && volume.ceilings.is_none() {
                let shader = Shader::new(ShaderKind::Volume, is_detailed);
                add(Draw {
                    shader,
                    ..onto_frame(ShaderKind::Volume, &laying.taking_lobes(for_stamps), volume.is_under_game)
                });
                continue;
            }
            let kind = match for_stamps {
                _ if needs.more_than_smoke => ShaderKind::Volume,
                Some(_) => ShaderKind::LobedSmoke,
                None if needs.grain => ShaderKind::Smoke,
                None => ShaderKind::Gas,
            };
            add(into_scratch(Shader::new(kind, is_detailed), SUMS, &table));
            let composite = match volume.ceilings {
                Some(_) => {
                    add(into_scratch(Shader::new(ShaderKind::Totals, is_detailed), SECOND, &table));
                    ShaderKind::Scale
                }
                None if has_picks => ShaderKind::Upscale,
                None => ShaderKind::Copy,
            };
            queue.composite(
                onto_frame(
                    composite,
                    &laying.taking_lobes(volume.surface.filter(|_| for_stamps.is_none())),
                    volume.is_under_game,
                ),
                view,
                pass.bounds,
                volume.pixel_grid(),
            );
        }
    }
}
