//! How strong a gas's balls are, so that together they hide as much as its concentration says, up to every wall.

use std::f32::consts::PI;

use crate::optics::{Ball, Layer, MIN_STRENGTH, Mixing, Optics, Profile};
use crate::simulation::air::Lattice;
use crate::simulation::geometry::Hull;
use crate::simulation::particles::{CutBalls, Trim};
use crate::simulation::settings::ramp::{Mix, ease};

/// The optical depth of a metre at a thickness of 1, which lets about a tenth through. It is a little more
/// than `ln 10`, since the balls beside a wall lean away from the rest.
const DEPTH_PER_METRE: f32 = 2.7;
/// A ball between walls that are nearer to each other than this many metres is thicker, by up to the second number. It
/// may stand in a doorway, which the balls of the rooms are cut off from.
const NARROW: [f32; 2] = [1.9, 0.6];
/// The most that a ball is thickened to make up for what walls have cut off.
const MOST_PILING: f32 = 6.0;
/// The share of what a cut in open air takes that is not made up for, since the balls beyond it stand in.
const SOFT_KEEPS: f32 = 0.9;
/// No classic ball is more opaque in its middle, and this is the optical depth that such a one is worth.
const MOST_OPAQUE: [f32; 2] = [0.92, 1.33];

pub(super) struct Thickness<'a> {
    pub thickness: f32,
    pub optics: Optics,
    pub lattice: Lattice,
    pub trim: &'a Trim<'a>,
}

impl Thickness<'_> {
    /// Fits into its hull a ball whose strength is the cubic metres that it stands for, and hands it on as strong as
    /// that makes it.
    #[inline]
    pub fn add(&self, mut ball: Ball, hull: &Hull, out: &mut CutBalls) {
        let (&Self { thickness, optics, lattice, trim }, whole) = (self, ball.radius);
        (ball.center, ball.radius) = (hull.center, hull.reach);
        // Erosion changes how a stamp looks, but not how much it hides.
        let ((height, area), layer) =
            (optics.weight_and_reach(&Ball { strength: 1.0, radius: 1.0, ..ball }), optics.layer(ball.layer));
        let mass = height * layer.opacity * unit_mass(layer.profile, whole * area.sqrt() / lattice.side, lattice);
        let mut depth = ball.strength * thickness * DEPTH_PER_METRE / mass;
        depth *= clip_compensation(hull, whole, lattice) * trim.spared(&ball);
        // Of those that are too faint to draw, some stand in for the rest.
        if depth < MIN_STRENGTH {
            let is_drawn = depth > MIN_STRENGTH * (ball.order >> 40) as f32 / (1 << 24) as f32;
            depth = if is_drawn { MIN_STRENGTH } else { 0.0 };
        }
        // One that would be too strong is several. Stamps that are laid over each other hide more than their sum.
        let [strongest, deepest] =
            if layer.mixing == Mixing::Over { MOST_OPAQUE } else { [optics.strongest(Layer::Sprite); 2] };
        let cuts = hull.cuts(whole);
        while depth >= MIN_STRENGTH {
            let own = depth.min(deepest);
            let strength = own / (1.0 + own * (1.0 / strongest - 1.0 / deepest));
            out.push(Ball { strength: strength.max(MIN_STRENGTH), ..ball }, cuts);
            (depth, ball.order) = (depth - deepest, ball.order.wrapping_add(1));
        }
    }
}

/// What a ball of strength 1 and this many metres adds up to: over its whole stamp, or in 2D along its middle.
#[inline]
fn unit_mass(Profile { peak, power, .. }: Profile, radius: f32, lattice: Lattice) -> f32 {
    match lattice.is_2d {
        true => peak * radius * if power == 2 { 16.0 / 15.0 } else { 32.0 / 35.0 },
        false => peak * PI * radius * radius / (power + 1) as f32,
    }
}

/// What gives a ball back the smoke that walls have cut off, and that it lost by shrinking from `whole` to its hull.
#[inline]
fn clip_compensation(hull: &Hull, whole: f32, lattice: Lattice) -> f32 {
    let (planes, per_radius) = (hull.planes(), 1.0 / hull.reach);
    let (mut kept, mut width) = (1.0, f32::MAX);
    for (index, plane) in planes.iter().enumerate() {
        let share = (0.5 + Profile::TIGHT.share_to(plane.distance * per_radius)).mix(1.0, SOFT_KEEPS * plane.softness);
        // One in a corner has the fewest neighbours of all, so its third cut counts twice.
        kept *= if index == 2 { share * share } else { share };
        for facing in planes[..index].iter().filter(|other| other.normal.dot(plane.normal) < -0.5) {
            width = width.min(facing.distance + plane.distance);
        }
    }
    let shrinking = whole * per_radius;
    (shrinking * if lattice.is_2d { 1.0 } else { shrinking } / kept).min(MOST_PILING)
        * (1.0 + NARROW[1] * ease(NARROW[0] - width / lattice.side))
}
