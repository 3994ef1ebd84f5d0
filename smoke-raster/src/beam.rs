use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use smoke_core::{Point, Space};

use crate::{Rgb, View, rgb};

/// One beam for one frame. It keeps no state: the caller owns its timing.
///
/// ```
/// # use smoke_raster::Beam;
/// let beam = Beam::new([0.0, 0.0], [200.0, 40.0]).with_fade(0.5);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Beam<'a> {
    /// The muzzle, in world units.
    pub from: Vec3,
    /// The far end.
    pub to: Vec3,
    /// From 0 to 1; it multiplies every alpha.
    pub fade: f32,
    /// The world units in one pixel of the style. Unset, it is 1 under a 2D camera and 0.05 under a 3D one.
    pub scale: Option<f32>,
    /// Its strokes.
    pub style: BeamStyle<'a>,
}

impl<'a> Beam<'a> {
    /// A beam at full strength, in the style [`BeamStyle::DROID`].
    pub fn new<const N: usize>(from: impl Point<N>, to: impl Point<N>) -> Self {
        Self { from: from.into_vec3(), to: to.into_vec3(), fade: 1.0, scale: None, style: BeamStyle::DROID }
    }

    /// Sets [`fade`](Self::fade).
    #[must_use]
    pub fn with_fade(self, fade: f32) -> Self {
        Self { fade, ..self }
    }

    /// Sets [`scale`](Self::scale).
    #[must_use]
    pub fn with_scale(self, scale: f32) -> Self {
        Self { scale: Some(scale), ..self }
    }

    /// Sets [`style`](Self::style).
    #[must_use]
    pub fn with_style(self, style: BeamStyle<'a>) -> Self {
        Self { style, ..self }
    }

    /// What can be seen of each stroke and then of the muzzle, cut at the near plane.
    pub(crate) fn capsules(self, view: &View) -> impl Iterator<Item = Capsule> + use<'a> {
        let scale = self.scale.unwrap_or(if view.is_3d() { Space::ThreeD } else { Space::YDown }.default_scale());
        let (from, to) = (view.to_view(self.from), view.to_view(self.to));
        let shaft = clip(view, from, to);
        let muzzle = shaft.and(clip(view, from, from));
        let parts = self.style.strokes.iter().map(move |stroke| (*stroke, shaft));
        parts.chain([(self.style.muzzle, muzzle)]).filter_map(move |(stroke, ends)| {
            let [from, to] = ends?;
            let (radius, alpha) =
                (stroke.width * scale / 2.0, stroke.alpha.clamp(0.0, 1.0) * self.fade.clamp(0.0, 1.0));
            let capsule = Capsule { from, radius, color: stroke.color, alpha, to, padding: 0.0 };
            (radius > 0.0 && radius.is_finite() && alpha > 0.0).then_some(capsule)
        })
    }
}

fn clip(view: &View, from: Vec3, to: Vec3) -> Option<[Vec3; 2]> {
    let near = if view.is_3d() { view.near() } else { f32::NEG_INFINITY };
    let cut =
        |end: Vec3| if end.z < near { from.lerp(to, (near - from.z) / (to.z - from.z)).with_z(near) } else { end };
    ((to - from).is_finite() && from.z.max(to.z) >= near).then(|| [cut(from), cut(to)])
}

/// The strokes of a beam, and the disc at its start.
///
/// ```
/// # use smoke_raster::{BeamStyle, Stroke, rgb};
/// const ICE: BeamStyle = BeamStyle::new(
///     &[Stroke::new(rgb(0x2266ff), 10.0, 0.3), Stroke::new(rgb(0xffffff), 2.0, 1.0)],
///     Stroke::new(rgb(0xaaddff), 12.0, 0.6),
/// );
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BeamStyle<'a> {
    /// From the lowest to the highest.
    pub strokes: &'a [Stroke],
    /// Drawn last. Its width is its diameter.
    pub muzzle: Stroke,
}

impl<'a> BeamStyle<'a> {
    /// A white thread in a magenta core, glow and haze.
    pub const DROID: Self = Self::new(
        &[
            Stroke::new(rgb(0xaa22cc), 16.0, 0.12),
            Stroke::new(rgb(0xff44ff), 8.0, 0.25),
            Stroke::new(rgb(0xff88ff), 3.0, 0.7),
            Stroke::new(rgb(0xffffff), 1.0, 1.0),
        ],
        Stroke::new(rgb(0xff88ff), 8.0, 0.6),
    );

    /// A style of your own.
    pub const fn new(strokes: &'a [Stroke], muzzle: Stroke) -> Self {
        Self { strokes, muzzle }
    }
}

/// A line with round caps.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stroke {
    /// Its colour.
    pub color: Rgb,
    /// In pixels at a zoom of 1.
    pub width: f32,
    /// From 0 to 1.
    pub alpha: f32,
}

impl Stroke {
    /// A stroke of this colour, width and alpha.
    pub const fn new(color: Rgb, width: f32, alpha: f32) -> Self {
        Self { color, width, alpha }
    }
}

/// A stroke in view space, ready to draw. It is as large as a [`Stamp`](crate::Stamp), so a GPU reads both alike.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Capsule {
    /// The start.
    pub from: Vec3,
    /// In world units.
    pub radius: f32,
    /// Straight, not premultiplied.
    pub color: Rgb,
    /// With the fade in it.
    pub alpha: f32,
    /// The end.
    pub to: Vec3,
    padding: f32,
}

impl Capsule {
    /// The part between two shares of its length.
    pub(crate) fn part(&self, [from, to]: [f32; 2]) -> Self {
        Self { from: self.from.lerp(self.to, from), to: self.from.lerp(self.to, to), ..*self }
    }
}
