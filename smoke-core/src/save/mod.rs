//! The save format: four bytes that say what it is, a format version, the postcard-encoded value, and a checksum of
//! all that. Numbers in the frame are little-endian.

use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

use crate::Error;

/// Any change to what is serialized needs a new version, and a migration from each older one in [`open`].
const VERSION: u32 = 1;
const ALWAYS_ENCODES: &str = "state has no maps, and no sequences of unknown length";

pub(crate) fn seal(magic: [u8; 4], value: &impl Serialize) -> Vec<u8> {
    let mut bytes = postcard::to_extend(value, [magic, VERSION.to_le_bytes()].concat()).expect(ALWAYS_ENCODES);
    bytes.extend(xxh3_64(&bytes).to_le_bytes());
    bytes
}

pub(crate) fn open<T: DeserializeOwned>(magic: [u8; 4], bytes: &[u8]) -> Result<T, Error> {
    if !bytes.starts_with(&magic) && !magic.starts_with(bytes) {
        return Err(Error::NotASave);
    }
    let (sealed, checksum) = bytes.split_last_chunk().ok_or(Error::DamagedSave)?;
    let (&[_, _, _, _, version @ ..], body) = sealed.split_first_chunk::<8>().ok_or(Error::DamagedSave)?;
    match u32::from_le_bytes(version) {
        found if found > VERSION => Err(Error::NewerSave { found, supported: VERSION }),
        VERSION if xxh3_64(sealed) == u64::from_le_bytes(*checksum) => match postcard::take_from_bytes(body) {
            Ok((value, [])) => Ok(value),
            _ => Err(Error::DamagedSave),
        },
        _ => Err(Error::DamagedSave),
    }
}

/// A hash of the value's encoding, made without storing it.
pub(crate) fn hash(value: &impl Serialize) -> u64 {
    let hasher = Hasher { state: Xxh3Default::new(), buffer: [0; 4096], filled: 0 };
    postcard::serialize_with_flavor(value, hasher).expect(ALWAYS_ENCODES)
}

/// Gathers the many small writes into large ones.
struct Hasher {
    state: Xxh3Default,
    buffer: [u8; 4096],
    filled: usize,
}

impl Hasher {
    #[cold]
    fn flush_with(&mut self, bytes: &[u8]) {
        self.state.update(&self.buffer[..self.filled]);
        self.state.update(bytes);
        self.filled = 0;
    }
}

impl postcard::ser_flavors::Flavor for Hasher {
    type Output = u64;

    #[inline(always)]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    #[inline(always)]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        match self.buffer.get_mut(self.filled..self.filled + bytes.len()) {
            Some(room) => {
                room.copy_from_slice(bytes);
                self.filled += bytes.len();
            }
            None => self.flush_with(bytes),
        }
        Ok(())
    }

    fn finalize(mut self) -> postcard::Result<u64> {
        self.flush_with(&[]);
        Ok(self.state.digest())
    }
}
