//! The parts of a glTF file that make geometry, or say what it is. All else may be missing, or use any extension.

use std::borrow::Cow;
use std::collections::BTreeMap;

use gltf::json::mesh::Mode;
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Buffer};
use serde::Deserialize;

use crate::import::{ImportError, Result, text_of};
use crate::limits::MAX_LEVEL_PIECES;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct File {
    pub accessors: Vec<Accessor>,
    pub buffers: Vec<Buffer>,
    pub buffer_views: Vec<View>,
    pub materials: Vec<Material>,
    pub meshes: Vec<Mesh>,
    pub nodes: Vec<Node>,
    pub scene: usize,
    pub scenes: Vec<Scene>,
}

/// Exporters leave the list out of an empty scene.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Scene {
    pub nodes: Vec<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Node {
    pub name: Option<Box<str>>,
    pub children: Option<Vec<u32>>,
    pub mesh: Option<usize>,
    pub skin: Option<usize>,
    pub matrix: Option<[f32; 16]>,
    pub translation: Option<[f32; 3]>,
    pub rotation: Option<[f32; 4]>,
    pub scale: Option<[f32; 3]>,
    pub extensions: Option<Box<Extensions>>,
}

#[derive(Deserialize)]
pub struct Mesh {
    pub name: Option<Box<str>>,
    pub primitives: Vec<Primitive>,
}

#[derive(Deserialize)]
pub struct Primitive {
    pub attributes: Attributes,
    pub indices: Option<usize>,
    pub material: Option<usize>,
    #[serde(default)]
    pub mode: Checked<Mode>,
    pub extensions: Option<Box<Extensions>>,
}

#[derive(Deserialize)]
pub struct Attributes {
    #[serde(rename = "POSITION")]
    pub position: Option<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Material {
    pub name: Option<Box<str>>,
    pub alpha_mode: Option<Box<str>>,
    pub extensions: Option<Box<Extensions>>,
}

/// A buffer view, or the compressed bytes that stand in for one.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(not(feature = "meshopt"), expect(dead_code, reason = "some are only for compressed bytes"))]
pub struct View {
    pub buffer: usize,
    #[serde(default)]
    pub byte_offset: usize,
    pub byte_length: usize,
    pub byte_stride: Option<usize>,
    pub count: Option<usize>,
    pub mode: Option<Box<str>>,
    pub filter: Option<Box<str>>,
    pub extensions: Option<Box<Extensions>>,
}

/// Those that are read, on whichever object they stand.
#[derive(Deserialize)]
pub struct Extensions {
    #[serde(rename = "EXT_mesh_gpu_instancing")]
    pub instances: Option<Instances>,
    #[serde(rename = "KHR_draco_mesh_compression")]
    pub draco: Option<Draco>,
    #[serde(rename = "EXT_meshopt_compression", alias = "KHR_meshopt_compression")]
    pub meshopt: Option<Box<View>>,
    #[serde(rename = "KHR_materials_transmission")]
    pub transmission: Option<Transmission>,
}

#[derive(Deserialize)]
pub struct Instances {
    pub attributes: BTreeMap<Box<str>, usize>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(not(feature = "draco"), expect(dead_code, reason = "without its feature it is only noticed"))]
pub struct Draco {
    pub buffer_view: usize,
    pub attributes: Attributes,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Transmission {
    pub transmission_factor: f32,
}

impl File {
    /// With the binary part of a GLB.
    pub fn parse(bytes: &[u8]) -> Result<(Self, Option<Cow<'_, [u8]>>)> {
        let (text, blob) = match bytes {
            [b'g', b'l', b'T', b'F', _, _, _, _, ..12, 0, 0, 0, ..] => {
                return Err(ImportError::new("the GLB header is damaged"));
            }
            [b'g', b'l', b'T', b'F', ..] => {
                let damaged = |error| {
                    ImportError::new(format_args!("the GLB file is cut off, damaged or not of version 2: {error}"))
                };
                gltf::Glb::from_slice(bytes).map(|glb| (glb.json, glb.bin)).map_err(damaged)?
            }
            _ => (bytes.into(), None),
        };
        let text = text_of(&text)?;
        // Each object becomes some hundred bytes, however short it is here.
        if text.bytes().filter(|&byte| byte == b'{').count() > MAX_LEVEL_PIECES {
            return Err(ImportError::new("the file has more than the limit of 4 million objects"));
        }
        let file = serde_json::from_str(text.trim_end_matches('\0'));
        Ok((file.map_err(|error| ImportError::new(format_args!("this is not glTF 2: {error}")))?, blob))
    }

    /// Of the file's own scene, or else its first. With no scene, every node that has no parent.
    pub fn roots(&self) -> Result<Vec<u32>> {
        if !self.scenes.is_empty() {
            return Ok(item(&self.scenes, self.scene, "scene")?.nodes.clone());
        }
        let mut are_roots = vec![true; self.nodes.len()];
        for &child in self.nodes.iter().flat_map(|node| node.children.iter().flatten()) {
            are_roots.get_mut(child as usize).into_iter().for_each(|is_root| *is_root = false);
        }
        Ok((0..).zip(are_roots).filter_map(|(index, is_root)| is_root.then_some(index)).collect())
    }
}

impl Material {
    pub fn is_see_through(&self) -> bool {
        let transmission = self.extensions.as_ref().and_then(|it| it.transmission.as_ref());
        self.alpha_mode.as_deref() == Some("BLEND") || transmission.is_some_and(|it| it.transmission_factor > 0.0)
    }
}

pub fn item<'a, T>(items: &'a [T], index: usize, what: &str) -> Result<&'a T> {
    let missing = || ImportError::new(format_args!("the file refers to {what} {index}, and has {}", items.len()));
    items.get(index).ok_or_else(missing)
}
