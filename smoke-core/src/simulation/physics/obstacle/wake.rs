//! The air round a moving body. It parts ahead of the body and closes behind it, and some is dragged along.

use glam::Vec3;

use super::{Form, Obstacle};
use crate::simulation::geometry::Aabb;

/// In metres: a wake reaches the first beyond a body and its girth more, but no further than the second.
const NARROWEST_WAKE: f32 = 0.8;
pub(super) const WIDEST_WAKE: f32 = 2.5;
/// A body parts gas by this many times what its girth is over that of a man, in metres. So a runner opens no gap.
const PARTING: f32 = 2.4;
const SLIM: f32 = 0.3;

/// What a body does to smoke at one point.
pub(crate) struct Wake {
    /// The point of the body that is nearest.
    pub from: Vec3,
    /// What it pulls the gas's velocity towards, and how fast, per second.
    pub velocity: Vec3,
    pub grip: f32,
}

/// Where a point is in a wake.
struct Bearing {
    /// 1 at the body, and 0 at the wake's edge.
    nearness: f32,
    reach: f32,
    /// Away from the body's way, and how far the point and the body's side are from that.
    aside: Vec3,
    apart: f32,
    girth: f32,
}

impl Obstacle {
    fn bearing(&self, point: Vec3, motion: Vec3, share: f32) -> Option<Bearing> {
        let (offset, axes) = (point - self.path.position_at(share), self.axes_at(share));
        let across = offset - offset.project_onto_normalized(motion.try_normalize()?);
        let aside = across.normalize_or_zero();
        let girth = match self.form {
            Form::Sphere(radius) => radius,
            // Its narrowest side counts, since air takes the shorter way round.
            Form::Box(block) => {
                let is_across = (axes * motion).normalize_or_zero().abs().cmplt(Vec3::splat(0.8));
                Vec3::select(is_across, block.half, Vec3::splat(self.reach)).min_element()
            }
            Form::Plane(_) => return None,
        };
        let reach = (NARROWEST_WAKE * self.metre + girth).min(WIDEST_WAKE * self.metre);
        let nearness = (1.0 - self.form.distance(axes * offset).0 / reach).min(1.0);
        (nearness > 0.0).then(|| Bearing { nearness, reach, aside, apart: across.length(), girth })
    }

    /// Pulls a nearby particle along, aside and back again, for `seconds`, while it covers `pace` paths a second.
    pub(crate) fn stir(&self, position: Vec3, velocity: &mut Vec3, share: f32, seconds: f32, pace: f32) {
        let motion = self.velocity(pace);
        let Some(Bearing { nearness, reach, aside, apart, girth }) = self.bearing(position, motion, share) else {
            return;
        };
        let is_ahead = (position - self.path.position_at(share)).dot(motion) > 0.0;
        // What closes in slows as it nears the middle of the lane.
        let outwards = if is_ahead { 0.3 } else { -0.18 * (apart / girth).min(1.0) };
        let grip = self.stir * nearness * motion.length() * seconds / reach;
        if grip > 0.0 {
            *velocity += (motion * 0.45 + aside * (motion.length() * outwards) - *velocity) * -libm::expm1f(-grip);
        }
    }

    #[inline]
    pub(crate) fn has_wake(&self) -> bool {
        self.stirs() || self.stops.is_some() && self.moves()
    }

    /// Around all that its wake reaches in this update.
    #[inline]
    pub(crate) fn wake_bounds(&self) -> Aabb {
        if self.stops.is_some() && self.moves() { self.bounds.grown(NARROWEST_WAKE * self.metre) } else { self.bounds }
    }

    /// What it does to gas at a point. A wall only drags that along, and particles too. It parts them by pushing.
    pub(crate) fn wake(&self, point: Vec3, share: f32, pace: f32) -> Option<Wake> {
        let local = self.local(point, share);
        let (distance, out) = self.form.nearest(local);
        let from = point - self.axes_at(share).transpose() * out * distance.max(0.0);
        if self.stops.is_some() {
            let swing = (self.to_local[1] - self.to_local[0]).transpose() * (local - out * distance.max(0.0));
            let (motion, nearness) =
                (self.velocity(pace) + swing * pace, 1.0 - distance / (NARROWEST_WAKE * self.metre));
            let grip = nearness.min(1.0) * motion.length() / self.metre;
            return (grip > 0.0 && motion.is_finite()).then_some(Wake { from, velocity: 0.6 * motion, grip });
        }
        let motion = self.velocity(pace);
        let Bearing { nearness, aside, apart, girth, .. } = self.bearing(point, motion, share)?;
        // Gas cannot go into the ground, so what lies low goes round.
        let level = self.space.on_ground(aside).normalize_or_zero();
        let aside = if !self.space.is_2d() && aside.y < 0.0 { level } else { aside };
        let speed = motion.length() / self.metre;
        let gap = PARTING * (girth - SLIM * self.metre).max(0.0);
        let parting = ((apart * apart + gap * gap).sqrt() - apart) * speed.min(8.0);
        let grip = 4.0 * self.stir * nearness * speed;
        // A slim body drags a tongue after it, where a wide one shoves more aside.
        let dragged = motion / (1.0 + girth * girth / (self.metre * self.metre));
        (grip > 0.0 && (dragged * parting).is_finite()).then_some(Wake {
            from,
            velocity: dragged + aside * parting,
            grip,
        })
    }
}
