//! The outline of an object, or of a tile's collision shape.

use std::f32::consts::TAU;

use glam::{Affine2, Mat2, Vec2};

use super::tree::Element;
use crate::import::{ImportError, Result};
use crate::{Level, Stops};

/// The sides of a round outline. They stray from it by less than 1% of its radius.
const SIDES: u32 = 24;

/// From an object's own position, before it is turned.
#[derive(Clone, Debug)]
pub enum Shape {
    /// By two opposite corners.
    Rectangle([Vec2; 2]),
    /// A closed one ends where it starts.
    Line(Vec<Vec2>),
}

/// An object over its template, if it has one.
#[derive(Clone, Copy)]
pub struct Object<'a> {
    pub own: &'a Element,
    pub template: Option<&'a Element>,
}

impl<'a> Object<'a> {
    /// Whichever of the two gives this attribute.
    pub fn giving(&self, name: &str) -> &'a Element {
        self.template.filter(|_| self.own.get(name).is_none()).unwrap_or(self.own)
    }

    pub fn size(&self) -> Result<Vec2> {
        Ok(Vec2::new(self.giving("width").pair("width", "")?.x, self.giving("height").pair("", "height")?.y))
    }

    pub fn position(&self) -> Result<Vec2> {
        self.own.pair("x", "y")
    }

    pub fn rotation(&self) -> Result<Mat2> {
        Ok(turned_by(self.giving("rotation").pair("rotation", "")?.x))
    }

    /// None for a point, a text, or a shape with no size.
    pub fn shape(&self) -> Result<Option<Shape>> {
        let size = self.size()?;
        let half = 0.5 * size;
        let closed = |mut corners: Vec<Vec2>| {
            corners.extend(corners.first().copied());
            Ok(Some(Shape::Line(corners)))
        };
        for element in [self.own].into_iter().chain(self.template) {
            let is = |kind: &str| element.child(kind).is_some() || element.get(kind) == Some("true");
            if is("polygon") {
                return closed(points(element, "polygon")?);
            } else if is("polyline") {
                return Ok(Some(Shape::Line(points(element, "polyline")?)));
            } else if is("point") || is("text") {
                return Ok(None);
            } else if is("ellipse") {
                return closed((0..SIDES).map(|side| half + half * around(side)).collect());
            } else if is("capsule") {
                // Each quarter of a circle, with both its ends, is moved out to its own corner.
                let quarter = |index: u32| {
                    let middle = half + (half - half.min_element()) * around(index * SIDES / 4 + SIDES / 8).signum();
                    (0..=SIDES / 4).map(move |side| middle + half.min_element() * around(index * SIDES / 4 + side))
                };
                return closed((0..4).flat_map(quarter).collect());
            }
        }
        Ok((size != Vec2::ZERO).then_some(Shape::Rectangle([Vec2::ZERO, size])))
    }
}

/// XML has them as one text, and JSON as a list.
fn points(object: &Element, kind: &str) -> Result<Vec<Vec2>> {
    let Some(text) = object.child(kind).and_then(|it| it.get("points")) else {
        return object.all(&[kind]).map(|point| point.pair("x", "y")).collect();
    };
    let point = |text: &str| text.split_once(',').and_then(|(x, y)| Some(Vec2::new(x.parse().ok()?, y.parse().ok()?)));
    let point = |text| point(text).ok_or_else(|| object.error(format_args!("\"{text}\" is no point")));
    text.split_whitespace().map(point).collect()
}

/// Quarter turns are exact, so that a rectangle stays a box.
pub fn turned_by(degrees: f32) -> Mat2 {
    let (sin, cos) = libm::sincosf(degrees * (TAU / 360.0));
    let [sin, cos] = if degrees % 90.0 == 0.0 { [sin.round(), cos.round()] } else { [sin, cos] };
    Mat2::from_cols(Vec2::new(cos, sin), Vec2::new(-sin, cos))
}

fn around(side: u32) -> Vec2 {
    let (sin, cos) = libm::sincosf(side as f32 / SIDES as f32 * TAU);
    Vec2::new(cos, sin)
}

impl Shape {
    /// The least and greatest corner of a rectangle that lies along the axes once it is placed.
    pub fn as_box(&self, place: Affine2) -> Option<[Vec2; 2]> {
        let [a, b, c, d] = place.matrix2.to_cols_array().map(f32::abs);
        let (along, across) = (a + d, b + c);
        let &Self::Rectangle(corners) = self else { return None };
        let [a, b] = corners.map(|corner| place.transform_point2(corner));
        (along.min(across) <= 1e-6 * along.max(across)).then_some([a.min(b), a.max(b)])
    }

    /// A box is solid, and anything else is an outline.
    pub fn add_to(&self, level: &mut Level, place: Affine2, stops: Stops) -> Result<()> {
        let mut add_line = |corners: &[Vec2]| {
            let placed = |ends: &[Vec2; 2]| ends.map(|end| place.transform_point2(end));
            corners.array_windows().try_for_each(|ends| level.add_segment(placed(ends), stops))
        };
        match (self, self.as_box(place)) {
            (_, Some([low, high])) => level.add_footprint(0.5 * (low + high), high - low, stops),
            (&Self::Rectangle([a, b]), None) => add_line(&[a, Vec2::new(b.x, a.y), b, Vec2::new(a.x, b.y), a]),
            (Self::Line(corners), None) => add_line(corners),
        }
        .map_err(ImportError::new)
    }
}
