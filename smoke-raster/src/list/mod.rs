//! From a world to the stamps of each layer, and the order in which layers are drawn.

mod cull;
mod order;

use smoke_core::optics::{Ball, Layer, Look, MIN_STRENGTH, Sink, Source};

use crate::{Batch, Beam, Capsule, Compositor, Stamp, Style, View};
pub(crate) use cull::Frustum;
pub(crate) use order::{BirthOrder, far_first, sort_from_bit};

/// Projects smoke, culls and sorts it, and hands it to a [`Compositor`] in the right order.
///
/// A frame is the background, [`draw_bottom`](Self::draw_bottom), the game's own drawing with its
/// [beams](Self::draw_beam), and [`draw_top`](Self::draw_top). Under a 3D camera it is the game's solid things, and then
/// [`draw`](Self::draw). The list keeps its buffers, so a steady frame allocates nothing.
///
/// It draws layer by layer under any camera, with no lights and no holes, and shrinks a ball that reaches a wall. An
/// adapter that wants all of those uses a [`Renderer`](crate::gpu::Renderer).
#[derive(Debug, Default)]
pub struct DrawList {
    /// The colours, the light and the size of the layers.
    pub style: Style,
    stamps: [Vec<Stamp>; Layer::ALL.len()],
    order: BirthOrder,
    strokes: Vec<Capsule>,
}

impl DrawList {
    /// A list with the default style. It allocates on first use.
    pub fn new() -> Self {
        Self::default()
    }

    /// Draws what lies under the game's own drawing: the bottom layer.
    pub fn draw_bottom(&mut self, smoke: &(impl Source + ?Sized), view: &View, compositor: &mut dyn Compositor) {
        self.draw_layers(&Layer::ALL[..1], &smoke, view, compositor);
    }

    /// Draws what lies over it: sprites, the top layer and flashes.
    pub fn draw_top(&mut self, smoke: &(impl Source + ?Sized), view: &View, compositor: &mut dyn Compositor) {
        self.draw_layers(&Layer::ALL[1..], &smoke, view, compositor);
    }

    /// Draws both, back to back.
    pub fn draw(&mut self, smoke: &(impl Source + ?Sized), view: &View, compositor: &mut dyn Compositor) {
        self.draw_layers(&Layer::ALL, &smoke, view, compositor);
    }

    /// Draws a beam. One with a NaN or an infinity in it draws nothing.
    pub fn draw_beam(&mut self, beam: &Beam, view: &View, compositor: &mut dyn Compositor) {
        self.strokes.clear();
        self.strokes.extend(beam.capsules(view));
        if !self.strokes.is_empty() {
            compositor.beam(view, &self.strokes);
        }
    }

    fn draw_layers(&mut self, layers: &[Layer], smoke: &dyn Source, view: &View, compositor: &mut dyn Compositor) {
        let optics = smoke.optics();
        self.stamps.iter_mut().for_each(Vec::clear);
        self.order.clear();
        let sorts = optics.look == Look::Classic;
        let wanted = Layer::ALL.map(|layer| layers.contains(&layer));
        smoke.visit(&mut Projector { list: self, view, frustum: Frustum::of(view), wanted, sorts });
        if sorts {
            self.order.sort(&mut self.stamps[Layer::Sprite as usize], view);
        }
        for &layer in layers {
            let stamps = &self.stamps[layer as usize];
            if !stamps.is_empty() {
                compositor.layer(&Batch { layer, stamps, view, optics, style: &self.style });
            }
        }
    }
}

struct Projector<'a> {
    list: &'a mut DrawList,
    view: &'a View,
    frustum: Frustum,
    wanted: [bool; Layer::ALL.len()],
    sorts: bool,
}

impl Sink for Projector<'_> {
    fn next_pool(&mut self) {
        self.list.order.next_pool();
    }

    fn take(&mut self, balls: &[Ball]) {
        for ball in balls.iter().filter(|ball| self.wanted[ball.layer as usize] && ball.strength >= MIN_STRENGTH) {
            let center = self.view.to_view(ball.center);
            if !(self.frustum.holds(center, ball.radius) && ball.radius >= self.frustum.least_radius(center.z)) {
                continue;
            }
            self.list.stamps[ball.layer as usize].push(Stamp::of(ball, center));
            if self.sorts && ball.layer == Layer::Sprite {
                self.list.order.push(ball.order);
            }
        }
    }
}
