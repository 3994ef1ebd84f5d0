//! Might any of a box be seen from anywhere near an eye?
//!
//! It tries to prove that it cannot. Walls that shut a part of the shaft of all such lines leave narrower shafts, through
//! their openings, and so does smoke that is thick enough in some parts of it. Whatever stays unproved might be seen.

use arrayvec::ArrayVec;

use super::Sight;
use crate::simulation::geometry::{Aabb, Cover, Shaft, Tube};
use crate::simulation::lanes;
use crate::simulation::sight::{LeastSmoke, Ray, Segment};
use crate::simulation::space::in_range;
use crate::{Point, Vec3};

/// One question gives up after this many shafts.
const MOST_SHAFTS: usize = 20;
/// In metres: the lines to a box that is longer than this are too unlike, so it is asked about in halves.
const LARGEST_TARGET: f32 = 4.0;
/// Smoke that lets more than this share of the threshold through would take too long to prove thick enough.
const NARROWEST_MARGIN: f32 = 0.03;

impl Sight<'_> {
    /// Whether any of a box might be seen from anywhere within `radius` of an eye. A server that sends a player only the
    /// enemies for whom this is true leaves a cheat nothing to show.
    ///
    /// It is never false if some ray has a [visibility](Self::visibility) above `threshold`, even through a bullet hole
    /// or a crack. It may be true of a box that is only just hidden, and is for any number that is not finite.
    ///
    /// ```
    /// # use smoke_core::*;
    /// # let mut world = World::new(Space::ThreeD);
    /// let (eye, [low, high]) = ([-9.0, 1.6, 0.0], [[8.7, 0.0, -0.3], [9.3, 1.8, 0.3]]);
    /// world.add_gas_at([0.0, 1.0, 0.0], GasSettings::default())?;
    /// world.update(3.0);
    /// assert!(!world.sight().might_see(eye, 0.3, low, high, 0.05));
    ///
    /// world.pierce(eye, [9.0, 0.7, 0.1], 0.01, 2.0);
    /// assert!(world.sight().might_see(eye, 0.3, low, high, 0.05));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn might_see<const N: usize>(
        &self,
        eye: impl Point<N>,
        radius: f32,
        corner: impl Point<N>,
        opposite: impl Point<N>,
        threshold: f32,
    ) -> bool {
        let points @ [eye, corner, opposite] = [self.point(eye), self.point(corner), self.point(opposite)];
        if !(points.into_iter().chain([Vec3::splat(radius)]).all(in_range) && threshold >= 0.0) {
            return true;
        }
        let shaft = self.walls().shaft(eye, radius.max(0.0), Aabb::between(corner, opposite));
        threshold < 1.0 && Proof { sight: *self, threshold }.of(shaft).is_none()
    }
}

struct Proof<'a> {
    sight: Sight<'a>,
    threshold: f32,
}

impl Proof<'_> {
    /// None if it fails. The widest shafts come first, since they are the likeliest to have a line that sees.
    fn of(&self, whole: Shaft) -> Option<()> {
        let mut shafts = ArrayVec::<Shaft, MOST_SHAFTS>::new();
        shafts.push(whole);
        for place in 0.. {
            let Some(shaft) = shafts.get(place).cloned() else { break };
            self.narrow(&shaft, &mut |part| shafts.try_push(part).ok())?;
        }
        Some(())
    }

    /// Hands over narrower shafts, with all the lines of this one that it cannot prove hidden.
    fn narrow(&self, shaft: &Shaft, unproved: &mut dyn FnMut(Shaft) -> Option<()>) -> Option<()> {
        let (walls, path) = (self.sight.walls(), shaft.path());
        let smoke = || shaft.tube().map(|tube| (tube, self.thin_quarters(shaft, tube)));
        // Walls hide most that is hidden, but what has been narrowed for the sake of smoke is likelier hidden by that.
        let early = shaft.is_narrowed().then(smoke);
        if early.iter().flatten().any(|(_, thin)| thin.is_empty()) {
            return Some(());
        }
        let mut cover = Cover::new(&walls, shaft);
        cover.find(&path);
        if cover.is_whole() {
            return Some(());
        }
        let smoke = early.unwrap_or_else(smoke);
        let is_shut = |tube| shaft.portals().is_empty() && walls.is_shut_by_a_sheet(tube, shaft.slack, &cover);
        if smoke.as_ref().is_some_and(|(tube, thin)| thin.is_empty() || is_shut(tube)) {
            return Some(());
        }
        if let Some(mut openings) = cover.openings() {
            return openings.try_for_each(|portal| unproved(shaft.through(portal)?));
        }
        if cover.blockers().count() == 0 && self.transmittance(&path) > NARROWEST_MARGIN * self.threshold {
            return None;
        }
        match shaft.halves(LARGEST_TARGET * self.sight.world.environment().metre()) {
            Some(halves) => halves.into_iter().try_for_each(unproved),
            None => smoke?.1.into_iter().filter_map(|tube| shaft.within(tube)).try_for_each(unproved),
        }
    }

    fn transmittance(&self, path: &[Vec3]) -> f32 {
        let ray = |&[from, to]: &[Vec3; 2]| Ray::new(self.sight.medium, Segment::between(from, to));
        path.array_windows().map(|leg| self.sight.along(ray(leg))).product()
    }

    /// For each quarter of a shaft's tube, the part of it in which the smoke may be too thin.
    fn thin_quarters(&self, shaft: &Shaft, tube: Tube) -> ArrayVec<Tube, 4> {
        let (parts, mut wanted) = (tube.parts(), u16::MAX);
        for portal in shaft.portals() {
            let corners = portal.corners().map(|corner| tube.axes.local(corner));
            let passing = lanes::each(wanted).filter(|&part| parts.get(part).may_touch(&corners, shaft.slack));
            wanted = passing.fold(0, |all, part| all | 1 << part);
        }
        let mut least = LeastSmoke::new(self.sight.medium, &parts, wanted, self.threshold);
        self.sight.gather(&mut least);
        let both = |a: Tube, b: Tube| Tube { ends: [a.ends[0].union(b.ends[0]), a.ends[1].union(b.ends[1])], ..a };
        let thin_in = |quarter: u16| lanes::each(least.thin() & quarter).map(|part| parts.get(part)).reduce(both);
        [0xf, 0xf0, 0xf00, 0xf000].into_iter().filter_map(thin_in).collect()
    }
}
