//! Finds the pressure under which no cell gains or loses air, but for what its vents move.
//!
//! The air has no inertia: between two cells it flows as they drive it, less the rise in pressure. That is enough for
//! draughts, plumes and the two streams in a doorway, and it forgets its past, so small differences do not grow.

use glam::Vec3;

use super::region::{AirCell, Link, Region};

/// Each tick takes this many steps of conjugate gradients, from the last one's pressure.
const STEPS: usize = 6;
/// In cubic metres a second: it is done when the root of all squared errors is less.
const TOLERANCE: f32 = 0.01;
/// Far past any real draught. It keeps every sum finite.
const MOST_PRESSURE: f32 = 1e6;

/// The cubic metres a second that go from a cell along one of its links.
#[inline]
pub(crate) fn flux(from: &AirCell, to: &AirCell, link: Link) -> f32 {
    let axis = link.face.axis();
    link.area() * (0.5 * link.face.sign() * (from.drive[axis] + to.drive[axis]) + (from.pressure - to.pressure))
}

/// The memory of a solution. Each list has a number for each cell.
#[derive(Debug, Default)]
pub(crate) struct Solver {
    /// The air that a cell gains: at first from its vents alone.
    pub surplus: Vec<f32>,
    /// One over the area of its links, which is the preconditioner. It is 0 on the edge, where the pressure is.
    ease: Vec<f32>,
    /// What this tick has added to the pressure so far.
    rise: Vec<f32>,
    direction: Vec<f32>,
    response: Vec<f32>,
    is_seen: Vec<bool>,
    space: Vec<u16>,
}

impl Solver {
    pub fn begin(&mut self, cells: usize) {
        for list in [&mut self.surplus, &mut self.ease, &mut self.rise, &mut self.direction, &mut self.response] {
            list.clear();
            list.resize(cells, 0.0);
        }
    }

    /// A sealed space leaks what its vents move, evenly through its walls. `whole` is the area round a free block.
    pub fn leak(&mut self, region: &Region, vented: impl Iterator<Item = usize>, whole: f32) {
        self.is_seen.clear();
        self.is_seen.resize(region.cells.len(), false);
        let wall_area = |place: usize| {
            (whole - region.links(&region.cells[place]).iter().map(|link| link.area()).sum::<f32>()).max(0.0)
        };
        for start in vented {
            if std::mem::replace(&mut self.is_seen[start], true) {
                continue;
            }
            self.space.clear();
            self.space.push(start as u16);
            let (mut next, mut is_sealed) = (0, true);
            while let Some(cell) = self.space.get(next).map(|&place| &region.cells[usize::from(place)]) {
                (next, is_sealed) = (next + 1, is_sealed && cell.is_inner());
                let beyond = region.links(cell).iter().map(|link| link.to);
                self.space.extend(beyond.filter(|&to| !std::mem::replace(&mut self.is_seen[usize::from(to)], true)));
            }
            if is_sealed {
                let places = || self.space.iter().map(|&place| usize::from(place));
                let share =
                    places().map(|it| self.surplus[it]).sum::<f32>() / places().map(wall_area).sum::<f32>().max(1.0);
                places().for_each(|place| self.surplus[place] -= share * wall_area(place));
            }
        }
    }

    /// Brings the pressure nearer to the answer, and sets the velocities. Returns whether it was there already.
    pub fn solve(&mut self, region: &mut Region) -> bool {
        region.cells.iter_mut().filter(|cell| !cell.is_inner()).for_each(|cell| cell.pressure = 0.0);
        let (mut error, mut product) = (0.0, 0.0);
        for (place, cell) in region.cells.iter().enumerate() {
            let (mut surplus, mut area) = (self.surplus[place], 0.0);
            for &link in region.links(cell) {
                surplus -= flux(cell, &region.cells[usize::from(link.to)], link);
                area += link.area();
            }
            let (surplus, ease) = if area > 0.0 { (surplus, 1.0 / area) } else { (0.0, 0.0) };
            (self.surplus[place], self.ease[place], self.direction[place]) = (surplus, ease, surplus * ease);
            (error, product) = (error + surplus * surplus, product + surplus * surplus * ease);
        }
        let is_solved = error < TOLERANCE * TOLERANCE;
        if !is_solved {
            self.improve(region, product);
        }
        (0..region.cells.len()).for_each(|place| region.cells[place].velocity = velocity(region, &region.cells[place]));
        is_solved
    }

    /// `product` is that of the surplus with itself, preconditioned.
    fn improve(&mut self, region: &mut Region, mut product: f32) {
        for _ in 0..STEPS {
            let Some(length) = self.best_length(region, product) else { break };
            let mut next = 0.0;
            for ((((rise, surplus), direction), response), ease) in
                self.rise.iter_mut().zip(&mut self.surplus).zip(&self.direction).zip(&self.response).zip(&self.ease)
            {
                (*rise, *surplus) = (*rise + length * direction, *surplus - length * response);
                next += *surplus * *surplus * ease;
            }
            let kept = next / std::mem::replace(&mut product, next);
            for ((direction, surplus), ease) in self.direction.iter_mut().zip(&self.surplus).zip(&self.ease) {
                *direction = surplus * ease + kept * *direction;
            }
        }
        // A few steps reach only a few cells. Going on along the last two ticks' change (the method of parallel
        // tangents) brings a long corridor to its answer as fast as one unbroken search would.
        let mut gain = 0.0;
        for (place, cell) in region.cells.iter().enumerate() {
            self.direction[place] = if cell.is_inner() { cell.trend + self.rise[place] } else { 0.0 };
            gain += self.direction[place] * self.surplus[place];
        }
        let length = self.best_length(region, gain).unwrap_or(0.0).min(4.0);
        for ((cell, rise), direction) in region.cells.iter_mut().zip(&self.rise).zip(&self.direction) {
            cell.trend = (rise + length * direction).clamp(-MOST_PRESSURE, MOST_PRESSURE);
            cell.pressure = (cell.pressure + cell.trend).clamp(-MOST_PRESSURE, MOST_PRESSURE);
        }
    }

    /// How far to go along the direction, whose product with the surplus is `gain`, if that is worth it.
    fn best_length(&mut self, region: &Region, gain: f32) -> Option<f32> {
        let mut stiffness = 0.0;
        for ((cell, response), &own) in region.cells.iter().zip(&mut self.response).zip(&self.direction) {
            let outflow = |link: &Link| link.area() * (own - self.direction[usize::from(link.to)]);
            *response = region.links(cell).iter().map(outflow).sum();
            stiffness += own * *response;
        }
        // In a sealed space, rounding leaves a little that no pressure would change.
        Some(gain / stiffness).filter(|length| (0.0..1e4).contains(length) && gain > 1e-3 * TOLERANCE * TOLERANCE)
    }
}

/// The mean of what comes in on one side and goes out on the other.
#[inline]
fn velocity(region: &Region, cell: &AirCell) -> Vec3 {
    if !cell.is_inner() {
        return cell.drive;
    }
    let (mut through, mut areas) = (Vec3::ZERO, [0.0_f32; 6]);
    for &link in region.links(cell) {
        through[link.face.axis()] += link.face.sign() * flux(cell, &region.cells[usize::from(link.to)], link);
        areas[usize::from(link.face.0)] += link.area();
    }
    through
        / (2.0
            * Vec3::new(areas[0], areas[2], areas[4])
                .max(Vec3::new(areas[1], areas[3], areas[5]))
                .max(Vec3::splat(0.25)))
}
