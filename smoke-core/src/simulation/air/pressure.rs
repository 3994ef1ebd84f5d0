//! Finds the pressure under which no cell gains or loses air, but for what its vents move.
//!
//! The air has no inertia: between two cells it flows as they drive it, less the rise in pressure. That is enough for
//! draughts, plumes and the two streams in a doorway, and it forgets its past, so small differences do not grow.

use glam::Vec3;

use super::region::{AirCell, Link, Region};

/// Each tick takes this many steps of conjugate gradients, from the last one's pressure.
const STEPS: usize = 8;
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
    direction: Vec<f32>,
    response: Vec<f32>,
    is_seen: Vec<bool>,
    space: Vec<u16>,
}

impl Solver {
    pub fn begin(&mut self, cells: usize) {
        for list in [&mut self.surplus, &mut self.ease, &mut self.direction, &mut self.response] {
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
        for _ in 0..if is_solved { 0 } else { STEPS } {
            let Some(next) = self.step(region, product) else { break };
            product = next;
        }
        (0..region.cells.len()).for_each(|place| region.cells[place].velocity = velocity(region, &region.cells[place]));
        is_solved
    }

    /// `product` is that of the surplus with itself, preconditioned. Returns the next, if there is more to gain.
    fn step(&mut self, region: &mut Region, product: f32) -> Option<f32> {
        let mut stiffness = 0.0;
        for ((cell, response), &own) in region.cells.iter().zip(&mut self.response).zip(&self.direction) {
            let outflow = |link: &Link| link.area() * (own - self.direction[usize::from(link.to)]);
            *response = region.links(cell).iter().map(outflow).sum();
            stiffness += own * *response;
        }
        // In a sealed space, rounding leaves a little that no pressure would change.
        let length = Some(product / stiffness).filter(|length| (0.0..1e4).contains(length))?;
        let mut next = 0.0;
        for (place, cell) in region.cells.iter_mut().enumerate() {
            cell.pressure = (cell.pressure + length * self.direction[place]).clamp(-MOST_PRESSURE, MOST_PRESSURE);
            self.surplus[place] -= length * self.response[place];
            next += self.surplus[place] * self.surplus[place] * self.ease[place];
        }
        let kept = next / product;
        for ((direction, surplus), ease) in self.direction.iter_mut().zip(&self.surplus).zip(&self.ease) {
            *direction = surplus * ease + kept * *direction;
        }
        (next > 0.01 * TOLERANCE * TOLERANCE).then_some(next)
    }
}

/// The mean of what comes in on one side and goes out on the other.
#[inline]
fn velocity(region: &Region, cell: &AirCell) -> Vec3 {
    if !cell.is_inner() {
        return cell.drive;
    }
    let (mut through, mut areas) = (Vec3::ZERO, [0.0; 6]);
    for &link in region.links(cell) {
        through[link.face.axis()] += link.face.sign() * flux(cell, &region.cells[usize::from(link.to)], link);
        areas[usize::from(link.face.0)] += link.area();
    }
    through / (2.0 * Vec3::from([0, 2, 4].map(|lower| areas[lower].max(areas[lower + 1]).max(0.25))))
}
