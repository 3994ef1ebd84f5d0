//! To the parts of an effect that stand on a gas, each of its parcels is a particle. One is born when it has filled, and
//! dies when it has thinned.

use glam::Vec3;

use super::Gas;
use super::parcel::{BEARING, Parcel};
use crate::Environment;
use crate::simulation::geometry::Geometry;
use crate::simulation::particles::random::join;
use crate::simulation::physics::{Flight, Moment};
use crate::simulation::step::Ticks;

/// The concentration at which a parcel is born, and that under which it dies.
const BORN: f32 = 0.35;
const DIES: f32 = 0.2;
/// In metres: what stands on a heavy gas stands on the floor, if that is no further down, and just over it.
const LONGEST_DROP: f32 = 4.0;
const STANDOFF: f32 = 0.02;
/// The most births that are noted in one update. A part has fewer copies.
const MOST_BIRTHS: usize = 4096;

impl Gas {
    /// Notes the births and deaths of a tick that is `left` before the update's end.
    pub(super) fn note_bearers(&mut self, left: Ticks, walls: Geometry, environment: &Environment) {
        let (lattice, walls) = (self.cloud.lattice(environment), self.walls(walls));
        for place in 0..self.cloud.parcels.len() {
            let parcel = self.cloud.parcels[place];
            let concentration =
                f32::from(parcel.shown[1]) * self.unfaded(&parcel) / lattice.capacity(parcel.cells) as f32;
            let was_bearing = parcel.flags & BEARING != 0;
            if was_bearing != (concentration >= if was_bearing { DIES } else { BORN }) {
                self.cloud.parcels[place].flags ^= BEARING;
                let mut flight = self.flight(&parcel, left, &walls, environment);
                (flight.is_born, flight.has_died) = (!was_bearing, was_bearing);
                self.flights.extend((was_bearing || self.flights.len() < MOST_BIRTHS).then_some(flight));
            }
        }
    }

    /// Adds what its parcels did in the update that has just ended, in no order. One may have several entries.
    pub(crate) fn list_flights(&self, walls: Geometry, environment: &Environment, flights: &mut Vec<Flight>) {
        let (bearing, walls) = (self.cloud.parcels.iter().filter(|it| it.flags & BEARING != 0), self.walls(walls));
        flights.extend(&self.flights);
        flights.extend(bearing.map(|parcel| self.flight(parcel, Ticks::ZERO, &walls, environment)));
    }

    fn flight(&self, parcel: &Parcel, left: Ticks, walls: &Geometry, environment: &Environment) -> Flight {
        let (up, metre, mut rng) = (environment.up(), environment.metre(), self.rng(parcel, environment));
        // It stands anywhere in its block, so that no rows show.
        let aside = environment.space.confine(rng.in_box(environment.space).reject_from_normalized(up)) * (0.4 * metre);
        let mut position = parcel.position + aside * walls.free_share(parcel.position, aside);
        if self.recipe.buoyancy < 0.0 {
            let drop = -up * (LONGEST_DROP * metre);
            let to_the_floor = self.cloud.floor.map(|floor| (position.dot(up) - floor) / (LONGEST_DROP * metre));
            let share = walls.free_share(position, drop).min(to_the_floor.unwrap_or(1.0));
            position += if share < 1.0 { drop * share + up * (STANDOFF * metre) } else { Vec3::ZERO };
        }
        let moment = Moment { left, position, heading: Vec3::ZERO };
        let number = join(self.key, parcel.seed.into());
        Flight { number, from: moment, to: moment, is_born: false, has_died: false, hit: None }
    }
}
