//! Hands a gas's balls to a sink.

use super::churn::Moment;
use super::puffs::PuffGroup;
use super::thickness::Thickness;
use super::{Gas, spouts};
use crate::Environment;
use crate::optics::{BallColumns, Optics, Outline, Sink};
use crate::simulation::geometry::{Aabb, HullColumns};
use crate::simulation::lanes;
use crate::simulation::particles::{CutBalls, Trim};
use crate::simulation::simd::dispatch;
use crate::simulation::step::Ticks;

impl Gas {
    /// `clock` is the world's.
    pub(crate) fn visit(&self, trim: &Trim, environment: &Environment, clock: Ticks, sink: &mut dyn Sink) {
        let (thickness, count) = (self.recipe.shown_thickness(), self.cloud.parcels.len());
        let spouts = self.spouting(trim, environment).next().is_some();
        let shed = self.farthest_wisp(environment).max(f32::from(spouts) * spouts::FARTHEST * environment.metre());
        let bounds = self.ball_bounds(environment).grown(shed);
        let outline =
            Outline { bounds, count, capacity: self.cloud.parcels.capacity(), may_glow: self.recipe.heat > 0.0 };
        if thickness == 0.0 || !sink.wants(&outline) || count == 0 {
            return;
        }
        sink.next_pool();
        sink.describe_gas(&self.body(clock, environment));
        let trim = &Trim { walls: self.walls(trim.walls), ..trim.within(|| bounds) };
        let (puffs, now) = (self.puffs(trim, environment), Moment::new(self.phase(), self.age));
        let (optics, lattice) = (Optics::new(self.look(environment)), self.cloud.lattice(environment));
        let mut thickness = Thickness::new(thickness, optics, lattice, trim);
        let (mut balls, mut hulls) = (BallColumns::default(), HullColumns::default());
        trim.cutting(bounds, count, sink, |out| {
            for group in &puffs.groups {
                dispatch!(trim.simd, simd => self.churn(simd, group, (now, lattice.side), (&mut balls, &mut hulls)));
                self.keep_out_of_doors(group, &mut balls, &mut hulls, (trim, out));
                let mut shedding = if self.sheds_wisps(environment) { Some(balls) } else { None };
                thickness.add(&mut balls, &hulls, out);
                if let Some(balls) = &mut shedding {
                    self.shed_wisps(group, (balls, &mut hulls), now, (&trim.walls, environment), out);
                    thickness.add(balls, &hulls, out);
                }
            }
        });
        if spouts {
            // They fly free of the gas, so they are a pool of their own, which a painter gives no lobes.
            sink.next_pool();
            trim.cutting(bounds, 0, sink, |out| self.spout(&puffs, (trim, environment), &mut thickness, out));
        }
    }

    /// Walls that can move are in no kept hull.
    fn keep_out_of_doors(
        &self,
        puffs: &PuffGroup,
        balls: &mut BallColumns,
        hulls: &mut HullColumns,
        (trim, out): (&Trim, &CutBalls),
    ) {
        let Some(movable) = out.movable else { return };
        for lane in lanes::each(balls.lanes) {
            let (hull, anchor) = (hulls.get(lane), self.cloud.parcels[puffs.parcel[lane] as usize].position);
            if !movable.comes_near(Aabb::between(anchor, hull.center).grown(hull.reach)) {
                continue;
            }
            let travel = hull.center - anchor;
            let narrowed = match movable.free_share(anchor, travel) {
                1.0 => movable.narrow(&hull),
                // It stops at a door, which may be anywhere on its way.
                _ => trim.walls.cut(anchor + travel * trim.walls.free_share(anchor, travel), balls.radius[lane]),
            };
            match narrowed {
                Some(hull) => hulls.set(lane, &hull),
                None => balls.lanes ^= 1 << lane,
            }
        }
    }
}
