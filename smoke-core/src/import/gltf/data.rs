//! A file's numbers, fetched and unpacked as they are needed.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::rc::Rc;

use base64::Engine;
use glam::DVec3;
use gltf::json::accessor::sparse::Sparse;
use gltf::json::accessor::{ComponentType, Type};
use gltf::json::mesh::Mode;
use gltf::json::validation::Checked;

use super::format::{File, Primitive, View, item};
use crate::import::file::OtherFiles;
use crate::import::triangles::Triangles;
use crate::import::{ImportError, Result};
use crate::limits::MAX_LEVEL_FILE_BYTES;

pub struct Data<'a, 'b> {
    pub file: &'a File,
    blob: Option<Cow<'a, [u8]>>,
    others: &'a mut OtherFiles<'b>,
    buffers: BTreeMap<usize, Cow<'a, [u8]>>,
    /// The views that were compressed.
    #[cfg(feature = "meshopt")]
    unpacked: BTreeMap<usize, Vec<u8>>,
    /// The bytes of both in all.
    held: usize,
    /// By accessor, since many primitives may share one.
    positions: BTreeMap<usize, Vec<[f64; 3]>>,
    /// By primitive, since many nodes may show one.
    triangles: BTreeMap<*const Primitive, Rc<[[DVec3; 3]]>>,
    /// How many elements have been read.
    decoded: u64,
}

/// Where an accessor's elements lie, and how their numbers are written.
#[derive(Clone, Copy)]
struct AccessorLayout {
    view: usize,
    offset: u64,
    count: u64,
    number: Checked<ComponentType>,
    is_normalized: bool,
}

impl<'a, 'b> Data<'a, 'b> {
    pub fn new(file: &'a File, blob: Option<Cow<'a, [u8]>>, others: &'a mut OtherFiles<'b>) -> Self {
        let (buffers, held, positions, triangles, decoded) = Default::default();
        Self {
            file,
            blob,
            others,
            buffers,
            #[cfg(feature = "meshopt")]
            unpacked: BTreeMap::new(),
            held,
            positions,
            triangles,
            decoded,
        }
    }

    /// In the axes of their mesh.
    pub fn triangles(&mut self, primitive: &Primitive) -> Result<Rc<[[DVec3; 3]]>> {
        if let Some(known) = self.triangles.get(&std::ptr::from_ref(primitive)) {
            return Ok(known.clone());
        }
        let read: Rc<[_]> = self.read_triangles(primitive)?.into();
        Ok(self.triangles.entry(primitive).or_insert(read).clone())
    }

    fn read_triangles(&mut self, primitive: &Primitive) -> Result<Vec<[DVec3; 3]>> {
        let (Checked::Valid(mode @ (Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan)), Some(positions)) =
            (primitive.mode, primitive.attributes.position)
        else {
            return Ok(Vec::new());
        };
        if let Some(_packed) = primitive.extensions.as_ref().and_then(|it| it.draco.as_ref()) {
            #[cfg(feature = "draco")]
            return super::draco::triangles(self, _packed, positions);
            #[cfg(not(feature = "draco"))]
            if item(&self.file.accessors, positions, "accessor")?.buffer_view.is_none() {
                return Err(needs_feature("KHR_draco_mesh_compression", "draco"));
            }
        }
        let indices = primitive.indices.map(|indices| self.accessor::<1>(indices, Type::Scalar)).transpose()?;
        if !self.positions.contains_key(&positions) {
            let read = self.accessor(positions, Type::Vec3)?;
            self.positions.insert(positions, read);
        }
        let count = indices.as_ref().map_or(self.positions[&positions].len(), Vec::len);
        let lasts = (2..count).step_by(if mode == Mode::Triangles { 3 } else { 1 });
        Triangles::expect(lasts.len())?;
        let positions = &self.positions[&positions];
        let corner = |place: usize| corner(positions, indices.as_ref().map_or(place, |it| it[place][0] as usize));
        let triangle = |last: usize| {
            let first = if mode == Mode::TriangleFan { 0 } else { last - 2 };
            Ok([corner(first)?, corner(last - 1)?, corner(last)?])
        };
        lasts.map(triangle).collect()
    }

    /// Counts elements that are about to be read. A triangle has at most three positions and three indices.
    pub fn spend(&mut self, count: u64) -> Result<()> {
        self.decoded = self.decoded.saturating_add(count);
        Triangles::expect(usize::try_from(count.div_ceil(3).max(self.decoded / 6)).unwrap_or(usize::MAX))
    }

    /// Counts bytes that are about to be held.
    pub fn hold(&mut self, bytes: usize) -> Result<()> {
        self.held = self.held.saturating_add(bytes);
        match self.held <= MAX_LEVEL_FILE_BYTES {
            true => Ok(()),
            false => Err(ImportError::new("the buffers, unpacked, come to more than the limit of 256 MiB")),
        }
    }

    pub fn accessor<const N: usize>(&mut self, index: usize, shape: Type) -> Result<Vec<[f64; N]>> {
        let accessor = item(&self.file.accessors, index, "accessor")?;
        let (count, is_normalized) = (accessor.count.0, accessor.normalized);
        if accessor.type_ != Checked::Valid(shape) {
            return Err(ImportError::new(format_args!("accessor {index} should be of the type {shape:?}")));
        }
        self.spend(count)?;
        let number = valid(accessor.component_type, |it| it.0);
        let layout = |view, offset, count| AccessorLayout { view, offset, count, number, is_normalized };
        let mut elements = match accessor.buffer_view {
            Some(view) => self.elements(layout(view.value(), accessor.byte_offset.map_or(0, |it| it.0), count))?,
            None => vec![[0.0; N]; count as usize],
        };
        if let Some(Sparse { count: changed, indices, values, .. }) = &accessor.sparse {
            let (changed, number) = (changed.0.min(count), valid(indices.component_type, |it| it.0));
            let places = layout(indices.buffer_view.value(), indices.byte_offset.0, changed);
            let places = AccessorLayout { number, is_normalized: false, ..places };
            let values = self.elements(layout(values.buffer_view.value(), values.byte_offset.0, changed))?;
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
        let (size, bytes) = (number.size(), self.view(layout.view)?);
        let stride = view.byte_stride.unwrap_or(0).max(N * size);
        let element = |index: usize| {
            let bytes = bytes.get(usize::try_from(layout.offset).ok()?..)?.get(index.checked_mul(stride)?..)?;
            let bytes = bytes.get(..N * size)?;
            Some(std::array::from_fn(|part| decode(&bytes[part * size..], number, layout.is_normalized)))
        };
        (0..layout.count as usize).map(element).collect::<Option<_>>().ok_or_else(|| cut_off(view, layout.view))
    }

    /// The bytes of a buffer view, unpacked.
    pub fn view(&mut self, index: usize) -> Result<&[u8]> {
        let view = item(&self.file.buffer_views, index, "buffer view")?;
        if let Some(_packed) = view.extensions.as_ref().and_then(|it| it.meshopt.as_ref()) {
            #[cfg(feature = "meshopt")]
            return self.unpacked_view(_packed, index);
            #[cfg(not(feature = "meshopt"))]
            return self.stored(view, index).map_err(|_| needs_feature("EXT_meshopt_compression", "meshopt"));
        }
        self.stored(view, index)
    }

    #[cfg(feature = "meshopt")]
    fn unpacked_view(&mut self, packed: &View, index: usize) -> Result<&[u8]> {
        if !self.unpacked.contains_key(&index) {
            let [count, stride] = [packed.count, packed.byte_stride].map(Option::unwrap_or_default);
            self.hold(count.saturating_mul(stride.max(1)))?;
            let bytes = super::meshopt::unpack(self.stored(packed, index)?, packed, count, stride);
            let damaged = |cause| ImportError::new(format_args!("the compressed view {index} is damaged: {cause}"));
            self.unpacked.insert(index, bytes.map_err(damaged)?);
        }
        Ok(&self.unpacked[&index])
    }

    fn stored(&mut self, view: &View, index: usize) -> Result<&[u8]> {
        let from = self.buffer(view.buffer)?.get(view.byte_offset..);
        from.and_then(|bytes| bytes.get(..view.byte_length)).ok_or_else(|| cut_off(view, index))
    }

    fn buffer(&mut self, index: usize) -> Result<&[u8]> {
        if !self.buffers.contains_key(&index) {
            let failure = |cause: &dyn std::fmt::Display| ImportError::new(format_args!("buffer {index}: {cause}"));
            let bytes: Cow<[u8]> = match item(&self.file.buffers, index, "buffer")?.uri.as_deref() {
                None => self.blob.take().ok_or_else(|| failure(&"it has no uri, and the file has no binary part"))?,
                Some(uri) if uri.starts_with("data:") => {
                    let encoded = uri.split_once(',').map_or("", |(_, encoded)| encoded).trim_end_matches('=');
                    base64::prelude::BASE64_STANDARD_NO_PAD.decode(encoded).map_err(|error| failure(&error))?.into()
                }
                Some(uri) => {
                    let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
                    self.others.read(&name).map_err(|error| failure(&error))?.into()
                }
            };
            self.hold(bytes.len())?;
            self.buffers.insert(index, bytes);
        }
        Ok(&self.buffers[&index])
    }
}

pub fn corner(positions: &[[f64; 3]], index: usize) -> Result<DVec3> {
    let missing = || ImportError::new(format_args!("a triangle has corner {index} of {}", positions.len()));
    positions.get(index).map(|&corner| corner.into()).ok_or_else(missing)
}

fn cut_off(view: &View, index: usize) -> ImportError {
    ImportError::new(format_args!("buffer {} is cut off, or view {index} runs past its end", view.buffer))
}

#[cfg(not(all(feature = "draco", feature = "meshopt")))]
fn needs_feature(extension: &str, feature: &str) -> ImportError {
    ImportError::new(format_args!("the extension {extension} needs smoke-core's feature `{feature}`"))
}

fn valid<T>(checked: Checked<T>, inner: fn(T) -> ComponentType) -> Checked<ComponentType> {
    if let Checked::Valid(value) = checked { Checked::Valid(inner(value)) } else { Checked::Invalid }
}

/// The number that these bytes start with.
fn decode(bytes: &[u8], number: ComponentType, is_normalized: bool) -> f64 {
    let (two, four) = (|| [bytes[0], bytes[1]], || [bytes[0], bytes[1], bytes[2], bytes[3]]);
    let value = match number {
        ComponentType::I8 => (bytes[0] as i8).into(),
        ComponentType::U8 => bytes[0].into(),
        ComponentType::I16 => i16::from_le_bytes(two()).into(),
        ComponentType::U16 => u16::from_le_bytes(two()).into(),
        ComponentType::U32 => u32::from_le_bytes(four()).into(),
        ComponentType::F32 => f32::from_le_bytes(four()).into(),
    };
    if is_normalized { normalized(value, number) } else { value }
}

/// A small whole number, as a share of the greatest of its type.
pub fn normalized(value: f64, number: ComponentType) -> f64 {
    let full: f64 = match number {
        ComponentType::I8 => i8::MAX.into(),
        ComponentType::U8 => u8::MAX.into(),
        ComponentType::I16 => i16::MAX.into(),
        ComponentType::U16 => u16::MAX.into(),
        ComponentType::U32 | ComponentType::F32 => return value,
    };
    (value / full).max(-1.0)
}
