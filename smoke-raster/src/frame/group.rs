use super::order::BirthOrder;
use super::refilled::Refilled;
use super::seats::Seats;
use super::stamps::Variety;
use super::{Cover, StampLight, Tag};
use crate::Stamp;

/// Stamps that are drawn together. Those that come with their births lie by pool, and then by birth.
#[derive(Debug, Default)]
pub(super) struct Group {
    pub stamps: Refilled<Stamp>,
    /// One for each stamp, or none at all.
    pub tags: Vec<Tag>,
    /// One for each stamp, or none if they take no light.
    pub lights: Vec<StampLight>,
    pub variety: Variety,
    /// Only under a 2D camera.
    pub cover: Cover,
    /// The current pool's stamps are either in these, or wait for `order` to sort them.
    pub seats: Seats,
    pub order: BirthOrder,
    spare_stamps: Vec<Stamp>,
    spare_tags: Vec<Tag>,
}

impl Group {
    pub fn clear(&mut self) {
        self.stamps.truncate(0);
        self.tags.clear();
        self.lights.clear();
        (self.variety, self.cover) = Default::default();
    }

    /// Adds one stamp. If it has a birth, it has its place by that.
    #[inline(never)]
    pub fn add(&mut self, stamp: Stamp, tag: Option<Tag>, birth: Option<u64>) {
        let seats = birth.filter(|_| tag.is_none() && self.seats.are_open());
        if seats.is_some_and(|birth| self.seats.fill(1, &[birth; _], |_, seat| *seat = stamp, &mut self.stamps) == 0) {
            return;
        }
        self.unseat();
        if let Some(tag) = tag {
            self.tags.resize(self.stamps.len(), Tag::default());
            self.variety.add(&tag);
            self.tags.push(tag);
        }
        self.stamps.push(stamp);
        self.order.births.extend(birth);
    }

    /// Leaves the current pool to be sorted, for the sake of a stamp that can have no seat.
    #[inline]
    pub fn unseat(&mut self) {
        if self.seats.are_open() {
            self.order.births.extend(self.seats.births());
            self.seats.close(&mut self.stamps);
        }
    }

    /// Puts the current pool's stamps in order, and gives every stamp a tag if any has one.
    #[inline]
    pub fn end_pool(&mut self) {
        if self.seats.are_open() {
            self.seats.close(&mut self.stamps);
        }
        if !self.tags.is_empty() {
            self.tags.resize(self.stamps.len(), Tag::default());
        }
        if !self.order.births.is_empty() {
            self.sort();
        }
    }

    fn sort(&mut self) {
        let start = self.stamps.len() - self.order.births.len();
        self.order.sort();
        self.order.apply(&mut self.stamps[start..], &mut self.spare_stamps);
        if !self.tags.is_empty() {
            self.order.apply(&mut self.tags[start..], &mut self.spare_tags);
        }
    }
}
