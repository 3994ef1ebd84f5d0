//! What each stamp of a gas counts for in the surface.

use glam::{DVec3, Vec3};

use super::{Sources, Surface, rise};
use crate::billow::lobes;
use crate::constants::MEAN_PEAK;
use crate::frame::gather::GasStamps;
use crate::frame::group::Group;
use crate::{Stamp, View};

/// In metres: the radius of a typical ball of gas. Where that is between these many cells, lobes take over from its own relief.
const BALL: f32 = 1.4;
const TAKING_OVER: [f32; 2] = [0.9, 1.7];
/// The share of its own relief that loose gas gives up. It keeps the rest, which shows how it streams.
const LOOSE_SHARE: f32 = 0.7;
/// The share of its own relief that the thinnest gas gives up, which has no surface to speak of, and the
/// thicknesses over which that rises to all.
const HAZE_SHARE: f32 = 0.25;
const THICKENING: [f32; 2] = [0.15, 0.8];
/// A stamp counts for e times less at this many metres further from the eye. Less would make the surface steep between
/// balls, which draws its noise out into streaks.
const FALLOFF: f32 = 1.6;
/// So it takes large numbers to count one that is the second of these many metres behind the nearest. From the first on, the
/// lobes fade.
const HEAVIEST: f32 = 1e18;
const DEEPEST: [f32; 2] = [100.0, 130.0];
/// A stamp of this strength or more is firm enough for all the shade of its lobes.
const FIRM: f32 = 1.2;
/// How much deeper the shade is under lamps by night, and the shares of direct light between which it becomes so.
const HARSH: f32 = 0.6;
const HARSH_FROM: [f32; 2] = [0.55, 0.85];
/// How far light from all sides counts as coming from above.
const SKY: f32 = 0.75;

/// One stamp of a gas, as it counts.
#[derive(Clone, Copy, Debug)]
pub(super) struct Splat {
    pub ball: Ball,
    pub weight: f32,
    pub light: Vec3,
    pub share: f32,
    pub firmness: f32,
    pub shift: Vec3,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Ball {
    pub center: Vec3,
    pub radius: f32,
    pub distance: f32,
    pub optical_depth: f32,
}

impl Surface {
    pub(super) fn list_splats(
        &mut self,
        group: &mut Group,
        Sources { gases, lighting, style, metre, .. }: Sources,
        view: &View,
    ) {
        self.splats.clear();
        self.splats.reserve(group.stamps.capacity());
        let lobed = || gases.iter().filter(|gas| gas.may_have_lobes);
        let distances = lobed().flat_map(|gas| gas.stamps.clone().map(move |index| (gas, index)));
        let distances = distances.map(|(gas, index)| (gas, view.distance(group.stamps[index].center)));
        let Some((first, nearest)) = distances.min_by(|a, b| a.1.total_cmp(&b.1)) else { return };
        let (to_world, per_metre) = (view.to_world(), metre.recip());
        let origin = DVec3::from(Vec3::from(to_world.translation)) - first.body.moved;
        self.phases = lobes::phases(origin / f64::from(metre), first.body.seconds);

        let (up, unlit) = (lobes::on_lattice(Vec3::Y), self.to_lattice * style.billow.light.extend(0.0));
        let (mut direct_sum, mut ambient_sum) = (Vec3::ZERO, Vec3::ZERO);
        let cells_at_one = BALL * metre * view.zoom_at(1.0) / self.cell_side();
        for GasStamps { stamps, body, .. } in lobed() {
            let moved = lobes::on_lattice((first.body.moved - body.moved).as_vec3());
            let source = view.to_view(body.source);
            let most = if body.is_loose { LOOSE_SHARE } else { body.size }
                * (1.0 - (1.0 - HAZE_SHARE) * (1.0 - rise(THICKENING, body.thickness)));
            for (stamp, tag) in group.stamps[stamps.clone()].iter().zip(&mut group.tags[stamps.clone()]) {
                let ball = self.ball(stamp.center, stamp.radius, optical_depth(stamp), view);
                let behind = (ball.distance - nearest) * per_metre;
                tag.lobed =
                    most * rise(TAKING_OVER, cells_at_one / view.spread(ball.distance)) * (1.0 - rise(DEEPEST, behind));
                if tag.lobed == 0.0 {
                    continue;
                }
                tag.under_lobes = 1.0;
                let weight = (-behind / FALLOFF).exp() * ball.optical_depth.min(1.0) * tag.lobed;
                let light = lighting.map_or(unlit, |lighting| {
                    let light = lighting.ball(tag.ball as usize);
                    (direct_sum, ambient_sum) =
                        (direct_sum + light.direct * weight, ambient_sum + light.ambient * weight);
                    let direct = light.direct.element_sum();
                    let share = direct / (direct + 0.6 * light.ambient.element_sum() + 1e-6);
                    (up * SKY).lerp(lobes::on_lattice(light.direction), share)
                });
                let swelling = self.to_lattice * (stamp.center - source) * (body.size.recip() - 1.0);
                self.splats.push(Splat {
                    ball,
                    weight: HEAVIEST * weight,
                    light,
                    share: tag.lobed,
                    firmness: (stamp.strength / FIRM).min(1.0),
                    shift: (moved + swelling) * per_metre,
                });
            }
        }
        self.tint = tint(direct_sum, ambient_sum);
        group.variety.is_mixed |= !self.splats.is_empty();
    }

    /// One that could fall between the nodes is made wider and thinner.
    #[inline]
    pub(super) fn ball(&self, center: Vec3, radius: f32, optical_depth: f32, view: &View) -> Ball {
        let distance = view.distance(center);
        let wide = radius.max(self.cell_side() / view.zoom_at(distance));
        Ball { center, radius: wide, distance, optical_depth: optical_depth * (radius / wide).powi(2) }
    }
}

/// Shade takes the direct light and leaves the ambient. So it has the colour of the one, and is deeper without the other.
fn tint(direct: Vec3, ambient: Vec3) -> Vec3 {
    let all = direct + ambient;
    let some = 0.05 * all.element_sum() + f32::MIN_POSITIVE;
    let (taken, harshness) = ((direct + some) / (all + 2.0 * some), direct.element_sum() / (all.element_sum() + some));
    taken * (3.0 / taken.element_sum()) * (1.0 + HARSH * rise(HARSH_FROM, harshness))
}

/// Through the middle of a billow, as its age has eroded it.
#[inline]
fn optical_depth(stamp: &Stamp) -> f32 {
    stamp.strength * MEAN_PEAK * smoke_core::optics::billow_mass(stamp.age)
}
