//! The classes and properties by which a map marks its walls.

use std::cell::Cell;
use std::rc::Rc;

use super::tree::Element;

/// A tile or an object of a Tiled map, for a game to choose its walls by.
///
/// Its class and its properties are the first that are found on the object, its template, its tile, that tile's tileset,
/// its layer, and the groups round that.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct TiledPiece<'a> {
    /// The name of its layer, which may be empty.
    pub layer: &'a str,
    /// That name after those of its groups, as `Cellar/Walls`.
    pub layer_path: &'a str,
    /// Its layer's place among the tile and object layers, from 0 at the bottom.
    pub layer_index: usize,
    /// Its tile's number in the whole map, as the file has it but without the flips.
    pub gid: Option<u32>,
    /// Its tile's number in its tileset, as the editor shows it.
    pub tile: Option<u32>,
    /// The name of that tileset, or empty.
    pub tileset: &'a str,
    /// The name of the object, or none for a cell of a tile layer.
    pub object: Option<&'a str>,
    /// Whether its tile has collision shapes.
    pub has_shapes: bool,
    pub(super) own: &'a [&'a Marks<'a>],
    pub(super) inherited: &'a [Marks<'a>],
    /// Set when it is asked for something that a tileset could have changed.
    pub(super) needs_tileset: &'a Cell<bool>,
}

impl TiledPiece<'_> {
    /// Its class, which older versions call its type. Empty if it has none.
    pub fn class(&self) -> &str {
        self.all().map(|marks| marks.class).find(|class| !class.is_empty()).unwrap_or_default()
    }

    /// A custom property, as text: `true`, `2.5` or `brick`.
    pub fn property(&self, name: &str) -> Option<&str> {
        self.all().find_map(|marks| marks.property(name))
    }

    /// Whether it is an object of this name, or has this class, or a property of this name that is not `false` or `0`.
    pub fn is_marked(&self, mark: &str) -> bool {
        self.object == Some(mark)
            || self.all().any(|marks| marks.class == mark)
            || self.property(mark).is_some_and(|value| !value.eq_ignore_ascii_case("false") && value != "0")
    }

    fn all(&self) -> impl Iterator<Item = &Marks<'_>> {
        self.needs_tileset.set(true);
        self.own.iter().copied().chain(self.inherited.iter().rev())
    }
}

/// Those of one element.
#[derive(Clone, Debug, Default)]
pub struct Marks<'a> {
    pub class: &'a str,
    /// In the order of their names.
    properties: Rc<[(&'a str, &'a str)]>,
}

impl<'a> Marks<'a> {
    /// Of an object or a tile.
    pub fn of(element: &'a Element) -> Self {
        Self { class: element.get("class").unwrap_or(element.word("type")), ..Self::of_container(element) }
    }

    /// Of a layer or a tileset, whose `type` in JSON says which of those it is.
    pub fn of_container(element: &'a Element) -> Self {
        Self::of_lists(element.word("class"), element.all(&["properties"]))
    }

    /// Of a tile in JSON from before Tiled 1.2, which has its properties apart.
    pub fn with_properties(&self, list: &'a Element) -> Self {
        Self::of_lists(self.class, std::iter::once(list))
    }

    fn of_lists(class: &'a str, lists: impl Iterator<Item = &'a Element>) -> Self {
        let mut properties = Vec::new();
        let entry = |it: &'a Element| (it.word("name"), it.get("value").unwrap_or(&it.text));
        for list in lists {
            // XML has a list of entries, JSON just the entries, and old JSON an object of names and values.
            properties.extend(list.all(&["property"]).map(entry));
            match list.get("name").and(list.get("value")) {
                Some(_) => properties.push(entry(list)),
                None => properties.extend(list.attributes.iter().map(|(name, value)| (&**name, &**value))),
            }
        }
        properties.sort_unstable();
        Self { class, properties: properties.into() }
    }

    pub fn property(&self, name: &str) -> Option<&'a str> {
        Some(self.properties[self.properties.binary_search_by_key(&name, |&(name, _)| name).ok()?].1)
    }

    pub fn mentions(&self, mark: &str) -> bool {
        self.class == mark || self.property(mark).is_some()
    }
}
