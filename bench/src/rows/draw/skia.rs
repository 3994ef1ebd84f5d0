//! tiny-skia, with one layer that it keeps from frame to frame.

use anyhow::{Context, Result};
use smoke_core::Vec2;
use smoke_raster::{Rgb, Stroke};
use tiny_skia::{
    BlendMode, Color, FillRule, FilterQuality, GradientStop, IntSize, LineCap, LinearGradient, Paint, PathBuilder,
    Pattern, Pixmap, PixmapPaint, Point, Rect, Shader, SpreadMode, Transform,
};

use super::peer::{Peer, Sampling, stamps};

pub struct Skia {
    frame: Pixmap,
    layer: Pixmap,
    /// Set while the layer is open.
    opacity: Option<f32>,
    stamps: Vec<Pixmap>,
    quality: FilterQuality,
}

impl Skia {
    pub fn new([width, height]: [u32; 2], sampling: Sampling) -> Result<Self> {
        let stamp = |(side, texels): (u16, _)| Pixmap::from_vec(texels, IntSize::from_wh(side.into(), side.into())?);
        let stamps = stamps().into_iter().map(stamp).collect::<Option<_>>().context("a stamp has the wrong size")?;
        let frame = Pixmap::new(width, height).context("the picture has no size")?;
        let quality = match sampling {
            Sampling::Nearest => FilterQuality::Nearest,
            Sampling::Bilinear => FilterQuality::Bilinear,
        };
        Ok(Self { layer: frame.clone(), frame, opacity: None, stamps, quality })
    }
}

impl Peer for Skia {
    fn begin_frame(&mut self, [r, g, b, a]: [u8; 4]) {
        self.frame.fill(Color::from_rgba8(r, g, b, a));
    }

    fn begin_layer(&mut self, opacity: f32) {
        self.layer.fill(Color::TRANSPARENT);
        self.opacity = Some(opacity);
    }

    fn stamp(&mut self, stamp: usize, center: Vec2, radius: f32, strength: f32) {
        let (stamp, corner, side) = (self.stamps[stamp].as_ref(), center - radius, 2.0 * radius);
        let scale = side / stamp.width() as f32;
        let place = Transform::from_row(scale, 0.0, 0.0, scale, corner.x, corner.y);
        let shader = Pattern::new(stamp, SpreadMode::Pad, self.quality, strength, place);
        let target = if self.opacity.is_some() { &mut self.layer } else { &mut self.frame };
        fill(target, [corner.x, corner.y, side, side], shader, BlendMode::Plus);
    }

    fn end_layer(&mut self, tint: [Rgb; 2]) {
        let corner = Point::from_xy(self.layer.width() as f32, self.layer.height() as f32);
        let stops = vec![GradientStop::new(0.0, color(tint[0], 1.0)), GradientStop::new(1.0, color(tint[1], 1.0))];
        if let Some(shader) = LinearGradient::new(Point::zero(), corner, stops, SpreadMode::Pad, Transform::identity())
        {
            fill(&mut self.layer, [0.0, 0.0, corner.x, corner.y], shader, BlendMode::SourceAtop);
        }
        let paint = PixmapPaint { opacity: self.opacity.take().unwrap_or(1.0), ..PixmapPaint::default() };
        self.frame.draw_pixmap(0, 0, self.layer.as_ref(), &paint, Transform::identity(), None);
    }

    fn rect(&mut self, rect: [f32; 4], [r, g, b, a]: [u8; 4]) {
        fill(&mut self.frame, rect, Shader::SolidColor(Color::from_rgba8(r, g, b, a)), BlendMode::SourceOver);
    }

    fn line(&mut self, [from, to]: [Vec2; 2], stroke: Stroke) {
        let paint = Paint { shader: Shader::SolidColor(color(stroke.color, stroke.alpha)), ..Paint::default() };
        let round = tiny_skia::Stroke { width: stroke.width, line_cap: LineCap::Round, ..Default::default() };
        let mut path = PathBuilder::new();
        path.move_to(from.x, from.y);
        path.line_to(to.x, to.y);
        if let Some(outline) = path.finish().and_then(|path| path.stroke(&round, 1.0)) {
            self.frame.fill_path(&outline, &paint, FillRule::Winding, Transform::identity(), None);
        }
    }

    fn end_frame(&mut self) -> &[u8] {
        self.frame.data()
    }
}

fn fill(target: &mut Pixmap, [x, y, width, height]: [f32; 4], shader: Shader, blend_mode: BlendMode) {
    if let Some(rect) = Rect::from_xywh(x, y, width, height) {
        let paint = Paint { shader, blend_mode, anti_alias: false, ..Paint::default() };
        target.fill_rect(rect, &paint, Transform::identity(), None);
    }
}

fn color([r, g, b]: Rgb, alpha: f32) -> Color {
    Color::from_rgba(r, g, b, alpha).unwrap_or(Color::TRANSPARENT)
}
