//! The classic look as one would draw it with any 2D library: baked stamps, added into a layer.

use bench::pictures::bake;
use bench::work::Balls;
use smoke_core::optics::{Layer, Profile, Source};
use smoke_core::{Vec2, Vec3};
use smoke_raster::{Rgb, Still, Stroke, Style, View};

#[derive(Clone, Copy)]
pub enum Sampling {
    Nearest,
    Bilinear,
}

/// What a library must do. Lengths are in pixels.
pub trait Peer {
    fn begin_frame(&mut self, background: [u8; 4]);
    fn begin_layer(&mut self, opacity: f32);
    /// Adds one of the [`stamps`] to the layer that is open, or else to the frame.
    fn stamp(&mut self, stamp: usize, center: Vec2, radius: f32, strength: f32);
    /// Tints the layer from corner to corner, and lays it over the frame.
    fn end_layer(&mut self, tint: [Rgb; 2]);
    fn rect(&mut self, rect: [f32; 4], color: [u8; 4]);
    /// A line with round caps, or a disc if it has no length.
    fn line(&mut self, ends: [Vec2; 2], stroke: Stroke);
    /// The picture, as RGBA.
    fn end_frame(&mut self) -> &[u8];
}

/// The side and the premultiplied texels of the stamps for the bottom layer, the top one and flashes.
pub fn stamps() -> [(u16, Vec<u8>); 3] {
    let flash = Style::default().flash;
    let glow = |q: f32| {
        let [r, g, b] = [0, 1, 2].map(|i| flash.rim[i] + flash.body[i] * q.powi(2) + flash.core[i] * q.powi(4));
        [r, g, b, 1.0].map(|channel| channel * Profile::TIGHT.stamp(q))
    };
    [
        (96, bake(96, |q| [Profile::WIDE.stamp(q); 4])),
        (64, bake(64, |q| [Profile::TIGHT.stamp(q); 4])),
        (64, bake(64, glow)),
    ]
}

pub fn paint<'a>(peer: &'a mut dyn Peer, still: &Still, view: &View, balls: &mut Balls) -> &'a [u8] {
    balls.gather(still);
    let (style, optics, zoom) = (Style::default(), still.optics(), still.camera.zoom);
    let pixel = |point: Vec3| view.to_pixel(view.to_view(point));
    let add = |peer: &mut dyn Peer, layer: Layer, stamp: usize| {
        let visible = balls.balls.iter().filter(|ball| ball.layer == layer && ball.strength >= 0.01);
        visible.for_each(|ball| peer.stamp(stamp, pixel(ball.center), ball.radius * zoom, ball.strength));
    };

    peer.begin_frame(still.background);
    peer.begin_layer(optics.bottom_opacity);
    add(peer, Layer::Bottom, 0);
    peer.end_layer(style.bottom_tint);
    still.ships.iter().for_each(|ship| peer.rect(ship.rect, ship.color));
    for beam in still.beams() {
        let shaft = beam.style.strokes.iter().map(|stroke| (beam.to, stroke));
        for (end, stroke) in shaft.chain([(beam.from, &beam.style.muzzle)]) {
            let stroke = Stroke::new(stroke.color, stroke.width * zoom, stroke.alpha * beam.fade);
            peer.line([beam.from, end].map(pixel), stroke);
        }
    }
    peer.begin_layer(optics.top_opacity);
    add(peer, Layer::Top, 1);
    peer.end_layer(style.top_tint);
    add(peer, Layer::Flash, 2);
    peer.end_frame()
}
