//! A map's layers, and the tilesets and templates that those name.

use std::collections::BTreeMap;

use glam::Vec2;

use super::marks::Marks;
use super::tree::{Budget, Element};
use crate::import::file::OtherFiles;
use crate::import::{ImportError, Result};
use crate::limits::MAX_LEVEL_FILE_BYTES;

const MAX_LAYERS: usize = 1 << 16;
const MAX_TILESETS: usize = 4096;

/// A tile layer or an object layer.
pub struct Layer<'a> {
    pub element: &'a Element,
    pub index: usize,
    pub path: String,
    pub has_tiles: bool,
    /// In pixels, with those of its groups.
    pub offset: Vec2,
    /// Those of its groups, and last its own.
    pub marks: Vec<Marks<'a>>,
}

/// From the bottom up.
pub fn layers_of(map: &Element) -> Result<Vec<Layer<'_>>> {
    let mut layers = Vec::new();
    let root =
        Layer { element: map, index: 0, path: String::new(), has_tiles: false, offset: Vec2::ZERO, marks: Vec::new() };
    add_layers(&root, &mut layers)?;
    if layers.is_empty() {
        Err(ImportError::new("the file has no tile or object layer, read as a Tiled map"))
    } else {
        Ok(layers)
    }
}

fn add_layers<'a>(group: &Layer<'a>, layers: &mut Vec<Layer<'a>>) -> Result<()> {
    for element in group.element.all(&["layer", "objectgroup", "group", "layers"]) {
        if layers.len() == MAX_LAYERS {
            return Err(element.error("the map has more than the limit of 65,536 layers"));
        }
        let kind = if &*element.name == "layers" { element.word("type") } else { &element.name };
        let above = [&group.path, "/"].into_iter().filter(|_| !group.marks.is_empty());
        let layer = Layer {
            element,
            index: layers.len(),
            path: above.chain([element.word("name")]).flat_map(str::chars).take(256).collect(),
            has_tiles: matches!(kind, "layer" | "tilelayer"),
            offset: group.offset + element.pair("offsetx", "offsety")?,
            marks: group.marks.iter().cloned().chain([Marks::of_container(element)]).collect(),
        };
        match kind {
            "group" => add_layers(&layer, layers)?,
            "layer" | "tilelayer" | "objectgroup" => layers.push(layer),
            _ => {}
        }
    }
    Ok(())
}

impl Layer<'_> {
    pub fn objects(&self) -> impl Iterator<Item = &Element> {
        self.element.all(&["object", "objects"])
    }
}

/// The files that some layers may need, by their paths from the map's folder.
#[derive(Default)]
pub struct Named {
    /// One that cannot be read is a failure only if it is needed.
    pub tilesets: BTreeMap<String, Result<Element>>,
    pub templates: BTreeMap<String, Element>,
}

impl Named {
    pub fn read(map: &Element, layers: &[Layer], files: &mut OtherFiles, budget: &Budget) -> Result<Self> {
        let mut named = Self::default();
        if map.all(&["tileset", "tilesets"]).count() > MAX_TILESETS {
            return Err(ImportError::new("the map has more than the limit of 4,096 tilesets"));
        }
        named.read_tilesets(map, "", files, budget)?;
        let mut copies = BTreeMap::<&str, usize>::new();
        let paths = layers.iter().flat_map(Layer::objects).filter_map(|object| object.get("template"));
        paths.for_each(|path| *copies.entry(path).or_default() += 1);
        let mut copied = 0_usize;
        for (path, copies) in copies {
            let bytes = files.read(path)?;
            copied = copied.saturating_add(bytes.len().saturating_mul(copies));
            if copied > MAX_LEVEL_FILE_BYTES {
                return Err(ImportError::new(
                    "with a copy for each object, the templates are larger than the limit of 256 MiB",
                ));
            }
            let template = parse(path, &bytes, budget)?;
            if template.child("object").is_some_and(|object| object.get("template").is_some()) {
                return Err(ImportError::new(format_args!("{path}: a template cannot be made from another")));
            }
            named.read_tilesets(&template, path, files, budget)?;
            named.templates.insert(path.into(), template);
        }
        Ok(named)
    }

    fn read_tilesets(&mut self, holder: &Element, path: &str, files: &mut OtherFiles, budget: &Budget) -> Result<()> {
        for source in holder.all(&["tileset", "tilesets"]).filter_map(|tileset| source_of(tileset, path)) {
            let tileset =
                self.tilesets.entry(source).or_insert_with_key(|source| parse(source, &files.read(source)?, budget));
            if let Some(past_a_limit) = tileset.as_ref().err().filter(|_| files.is_spent() || budget.is_spent()) {
                return Err(past_a_limit.clone());
            }
        }
        Ok(())
    }
}

/// The path from the map's folder of a tileset that the file at `holder` names.
pub fn source_of(tileset: &Element, holder: &str) -> Option<String> {
    let source = tileset.get("source")?;
    let is_absolute = source.starts_with(['/', '\\']) || source.contains(':');
    Some([if is_absolute { "" } else { holder.trim_end_matches(|c| c != '/' && c != '\\') }, source].concat())
}

fn parse(path: &str, bytes: &[u8], budget: &Budget) -> Result<Element> {
    Element::parse(bytes, budget).map_err(|cause| ImportError::new(format_args!("{path}: {cause}")))
}
