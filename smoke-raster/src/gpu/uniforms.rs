//! The one table of `smoke_uniforms`, from which both the names in GLSL and the places in Rust are made.

use glam::{Affine2, Mat3, Mat4, Vec2};
use smoke_core::optics::{Layer, Look, Mixing, Profile};

use super::Device;
use crate::constants::{HARD_EDGE, heat_gain};
use crate::frame::{Details, MOST_WINDOWS, Outlines, Shadow, Surface, Volume};
use crate::pixel_art::PixelGrid;
use crate::rect::Rect;
use crate::{Batch, BillowStyle, FlashStyle, Rgb, View};

/// The sums that fill a byte.
const BYTE_RANGE: f32 = 4.0;

/// Where a uniform starts.
#[derive(Clone, Copy)]
struct Slot {
    row: usize,
    lane: usize,
}

impl Slot {
    const fn new(row: usize, lanes: &str) -> Self {
        Self { row, lane: (lanes.as_bytes()[0] + 4 - b'x') as usize % 4 }
    }
}

/// Each line is `row: NAME.lanes, ...;`, or `row: NAME[rows];` for an array, which GLSL reads as `SMOKE_NAME(index)`.
macro_rules! uniforms {
    ($($row:literal: $($name:ident $(.$lanes:ident)? $([$count:literal])?),+;)*) => {
        $($(const $name: Slot = Slot::new($row, concat!($(stringify!($lanes),)? "x"));)+)*

        /// Each uniform's first lane in the whole table, and the one after its last.
        #[cfg(test)]
        const SPANS: &[[usize; 2]] = &[$($({
            let first = 4 * $name.row + $name.lane;
            [first, first $(+ stringify!($lanes).len())? $(+ 4 * $count)?]
        },)+)*];

        macro_rules! glsl_uniforms {
            () => {
                concat!($($(
                    "#define SMOKE_", stringify!($name),
                    $(" smoke_uniforms[", $row, "].", stringify!($lanes),)?
                    $("(index) smoke_uniforms[", $row, " + index] /* of ", $count, " */",)?
                    "\n",
                )+)*)
            };
        }
        pub(super) use glsl_uniforms;
    };
}

/// The length of the whole table.
pub(super) const ROWS: usize = 59;

uniforms! {
    // The camera.
    0: LENS.xyzw;
    1: PERSPECTIVE.x, NEAR.y, IS_3D.z, HAS_DEPTH.w;
    2: DEPTH_DECODING.xyzw;
    3: LAYER_SIZE.xy, FRAME_SIZE.zw;
    // The targets, and how many colours a pixel-art palette allows in them.
    4: DIVISOR.x, RANGE.y, GLOW_GAIN.z, PIXEL_COLORS.w;
    // The layer. Its colours are the two ends of its tint, or a flash's rim, body and core.
    5: SHARE.xyzw;
    6: PEAK.x, POWER.y, OPACITY.z, OVERREACH.w;
    7: COLOR0.xyz, HEAT_GAIN.w;
    8: COLOR1.xyz, THICKNESS.w;
    9: COLOR2.xyz, HAS_COLORS.w;
    10: RELIEF_LIGHT.xy, TINT_SLOPE.zw;
    11: AXES.xyzw;
    12: FIRE[5];
    // A volume.
    17: TIGHT_SHARE.xyzw;
    18: CEILINGS.xy, SHEET_SIDE.z, PALETTES.w;
    19: BILLOW_TINT[6];
    // Holes.
    25: HOLE_DEPTHS.xy, LONGEST_HOLE.z, HAS_HOLES.w;
    // Light, and the sun's shadow.
    26: IS_LIT.x, DARKNESS.y, FARTHEST_STOP.z;
    27: SPOTS[12];
    39: TO_SHADOW_MAP[3];
    // Pixel art, which has tones if it is on. Its edge is that of its dither, if it has no other.
    42: TO_GRID_X.xyz, TONES.w;
    43: TO_GRID_Y.xyz, PIXEL_EDGE.w;
    44: FROM_GRID.xyzw;
    // A pass: what tells outlines, and where its holes are.
    45: OUTLINE_DEPTHS.xy, OUTLINE_GAP.z, HOLES_IN_SECOND.w;
    46: SUN_COLOR.xyz, GLOW_COVER.w;
    // Fog: where it starts, how it thickens, and the power in its exponent.
    47: FOG_COLOR.xyz, FOG_OPACITY.w;
    48: FOG_CURVE.xyz;
    // For a layer: its tones, and whether its holes are frayed.
    49: LAYER_TONES.x, FRAYS_HOLES.y;
    // The scale and the offset that take the smoke's depths, or under perspective their inverses, to between 0 and 1.
    49: TO_NEARNESS.zw;
    // The noise of lobes and holes. A draw takes the lobes if their tint is not zero.
    50: TO_LATTICE[3];
    53: LOBE_TINT.xyz, PER_METRE.w;
    // In clip space, the part of the picture that a pass must cover, and those that it must leave alone.
    54: BOUNDS.xyzw;
    55: WINDOWS[4];
}

/// The values of `smoke_uniforms`.
#[derive(Clone, Copy)]
pub(super) struct Table(pub [[f32; 4]; ROWS]);

impl Table {
    pub fn of_view(device: Device, view: &View) -> Self {
        let size = floats(view.size());
        let lens = size / 2.0 / view.focal * Vec2::new(1.0, -view.clip_top);
        let shift = (size / 2.0 - view.principal) / view.focal;
        let mut table = Self([[0.0; 4]; ROWS]);
        table.set(LENS, [lens.x, lens.y, shift.x, shift.y]);
        table.flag(PERSPECTIVE, view.is_perspective());
        table.set(NEAR, [view.near()]);
        table.flag(IS_3D, view.is_3d());
        table.flag(HAS_DEPTH, device.has_depth && view.is_3d());
        table.set(DEPTH_DECODING, view.depth_decoding.into());
        table.set(LAYER_SIZE, size.into());
        table.set(FRAME_SIZE, size.into());
        table.set(RANGE, [if device.has_float_scratch { 1.0 } else { BYTE_RANGE }]);
        table.set(DIVISOR, [1.0]);
        table.set(BOUNDS, [-1.0, -1.0, 1.0, 1.0]);
        table.set(GLOW_GAIN, [f32::from_bits(device.glow)]);
        if let Some(fog) = view.fog() {
            table.set(FOG_COLOR, fog.color);
            table.set(FOG_OPACITY, [fog.opacity]);
            table.set(FOG_CURVE, fog.curve());
        }
        table
    }

    pub fn of_layer(device: Device, batch: &Batch) -> Self {
        let (Batch { view, layer, style, .. }, optics) = (*batch, batch.layer_optics());
        let mut table = Self::of_view(device, view);
        table.set(SHARE, optics.profile.share);
        table.set(PEAK, [optics.profile.peak]);
        table.set(POWER, [optics.profile.power as f32]);
        table.set(OPACITY, [optics.opacity]);
        table.set(HEAT_GAIN, [heat_gain(layer)]);
        table.set(THICKNESS, [batch.thickness()]);
        table.flag(HAS_COLORS, batch.has_colors());
        table.set(AXES, view.plane_axes().transpose().to_cols_array());
        table.set_billow(&style.billow);
        table.set(LAYER_TONES, [style.billow.tones.into()]);
        table.flag(FRAYS_HOLES, optics.mixing == Mixing::Density);
        let size = floats(view.size());
        let along = size * size / (2.0 * size.length_squared());
        table.set(TINT_SLOPE, [along.x, -view.clip_top * along.y]);
        if optics.mixing == Mixing::Light {
            table.set_flash(style.flash_of(batch.optics.look));
        } else {
            table.set(COLOR0, batch.tint()[0]);
            table.set(COLOR1, batch.tint()[1]);
        }
        table
    }

    pub fn of_volume(device: Device, volume: &Volume) -> Self {
        let Volume { view, style, .. } = *volume;
        let mut table = Self::of_view(device, view);
        table.set(SHEET_SIDE, [volume.sheet.map_or(1, |sheet| sheet.size()[0]) as f32]);
        table.set(PALETTES, [volume.palettes.rows.len() as f32]);
        table.set(SHARE, Profile::WIDE.share);
        table.set(TIGHT_SHARE, Profile::TIGHT.share);
        table.set(AXES, [1.0, 0.0, 0.0, 1.0]);
        table.set(SUN_COLOR, volume.sun.into());
        table.set(GLOW_COVER, [volume.chroma_cover()]);
        table.set(CEILINGS, volume.ceilings.unwrap_or_default());
        table.set_billow(&style.billow);
        table.set_flash(volume.flash);
        let tints = [Layer::Bottom, Layer::Sprite, Layer::Top].map(|layer| style.tint(Look::Billow, layer));
        table.set_colors(BILLOW_TINT, tints.as_flattened());
        table
    }

    pub fn of_shadow(device: Device, view: &View, shadow: &Shadow) -> Self {
        let mut table = Self::of_view(device, view);
        table.set(DARKNESS, [shadow.darkness]);
        table.set(FARTHEST_STOP, [shadow.farthest_stop]);
        table.set_rows(TO_SHADOW_MAP, &Mat4::from(shadow.to_map).transpose().to_cols_array_2d()[..3]);
        table
    }

    pub fn with_details(mut self, details: &Details) -> Self {
        self.flag(IS_LIT, details.is_lit());
        self.set_rows(SPOTS, bytemuck::cast_slice(details.spots));
        if details.is_pierced() {
            let lengths = details.holes.tunnels.iter().map(|it| it.from.distance(it.to) + it.radii[0] + it.radii[1]);
            self.flag(HAS_HOLES, true);
            self.set_lattice(details.holes.to_lattice);
            self.set(HOLE_DEPTHS, details.holes.bounds.map(|corner| corner.z));
            self.set(LONGEST_HOLE, [lengths.fold(0.0, f32::max)]);
        }
        self
    }

    /// For the draw that works the lobes out. Their phases take the place of the spots, to keep within 64 vectors.
    pub fn with_surface(mut self, surface: &Surface) -> Self {
        self.set_lattice(surface.to_lattice);
        self.set_colors(SPOTS, &surface.phases.map(Rgb::from));
        self.set(PER_METRE, [surface.metre.recip()]);
        self
    }

    /// For a draw that takes the lobes of a surface, if it is given one.
    pub fn taking_lobes(mut self, surface: Option<&Surface>) -> Self {
        self.set(LOBE_TINT, surface.map_or([0.0; 3], |surface| surface.tint.into()));
        self
    }

    /// For a layer that is this many times smaller than the picture.
    pub fn reduced(mut self, divisor: u32, view: &View) -> Self {
        self.set(DIVISOR, [divisor as f32]);
        self.set(LAYER_SIZE, floats(view.reduced(divisor).size()).into());
        self
    }

    pub fn layer_size(&self) -> [u32; 2] {
        [0, 1].map(|axis| self.0[LAYER_SIZE.row][LAYER_SIZE.lane + axis] as u32)
    }

    /// For colours that are drawn smaller than their sums, and so must be there wherever those may be.
    pub fn with_overreach(mut self, view: &View) -> Self {
        self.set(OVERREACH, [self.0[DIVISOR.row][DIVISOR.lane] / view.focal.min_element()]);
        self.flag(HAS_HOLES, false);
        self
    }

    pub fn with_outlines(mut self, outlines: &Outlines) -> Self {
        self.set(OUTLINE_DEPTHS, outlines.depths);
        self.set(OUTLINE_GAP, [outlines.gap]);
        self
    }

    /// Nearness runs from 1 at the first of these depths to 0 at the second, evenly in the depth buffer's values.
    pub fn with_nearness(mut self, depths: [f32; 2], view: &View) -> Self {
        let [near, far] = depths.map(|depth| if view.is_perspective() { depth.recip() } else { depth });
        self.set(TO_NEARNESS, [1.0 / (near - far), -far / (near - far)]);
        self
    }

    pub fn with_holes_in_second(mut self, is_so: bool) -> Self {
        self.flag(HOLES_IN_SECOND, is_so);
        self
    }

    pub fn within(mut self, bounds: Rect, view: &View) -> Self {
        self.set(BOUNDS, clip_rect(bounds, view));
        self
    }

    pub fn with_windows(mut self, windows: &[Rect], view: &View) -> Self {
        const { assert!(WINDOWS.row + MOST_WINDOWS == ROWS) };
        self.0[WINDOWS.row..].iter_mut().zip(windows).for_each(|(row, &window)| *row = clip_rect(window, view));
        self
    }

    pub fn with_pixel_grid(mut self, grid: &PixelGrid, view: &View) -> Self {
        let half = floats(view.size()) / 2.0;
        let from_clip = Affine2::from_scale_angle_translation(half * Vec2::new(1.0, -view.clip_top), 0.0, half);
        let [x, y, _] = Mat3::from(grid.to_grid * from_clip).transpose().to_cols_array_2d();
        self.set(TO_GRID_X, x);
        self.set(TO_GRID_Y, y);
        self.set(FROM_GRID, (from_clip.matrix2.inverse() * grid.from_grid).to_cols_array());
        self.set(TONES, [grid.tones]);
        self.set(PIXEL_EDGE, [if grid.dithers { 0.0 } else { HARD_EDGE }]);
        self.set(PIXEL_COLORS, [grid.palette.len() as f32]);
        self
    }

    fn set_lattice(&mut self, to_lattice: Mat3) {
        self.set_colors(TO_LATTICE, &to_lattice.to_cols_array_2d());
    }

    fn set_billow(&mut self, style: &BillowStyle) {
        self.set(RELIEF_LIGHT, style.light.into());
        self.set_colors(FIRE, &style.fire);
    }

    fn set_flash(&mut self, FlashStyle { rim, body, core }: FlashStyle) {
        self.set(COLOR0, rim);
        self.set(COLOR1, body);
        self.set(COLOR2, core);
    }

    fn set<const N: usize>(&mut self, slot: Slot, values: [f32; N]) {
        self.0[slot.row][slot.lane..][..N].copy_from_slice(&values);
    }

    fn flag(&mut self, slot: Slot, is_on: bool) {
        self.set(slot, [is_on.into()]);
    }

    fn set_rows(&mut self, slot: Slot, rows: &[[f32; 4]]) {
        self.0[slot.row..][..rows.len()].copy_from_slice(rows);
    }

    fn set_colors(&mut self, slot: Slot, colors: &[Rgb]) {
        (slot.row..).zip(colors).for_each(|(row, &color)| self.set(Slot { row, lane: 0 }, color));
    }
}

/// The lowest x and y in clip space, and the highest.
pub(super) fn clip_rect(rect: Rect, view: &View) -> [f32; 4] {
    let [first, last] = rect.corners().map(|pixel| clip_point(pixel, view));
    [first.x, first.y.min(last.y), last.x, first.y.max(last.y)]
}

pub(super) fn clip_point(pixel: Vec2, view: &View) -> Vec2 {
    (2.0 * pixel / floats(view.size()) - 1.0) * Vec2::new(1.0, -view.clip_top)
}

fn floats(size: [u32; 2]) -> Vec2 {
    size.map(|side| side as f32).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_uniforms_overlap_and_all_fit_the_table() {
        assert!(SPANS.windows(2).all(|pair| pair[0][1] <= pair[1][0]));
        assert_eq!(SPANS.last().map(|[_, end]| end.div_ceil(4)), Some(ROWS));
    }
}
