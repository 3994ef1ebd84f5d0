//! Sweeps a particle's whole move against each collider, in that collider's own moving axes, so nothing tunnels.

use std::ops::Range;

use glam::{Mat3, Vec3};

use crate::{ColliderRecipe, ColliderShape, Path, Response, Step};

/// A particle that meets more surfaces than this in one step, as in a corner, stays at the last.
const MOST_CONTACTS: usize = 4;
/// Particles keep this many metres off a surface, so that rounding cannot take them through it.
const SKIN: f32 = 0.002;
/// A collider stirs smoke up to this many metres away, and has all but caught it after moving as far.
const WAKE: f32 = 2.5;

/// A collider on its way through one [`Step`].
#[derive(Clone, Debug)]
pub struct Obstacle {
    solid: Solid,
    response: Response,
    bounce: f32,
    stir: f32,
    skin: f32,
    wake: f32,
    path: Path,
    /// From the world's axes to its own, at the start and at the end.
    to_local: [Mat3; 2],
    /// Nothing that is further than this from its centre touches it.
    bound: f32,
    per_second: f32,
}

#[derive(Clone, Copy, Debug)]
enum Solid {
    Sphere(f32),
    /// Half its size.
    Box(Vec3),
    Plane(Vec3),
}

impl Obstacle {
    /// A collider that follows `path` during `step`.
    pub fn new(collider: &ColliderRecipe, path: Path, step: &Step) -> Self {
        let (space, metre) = (step.environment.space, step.environment.metre());
        let (solid, bound) = match collider.shape {
            ColliderShape::Sphere => (Solid::Sphere(collider.radius), collider.radius),
            ColliderShape::Plane => (Solid::Plane(space.confine(collider.normal).normalize_or_zero()), f32::INFINITY),
            ColliderShape::Box => {
                let half = space.confine(collider.size * 0.5);
                // A 2D box has no front or back for smoke to leave by.
                (Solid::Box(if space.is_2d() { half.with_z(f32::MAX) } else { half }), half.length())
            }
        };
        let extent = path.to.position.abs().max_element() + if bound.is_finite() { bound } else { 0.0 };
        let skin = SKIN * metre + 4e-6 * extent;
        let seconds = step.dt.seconds() as f32;
        Self {
            solid,
            response: collider.response,
            bounce: if collider.response == Response::Bounce { collider.bounce } else { 0.0 },
            stir: if path.travel() == Vec3::ZERO || bound.is_infinite() { 0.0 } else { collider.stir },
            skin,
            wake: WAKE * metre,
            path,
            to_local: [path.from, path.to].map(|pose| pose.axes(space).transpose()),
            bound: bound + 2.0 * skin,
            per_second: if seconds > 0.0 { 1.0 / seconds } else { 0.0 },
        }
    }

    fn axes_at(&self, share: f32) -> Mat3 {
        let [from, to] = self.to_local;
        if self.path.turns() { from * (1.0 - share) + to * share } else { to }
    }

    /// Where the move from `from` by `travel` first touches it.
    fn contact(&self, from: Vec3, travel: Vec3, span: &Range<f32>) -> Option<Contact> {
        let (start, end) = (from - self.path.position_at(span.start), from + travel - self.path.position_at(span.end));
        if start.min(end).max(-start.max(end)).max_element() > self.bound {
            return None;
        }
        let start = self.axes_at(span.start) * start;
        let axes = self.axes_at(span.end);
        let relative = axes * end - start;
        let skin = self.skin + 1e-6 * from.abs().max_element();
        let (share, normal) = self.solid.entry(start, relative, skin)?;
        let depth = -relative.dot(normal) * (1.0 - share);
        Some(Contact { share, depth, skin, normal: (axes.transpose() * normal).normalize_or_zero() })
    }
}

struct Contact {
    /// How much of the move comes before it.
    share: f32,
    normal: Vec3,
    /// How far the rest of the move would have gone in.
    depth: f32,
    skin: f32,
}

impl Solid {
    /// How far outside `point` is, and which way is out.
    fn distance(self, point: Vec3) -> (f32, Vec3) {
        match self {
            Self::Sphere(radius) => (point.length() - radius, point.normalize_or_zero()),
            Self::Plane(normal) => (point.dot(normal).abs(), if point.dot(normal) < 0.0 { -normal } else { normal }),
            Self::Box(half) => {
                let outside = point.abs() - half;
                (outside.max_element(), largest_axis(outside) * point.signum())
            }
        }
    }

    /// The share of a move at which it comes within `skin` of the surface, and the normal there.
    /// What is inside already, because it was born there, is free to leave.
    fn entry(self, from: Vec3, travel: Vec3, skin: f32) -> Option<(f32, Vec3)> {
        let (distance, normal) = self.distance(from);
        let approach = -travel.dot(normal);
        if distance <= skin {
            return (distance >= -skin && approach > 0.0).then_some((0.0, normal));
        }
        let (share, normal) = match self {
            _ if approach <= 0.0 => return None,
            Self::Plane(_) => ((distance - skin) / approach, normal),
            Self::Sphere(radius) => {
                let nearest = -from.dot(travel) / travel.length_squared();
                let inside = (radius + skin) * (radius + skin) - (from + travel * nearest).length_squared();
                let share = nearest - (inside / travel.length_squared()).sqrt();
                (share, (from + travel * share).normalize_or_zero())
            }
            Self::Box(half) => {
                let ahead = travel.signum() * (half + skin);
                let (enter, leave) = ((-ahead - from) / travel, (ahead - from) / travel);
                if enter.max_element() > leave.min_element() {
                    return None;
                }
                (enter.max_element(), largest_axis(enter) * -travel.signum())
            }
        };
        // A miss of the sphere is a NaN, and fails this too.
        (share <= 1.0).then(|| (share.max(0.0), normal))
    }
}

fn largest_axis(of: Vec3) -> Vec3 {
    if of.x >= of.y && of.x >= of.z {
        Vec3::X
    } else if of.y >= of.z {
        Vec3::Y
    } else {
        Vec3::Z
    }
}

/// Moves a particle by `travel` while the obstacles cover `span` of their paths. Returns whether it survives.
pub(super) fn sweep(
    obstacles: &[Obstacle],
    position: &mut Vec3,
    mut travel: Vec3,
    velocity: &mut Vec3,
    mut span: Range<f32>,
) -> bool {
    for _ in 0..MOST_CONTACTS {
        let first = (obstacles.iter().filter(|obstacle| obstacle.response != Response::Pass))
            .filter_map(|obstacle| Some((obstacle, obstacle.contact(*position, travel, &span)?)))
            .reduce(|first, other| if other.1.share < first.1.share { other } else { first });
        let Some((obstacle, Contact { share, normal, depth, skin })) = first else {
            *position += travel;
            break;
        };
        if obstacle.response == Response::Kill {
            return false;
        }
        *position += travel * share;
        span.start += (span.end - span.start) * share;
        // The sliver of skin makes the rest of the move lead away, however it is rounded.
        travel = travel * (1.0 - share) + normal * (depth * (1.0 + obstacle.bounce) + 0.25 * skin);
        let approach = (obstacle.path.travel() * obstacle.per_second - *velocity).dot(normal);
        if approach > 0.0 {
            *velocity += normal * (approach * (1.0 + obstacle.bounce));
        }
    }
    true
}

/// Lets each moving obstacle pull a nearby particle along, and throw it aside, for `seconds`.
pub(super) fn stir(obstacles: &[Obstacle], position: Vec3, velocity: &mut Vec3, share: f32, seconds: f32) {
    for obstacle in obstacles.iter().filter(|obstacle| obstacle.stir > 0.0) {
        let offset = position - obstacle.path.position_at(share);
        if offset.abs().max_element() > obstacle.bound + obstacle.wake {
            continue;
        }
        let (distance, _) = obstacle.solid.distance(obstacle.axes_at(share) * offset);
        let nearness = (1.0 - distance / obstacle.wake).clamp(0.0, 1.0);
        let motion = obstacle.path.travel() * obstacle.per_second;
        let aside = offset.reject_from(motion).normalize_or_zero();
        let grip = obstacle.stir * nearness * motion.length() * seconds / obstacle.wake;
        if grip > 0.0 {
            let wake = motion * 0.45 + aside * (motion.length() * 0.3);
            *velocity += (wake - *velocity) * -libm::expm1f(-grip);
        }
    }
}
