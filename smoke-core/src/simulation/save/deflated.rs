//! What goes over a network: a save whose value is its length in four bytes, and then deflated.

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_slice_iter_to_slice;
use rmp::encode::ByteBuf;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Allowance, decode, encode, seal_with, unseal};
use crate::Error;

/// Higher levels gain a hundredth, and take several times as long.
const LEVEL: u8 = 4;

pub(crate) fn seal(magic: [u8; 4], value: &impl Serialize) -> Vec<u8> {
    let mut body = ByteBuf::new();
    encode(value, &mut body);
    let (length, deflated) = (body.as_slice().len() as u32, compress_to_vec(body.as_slice(), LEVEL));
    seal_with(magic, |bytes| bytes.as_mut_vec().extend(length.to_le_bytes().into_iter().chain(deflated)))
}

pub(crate) fn open<T: DeserializeOwned>(magic: [u8; 4], bytes: &[u8], allowance: &mut Allowance) -> Result<T, Error> {
    let body = inflate(unseal(magic, bytes)?.1, allowance)?;
    let value = decode(&body, allowance);
    allowance.check()?;
    value.ok_or(Error::DamagedSave)
}

fn inflate(bytes: &[u8], allowance: &mut Allowance) -> Result<Vec<u8>, Error> {
    let (&length, deflated) = bytes.split_first_chunk().ok_or(Error::DamagedSave)?;
    let length = u32::from_le_bytes(length) as usize;
    allowance.take(length, 1)?;
    let mut body = vec![0; length];
    let written = decompress_slice_iter_to_slice(&mut body, [deflated].into_iter(), false, true);
    if written == Ok(length) { Ok(body) } else { Err(Error::DamagedSave) }
}
