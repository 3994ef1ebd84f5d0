//! How few pixels each piece can do with.

use glam::Vec4Swizzles;

use super::burial::{Burial, Cover};
use super::footprints::{Extent, Footprints};
use crate::constants::GRAINY_RADIUS;
use crate::frame::{Piece, PieceShape, StampKind, StampLight, Volume};
use crate::{Stamp, View};

/// The smallest layer is this many times smaller than the picture.
pub(super) const COARSEST: u32 = 8;
/// But none has fewer rows than this, or thin things would be lost between its pixels.
const FEWEST_ROWS: u32 = 120;
/// Stamps that cover the picture fewer times than this are not worth a smaller layer.
pub(crate) const WORTH_SAVING: f32 = 1.5;
/// The radius in a layer's pixels at which a stamp has all its detail: for smoke, and for the sharper shapes of fire.
const SMOKE_RADIUS: f32 = 28.0;
const FIRE_RADIUS: f32 = 48.0;

/// A picture needs this many of a layer's pixels for each of its texels, or half as many if it is faint.
const PIXELS_PER_TEXEL: f32 = 2.0;
const FAINT: f32 = 0.25;
/// In pixels: a picture that covers less is not worth looking at.
const LARGE_PICTURE: f32 = 20_000.0;
/// In pixels: light that covers less is a spark, which looks the same however far past white it is.
const WIDE_GLOW: f32 = 150.0;
/// This many pieces are rated by the same smoke in front of them.
const BATCH: usize = 16;

/// How many times smaller than its picture a layer may be.
pub(crate) fn coarsest_divisor(view: &View) -> u32 {
    let [width, height] = view.size();
    1 << (width.min(height) / FEWEST_ROWS).clamp(1, COARSEST).ilog2()
}

/// How often a stamp with a radius of this many pixels may be halved, if a share of it is `shown`. Faint smoke needs less.
#[inline]
pub(crate) fn halvings_of(stamp: &Stamp, kind: StampKind, pixels: f32, shown: f32) -> u8 {
    let whole = match kind.is_billow() & (stamp.heat > 0.0) {
        true => FIRE_RADIUS * FIRE_RADIUS,
        false => SMOKE_RADIUS * SMOKE_RADIUS * if stamp.strength < 1.0 { stamp.strength } else { 1.0 },
    };
    let (has, needs, least) = (pixels * pixels, whole * shown, GRAINY_RADIUS * GRAINY_RADIUS);
    let needs = if needs > least { needs } else { least };
    u8::from(has >= 4.0 * needs) + u8::from(has >= 16.0 * needs) + u8::from(has >= 64.0 * needs)
}

/// What a piece asks of its run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Rating {
    /// How often its size may be halved.
    pub halvings: u8,
    /// It adds light, which may pile up past white. The frame would cut that off before the smoke in front has dimmed it,
    /// so all of that smoke must be in its run.
    pub glows: bool,
}

/// Some pieces in a row that have one rating.
#[derive(Clone, Copy, Debug)]
pub(super) struct Segment {
    pub count: usize,
    pub rating: Rating,
    pub extent: Extent,
}

/// What is known of a stamp, from its nearest piece.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(4))]
struct Verdict {
    rating: Rating,
    /// None of it is in the picture, or all of it has been listed.
    is_done: bool,
    /// If so, its nearest piece is all of it.
    is_buried: bool,
}

#[derive(Debug, Default)]
pub(super) struct Softness {
    /// The volume's, from `first` on, but a buried stamp is one piece, since its order cannot be seen.
    pieces: Vec<Piece>,
    first: usize,
    segments: Vec<Segment>,
    verdicts: Vec<Verdict>,
    burial: Burial,
}

impl Softness {
    pub fn rate(&mut self, volume: &Volume, footprints: &Footprints) {
        let Self { pieces, segments, verdicts, burial, .. } = self;
        if pieces.len() < volume.pieces.len() {
            pieces.resize(volume.pieces.len().next_power_of_two(), volume.pieces[0]);
        }
        segments.clear();
        segments.reserve(pieces.len());
        verdicts.clear();
        verdicts.resize(volume.stamps.len().next_power_of_two(), Verdict::default());
        burial.start(volume, footprints.typical_radius());
        let buried = Rating { halvings: coarsest_divisor(volume.view).ilog2() as u8, glows: false };
        let (mut first, mut segment) = (pieces.len(), Segment { count: 0, rating: buried, extent: Extent::EMPTY });
        for batch in volume.pieces.rchunks(BATCH) {
            for index in stamps_among(batch, |[front, _]| front <= 0.0) {
                verdicts[index] = of_stamp(volume, index, footprints, burial, buried);
            }
            for &(mut piece) in batch.iter().rev() {
                let extent = footprints.of(&piece, volume);
                let rating = match piece.shape {
                    PieceShape::Stamp(index) => {
                        let verdict = &mut verdicts[index as usize];
                        if verdict.is_done {
                            continue;
                        }
                        verdict.is_done = verdict.is_buried;
                        piece.span[1] = piece.span[1].max(verdict.is_buried.into());
                        verdict.rating
                    }
                    _ if burial.cover(extent.bounds) == Cover::Opaque => buried,
                    PieceShape::Quad(index) => of_quad(volume, index as usize, extent.area, buried.halvings),
                    PieceShape::Stroke(_) => Rating::default(),
                };
                if rating != segment.rating {
                    segments.extend((segment.count > 0).then_some(segment));
                    segment = Segment { count: 0, rating, extent: Extent::EMPTY };
                }
                (segment.count, segment.extent, first) = (segment.count + 1, segment.extent.with(extent), first - 1);
                pieces[first] = piece;
            }
            for index in stamps_among(batch, |[_, back]| back >= 1.0).filter(|&index| !verdicts[index].is_done) {
                burial.add(volume, index, footprints.stamp_bounds()[index]);
            }
        }
        segments.extend((segment.count > 0).then_some(segment));
        segments.reverse();
        self.first = first;
    }

    /// The farthest first.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces[self.first..]
    }

    /// All the pieces, in order.
    pub fn segments(&self) -> &[Segment] {
        &self.segments
    }
}

/// The stamps of those pieces of a batch whose spans pass a test. It has no branch, since nothing foretells them.
#[inline(always)]
fn stamps_among(batch: &[Piece], test: impl Fn([f32; 2]) -> bool) -> impl Iterator<Item = usize> {
    let (mut stamps, mut count) = ([0; BATCH], 0);
    for piece in batch.iter().rev() {
        let (PieceShape::Stamp(index) | PieceShape::Stroke(index) | PieceShape::Quad(index)) = piece.shape;
        stamps[count % BATCH] = index;
        count += usize::from(matches!(piece.shape, PieceShape::Stamp(_)) & test(piece.span));
    }
    (0..count).map(move |at| stamps[at % BATCH] as usize)
}

#[inline(always)]
fn of_stamp(
    Volume { stamps, details, palettes, .. }: &Volume,
    index: usize,
    footprints: &Footprints,
    burial: &Burial,
    buried: Rating,
) -> Verdict {
    let bounds = footprints.stamp_bounds()[index];
    let (cover, is_done) = (burial.cover(bounds), bounds.area() == 0.0);
    if cover == Cover::Opaque {
        return Verdict { rating: buried, is_done, is_buried: true };
    }
    let (stamp, kind) = (&stamps[index], details.tags[index].kind);
    // The edge of a spot's cone is finer than the smoke that it falls on.
    let is_spotlit = !details.spots.is_empty() && details.lights.get(index).is_some_and(StampLight::has_spots);
    let halvings =
        halvings_of(stamp, kind, footprints.radius(index), cover.shown()).min(buried.halvings - u8::from(is_spotlit));
    let halvings = if palettes.tones(details.tags[index].palette) > 0 { 0 } else { halvings };
    let shines = (kind == StampKind::Flash) | kind.is_billow() & (stamp.heat > 0.0);
    Verdict { rating: Rating { halvings, glows: shines & (bounds.area() > WIDE_GLOW) }, is_done, is_buried: false }
}

/// A picture is soft only where it is much enlarged, and has no edge of its own.
#[inline(never)]
fn of_quad(volume @ Volume { view, .. }: &Volume, index: usize, area: f32, most: u8) -> Rating {
    let quad = &volume.quads[index];
    let sharp = Rating { halvings: 0, glows: quad.is_additive && area > WIDE_GLOW };
    if area < LARGE_PICTURE || quad.is_nearest || !volume.sheet.is_some_and(|sheet| sheet.is_clear_around(&quad.patch))
    {
        return sharp;
    }
    let [top_left, bottom_left, top_right, bottom_right] = quad.corners();
    let sides =
        [[top_left, top_right], [bottom_left, bottom_right], [top_left, bottom_left], [top_right, bottom_right]];
    if sides.as_flattened().iter().any(|corner| corner.z < view.near()) {
        return sharp;
    }
    let [top, bottom, left, right] = sides.map(|[from, to]| view.to_pixel(from).distance(view.to_pixel(to)));
    let texels = (quad.patch.edges.zw() - quad.patch.edges.xy()).abs();
    let enlarged = (top.min(bottom) / texels.x).min(left.min(right) / texels.y);
    let is_faint = quad.colors[0].max(quad.colors[1]).max_element() < FAINT;
    let divisor = (enlarged / PIXELS_PER_TEXEL * if is_faint { 2.0 } else { 1.0 }) as u32;
    Rating { halvings: most.min(divisor.max(1).ilog2() as u8), ..sharp }
}
