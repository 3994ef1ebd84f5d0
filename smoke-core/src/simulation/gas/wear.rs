//! Vents wear held gas away, as fast as they would clear loose gas that was stirred through the space between.
//!
//! It reads no [`Air`](crate::simulation::air::Air), so that a held gas owes nothing to what goes on elsewhere.

use super::flow::{Flow, GasWork};
use crate::simulation::air::{GRAINS, TICK_SECONDS, Vent};

/// In metres: a vent that is further from a gas does nothing to it.
pub(super) const VENT_REACH: f32 = 40.0;
/// The ways from the vents are looked for once in this many ticks.
pub(super) const TICKS_PER_LOOK: u8 = 8;
/// Through this many nodes that the gas is not in.
const LONGEST_DRAUGHT: usize = 1024;
/// The wear that takes all of a parcel in a tick.
const WHOLE: f32 = 65_536.0;

impl Flow<'_> {
    pub fn wear<'v>(&mut self, vents: impl Iterator<Item = &'v Vent>) {
        if self.gas.ticks().is_multiple_of(TICKS_PER_LOOK.into()) && !self.cloud.parcels.is_empty() {
            self.cloud.parcels.iter_mut().for_each(|parcel| parcel.wear = 0);
            vents.for_each(|vent| self.follow_draught(vent));
        }
        if self.cloud.parcels.iter().any(|parcel| parcel.wear > 0) {
            self.thin(|parcel| f32::from(parcel.wear) / WHOLE);
            self.cloud.has_changed = true;
        }
    }

    fn follow_draught(&mut self, vent: &Vent) {
        let Self { cloud, survey, work: GasWork { flood, marked, .. }, walls, .. } = self;
        let position = vent.mouth(walls);
        let Some(start) = survey.locate(position, walls) else { return };
        let (mut space, mut between, mut steps) = (0, 0, 0);
        marked.clear();
        flood.begin(survey, start, position);
        while steps < LONGEST_DRAUGHT && (vent.flow > 0.0 || marked.len() < cloud.parcels.len()) {
            let Some(node) = flood.take_nearest() else {
                // Air that is blown into a sealed space leaks away, and takes no gas with it.
                marked.truncate(if vent.flow > 0.0 { 0 } else { marked.len() });
                break;
            };
            space += survey.capacity(node);
            match cloud.find(survey.site(node)) {
                Ok(place) => {
                    marked.push(place);
                    between = space;
                }
                Err(_) => steps += 1,
            }
            flood.spread(node, survey, walls, |_, _| Some(0.0));
        }
        for &place in &*marked {
            let wear = &mut cloud.parcels[place].wear;
            *wear = wear.saturating_add(
                (WHOLE * TICK_SECONDS * vent.flow.abs() * GRAINS as f32 / between as f32).round() as u16,
            );
        }
    }
}
