//! From a world to what a back end draws. The CPU painter and the GPU renderer both start here.
//!
//! Under a 2D camera a frame is a few [`FlatLayer`]s, each summed and then shaded. Under a 3D one it is one [`Volume`],
//! in which everything lies in order of its distance.

mod gather;
mod heat;
mod holes;
mod palettes;
mod quad;
mod shading;
mod specks;
mod sprites;
mod stamps;
mod volume;

use smoke_core::optics::{Layer, Source};

use crate::light::{Light, Lighting, Lights};
use crate::pixel_art::PixelGrid;
use crate::{Batch, Beam, Capsule, Style, Textures, View};
use gather::Gathered;
pub(crate) use heat::HeatSpot;
pub(crate) use holes::Holes;
pub(crate) use palettes::Palettes;
pub(crate) use quad::Quad;
pub(crate) use shading::{Shadow, Spot, StampLight};
use stamps::Group;
pub(crate) use stamps::{Details, Material, StampCuts, Tag};
pub(crate) use volume::{Piece, Shape, Volume};

/// A back end. It is called in drawing order, and never with nothing to draw.
pub(crate) trait Painter {
    fn shadow(&mut self, view: &View, shadow: &Shadow);

    fn layer(&mut self, layer: &FlatLayer);

    fn volume(&mut self, volume: &Volume);

    fn beam(&mut self, view: &View, strokes: &[Capsule]);
}

/// One layer under a 2D camera.
pub(crate) struct FlatLayer<'a> {
    pub batch: Batch<'a>,
    pub details: Details<'a>,
}

impl FlatLayer<'_> {
    /// Whether its stamps differ in colour, their own or their light's, which is then gathered beside their sums.
    pub fn has_colors(&self) -> bool {
        self.batch.layer == Layer::Sprite || self.details.is_lit()
    }

    pub fn pixel_grid(&self) -> Option<PixelGrid<'_>> {
        self.batch.style.pixel_art.as_ref()?.grid(self.batch.view, self.batch.layer as usize)
    }
}

/// The side of the game's own drawing that a call draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Bottom,
    Top,
    Both,
}

impl Part {
    fn has(self, layer: Layer) -> bool {
        self == Self::Both || (layer == Layer::Bottom) == (self == Self::Bottom)
    }
}

/// Builds frames. It keeps its buffers, so a steady frame allocates nothing.
#[derive(Debug, Default)]
pub(crate) struct FrameBuilder {
    pub style: Style,
    pub lights: Lights,
    pub textures: Textures,
    lighting: Lighting,
    gathered: Gathered,
    spots: Vec<Spot>,
    slicer: volume::Slicer,
    strokes: Vec<Capsule>,
}

impl FrameBuilder {
    pub fn draw<'a>(
        &mut self,
        part: Part,
        smoke: &dyn Source,
        beams: impl IntoIterator<Item = Beam<'a>>,
        view: &View,
        painter: &mut dyn Painter,
    ) {
        self.strokes.clear();
        self.strokes.extend(beams.into_iter().flat_map(|beam| beam.capsules(view)));
        // Nothing lies under the game in a 3D world, but a flat one is a sandwich even in perspective.
        let is_flat = smoke.surroundings().is_some_and(|surroundings| surroundings.space.is_2d());
        let parts: &[Part] = match (view.is_3d(), is_flat, part) {
            (true, false, Part::Bottom) => &[],
            (true, false, _) => &[Part::Both],
            (true, true, Part::Both) => &[Part::Bottom, Part::Top],
            _ => &[part],
        };
        parts.iter().for_each(|&part| self.draw_part(part, smoke, view, painter));
    }

    fn draw_part(&mut self, part: Part, smoke: &dyn Source, view: &View, painter: &mut dyn Painter) {
        self.gathered.fill(smoke, part, view, (&self.style, &self.textures), !self.lights.is_empty());
        self.spots.clear();
        if !self.lights.is_empty() {
            self.lighting.update(&self.lights, (&self.gathered.balls, &self.gathered.firelight), smoke, view);
            self.spots.extend(self.lighting.spots().iter().map(|spot| Spot::seen(spot, view)));
            self.gathered.light(&self.lighting, &self.spots, view);
            if let Some(map) = self.lighting.shadow().filter(|_| part != Part::Top) {
                painter.shadow(view, &Shadow::seen(&map, view));
            }
        }
        if view.is_3d() { self.draw_volume(part, view, painter) } else { self.draw_layers(view, painter) }
    }

    /// The light of the fire and flashes that were last drawn under any lights.
    pub fn glows(&self) -> &[Light] {
        if self.lights.is_empty() { &[] } else { self.lighting.glows() }
    }

    pub fn draw_beam(&mut self, beam: &Beam, view: &View, painter: &mut dyn Painter) {
        self.strokes.clear();
        self.strokes.extend(beam.capsules(view));
        draw_strokes(&self.strokes, view, painter);
    }

    fn draw_layers(&self, view: &View, painter: &mut dyn Painter) {
        for layer in Layer::ALL {
            let pieces = self.gathered.sprites.of_layer(layer);
            if !pieces.is_empty() {
                painter.volume(&Volume {
                    is_under_game: layer == Layer::Bottom,
                    ..self.volume(pieces, &Group::default(), view)
                });
            }
            for (optics, own, group) in self.gathered.groups_of(layer) {
                let own = own.map(|own| own.over(&self.style));
                let batch =
                    Batch { layer, stamps: &group.stamps, view, optics, style: own.as_ref().unwrap_or(&self.style) };
                painter.layer(&FlatLayer { batch, details: self.gathered.details(group, &self.spots) });
            }
            if layer == Layer::Bottom {
                draw_strokes(&self.strokes, view, painter);
            }
        }
    }

    fn draw_volume(&mut self, part: Part, view: &View, painter: &mut dyn Painter) {
        let (group, is_under_game) = (self.gathered.volume(), part == Part::Bottom);
        let strokes = if is_under_game { &[] } else { &self.strokes[..] };
        let quads = &self.gathered.sprites.quads;
        if group.stamps.is_empty() && quads.is_empty() {
            return draw_strokes(strokes, view, painter);
        }
        let mut slicer = std::mem::take(&mut self.slicer);
        let (pieces, divisor) = (slicer.slice(group, quads, strokes, view), self.style.resolution.divisor());
        painter.volume(&Volume { strokes, is_under_game, divisor, ..self.volume(pieces, group, view) });
        self.slicer = slicer;
    }

    fn volume<'a>(&'a self, pieces: &'a [Piece], group: &'a Group, view: &'a View) -> Volume<'a> {
        let quads = &self.gathered.sprites.quads;
        Volume {
            pieces,
            stamps: &group.stamps,
            strokes: &[],
            quads,
            sheet: (!quads.is_empty()).then(|| self.textures.sheet()),
            details: self.gathered.details(group, &self.spots),
            palettes: &self.gathered.palettes,
            divisor: 1,
            view,
            style: &self.style,
            flash: self.style.flash_of(self.gathered.first_look),
            ceilings: group.variety.has_coverage.then(|| self.gathered.ceilings()),
            has_billows: group.variety.has_billows,
            is_under_game: false,
        }
    }
}

fn draw_strokes(strokes: &[Capsule], view: &View, painter: &mut dyn Painter) {
    if !strokes.is_empty() {
        painter.beam(view, strokes);
    }
}
