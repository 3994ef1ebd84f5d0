//! glTF 2, as JSON or as GLB.
//!
//! Only what makes geometry is read, and each reference is checked as it is followed. So materials, images and
//! animations may be missing, or use any extension.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io;

use base64::Engine;
use glam::{DMat4, DQuat, DVec3, Mat4, Vec3};
use gltf::json::accessor::{ComponentType, Type};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{self, Index};
use serde::Deserialize;

use super::{ImportError, Result, Triangles, text_of, within_limit};
use crate::Level;
use crate::limits::MAX_LEVEL_PIECES;

/// Extensions that hold geometry in a form of their own, and what to turn off when exporting.
const UNREADABLE: [(&str, &str); 4] = [
    ("KHR_draco_mesh_compression", "compression"),
    ("EXT_meshopt_compression", "compression"),
    ("KHR_meshopt_compression", "compression"),
    (INSTANCING, "GPU instances"),
];
const INSTANCING: &str = "EXT_mesh_gpu_instancing";

impl Level {
    /// The triangles of a glTF or GLB file's scene, each where its nodes put it. It needs the feature `gltf`.
    ///
    /// `read` gives the bytes of a buffer that is in another file, by its path from this one's folder. No image is asked
    /// for.
    ///
    /// ```no_run
    /// # use smoke_core::Level;
    /// let read = |name: &str| std::fs::read(std::path::Path::new("maps").join(name));
    /// let level = Level::from_gltf(&read("depot.gltf")?, read)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Says what is damaged or missing, or names the extension that it cannot read, or the limit that the file is past.
    pub fn from_gltf(bytes: &[u8], mut read: impl FnMut(&str) -> io::Result<Vec<u8>>) -> Result<Self> {
        read_gltf(bytes, &mut read).map(Self::of_triangles)
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct File {
    accessors: Vec<json::Accessor>,
    buffers: Vec<json::Buffer>,
    buffer_views: Vec<json::buffer::View>,
    extensions_required: Vec<String>,
    extensions_used: Vec<String>,
    meshes: Vec<json::Mesh>,
    nodes: Vec<json::Node>,
    scene: Option<Index<Roots>>,
    scenes: Vec<Roots>,
}

/// Exporters leave the list out of an empty scene.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Roots {
    nodes: Vec<Index<json::Node>>,
}

pub fn read_gltf(bytes: &[u8], read: &mut dyn FnMut(&str) -> io::Result<Vec<u8>>) -> Result<Vec<[Vec3; 3]>> {
    let (text, blob) = match within_limit(bytes)? {
        [b'g', b'l', b'T', b'F', _, _, _, _, ..12, 0, 0, 0, ..] => {
            return Err(ImportError::new("the GLB header is damaged"));
        }
        [b'g', b'l', b'T', b'F', ..] => {
            let damaged =
                |error| ImportError::new(format_args!("the GLB file is cut off, damaged or not of version 2: {error}"));
            gltf::Glb::from_slice(bytes).map(|glb| (glb.json, glb.bin)).map_err(damaged)?
        }
        _ => (bytes.into(), None),
    };
    let text = text_of(&text)?;
    // Each object becomes some hundred bytes, however short it is here.
    if text.bytes().filter(|&byte| byte == b'{').count() > MAX_LEVEL_PIECES {
        return Err(ImportError::new("the file has more than the limit of 4 million objects"));
    }
    let file: File = serde_json::from_str(text.trim_end_matches('\0'))
        .map_err(|error| ImportError::new(format_args!("this is not glTF 2: {error}")))?;
    let mut needed = file.extensions_required.iter().chain(file.extensions_used.iter().filter(|it| *it == INSTANCING));
    if let Some((name, option)) = needed.find_map(|name| UNREADABLE.into_iter().find(|(other, _)| other == name)) {
        return Err(ImportError::new(format_args!("the extension {name} cannot be read; export without {option}")));
    }

    let mut data =
        Data { file: &file, blob, read, buffers: BTreeMap::new(), held: 0, positions: BTreeMap::new(), decoded: 0 };
    let mut triangles = Triangles::default();
    let roots = roots(&file)?;
    let mut visits = roots.len();
    // With more, the first is enough to be refused.
    let mut pending: Vec<_> =
        roots.into_iter().rev().take(MAX_LEVEL_PIECES).map(|root| (root, DMat4::IDENTITY)).collect();
    while let Some((index, parent)) = pending.pop() {
        let node = item(&file.nodes, index, "node")?;
        let transform = parent * transform_of(node);
        let primitives = node.mesh.map(|mesh| item(&file.meshes, mesh, "mesh")).transpose()?.map(|it| &it.primitives);
        for primitive in primitives.into_iter().flatten() {
            // A skinned mesh is placed by its joints, and stands in its bind pose here.
            data.add(primitive, if node.skin.is_some() { DMat4::IDENTITY } else { transform }, &mut triangles)?;
        }
        let children = node.children.as_deref().unwrap_or_default();
        visits += children.len() + primitives.map_or(0, Vec::len);
        if visits > MAX_LEVEL_PIECES {
            return Err(ImportError::new("a node is its own ancestor, or there are more than the limit of 4 million"));
        }
        pending.extend(children.iter().rev().map(|&child| (child, transform)));
    }
    triangles.finish("glTF")
}

/// Of the file's own scene, or else its first. With no scene, every node that has no parent.
fn roots(file: &File) -> Result<Vec<Index<json::Node>>> {
    if !file.scenes.is_empty() {
        return Ok(item(&file.scenes, file.scene.unwrap_or(Index::new(0)), "scene")?.nodes.clone());
    }
    let mut roots: std::collections::BTreeSet<_> = (0..file.nodes.len()).collect();
    file.nodes
        .iter()
        .flat_map(|node| node.children.iter().flatten())
        .for_each(|child| _ = roots.remove(&child.value()));
    Ok(roots.into_iter().map(|index| Index::new(index as u32)).collect())
}

fn item<'a, T>(items: &'a [T], index: Index<T>, what: &str) -> Result<&'a T> {
    let missing = || ImportError::new(format_args!("the file refers to {what} {index}, and has {}", items.len()));
    items.get(index.value()).ok_or_else(missing)
}

/// In `f64`, for which glam has no SIMD whose rounding could differ between machines.
fn transform_of(node: &json::Node) -> DMat4 {
    let rotation = node.rotation.map_or(DQuat::IDENTITY, |turn| DQuat::from_array(turn.0.map(f64::from)).normalize());
    let [scale, shift] = [node.scale.unwrap_or([1.0; 3]), node.translation.unwrap_or_default()].map(Vec3::from);
    let composed = || DMat4::from_scale_rotation_translation(scale.as_dvec3(), rotation, shift.as_dvec3());
    node.matrix.map_or_else(composed, |matrix| Mat4::from_cols_array(&matrix).as_dmat4())
}

/// A file's numbers, fetched as they are needed.
struct Data<'a> {
    file: &'a File,
    blob: Option<Cow<'a, [u8]>>,
    read: &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>,
    buffers: BTreeMap<usize, Cow<'a, [u8]>>,
    /// Their bytes in all.
    held: usize,
    /// By accessor, since many primitives may share one.
    positions: BTreeMap<usize, Vec<[f64; 3]>>,
    /// How many elements have been read from accessors.
    decoded: u64,
}

/// Where an accessor's elements lie, and how their numbers are written.
#[derive(Clone, Copy)]
struct AccessorLayout {
    view: Index<json::buffer::View>,
    offset: u64,
    count: u64,
    number: Checked<ComponentType>,
    is_normalized: bool,
}

impl Data<'_> {
    fn add(&mut self, primitive: &Primitive, transform: DMat4, triangles: &mut Triangles) -> Result<()> {
        let (Checked::Valid(mode @ (Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan)), Some(&positions)) =
            (primitive.mode, primitive.attributes.get(&Checked::Valid(Semantic::Positions)))
        else {
            return Ok(());
        };
        let indices = primitive.indices.map(|indices| self.accessor::<1>(indices, Type::Scalar)).transpose()?;
        if !self.positions.contains_key(&positions.value()) {
            let read = self.accessor(positions, Type::Vec3)?;
            self.positions.insert(positions.value(), read);
        }
        let positions = &self.positions[&positions.value()];
        let corner = |place: usize| {
            let index = indices.as_ref().map_or(place, |indices| indices[place][0] as usize);
            let missing = || ImportError::new(format_args!("a triangle has corner {index} of {}", positions.len()));
            Ok(transform.transform_point3(DVec3::from(*positions.get(index).ok_or_else(missing)?)).as_vec3())
        };
        let count = indices.as_ref().map_or(positions.len(), Vec::len);
        let lasts = (2..count).step_by(if mode == Mode::Triangles { 3 } else { 1 });
        Triangles::expect(triangles.0.len() + lasts.len())?;
        for last in lasts {
            let first = if mode == Mode::TriangleFan { 0 } else { last - 2 };
            triangles.push([corner(first)?, corner(last - 1)?, corner(last)?])?;
        }
        Ok(())
    }

    fn accessor<const N: usize>(&mut self, index: Index<json::Accessor>, shape: Type) -> Result<Vec<[f64; N]>> {
        let accessor = item(&self.file.accessors, index, "accessor")?;
        let (count, is_normalized) = (accessor.count.0, accessor.normalized);
        if accessor.type_ != Checked::Valid(shape) {
            return Err(ImportError::new(format_args!("accessor {index} should be of the type {shape:?}")));
        }
        // A triangle has at most three positions and three indices.
        self.decoded = self.decoded.saturating_add(count);
        Triangles::expect(usize::try_from(count.div_ceil(3).max(self.decoded / 6)).unwrap_or(usize::MAX))?;
        let number = valid(accessor.component_type, |it| it.0);
        let layout = |view, offset, count| AccessorLayout { view, offset, count, number, is_normalized };
        let mut elements = match accessor.buffer_view {
            Some(view) => self.elements(layout(view, accessor.byte_offset.map_or(0, |offset| offset.0), count))?,
            None => vec![[0.0; N]; count as usize],
        };
        if let Some(json::accessor::sparse::Sparse { count: changed, indices, values, .. }) = &accessor.sparse {
            let (changed, number) = (changed.0.min(count), valid(indices.component_type, |it| it.0));
            let places = AccessorLayout {
                number,
                is_normalized: false,
                ..layout(indices.buffer_view, indices.byte_offset.0, changed)
            };
            let values = self.elements(layout(values.buffer_view, values.byte_offset.0, changed))?;
            for ([place], value) in self.elements(places)?.into_iter().zip(values) {
                let beyond = || ImportError::new(format_args!("accessor {index} changes element {place} of {count}"));
                *elements.get_mut(place as usize).ok_or_else(beyond)? = value;
            }
        }
        Ok(elements)
    }

    fn elements<const N: usize>(&mut self, layout: AccessorLayout) -> Result<Vec<[f64; N]>> {
        let view = item(&self.file.buffer_views, layout.view, "buffer view")?;
        let Checked::Valid(number) = layout.number else {
            return Err(ImportError::new("an accessor has an unknown componentType"));
        };
        let (size, buffer) = (number.size(), self.buffer(view.buffer)?);
        let stride = view.byte_stride.map_or(0, |stride| stride.0).max(N * size);
        let cut_off = || {
            ImportError::new(format_args!(
                "buffer {} is cut off, or view {} runs past its end",
                view.buffer, layout.view
            ))
        };
        let from = |offset: u64| usize::try_from(offset).ok();
        let viewed = buffer.get(from(view.byte_offset.map_or(0, |offset| offset.0)).ok_or_else(cut_off)?..);
        let bytes =
            viewed.and_then(|bytes| bytes.get(from(layout.offset)?..from(view.byte_length.0)?)).ok_or_else(cut_off)?;
        let element = |index: usize| {
            let bytes = bytes.get(index.checked_mul(stride)?..)?.get(..N * size)?;
            Some(std::array::from_fn(|part| decode(&bytes[part * size..], number, layout.is_normalized)))
        };
        (0..layout.count as usize).map(element).collect::<Option<_>>().ok_or_else(cut_off)
    }

    fn buffer(&mut self, index: Index<json::Buffer>) -> Result<&[u8]> {
        if !self.buffers.contains_key(&index.value()) {
            let failure = |cause: &dyn std::fmt::Display| ImportError::new(format_args!("buffer {index}: {cause}"));
            let bytes = match item(&self.file.buffers, index, "buffer")?.uri.as_deref() {
                None => self.blob.take().ok_or_else(|| failure(&"it has no uri, and the file has no binary part"))?,
                Some(uri) if uri.starts_with("data:") => {
                    let encoded = uri.split_once(',').map_or("", |(_, encoded)| encoded).trim_end_matches('=');
                    base64::prelude::BASE64_STANDARD_NO_PAD.decode(encoded).map_err(|error| failure(&error))?.into()
                }
                Some(uri) => {
                    let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
                    (self.read)(&name).map_err(|error| failure(&format_args!("cannot read {name}: {error}")))?.into()
                }
            };
            self.held += bytes.len();
            if self.held > crate::limits::MAX_LEVEL_FILE_BYTES {
                return Err(failure(&"the buffers come to more than the limit of 256 MiB"));
            }
            self.buffers.insert(index.value(), bytes);
        }
        Ok(&self.buffers[&index.value()])
    }
}

fn valid<T>(checked: Checked<T>, inner: fn(T) -> ComponentType) -> Checked<ComponentType> {
    if let Checked::Valid(value) = checked { Checked::Valid(inner(value)) } else { Checked::Invalid }
}

/// The number that these bytes start with.
fn decode(bytes: &[u8], number: ComponentType, is_normalized: bool) -> f64 {
    let (two, four) = (|| [bytes[0], bytes[1]], || [bytes[0], bytes[1], bytes[2], bytes[3]]);
    let (value, full): (f64, f64) = match number {
        ComponentType::I8 => ((bytes[0] as i8).into(), i8::MAX.into()),
        ComponentType::U8 => (bytes[0].into(), u8::MAX.into()),
        ComponentType::I16 => (i16::from_le_bytes(two()).into(), i16::MAX.into()),
        ComponentType::U16 => (u16::from_le_bytes(two()).into(), u16::MAX.into()),
        ComponentType::U32 => return u32::from_le_bytes(four()).into(),
        ComponentType::F32 => return f32::from_le_bytes(four()).into(),
    };
    if is_normalized { (value / full).max(-1.0) } else { value }
}
