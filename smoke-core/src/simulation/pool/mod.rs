pub(crate) mod as_bytes;
mod particle;
mod reel;
mod rounding;

pub use particle::{Particle, ParticleMut};
pub(crate) use reel::{Reel, ReelPlace};
pub(crate) use rounding::Dither;

use fearless_simd::{f32x16, prelude::*};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::limits::MAX_PARTICLES;
use crate::simulation::simd::{SimdLevel, dispatch};

use crate::simulation::settings::rule;
use crate::{Color, Error};
use rounding::Rounding;

/// A copy of a pool with no more slots than this has room for all of them.
const SMALL_POOL: usize = 1024;

/// A fixed number of particle slots, as one array for each channel.
///
/// The live particles are exactly the slots below [`len`](Self::len). `T` is one more column, of the owner's
/// choosing, that moves with its particle. Every channel but that one can be cast to `[f32]` with `bytemuck`.
///
/// ```
/// use smoke_core::Pool;
///
/// let mut pool: Pool = Pool::new(100)?;
/// let slot = pool.spawn().expect("the pool is empty");
/// let particle = pool.get_mut(slot).expect("it is alive");
/// *particle.lifetime = 2.0;
/// *particle.sizes = [10.0, 30.0];
///
/// pool.grow_older(0.5);
/// assert_eq!(pool.get(slot).map(|particle| particle.size()), Some(15.0));
/// # Ok::<(), smoke_core::Error>(())
/// ```
#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked<T>")]
pub struct Pool<T = ()> {
    capacity: u32,
    pub(crate) positions: Vec<Vec3>,
    pub(crate) velocities: Vec<Vec3>,
    pub(crate) ages: Vec<f32>,
    pub(crate) lifetimes: Vec<f32>,
    pub(crate) sizes: Vec<[f32; 2]>,
    pub(crate) colors: Vec<[Color; 2]>,
    pub(crate) extras: Vec<T>,
    rounding: Rounding,
}

/// Runs `$action` once for each channel, with `$mine` (and `$theirs`, of another pool) bound to it.
macro_rules! each_channel {
    ($pool:ident => $mine:ident $(, $other:ident => $theirs:ident)?; $action:expr) => {
        each_channel!(@ [positions velocities ages lifetimes sizes colors extras] $pool $mine ($($other $theirs)?) $action)
    };
    (@ [$($channel:ident)*] $pool:ident $mine:ident () $action:expr) => {
        $({ let $mine = &mut $pool.$channel; $action; })*
    };
    (@ [$($channel:ident)*] $pool:ident $mine:ident ($other:ident $theirs:ident) $action:expr) => {
        $({ let ($mine, $theirs) = (&mut $pool.$channel, &$other.$channel); $action; })*
    };
}
use each_channel;

/// Declares a channel's slices.
macro_rules! channels {
    ($($(#[$doc:meta])* $channel:ident, $channel_mut:ident: $ty:ty;)*) => {$(
        $(#[$doc])*
        pub fn $channel(&self) -> &[$ty] {
            &self.$channel
        }

        #[doc = concat!("[`", stringify!($channel), "`](Self::", stringify!($channel), "), to change.")]
        pub fn $channel_mut(&mut self) -> &mut [$ty] {
            &mut self.$channel
        }
    )*};
}

/// A short loop, so that the processor waits for many scattered slots at once.
fn swap_remove_all<T>(channel: &mut Vec<T>, slots: &[usize]) {
    slots.iter().for_each(|&slot| _ = channel.swap_remove(slot));
}

impl<T: Copy + Default> Pool<T> {
    /// An empty pool. This is its only allocation.
    ///
    /// # Errors
    /// Refuses a capacity over [`MAX_PARTICLES`].
    pub fn new(capacity: u32) -> Result<Self, Error> {
        rule::CAPACITY.check_setting("capacity", &capacity)?;
        let mut pool = Self::default();
        pool.raise_capacity(capacity);
        Ok(pool)
    }

    /// How many particles it has room for.
    pub fn capacity(&self) -> usize {
        self.capacity as usize
    }

    /// How many are alive.
    pub fn len(&self) -> usize {
        self.ages.len()
    }

    /// Whether none is alive.
    pub fn is_empty(&self) -> bool {
        self.ages.is_empty()
    }

    /// Hands out the next slot with every channel zeroed, unless the pool is full.
    pub fn spawn(&mut self) -> Option<usize> {
        self.push(Particle::default())
    }

    /// Puts a particle in the next slot, unless the pool is full.
    #[inline(always)]
    pub fn push(&mut self, particle: Particle<T>) -> Option<usize> {
        let slot = self.len();
        if slot == self.capacity() {
            return None;
        }
        if slot == self.ages.capacity() {
            // A copy of a large pool has only what its particles need, until it is used.
            self.raise_capacity(self.capacity);
        }
        self.positions.push(particle.position);
        self.velocities.push(particle.velocity);
        self.ages.push(particle.age);
        self.lifetimes.push(particle.lifetime);
        self.sizes.push(particle.sizes);
        self.colors.push(particle.colors);
        self.extras.push(particle.extra);
        Some(slot)
    }

    /// Frees a slot by moving the last live particle into it. Returns whether it was alive.
    #[inline]
    pub fn kill(&mut self, slot: usize) -> bool {
        let alive = slot < self.len();
        if alive {
            each_channel!(self => channel; channel.swap_remove(slot));
        }
        alive
    }

    /// Kills every particle.
    pub fn clear(&mut self) {
        each_channel!(self => channel; channel.clear());
    }

    /// Adds `seconds` to every age, and kills the particles that have reached their lifetime or have none.
    pub fn grow_older(&mut self, seconds: f32) {
        let dither = self.rounding.next(seconds, &self.ages, &[], 0.0);
        self.age(SimdLevel::new(), seconds, dither);
    }

    /// Begins a step. Returns a dither if rounding would otherwise skew ages, or speeds by more than `drift`.
    pub(crate) fn next_dither(&mut self, seconds: f32, drift: f32) -> Option<Dither> {
        self.rounding.next(seconds, &self.ages, &self.positions, drift)
    }

    /// Rounds from now on as a new pool does.
    pub(crate) fn forget_steps(&mut self) {
        self.rounding = Rounding::default();
    }

    /// [`grow_older`](Self::grow_older), for a step that has begun.
    pub(crate) fn age(&mut self, level: SimdLevel, mut seconds: f32, dither: Option<Dither>) {
        if let Some(dither) = dither {
            self.ages.iter_mut().for_each(|age| *age += dither.step(*age, seconds));
            seconds = 0.0;
        }
        dispatch!(level, simd => self.advance(simd, seconds, |_, _| ()));
    }

    /// [`grow_older`](Self::grow_older), which also hands over the positions and velocities of a few particles at a
    /// time. The channels that this pass does not read are far from any cache, so their dead go in batches.
    ///
    /// It works from the back, so that whatever moves into a freed slot has already had its turn and survived.
    #[inline(always)]
    pub(crate) fn advance<S: Simd>(&mut self, simd: S, seconds: f32, motion: impl Fn(&mut [Vec3], &mut [Vec3])) {
        const LANES: usize = 16;
        const GROUP: usize = 4 * LANES;
        let whole = self.len() / GROUP * GROUP;
        motion(&mut self.positions[whole..], &mut self.velocities[whole..]);
        for slot in (whole..self.len()).rev() {
            self.ages[slot] += seconds;
            let alive = self.ages[slot] < self.lifetimes[slot] && self.lifetimes[slot] > 0.0;
            if !alive {
                self.kill(slot);
            }
        }
        if whole == 0 {
            return;
        }
        let (mut freed, mut count) = ([0; 4 * GROUP], 0);
        for first in (0..whole / GROUP).rev().map(|group| group * GROUP) {
            motion(&mut self.positions[first..][..GROUP], &mut self.velocities[first..][..GROUP]);
            let (ages, lifetimes) = (&mut self.ages[first..][..GROUP], &self.lifetimes[first..][..GROUP]);
            let mut dead = u64::MAX;
            for lane in (0..GROUP / LANES).rev().map(|vector| vector * LANES) {
                let older = f32x16::from_slice(simd, &ages[lane..][..LANES]) + seconds;
                older.store_slice(&mut ages[lane..][..LANES]);
                let lifetimes = f32x16::from_slice(simd, &lifetimes[lane..][..LANES]);
                dead ^= (older.simd_lt(lifetimes) & lifetimes.simd_gt(0.0)).to_bitmask() << lane;
            }
            while let Some(lane) = dead.checked_ilog2() {
                let slot = first + lane as usize;
                each_channel!(@ [positions velocities ages lifetimes] self channel () channel.swap_remove(slot));
                (freed[count], count, dead) = (slot, count + 1, dead ^ 1 << lane);
            }
            if count > freed.len() - GROUP || first == 0 {
                let freed = &freed[..std::mem::take(&mut count)];
                each_channel!(@ [sizes colors extras] self channel () swap_remove_all(channel, freed));
            }
        }
    }

    /// Frees a slot, and keeps the order of those after it.
    pub(crate) fn remove(&mut self, slot: usize) {
        each_channel!(self => channel; channel.remove(slot));
    }

    /// A copy of the particle in `slot`, if it is alive.
    pub fn get(&self, slot: usize) -> Option<Particle<T>> {
        (slot < self.len()).then(|| Particle {
            position: self.positions[slot],
            velocity: self.velocities[slot],
            age: self.ages[slot],
            lifetime: self.lifetimes[slot],
            sizes: self.sizes[slot],
            colors: self.colors[slot],
            extra: self.extras[slot],
        })
    }

    /// The fields of the particle in `slot` to change, if it is alive.
    pub fn get_mut(&mut self, slot: usize) -> Option<ParticleMut<'_, T>> {
        (slot < self.len()).then(|| ParticleMut {
            position: &mut self.positions[slot],
            velocity: &mut self.velocities[slot],
            age: &mut self.ages[slot],
            lifetime: &mut self.lifetimes[slot],
            sizes: &mut self.sizes[slot],
            colors: &mut self.colors[slot],
            extra: &mut self.extras[slot],
        })
    }

    channels! {
        /// The live particles' positions.
        positions, positions_mut: Vec3;
        /// Their velocities, in units per second.
        velocities, velocities_mut: Vec3;
        /// Their ages, in seconds.
        ages, ages_mut: f32;
        /// Their lifetimes, in seconds.
        lifetimes, lifetimes_mut: f32;
        /// Their sizes at birth and at death.
        sizes, sizes_mut: [f32; 2];
        /// Their colours at birth and at death.
        colors, colors_mut: [Color; 2];
        /// The owner's column.
        extras, extras_mut: T;
    }

    #[cold]
    pub(crate) fn raise_capacity(&mut self, capacity: u32) {
        self.capacity = self.capacity.max(capacity);
        let room = self.capacity() - self.len();
        each_channel!(self => channel; channel.reserve_exact(room));
    }

    /// Whether it has over twice the room that is wanted. Less is kept, so that a setting which wavers does not allocate.
    #[inline]
    pub(crate) fn has_slack(&self, wanted: u32) -> bool {
        self.capacity / 2 > wanted
    }

    /// Gives its [slack](Self::has_slack) back, once its particles fit in what is wanted.
    #[inline]
    pub(crate) fn lower_capacity(&mut self, wanted: u32) {
        if self.has_slack(wanted) && self.len() <= wanted as usize {
            self.capacity = wanted;
            each_channel!(self => channel; channel.shrink_to(wanted as usize));
        }
    }
}

/// A pool with no room.
impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self {
            capacity: 0,
            positions: Vec::new(),
            velocities: Vec::new(),
            ages: Vec::new(),
            lifetimes: Vec::new(),
            sizes: Vec::new(),
            colors: Vec::new(),
            extras: Vec::new(),
            rounding: Rounding::default(),
        }
    }
}

/// Copies only the live particles, and of a large pool reserves only twice their room. `clone_from` allocates nothing
/// in a pool that has held as many.
impl<T: Copy + Default> Clone for Pool<T> {
    fn clone(&self) -> Self {
        let mut pool = Self::default();
        pool.clone_from(self);
        pool
    }

    fn clone_from(&mut self, source: &Self) {
        (self.capacity, self.rounding) = (source.capacity, source.rounding);
        let (room, least) = match source.capacity() {
            small @ ..=SMALL_POOL => (small, small),
            large => (large.min(2 * source.len()), source.len()),
        };
        each_channel!(self => mine, source => theirs; {
            mine.clear();
            if mine.capacity() < least {
                mine.reserve_exact(room);
            }
            mine.extend_from_slice(theirs)
        });
    }
}

#[derive(Deserialize)]
struct Unchecked<T> {
    capacity: u32,
    positions: Vec<Vec3>,
    velocities: Vec<Vec3>,
    ages: Vec<f32>,
    lifetimes: Vec<f32>,
    sizes: Vec<[f32; 2]>,
    colors: Vec<[Color; 2]>,
    extras: Vec<T>,
    #[serde(default)]
    rounding: Rounding,
}

impl<T> TryFrom<Unchecked<T>> for Pool<T> {
    type Error = &'static str;

    fn try_from(pool: Unchecked<T>) -> Result<Self, Self::Error> {
        let Unchecked { capacity, positions, velocities, ages, lifetimes, sizes, colors, extras, rounding } = pool;
        Self { capacity, positions, velocities, ages, lifetimes, sizes, colors, extras, rounding }.checked()
    }
}

impl<T> Pool<T> {
    fn checked(self) -> Result<Self, &'static str> {
        let Self { capacity, positions, velocities, ages, lifetimes, sizes, colors, extras, .. } = &self;
        let lengths = [positions.len(), velocities.len(), lifetimes.len(), sizes.len(), colors.len(), extras.len()];
        let whole = lengths == [ages.len(); 6] && ages.len() <= *capacity as usize && *capacity <= MAX_PARTICLES;
        rule::require(whole, "a pool's channels differ in length, or do not fit it").map(|()| self)
    }
}
