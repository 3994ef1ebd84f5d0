//! For `#[serde(with)]`: a pool whose channels are plain bytes.

use bytemuck::{CheckedBitPattern, NoUninit};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::simulation::save::bytes;
use crate::{Color, Pool, Vec3};

#[derive(Serialize, Deserialize)]
#[serde(remote = "Pool", bound(serialize = "T: NoUninit", deserialize = "T: CheckedBitPattern"))]
struct Channels<T> {
    capacity: u32,
    #[serde(with = "bytes")]
    positions: Vec<Vec3>,
    #[serde(with = "bytes")]
    velocities: Vec<Vec3>,
    #[serde(with = "bytes")]
    ages: Vec<f32>,
    #[serde(with = "bytes")]
    lifetimes: Vec<f32>,
    #[serde(with = "bytes")]
    sizes: Vec<[f32; 2]>,
    #[serde(with = "bytes")]
    colors: Vec<[Color; 2]>,
    #[serde(with = "bytes")]
    extras: Vec<T>,
    #[serde(default)]
    rounding: super::Rounding,
}

pub(crate) fn serialize<S: Serializer, T: NoUninit>(pool: &Pool<T>, serializer: S) -> Result<S::Ok, S::Error> {
    Channels::serialize(pool, serializer)
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>, T: CheckedBitPattern>(from: D) -> Result<Pool<T>, D::Error> {
    Channels::deserialize(from)?.checked().map_err(de::Error::custom)
}
