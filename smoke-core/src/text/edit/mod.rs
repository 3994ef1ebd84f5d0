//! Writes an effect over its file, and changes only what differs.
//!
//! The effect that the file holds and the new one are both written out plainly. Wherever those two texts differ, the
//! same place of the file is changed. So a value that is spelt in another way, such as `"tomato"`, stays until it changes.

mod layout;
mod splice;

use encoding_rs::{Encoding, UTF_8, UTF_16LE};

use super::FileError;
use crate::Effect;
use layout::Node;
use splice::Text;

impl Effect {
    /// The bytes of an effect file, changed so that it holds this effect. Its comments, layout, spellings and encoding stay
    /// as they are. It needs the feature `edit`.
    ///
    /// `origins` has, for each of this effect's parts, its place among the file's, or none if it is new. `name` is for
    /// messages only.
    ///
    /// ```
    /// # use smoke_core::*;
    /// let file = b"{ version: 1, parts: [{ name: 'wave', ring: { radius: 4 /* metres */ } }] }";
    /// let wider = Effect::new([EffectPart::new("wave", RingSettings::default().with_radius(5.0))])?;
    /// let edited = wider.written_over(file, "wave.effect", &[Some(0)])?;
    /// assert_eq!(edited, b"{ version: 1, parts: [{ name: 'wave', ring: { radius: 5 /* metres */ } }] }");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the file is not a sound effect file, or is written in a way that cannot be changed in place.
    pub fn written_over(&self, file: &[u8], name: &str, origins: &[Option<usize>]) -> Result<Vec<u8>, FileError> {
        let failure = |cause: String| {
            let message = format!("it cannot be changed in place: {cause}");
            FileError { file: name.into(), position: None, path: String::new(), message }
        };
        let (old, new) = (Self::load(file, name)?.to_json(), self.to_json());
        let utf_16 = Encoding::for_bom(file).map(|(encoding, _)| encoding).filter(|&encoding| encoding != UTF_8);
        let bytes =
            utf_16.map_or(file.into(), |encoding| encoding.decode_without_bom_handling(file).0.as_bytes().to_vec());

        let mut patch = Patch { text: Text::new(bytes).map_err(failure)?, old: &old, new: &new, origins };
        let [old, new] = [&old, &new].map(|plain| Node::parse(plain.as_bytes()).map_err(failure));
        patch.value(&[], &old?, &new?).map_err(failure)?;

        let mut bytes = patch.text.into_bytes();
        if let Some(encoding) = utf_16 {
            let in_order = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
            bytes = String::from_utf8_lossy(&bytes).encode_utf16().flat_map(in_order).collect();
        }
        if Self::load(&bytes, name)? == *self { Ok(bytes) } else { Err(failure("it would hold other values".into())) }
    }
}

/// A path is the places of the items that lead from the root to a value of the file.
struct Patch<'a> {
    text: Text,
    old: &'a str,
    new: &'a str,
    origins: &'a [Option<usize>],
}

impl Patch<'_> {
    fn is_same(&self, old: &Node, new: &Node) -> bool {
        self.old[old.range.clone()] == self.new[new.range.clone()]
    }

    fn value(&mut self, path: &[usize], old: &Node, new: &Node) -> Result<(), String> {
        let written = self.text.at(path);
        match [written, old, new].map(|node| node.opener) {
            _ if self.is_same(old, new) => Ok(()),
            [Some(b'{'), Some(b'{'), Some(b'{')] => self.object(path, old, new),
            [Some(b'['), Some(b'['), Some(b'[')] if written.items.len() == old.items.len() => self.list(path, old, new),
            _ => self.text.replace(path, &self.plain(new)),
        }
    }

    fn object(&mut self, path: &[usize], old: &Node, new: &Node) -> Result<(), String> {
        for item in &new.items {
            match (self.text.at(path).place_of(&item.name), old.place_of(&item.name)) {
                (Some(place), Some(was)) => self.value(&[path, &[place]].concat(), &old.items[was].value, &item.value),
                (Some(place), None) => self.text.replace(&[path, &[place]].concat(), &self.plain(&item.value)),
                (None, _) => self.text.append(path, &item.name, &self.plain(&item.value)),
            }?;
        }
        for gone in old.items.iter().filter(|item| new.place_of(&item.name).is_none()) {
            self.text.at(path).place_of(&gone.name).map_or(Ok(()), |place| self.text.remove(path, place))?;
        }
        Ok(())
    }

    fn list(&mut self, path: &[usize], old: &Node, new: &Node) -> Result<(), String> {
        let origins = if path.len() == 1 { self.origins.to_vec() } else { self.likely_origins(old, new) };
        // For each item of the file's list, its place in the new one.
        let mut places = vec![None; old.items.len()];
        for (place, item) in new.items.iter().enumerate() {
            let is_free = |&was: &usize| was < old.items.len() && places[was].is_none();
            if let Some(was) = origins.get(place).copied().flatten().filter(is_free) {
                self.value(&[path, &[was]].concat(), &old.items[was].value, &item.value)?;
                places[was] = Some(place);
            } else {
                self.text.append(path, "", &self.plain(&item.value))?;
                places.push(Some(place));
            }
        }
        (0..places.len()).rev().filter(|&was| places[was].is_none()).try_for_each(|was| self.text.remove(path, was))?;
        self.text.reorder(path, &Vec::from_iter(places.into_iter().flatten()))
    }

    /// An item that is unchanged is the same one, and the others are paired in their order.
    fn likely_origins(&self, old: &Node, new: &Node) -> Vec<Option<usize>> {
        let is_same = |was: usize, place: usize| self.is_same(&old.items[was].value, &new.items[place].value);
        let (mut unpaired, mut origins) = (Vec::from_iter(0..old.items.len()), vec![None; new.items.len()]);
        let ways: [&dyn Fn(usize, usize) -> bool; 3] = [
            &|was, place| was == place && is_same(was, place),
            // The numbers of a vector never change places.
            &|was, place| old.items[was].value.opener.is_some() && is_same(was, place),
            &|_, _| true,
        ];
        for are_paired in ways {
            for (place, origin) in origins.iter_mut().enumerate().filter(|(_, origin)| origin.is_none()) {
                *origin = unpaired.iter().position(|&was| are_paired(was, place)).map(|found| unpaired.remove(found));
            }
        }
        origins
    }

    /// A new value's text, as if it began a line.
    fn plain(&self, node: &Node) -> String {
        let indent = String::from_utf8_lossy(layout::indent_at(self.new.as_bytes(), node.range.start));
        self.new[node.range.clone()].replace(&format!("\n{indent}"), "\n")
    }
}
