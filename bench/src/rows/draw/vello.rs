//! vello_cpu, with its fast 8-bit pipeline at its best SIMD level.

use std::sync::Arc;

use smoke_core::Vec2;
use smoke_raster::{Rgb, Stroke};
use vello_cpu::kurbo::{self, Affine, Cap, Circle, Line, Point, Rect, Shape};
use vello_cpu::peniko::{BlendMode, Color, Compose, Gradient, ImageQuality, ImageSampler, Mix};
use vello_cpu::{Image, ImageSource, Pixmap, RenderContext, Resources};

use super::peer::{Peer, Sampling, stamps};

pub struct Vello {
    context: RenderContext,
    resources: Resources,
    frame: Pixmap,
    whole: Rect,
    stamps: [Arc<Pixmap>; 3],
    sampler: ImageSampler,
}

impl Vello {
    pub fn new([width, height]: [u32; 2], sampling: Sampling) -> Self {
        let stamps = stamps().map(|(side, texels)| {
            let mut stamp = Pixmap::new(side, side);
            stamp.data_as_u8_slice_mut().copy_from_slice(&texels);
            Arc::new(stamp)
        });
        let quality = match sampling {
            Sampling::Nearest => ImageQuality::Low,
            Sampling::Bilinear => ImageQuality::Medium,
        };
        Self {
            context: RenderContext::new(width as u16, height as u16),
            resources: Resources::new(),
            frame: Pixmap::new(width as u16, height as u16),
            whole: Rect::new(0.0, 0.0, width.into(), height.into()),
            stamps,
            sampler: ImageSampler::new().with_quality(quality),
        }
    }

    fn blend(&mut self, compose: Compose) {
        self.context.set_blend_mode(BlendMode::new(Mix::Normal, compose));
    }
}

impl Peer for Vello {
    fn begin_frame(&mut self, background: [u8; 4]) {
        self.context.reset();
        self.rect([0.0, 0.0, self.whole.x1 as f32, self.whole.y1 as f32], background);
    }

    fn begin_layer(&mut self, opacity: f32) {
        self.context.push_opacity_layer(opacity);
    }

    fn stamp(&mut self, stamp: usize, center: Vec2, radius: f32, strength: f32) {
        let (stamp, corner, side) = (self.stamps[stamp].clone(), point(center - radius), 2.0 * f64::from(radius));
        let scale = Affine::scale(side / f64::from(stamp.width()));
        self.blend(Compose::Plus);
        self.context.set_paint_transform(scale.then_translate(corner.to_vec2()));
        self.context.set_paint(Image { image: ImageSource::Pixmap(stamp), sampler: self.sampler.with_alpha(strength) });
        self.context.fill_rect(&Rect::from_origin_size(corner, (side, side)));
    }

    fn end_layer(&mut self, tint: [Rgb; 2]) {
        let stops = tint.map(|[r, g, b]| Color::new([r, g, b, 1.0]));
        self.blend(Compose::SrcAtop);
        self.context.reset_paint_transform();
        self.context.set_paint(Gradient::new_linear(Point::ZERO, (self.whole.x1, self.whole.y1)).with_stops(stops));
        self.context.fill_rect(&self.whole);
        self.context.pop_layer();
        self.blend(Compose::SrcOver);
    }

    fn rect(&mut self, rect: [f32; 4], [r, g, b, a]: [u8; 4]) {
        let [x, y, width, height] = rect.map(f64::from);
        self.context.set_paint(Color::from_rgba8(r, g, b, a));
        self.context.fill_rect(&Rect::new(x, y, x + width, y + height));
    }

    fn line(&mut self, ends: [Vec2; 2], stroke: Stroke) {
        let ([from, to], [r, g, b], width) = (ends.map(point), stroke.color, f64::from(stroke.width));
        self.context.set_paint(Color::new([r, g, b, stroke.alpha]));
        if from == to {
            return self.context.fill_path(&Circle::new(from, width / 2.0).to_path(0.1));
        }
        self.context.set_stroke(kurbo::Stroke::new(width).with_caps(Cap::Round));
        self.context.stroke_path(&Line::new(from, to).to_path(0.1));
    }

    fn end_frame(&mut self) -> &[u8] {
        self.context.flush();
        self.context.render(&mut self.frame, &mut self.resources);
        self.frame.data_as_u8_slice()
    }
}

fn point(at: Vec2) -> Point {
    Point::new(at.x.into(), at.y.into())
}
