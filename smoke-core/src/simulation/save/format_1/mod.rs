//! Format 1 was postcard, which names nothing. A frozen [`layout`] puts the names back, and gives the bytes of format 2.
//!
//! Nothing here reads today's types, so nothing here changes with them.

mod layout;

use rmp::encode::{self, ByteBuf};
use serde::Deserialize;

/// How format 1 wrote a value.
enum Layout {
    Bool,
    Unsigned,
    F32,
    F64,
    Text,
    Optional(&'static Layout),
    List(&'static Layout),
    Tuple(&'static [Layout]),
    Struct(Fields),
    /// A struct with these fields, each of them optional.
    Settings(Fields),
    /// An enum with no data.
    Choice(&'static [&'static str]),
    /// An enum whose variants are structs.
    Variants(&'static [(&'static str, Fields)]),
    /// A channel of a pool, with this many floats for each particle.
    Channel(usize),
    /// The last channel of a pool: what each particle keeps for life.
    Attributes,
}

type Fields = &'static [(&'static str, Layout)];

/// The body of format 2 that says what this one does, unless it is damaged.
pub(super) fn migrate(magic: [u8; 4], body: &[u8]) -> Option<Vec<u8>> {
    let mut migration = Migration { unread: body, written: ByteBuf::new() };
    migration.copy(if &magic == b"SMKP" { &layout::PLAYBACK } else { &layout::WORLD })?;
    migration.unread.is_empty().then(|| migration.written.into_vec())
}

/// Every item of a list takes a byte or more, so a forged length runs out of bytes before it runs out of memory.
struct Migration<'a> {
    unread: &'a [u8],
    written: ByteBuf,
}

impl<'a> Migration<'a> {
    fn read<T: Deserialize<'a>>(&mut self) -> Option<T> {
        let (value, rest) = postcard::take_from_bytes(self.unread).ok()?;
        self.unread = rest;
        Some(value)
    }

    fn write(&mut self, value: impl serde::Serialize) -> Option<()> {
        super::encode(&value, &mut self.written);
        Some(())
    }

    fn copy_as<T: Deserialize<'a> + serde::Serialize>(&mut self) -> Option<()> {
        self.read::<T>().and_then(|value| self.write(value))
    }

    fn copy(&mut self, layout: &Layout) -> Option<()> {
        match *layout {
            Layout::Bool => self.copy_as::<bool>(),
            Layout::Unsigned => self.copy_as::<u64>(),
            Layout::F32 => self.copy_as::<f32>(),
            Layout::F64 => self.copy_as::<f64>(),
            Layout::Text => self.copy_as::<&str>(),
            Layout::Optional(value) => self.copy_optional(value),
            Layout::List(item) => {
                let length = self.read()?;
                encode::write_array_len(&mut self.written, length).ok()?;
                (0..length).try_for_each(|_| self.copy(item))
            }
            Layout::Tuple(items) => {
                encode::write_array_len(&mut self.written, items.len() as u32).ok()?;
                items.iter().try_for_each(|item| self.copy(item))
            }
            Layout::Struct(fields) => self.copy_fields(fields, Self::copy),
            Layout::Settings(fields) => self.copy_fields(fields, Self::copy_optional),
            Layout::Choice(names) => self.read::<usize>().and_then(|index| self.write(names.get(index)?)),
            Layout::Variants(variants) => {
                let &(name, fields) = variants.get(self.read::<usize>()?)?;
                encode::write_map_len(&mut self.written, 1).ok()?;
                self.write(name)?;
                self.copy_fields(fields, Self::copy)
            }
            Layout::Channel(floats) => {
                let length = self.read::<usize>()?.checked_mul(4 * floats)?;
                encode::write_bin(&mut self.written, self.unread.split_off(..length)?).ok()
            }
            Layout::Attributes => {
                let mut records = Vec::new();
                for _ in 0..self.read::<u32>()? {
                    let (number, heat, turn, variant, layer): (u64, f32, u16, u8, u8) = self.read()?;
                    records.extend(number.to_le_bytes().into_iter().chain(heat.to_le_bytes()));
                    records.extend(turn.to_le_bytes().into_iter().chain([variant, layer]));
                }
                encode::write_bin(&mut self.written, &records).ok()
            }
        }
    }

    fn copy_optional(&mut self, value: &Layout) -> Option<()> {
        if self.read()? { self.copy(value) } else { self.write(()) }
    }

    fn copy_fields(&mut self, fields: Fields, copy: fn(&mut Self, &Layout) -> Option<()>) -> Option<()> {
        encode::write_map_len(&mut self.written, fields.len() as u32).ok()?;
        fields.iter().try_for_each(|(name, value)| self.write(name).and_then(|()| copy(self, value)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The kept saves of format 2 were written from the loaded worlds, so this shows that no field was dropped.
    #[test]
    fn a_migrated_save_is_byte_for_byte_the_same_state_in_format_2() {
        for name in ["world", "events", "playback"] {
            let [old, new] =
                [1, 2].map(|format| std::fs::read(format!("../tests/saves/{format}/{name}.save")).unwrap());
            let migrated = migrate(*old.first_chunk().unwrap(), &old[8..old.len() - 8]).unwrap();
            assert!(migrated == new[8..new.len() - 8], "{name}");
        }
    }
}
