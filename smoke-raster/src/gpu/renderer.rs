//! From a frame to the draws of a GPU.

use smoke_core::optics::{self, Layer, Mixing};

use super::instances::{self, Vector};
use super::shader_kind::ShaderKind;
use super::uniforms::{self, Table};
use super::{Device, Shader, Sheet, Target};
use crate::constants::MOST_PIXEL_COLORS;
use crate::frame::{Details, Shadow, Side, Volume};
use crate::pixel_art::PixelGrid;
use crate::style::texel;
use crate::{Batch, Beam, Capsule, Compositor, DrawList, Light, Lights, Style, Textures, View};

/// What each scratch target holds.
const SUMS: usize = 0;
const COLORS_OR_TOTALS: usize = 1;
const HOLES: usize = 2;
const PICKS: usize = 3;

/// The one instance of a draw that covers its whole target.
const WHOLE: &[Vector] = &[[0.0; 4]; 3];

/// An engine's side of a [`Renderer`].
pub trait Backend {
    /// What it can offer. It is not asked while there is nothing to draw, so this is the time to fetch the depth.
    fn device(&mut self) -> Device;

    /// Runs one draw.
    fn run(&mut self, draw: &Draw);
}

/// One instanced draw.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Draw<'a> {
    /// What it is drawn with, and so how it is blended.
    pub shader: Shader,
    /// What is drawn into.
    pub target: Target,
    /// The [attributes](Shader::attributes) of one instance after another. Never empty.
    pub instances: &'a [[f32; 4]],
    /// The value of `smoke_uniforms`.
    pub uniforms: &'a [[f32; 4]; Draw::UNIFORM_VECTORS],
    /// Whether it needs the [`Atlas`](super::Atlas), which a game in the classic look then never bakes.
    pub reads_atlas: bool,
    /// What `smoke_read_image` reads, if it is called.
    pub image: Option<Image<'a>>,
    /// What `smoke_read_sheet` reads, if it is called. It seldom changes.
    pub sheet: Option<&'a Sheet>,
    /// Whether it goes onto the frame, and belongs under a 2D game's own drawing. An engine that has drawn the game
    /// already can mask it.
    pub is_under_game: bool,
}

impl Draw<'_> {
    /// The length of `smoke_uniforms`. It may grow, but never past 60.
    pub const UNIFORM_VECTORS: usize = uniforms::ROWS;
    /// How many scratch targets there are. Most frames use only the first.
    pub const SCRATCH_TARGETS: usize = 4;

    /// How many instances it has.
    pub fn count(&self) -> usize {
        self.instances.len() / self.shader.attributes()
    }
}

/// A texture that is new in each frame. It is data, not colour: sample it linearly, with clamped edges and no sRGB.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Image<'a> {
    /// Its width and height.
    pub size: [u32; 2],
    /// RGBA8, from the row at v = 0.
    pub rgba: &'a [u8],
}

/// Draws smoke and beams with an engine's [`Backend`], as [`CpuPainter`](crate::CpuPainter) does with none.
///
/// It holds nothing on the GPU, and keeps its buffers, so a steady frame allocates nothing.
#[derive(Debug, Default)]
pub struct Renderer {
    list: DrawList,
    instances: Vec<Vector>,
}

impl Renderer {
    /// One with the default style and no lights. It allocates on first use.
    pub fn new() -> Self {
        Self::default()
    }

    /// The colours and the size of the layers.
    pub fn style(&self) -> &Style {
        &self.list.style
    }

    /// The style, to change.
    pub fn style_mut(&mut self) -> &mut Style {
        &mut self.list.style
    }

    /// The lights that smoke is lit by. With none, it takes the fixed light of its [`Style`].
    pub fn lights(&self) -> &Lights {
        &self.list.lights
    }

    /// The lights, to add, change and remove.
    pub fn lights_mut(&mut self) -> &mut Lights {
        &mut self.list.lights
    }

    /// The pictures that particles show.
    pub fn textures(&self) -> &Textures {
        &self.list.textures
    }

    /// The pictures that particles show, to add, replace and remove.
    pub fn textures_mut(&mut self) -> &mut Textures {
        &mut self.list.textures
    }

    /// The fire and flashes of the last frame as a few point lights. See [`CpuPainter::glows`](crate::CpuPainter::glows).
    pub fn glows(&self) -> &[Light] {
        self.list.glows()
    }

    /// Draws what lies under the game's own drawing: the bottom layer. In a 3D world that is nothing.
    pub fn draw_bottom(&mut self, smoke: &(impl optics::Source + ?Sized), view: &View, backend: &mut dyn Backend) {
        self.draw_side(Side::Bottom, &smoke, [], view, backend);
    }

    /// Draws what lies over it, with any beams: sprites, the top layer and flashes. In a 3D world that is everything.
    pub fn draw_top<'a>(
        &mut self,
        smoke: &(impl optics::Source + ?Sized),
        beams: impl IntoIterator<Item = Beam<'a>>,
        view: &View,
        backend: &mut dyn Backend,
    ) {
        self.draw_side(Side::Top, &smoke, beams, view, backend);
    }

    /// Draws both, back to back.
    pub fn draw<'a>(
        &mut self,
        smoke: &(impl optics::Source + ?Sized),
        beams: impl IntoIterator<Item = Beam<'a>>,
        view: &View,
        backend: &mut dyn Backend,
    ) {
        self.draw_side(Side::Both, &smoke, beams, view, backend);
    }

    /// Draws a beam at once, over all that is there.
    pub fn draw_beam(&mut self, beam: &Beam, view: &View, backend: &mut dyn Backend) {
        self.list.draw_beam(beam, view, &mut Gpu { backend, instances: &mut self.instances, has_drawn_holes: false });
    }

    fn draw_side<'a>(
        &mut self,
        side: Side,
        smoke: &dyn optics::Source,
        beams: impl IntoIterator<Item = Beam<'a>>,
        view: &View,
        backend: &mut dyn Backend,
    ) {
        let mut gpu = Gpu { backend, instances: &mut self.instances, has_drawn_holes: false };
        self.list.draw_side(side, smoke, beams, view, &mut gpu);
    }
}

struct Gpu<'a> {
    backend: &'a mut dyn Backend,
    instances: &'a mut Vec<Vector>,
    /// The layers of one call share them.
    has_drawn_holes: bool,
}

impl Gpu<'_> {
    fn draw_holes(&mut self, details: &Details, table: &Table, size: [u32; 2]) {
        if details.is_pierced() && !self.has_drawn_holes {
            instances::of_holes(details, self.instances);
            self.backend.run(&into_scratch(Shader::plain(ShaderKind::Holes), HOLES, size, self.instances, table));
            self.has_drawn_holes = true;
        }
    }

    fn composite(&mut self, kind: ShaderKind, table: &Table, grid: Option<(PixelGrid, &View)>, is_under_game: bool) {
        let Some((grid, view)) = grid else { return self.backend.run(&onto_frame(kind, table, is_under_game)) };
        let mut palette = [[0; 4]; MOST_PIXEL_COLORS as usize];
        palette.iter_mut().zip(grid.palette).for_each(|(slot, &color)| *slot = texel(color));
        let image = Some(Image { size: [palette.len() as u32, 1], rgba: palette.as_flattened() });
        self.backend.run(&Draw { image, ..onto_frame(kind, &table.with_pixel_grid(&grid, view), is_under_game) });
    }
}

impl Compositor for Gpu<'_> {
    fn shadow(&mut self, view: &View, shadow: &Shadow) {
        let device = self.backend.device();
        if device.has_depth || !view.is_3d() {
            let (table, image) = (
                Table::of_shadow(device, view, shadow),
                Image { size: shadow.size, rgba: shadow.texels.as_flattened() },
            );
            self.backend.run(&Draw { image: Some(image), ..onto_frame(ShaderKind::Shadow, &table, !view.is_3d()) });
        }
    }

    fn layer(&mut self, batch @ Batch { details, .. }: &Batch) {
        let (size, is_detailed) = (batch.layer_view().size(), !details.is_plain());
        let table = Table::of_layer(self.backend.device(), batch).with_details(details);
        let (sums, colors, composite) = match batch.layer_optics().mixing {
            Mixing::Light => (ShaderKind::Flash, None, ShaderKind::Copy),
            Mixing::Density => (ShaderKind::Billow, Some(ShaderKind::BillowTinge), ShaderKind::Light),
            Mixing::Coverage => (ShaderKind::Coverage, Some(ShaderKind::ClassicTinge), ShaderKind::Tint),
            _ => (ShaderKind::Sprite, None, ShaderKind::Copy),
        };
        self.draw_holes(details, &table, size);
        if is_detailed {
            instances::of_layer(batch, self.instances);
        }
        let instances = if is_detailed { &self.instances[..] } else { bytemuck::cast_slice(batch.stamps) };
        for (kind, index) in [(Some(sums), SUMS), (colors.filter(|_| batch.has_colors()), COLORS_OR_TOTALS)] {
            let Some(kind) = kind else { continue };
            let draw = into_scratch(Shader::new(kind, is_detailed), index, size, instances, &table);
            self.backend.run(&Draw { reads_atlas: kind.reads_atlas(), ..draw });
        }
        self.composite(composite, &table, batch.pixel_grid().zip(Some(batch.view)), batch.layer == Layer::Bottom);
    }

    fn volume(&mut self, volume: &Volume) {
        let (device, divisor) = (self.backend.device(), volume.divisor);
        let (size, is_detailed) =
            (volume.view.reduced(divisor).size(), !volume.details.is_plain() || volume.sheet.is_some());
        let table = Table::of_volume(device, volume).with_details(&volume.details);
        if device.has_depth && divisor > 1 {
            self.backend.run(&into_scratch(Shader::plain(ShaderKind::Picks), PICKS, size, WHOLE, &table));
        }
        self.has_drawn_holes &= !volume.view.is_3d();
        self.draw_holes(&volume.details, &table, size);
        instances::of_volume(volume, is_detailed, self.instances);
        let rows = &volume.palettes.rows;
        let image =
            (!rows.is_empty()).then(|| Image { size: [8, rows.len() as u32], rgba: bytemuck::cast_slice(rows) });
        let passes = [(ShaderKind::Volume, SUMS), (ShaderKind::Totals, COLORS_OR_TOTALS)];
        for &(kind, index) in &passes[..if volume.ceilings.is_some() { 2 } else { 1 }] {
            let draw = into_scratch(Shader::new(kind, is_detailed), index, size, self.instances, &table);
            self.backend.run(&Draw { reads_atlas: volume.has_billows, image, sheet: volume.sheet, ..draw });
        }
        let composite = if volume.ceilings.is_some() { ShaderKind::Scale } else { ShaderKind::Copy };
        self.composite(composite, &table, volume.pixel_grid().zip(Some(volume.view)), volume.is_under_game);
    }

    fn beam(&mut self, view: &View, strokes: &[Capsule]) {
        let table = Table::of_view(self.backend.device(), view, view.size());
        self.backend
            .run(&Draw { instances: bytemuck::cast_slice(strokes), ..onto_frame(ShaderKind::Beam, &table, false) });
    }
}

fn into_scratch<'a>(
    shader: Shader,
    index: usize,
    size: [u32; 2],
    instances: &'a [Vector],
    table: &'a Table,
) -> Draw<'a> {
    let target = Target::Scratch { index, size };
    Draw {
        shader,
        target,
        instances,
        uniforms: &table.0,
        reads_atlas: false,
        image: None,
        sheet: None,
        is_under_game: false,
    }
}

fn onto_frame(kind: ShaderKind, table: &Table, is_under_game: bool) -> Draw<'_> {
    let (shader, target) = (Shader::plain(kind), Target::Frame);
    Draw {
        shader,
        target,
        instances: WHOLE,
        uniforms: &table.0,
        reads_atlas: false,
        image: None,
        sheet: None,
        is_under_game,
    }
}
