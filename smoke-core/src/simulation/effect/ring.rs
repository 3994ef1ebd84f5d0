//! A shock wave: one closed ribbon that grows, and ends at the walls.

use std::f32::consts::TAU;
use std::sync::Arc;

use crate::optics::{Sink, Sprite, SpriteMaterial};
use crate::simulation::emitter::BAND;
use crate::simulation::particles::Trim;
use crate::simulation::settings::ramp::{Mix, ease, sample};
use crate::simulation::settings::{choice, rule, settings};
use crate::{Color, Environment, Layer, List, Orientation, Pose, Space, Stop, Vec3};

/// Enough that a side is a thousandth of the radius off the circle.
const SIDES: usize = 64;
/// A ring that faces along the plane of a 2D game is seen at a slant, and is this much narrower.
const SLANT: f32 = 0.35;

choice! {
    /// How a ring lies.
    RingPlane {
        /// Level with the ground; in 2D, in the picture.
        #[default]
        Ground,
        /// Across the effect's facing, as at a muzzle or on a wall.
        Facing,
    }
}

settings! {
    /// The part of an effect that is a shock wave. It grows fast at first, and fades as it slows.
    plain RingSettings => RingRecipe, |_, environment: &Environment| {
        "Ring" {
            /// Its radius at the end. Default 6 m.
            radius, with_radius(value): f32 = 6.0 * environment.metre(), rule::AMOUNT;
            /// Its radius at the start. Default 0.
            start_radius, with_start_radius(value): f32 = 0.0, rule::AMOUNT;
            /// From its inner edge to its outer one. Default 1 m.
            width, with_width(value): f32 = environment.metre(), rule::AMOUNT;
            /// How long it lasts. Default 0.5.
            seconds, with_seconds(into): f64 = 0.5, rule::SECONDS;
            /// Default level with the ground.
            plane, with_plane(value): RingPlane = RingPlane::Ground;
            /// Its centre, in the effect's own axes.
            offset, with_offset(point, "Option<[f32; 3]>"): Vec3 = Vec3::ZERO, rule::VECTOR;
        }
        "Look" {
            /// Default white.
            color, with_color(color): Color = Color::WHITE, rule::COLOR;
            /// What multiplies its colour over its life. Default nothing.
            color_over_life, with_color_over_life(into): List<Stop<Color>> = List::default(), rule::COLOR_RAMP;
            /// What multiplies its width over its life. Default nothing.
            width_over_life, with_width_over_life(into): List<Stop<f32>> = List::default(), rule::SIZE_RAMP;
            /// The share of its life in which it fades out. Default 0.7.
            fade_out, with_fade_out(value): f32 = 0.7, rule::SHARE;
            /// The texture that goes once round it, with its top outside. Default a soft band.
            image, with_image(into): Arc<str> = Arc::default();
            /// Whether it glows and adds its light. If not, it is lit and hides what is behind it. Default true.
            additive, with_additive(value): bool = true;
            /// In 2D, it lies under the smoke of this layer. Default the flashes'.
            layer, with_layer(value): Layer = Layer::Flash;
        }
    }
}

impl RingRecipe {
    /// Hands over the ring as it is at the share `age` of its life.
    pub(super) fn visit(&self, pose: &Pose, age: f32, space: Space, trim: &Trim, sink: &mut dyn Sink) {
        let &Self { layer, additive, .. } = self;
        let material = SpriteMaterial {
            grid: [1; 2],
            orientation: Orientation::Ribbon,
            layer,
            nearest: false,
            additive,
            lit: !additive,
        };
        sink.next_sprites(if self.image.is_empty() { BAND } else { &self.image }, material);

        let axes = pose.axes(space);
        let center = trim.walls.mount(pose, self.offset);
        let [across, along] = match (self.plane, space.is_2d()) {
            (RingPlane::Ground, false) => [Vec3::X, Vec3::Z],
            (RingPlane::Ground, true) => [Vec3::X, Vec3::Y],
            (RingPlane::Facing, false) => [axes.x_axis, axes.y_axis],
            (RingPlane::Facing, true) => [axes.x_axis * SLANT, axes.y_axis],
        };
        let left = 1.0 - age;
        let radius = self.radius.mix(self.start_radius, left * left * left);
        // Its inner edge never passes its centre.
        let half_width = (0.5 * self.width * sample(&self.width_over_life, age).unwrap_or(1.0)).min(radius);
        let mut color = self.color.times(sample(&self.color_over_life, age).unwrap_or(Color::WHITE));
        color.a *= ease(left / self.fade_out.max(1e-9));

        for corner in 0..=SIDES {
            let (sin, cos) = libm::sincosf((corner % SIDES) as f32 * (TAU / SIDES as f32));
            let outwards = across * cos + along * sin;
            // Where it has met a wall it is gone, and its neighbours fade towards there.
            let (free, place) =
                (trim.walls.clearance(center, center + outwards * radius), corner as f32 / SIDES as f32);
            let point = center + outwards * (radius * if free < 1.0 { 0.99 * free } else { 1.0 });
            let color = Color { a: if free < 1.0 { 0.0 } else { color.a }, ..color }.to_array();
            let cuts = trim.cuts(point, half_width + radius * (TAU / SIDES as f32)).unwrap_or_default();
            let (axis, order) = (-outwards, corner as u64);
            sink.take_sprites(&[Sprite {
                center: point,
                radius: half_width,
                color,
                axis,
                age: place,
                order,
                cuts,
                ..Sprite::default()
            }]);
        }
    }
}
