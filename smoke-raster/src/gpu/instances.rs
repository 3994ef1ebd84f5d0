//! Lays stamps out as a GPU's instances. `glsl/details.glsl` names the vectors, in the same order.

use bytemuck::cast;

use crate::frame::{Details, FlatLayer, HeatSpot, Material, Piece, Quad, Shape, StampCuts, StampLight, Tag, Volume};

/// One attribute of an instance.
pub(super) type Vector = [f32; 4];

/// The first details: which part of the stamp this is and its material, and the heat around it.
pub(super) const PIECE: usize = 2;
/// Those, four cuts, and the light.
pub(super) const DETAILS: usize = PIECE + 4 + 4;

pub(super) fn of_layer(FlatLayer { batch, details }: &FlatLayer, into: &mut Vec<Vector>) {
    into.clear();
    for (index, (&stamp, tag)) in batch.stamps.iter().zip(details.tags).enumerate() {
        into.extend(cast::<_, [Vector; 3]>(stamp));
        into.extend(piece([0.0, 1.0], tag));
        into.extend(cuts_and_light(details, tag, index));
    }
}

pub(super) fn of_volume(volume: &Volume, is_detailed: bool, into: &mut Vec<Vector>) {
    into.clear();
    let details = &volume.details;
    for &Piece { shape, span } in volume.pieces {
        let (vectors, tag, index): ([Vector; 3], _, _) = match shape {
            Shape::Stamp(index) => (cast(volume.stamps[index as usize]), details.tags[index as usize], index as usize),
            Shape::Stroke(index) => {
                (cast(volume.strokes[index as usize]), Tag { material: Material::Beam, ..Tag::default() }, usize::MAX)
            }
            Shape::Quad(index) => {
                into.extend(quad(&volume.quads[index as usize], span));
                continue;
            }
        };
        into.extend(vectors);
        into.extend(piece(span, &tag));
        if is_detailed {
            into.extend(cuts_and_light(details, &tag, index));
        }
    }
}

/// Holes are laid out as strokes are.
pub(super) fn of_holes(details: &Details, into: &mut Vec<Vector>) {
    into.clear();
    for hole in &details.holes.all {
        into.extend([hole.from.extend(hole.radius).to_array(), [0.0; 4], hole.to.extend(0.0).to_array()]);
    }
}

/// `glsl/quad.glsl` names them.
fn quad(quad: &Quad, span: [f32; 2]) -> [Vector; 3 + DETAILS] {
    let Quad { ends, across, colors, patch, cuts: [first, second, third, fourth], .. } = *quad;
    let [piece, _] = piece(span, &Tag { material: Material::Quad, ..Tag::default() });
    let (from, to) = (ends[0].extend(quad.is_additive.into()), ends[1].extend(quad.is_nearest.into()));
    let (start, end) = (across[0].extend(quad.lead), across[1].extend(quad.softness));
    [from, colors[0], to, piece.into(), start, first, second, third, fourth, colors[1], end, patch.edges, patch.limits]
        .map(Vector::from)
}

fn piece([from, to]: [f32; 2], tag: &Tag) -> [Vector; PIECE] {
    let HeatSpot { center, fading, peak } = tag.surrounding_heat;
    [
        [from, to, f32::from(tag.material as u8), f32::from(2 * tag.palette + u8::from(tag.is_pierced))],
        [center.x, center.y, fading, peak],
    ]
}

fn cuts_and_light(details: &Details, tag: &Tag, index: usize) -> [Vector; DETAILS - PIECE] {
    let [first, second, third, fourth] = details.cuts_of(tag).unwrap_or(&StampCuts::NONE).planes.map(Vector::from);
    let StampLight { ambient, direct, direction, normal, spots } =
        details.lights.get(index).copied().unwrap_or_default();
    let [ambient, direct, direction] =
        [ambient.extend(normal.x), direct.extend(normal.y), direction.extend(0.0)].map(Vector::from);
    [first, second, third, fourth, ambient, direct, direction, spots]
}
