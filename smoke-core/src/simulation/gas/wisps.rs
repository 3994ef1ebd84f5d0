//! What the wind tears from the lee of a held gas. It takes no gas with it.

use glam::Vec3;

use super::churn::Moment;
use super::puffs::PuffGroup;
use super::{Gas, Parcel};
use crate::Environment;
use crate::optics::{Ball, BallColumns};
use crate::simulation::air::{self, GRAINS};
use crate::simulation::geometry::{Geometry, Hull, HullColumns};
use crate::simulation::lanes;
use crate::simulation::particles::CutBalls;
use crate::simulation::particles::random::{Rng, join};
use crate::simulation::settings::ramp::{Mix, ease};

/// The share of the parcels in the lee that shed wisps. Each lives this many seconds, and goes at most this many metres
/// with the wind, and this share of that upwards and aside.
const SHEDDING: f32 = 0.4;
const SECONDS: f32 = 2.2;
const REACH: f32 = 5.0;
const SPREAD: f32 = 0.15;

impl Gas {
    pub(super) fn sheds_wisps(&self, environment: &Environment) -> bool {
        !self.recipe.loose && environment.wind() != Vec3::ZERO
    }

    /// How far along any axis one gets from its ball.
    pub(super) fn farthest_wisp(&self, environment: &Environment) -> f32 {
        if self.sheds_wisps(environment) { REACH * (1.0 + 2.0 * SPREAD) * environment.metre() } else { 0.0 }
    }

    /// Replaces some balls by their wisps.
    #[inline(never)]
    pub(super) fn shed_wisps(
        &self,
        puffs: &PuffGroup,
        (balls, hulls): (&mut BallColumns, &mut HullColumns),
        now: Moment,
        around: (&Geometry, &Environment),
        out: &mut CutBalls,
    ) {
        for lane in lanes::each(std::mem::take(&mut balls.lanes) & puffs.firsts) {
            let ball = Ball { center: Vec3::from(hulls.center.each_ref().map(|axis| axis[lane])), ..balls.ball(lane) };
            let parcel = &self.cloud.parcels[puffs.parcel[lane] as usize];
            let Some(wisp @ Ball { center, radius, .. }) = self.wisp(parcel, ball, now, around) else { continue };
            let open = Some(Hull::open(center, radius));
            if let Some(hull) = out.cutter().map_or(open, |cutter| cutter.of_particle(center, radius)) {
                hulls.set(lane, &hull);
                balls.set(lane, &wisp);
                balls.lanes |= 1 << lane;
            }
        }
    }

    fn wisp(&self, parcel: &Parcel, ball: Ball, now: Moment, around: (&Geometry, &Environment)) -> Option<Ball> {
        let ((walls, environment), mut rng) = (around, Rng::new(join(self.key, 1), parcel.seed.into()));
        let (wind, order, lattice) = (air::wind(environment), rng.bits(), self.cloud.lattice(environment));
        let downwind = (rng.unit() < SHEDDING).then(|| wind.normalize_or_zero())?;
        let sheltering = self.cloud.in_block(lattice.block_of(parcel.position + downwind * lattice.side));
        let bare = 1.0 - sheltering.iter().map(|it| it.shown(now.phase)).sum::<f32>() / GRAINS as f32;
        let (life, reach) = (now.round(rng.unit(), 1.0 / SECONDS), (wind.length() * SECONDS).min(REACH));
        let way =
            (downwind + (environment.up() + rng.in_box(environment.space)) * SPREAD) * (reach * life * lattice.side);
        (bare > 0.0 && air::is_in_the_wind(parcel.position, walls, environment)).then(|| Ball {
            center: ball.center + way * walls.free_share(ball.center, way),
            radius: ball.radius * (0.6 + 0.3 * life),
            strength: ball.strength * bare * 0.25 * (reach / REACH) * ease(4.0 * life) * (1.0 - life),
            turn: ball.turn + 0.25 * life,
            age: ball.age.mix(0.95, life),
            order,
            ..ball
        })
    }
}
