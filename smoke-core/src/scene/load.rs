//! Turns a parsed file into a scene's entities and timeline.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use glam::Vec3;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::audit::Audit;
use super::components::Component;
use super::components::level::ReadFile;
use super::fingerprint::fingerprint;
use super::grammar::{Entity, Reading};
use super::timeline::Entry;
use super::values::{id_of, seconds};
use crate::WorldSettings;
use crate::text::{Document, FileError, Problem, Reader};

/// A loaded and checked scene. It never changes, and a clone shares it.
#[derive(Clone, Debug)]
pub struct Scene(pub(super) Arc<Contents>);

#[derive(Debug)]
pub(super) struct Contents {
    /// In file order, which counts only where several have a `Smoke` or a `Camera`.
    pub entities: Vec<Entity>,
    /// Each entity's id and its place in `entities`, by id.
    pub index: Vec<(u64, usize)>,
    /// Every `Smoke` component, merged.
    pub settings: WorldSettings,
    /// Every timeline, merged, in time order.
    pub entries: Vec<Entry>,
    pub fingerprint: u64,
    /// Of the triangles in its files, or 0 if it has none.
    pub mesh_digest: u64,
    images: BTreeMap<Arc<str>, Arc<[u8]>>,
    warnings: Vec<String>,
}

impl Scene {
    /// Loads a scene from a file's bytes. `name` is for messages only.
    ///
    /// Only [`with_files`](Self::with_files) reads other files. Here, a scene that names one is refused.
    pub fn load(bytes: &[u8], name: &str) -> Result<Self, FileError> {
        Self::from_document(&Document::parse(bytes, name)?)
    }

    /// Loads a scene from a file that is parsed already, as [`load`](Self::load) does.
    pub fn from_document(document: &Document) -> Result<Self, FileError> {
        Self::with_files(document, |_| Err(io::Error::other("only `Scene::with_files` reads other files")))
    }

    /// Loads a scene with the meshes, effects and images that it names. `read_file` gives a file's bytes, by its path from the scene's
    /// folder. Meshes need the features `obj` and `gltf`. What those files name in turn is never read from outside that folder,
    /// or from further out than the scene itself went for them.
    ///
    /// ```no_run
    /// # use smoke_core::scene::{Document, Scene};
    /// let read = |name: &str| std::fs::read(std::path::Path::new("scenes").join(name));
    /// let scene = Scene::with_files(&Document::parse(&read("depot.json")?, "depot.json")?, read)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Says what is wrong, and where in the file.
    pub fn with_files(
        document: &Document,
        mut read_file: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Self, FileError> {
        let (contents, warnings) = document.walk(|root| read(root, &mut read_file))?;
        Ok(Self(Arc::new(Contents { warnings, ..contents })))
    }

    /// What was skipped, a line each, with the file and the path.
    pub fn warnings(&self) -> &[String] {
        &self.0.warnings
    }

    /// The name and the bytes of each image file that its effects show, for a painter's textures.
    pub fn images(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.0.images.iter().map(|(name, bytes)| (&**name, &**bytes))
    }

    /// Its [images](Self::images), under names that live as long as it does.
    #[doc(hidden)]
    pub fn own_images(&self) -> impl Iterator<Item = (&Arc<str>, &[u8])> {
        self.0.images.iter().map(|(name, bytes)| (name, &**bytes))
    }

    /// The id of the entity with this name. It depends on the name alone, so adding an entity changes no other's smoke.
    pub fn id(&self, name: &str) -> Option<u64> {
        Some(id_of(name)).filter(|&id| self.name(id) == Some(name))
    }

    /// The name of the entity with this id.
    pub fn name(&self, entity: u64) -> Option<&str> {
        let found = self.0.index.binary_search_by_key(&entity, |&(id, _)| id).ok()?;
        Some(&self.0.entities[self.0.index[found].1].name)
    }

    /// The time of the last timeline entry or waypoint, in seconds.
    pub fn scripted_seconds(&self) -> f64 {
        let components = self.0.entities.iter().flat_map(|entity| &entity.components);
        let routes = components.filter_map(|component| match component {
            Component::Waypoints(route) => Some(route.end()),
            _ => None,
        });
        seconds(routes.chain(self.0.entries.last().map(|entry| entry.at)).max().unwrap_or(0))
    }
}

/// Everything but the warnings, which are the document's.
fn read<'a>(root: Reader<'a>, read_file: ReadFile<'a>) -> Result<Contents, Problem> {
    let root = root.without(&["$schema"]);
    let mut reading = Reading::of(root, read_file)?;
    let entities = root.members()?.map(|(name, entity)| reading.entity(name, entity));
    let (entities, sources): (Vec<_>, Vec<_>) = entities.collect::<Result<_, _>>()?;
    let Reading { mut steps, tags, meshes, effects, .. } = reading;
    steps.sort_by_key(|step| step.entry.at);
    let settings = Audit::run(&entities, &sources, &steps, &tags)?;

    let mut index: Vec<_> = entities.iter().enumerate().map(|(place, entity)| (entity.id, place)).collect();
    index.sort_unstable();
    // Only these are merged in file order, so only their order tells one scene from another.
    let merged = ["Smoke", "Camera"].into_iter().flat_map(|name| components_named(root, name));
    let fingerprint = fingerprint(merged.chain(steps.iter().map(|step| step.source)).chain([root]));
    let digest = |seed, mesh: &[[Vec3; 3]]| xxh3_64_with_seed(bytemuck::cast_slice(mesh), seed);
    let mesh_digest = meshes.values().flatten().fold(0, |seed, mesh| digest(seed, &mesh.all));
    let entries = steps.into_iter().map(|step| step.entry).collect();
    Ok(Contents {
        entities,
        index,
        settings,
        entries,
        images: effects.images,
        warnings: Vec::new(),
        fingerprint,
        mesh_digest,
    })
}

fn components_named<'a>(root: Reader<'a>, name: &'a str) -> impl Iterator<Item = Reader<'a>> {
    root.members().into_iter().flatten().filter_map(move |(_, entity)| entity.get("components")?.get(name))
}
