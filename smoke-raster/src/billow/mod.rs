//! What the CPU and the GPU share of the billow look.
//!
//! A layer is lit as a relief. The slope of a sum of stamps is the sum of their slopes, so each stamp adds its own,
//! which is baked beside its density. No pixel reads its neighbours, and so the light is the same at any resolution,
//! at any depth, and at the edge of the picture.

mod atlas;
mod cauliflower;
mod field;
pub(crate) mod lobes;
mod wisp;

pub use atlas::Atlas;
use atlas::CELL;
pub(crate) use atlas::Cell;
