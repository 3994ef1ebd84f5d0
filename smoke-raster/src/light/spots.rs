//! The cones of spots, and which few of them are worked out for each pixel.

use glam::{Vec3, Vec3A};
use smoke_core::__private::sort_compactly;
use smoke_core::optics::Ball;

use super::{Lamp, LightKind, MAX_SPOTS, smoothstep};
use crate::View;
use crate::rect::Rect;

/// A spot has all of its light drawn crisply once it matters this many times as much as the first that is left out.
const CLEAR_LEAD: f32 = 1.25;

#[derive(Debug, Default)]
pub struct SpotChooser {
    /// Each spot's place among the lamps, after how much it matters.
    ranked: Vec<(f32, usize)>,
    /// The balls in view, each with how much of the picture it fills.
    in_view: Vec<(u32, f32)>,
}

impl SpotChooser {
    /// Moves the spots that light the most of the picture's smoke to their own list. One that is about to lose its place
    /// there hands its light back little by little.
    pub fn choose(&mut self, lamps: &mut Vec<Lamp>, spots: &mut Vec<Lamp>, balls: &[Ball], view: &View) {
        self.ranked.clear();
        self.ranked.extend((0..lamps.len()).filter(|&at| lamps[at].kind == LightKind::Spot).map(|at| (0.0, at)));
        if self.ranked.len() > MAX_SPOTS {
            self.rank(lamps, balls, view);
        }
        let first_left_out = self.ranked.get(MAX_SPOTS).map_or(0.0, |&(worth, _)| worth);
        spots.clear();
        for &(worth, at) in self.ranked.iter().take(MAX_SPOTS) {
            let share = if first_left_out > 0.0 {
                smoothstep((worth / first_left_out - 1.0) / (CLEAR_LEAD - 1.0))
            } else {
                1.0
            };
            spots.push(Lamp { color: lamps[at].color * share, ..lamps[at] });
            lamps[at].color *= 1.0 - share;
        }
        lamps.retain(|lamp| lamp.color != Vec3::ZERO);
    }

    fn rank(&mut self, lamps: &[Lamp], balls: &[Ball], view: &View) {
        self.in_view.clear();
        self.in_view.extend((0..).zip(balls).filter_map(|(index, ball)| {
            let center = view.to_view(ball.center);
            let is_ahead = !view.is_perspective() || center.z > -ball.radius;
            let filled =
                Rect::new(view.bounds(center, ball.radius)).within(Rect::of(view)).area() * ball.strength.min(1.0);
            (is_ahead && filled > 0.0).then_some((index, filled))
        }));
        for (worth, at) in &mut self.ranked {
            let spot = &lamps[*at];
            let lit = self.in_view.iter().map(|&(index, filled)| {
                let ball = &balls[index as usize];
                let offset = Vec3A::from(spot.position - ball.center);
                let falloff = spot.falloff(offset.length_squared());
                if falloff > 0.0 && touches(spot, ball, offset) {
                    filled * falloff * cone_over(spot, ball, offset)
                } else {
                    0.0
                }
            });
            *worth = lit.sum::<f32>() * spot.color.element_sum();
        }
        sort_compactly(&mut self.ranked, |a, b| a.0 > b.0);
    }
}

/// Whether a spot's cone reaches any of a ball. `offset` is the spot's, from the ball.
pub fn touches(spot: &Lamp, ball: &Ball, offset: Vec3A) -> bool {
    let (along, sin_outer) =
        (-offset.dot(spot.direction.into()), (1.0 - spot.cos_outer * spot.cos_outer).max(0.0).sqrt());
    let aside = (offset.length_squared() - along * along).max(0.0).sqrt();
    offset.length() < spot.range + ball.radius && aside * spot.cos_outer - along * sin_outer < ball.radius
}

/// The mean of a spot's cone over a ball, near enough: at its centre, and at its point that is nearest the axis.
pub fn cone_over(spot: &Lamp, ball: &Ball, offset: Vec3A) -> f32 {
    let outwards = Vec3::from(-offset);
    let aside = outwards.reject_from_normalized(spot.direction);
    let nearest = outwards - aside.clamp_length_max(0.5 * ball.radius);
    0.5 * (spot.cone(outwards.normalize_or_zero()) + spot.cone(nearest.normalize_or_zero()))
}
