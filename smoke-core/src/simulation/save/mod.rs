//! The save format: four bytes that say what it is, a format version, the value, and a checksum of all that.
//!
//! The value is MessagePack with named fields and variants. So state grows with no migration: a new field takes
//! `#[serde(default)]`, and a renamed one `#[serde(alias)]`. Long arrays go through [`bytes`].

mod allowance;
pub(crate) mod bytes;
mod decode;
pub(crate) mod deflated;
mod encode;
mod format_1;
mod hash;

pub(crate) use allowance::Allowance;
pub(crate) use hash::{hash, unhashed};

use rmp::encode::ByteBuf;
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use crate::Error;
use decode::decode;
use encode::encode;

/// A release that saves anything new raises this, so that earlier releases refuse its saves and do not drop a part.
const VERSION: u32 = 3;

pub(crate) fn seal(magic: [u8; 4], value: &impl Serialize) -> Vec<u8> {
    seal_with(magic, |bytes| encode(value, bytes))
}

fn seal_with(magic: [u8; 4], write: impl FnOnce(&mut ByteBuf)) -> Vec<u8> {
    let mut bytes = ByteBuf::from_vec([magic, VERSION.to_le_bytes()].concat());
    write(&mut bytes);
    let mut bytes = bytes.into_vec();
    bytes.extend(xxh3_64(&bytes).to_le_bytes());
    bytes
}

pub(crate) fn open<T: DeserializeOwned>(magic: [u8; 4], bytes: &[u8]) -> Result<T, Error> {
    let allowance = &mut { Allowance::ENDLESS };
    let value = match unseal(magic, bytes)? {
        (1, body) => format_1::migrate(magic, body).and_then(|body| decode(&body, allowance)),
        (_, body) => decode(body, allowance),
    };
    value.ok_or(Error::DamagedSave)
}

/// The version, and the bytes of the value.
fn unseal(magic: [u8; 4], bytes: &[u8]) -> Result<(u32, &[u8]), Error> {
    if !bytes.starts_with(&magic) && !magic.starts_with(bytes) {
        return Err(Error::NotASave);
    }
    let (sealed, checksum) = bytes.split_last_chunk().ok_or(Error::DamagedSave)?;
    let (&[_, _, _, _, version @ ..], body) = sealed.split_first_chunk::<8>().ok_or(Error::DamagedSave)?;
    match u32::from_le_bytes(version) {
        found if found > VERSION => Err(Error::NewerSave { found, supported: VERSION }),
        found if found == 0 || xxh3_64(sealed) != u64::from_le_bytes(*checksum) => Err(Error::DamagedSave),
        found => Ok((found, body)),
    }
}

#[cfg(test)]
#[allow(dead_code, reason = "a table makes more setters than a test calls")]
mod tests {
    use super::*;
    use crate::simulation::settings::{rule, settings};
    use crate::{ColliderShape, Environment, Response, Vec3};

    settings! {
        /// A collider's settings as a later release might have them: with one more, in the middle.
        Later => LaterRecipe, |_, environment: &Environment| {
            "All" {
                /// As today.
                shape, with_shape(value): ColliderShape = ColliderShape::Sphere;
                /// New.
                margin, with_margin(value): f32 = 0.25 * environment.metre(), rule::AMOUNT;
                /// As today.
                radius, with_radius(value): f32 = 1.0;
                /// As today.
                size, with_size(point, "Option<[f32; 3]>"): Vec3 = Vec3::ONE;
                /// As today.
                normal, with_normal(point, "Option<[f32; 3]>"): Vec3 = Vec3::Y;
                /// As today.
                response, with_response(value): Response = Response::Slide;
                /// As today.
                bounce, with_bounce(value): f32 = 0.0;
                /// As today.
                stir, with_stir(value): f32 = 0.0;
            }
        }
    }

    impl Later {
        fn resolve(&self, environment: &Environment) -> Result<LaterRecipe, Error> {
            self.over(self.with_defaults(environment))
        }
    }

    /// The way to a world's colliders, with a new kind of part beside them.
    #[derive(serde::Deserialize)]
    struct World {
        state: State,
    }

    #[derive(serde::Deserialize)]
    struct State {
        colliders: Colliders,
        #[serde(default)]
        vortices: Vec<Vec3>,
    }

    #[derive(serde::Deserialize)]
    struct Colliders {
        values: Vec<Collider>,
    }

    #[derive(serde::Deserialize)]
    struct Collider {
        settings: Later,
        recipe: LaterRecipe,
    }

    #[test]
    fn a_format_with_a_new_setting_and_a_new_part_opens_older_saves_with_no_migration() {
        for format in [1, 2] {
            let save = std::fs::read(format!("../tests/saves/{format}/world.save")).unwrap();
            let State { colliders, vortices } = open::<World>(*b"SMKW", &save).unwrap().state;
            let wall = colliders.values.iter().find(|it| it.settings.response == Some(Response::Bounce)).unwrap();
            assert_eq!((wall.settings.margin, wall.recipe.margin, wall.recipe.bounce), (None, 0.25, 0.6));
            assert!(vortices.is_empty());
        }
    }

    #[test]
    fn a_new_setting_changes_the_hash_only_where_it_is_given() {
        let today = hash(&crate::ColliderSettings::sphere(2.0));
        let later = Later::default().with_shape(ColliderShape::Sphere).with_radius(2.0);
        assert_eq!(hash(&later), today);
        assert_ne!(hash(&later.with_margin(0.0)), today);
    }
}
