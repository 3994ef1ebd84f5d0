//! Turns a parsed file into a scene's entities and timeline.

use std::collections::BTreeMap;

use super::audit::{Audit, Step};
use super::components::{Component, Time};
use super::text::{Problem, Reader, fingerprint, shown};
use super::timeline::{Action, Entry, Keystroke};
use super::{Contents, Entity, id_of};
use crate::{BurstKind, BurstSettings};

const MAX_ENTITIES: usize = 100_000;
const MAX_TAGS: usize = 256;

/// In the order that they take effect, whatever a file's. `Smoke` is first, because other defaults follow its scale.
const COMPONENTS: [&str; 12] = [
    "Smoke",
    "MeshPrimitive",
    "KeyboardInput",
    "CarDrive",
    "Pursue",
    "Waypoints",
    "SmokeScreen",
    "Emitter",
    "Collider",
    "Watcher",
    "Camera",
    "Timeline",
];

const EVENTS: [&str; 10] = [
    "keyboard.keydown",
    "keyboard.keyup",
    "smokeScreen.deploy",
    "smoke",
    "smokeCloud",
    "explosion",
    "beam",
    "carve",
    "remove",
    "set",
];

/// Everything but the warnings, which are the document's.
pub fn scene(root: Reader) -> Result<Contents, Problem> {
    let root = root.without(&["$schema"]);
    if root.members()?.count() > MAX_ENTITIES {
        return Err(root.error(format_args!("the scene has more than the limit of {MAX_ENTITIES} entities")));
    }
    let mut loader = Loader { names: BTreeMap::new(), steps: Vec::new(), tags: Vec::new() };
    for (name, entity) in root.members()? {
        if let Some(twin) = loader.names.insert(id_of(name), name) {
            return Err(entity.error(format_args!("its id is also that of \"{}\": rename one", shown(twin))));
        }
    }
    let entities = root.members()?.map(|(name, entity)| loader.entity(name, entity));
    let (entities, sources): (Vec<_>, Vec<_>) = entities.collect::<Result<_, _>>()?;
    loader.steps.sort_by_key(|step| step.entry.at);
    let settings = Audit::run(&entities, &sources, &loader.steps, &loader.tags)?;

    let mut index: Vec<_> = entities.iter().enumerate().map(|(place, entity)| (entity.id, place)).collect();
    index.sort_unstable();
    // Only these are merged in file order, so only their order tells one scene from another.
    let merged = ["Smoke", "Camera"].into_iter().flat_map(|name| components_named(root, name));
    let fingerprint = fingerprint(merged.chain(loader.steps.iter().map(|step| step.source)).chain([root]));
    let entries = loader.steps.into_iter().map(|step| step.entry).collect();
    Ok(Contents { entities, index, settings, entries, warnings: Vec::new(), fingerprint })
}

fn components_named<'a>(root: Reader<'a>, name: &'a str) -> impl Iterator<Item = Reader<'a>> {
    root.members().into_iter().flatten().filter_map(move |(_, entity)| entity.get("components")?.get(name))
}

struct Loader<'a> {
    names: BTreeMap<u64, &'a str>,
    steps: Vec<Step<'a>>,
    /// Every list of tags in the file.
    tags: Vec<Reader<'a>>,
}

impl<'a> Loader<'a> {
    /// An entity, and where each of its components came from.
    fn entity(&mut self, name: &str, entity: Reader<'a>) -> Result<(Entity, Vec<Reader<'a>>), Problem> {
        if let Some((name, misplaced)) = entity.members()?.find(|(name, _)| COMPONENTS.contains(name)) {
            return Err(misplaced.error(format_args!("{name} belongs inside \"components\"")));
        }
        entity.allow_only(&["tags", "components"])?;
        let tags = self.tags(entity)?.unwrap_or_default();
        let (components, sources) = self.components(entity)?;
        if let Some(timeline) = entity.get("components").and_then(|components| components.get("Timeline")) {
            timeline.allow_only(&["entries"])?;
            for entry in timeline.get("entries").map(Reader::items).transpose()?.into_iter().flatten() {
                let step = self.entry(entry)?;
                self.steps.push(step);
            }
        }
        Ok((Entity { id: id_of(name), name: name.into(), tags, components }, sources))
    }

    fn tags(&mut self, holder: Reader<'a>) -> Result<Option<Vec<String>>, Problem> {
        let Some(tags) = holder.get("tags") else { return Ok(None) };
        if tags.items()?.count() > MAX_TAGS {
            return Err(tags.expected(format_args!("at most {MAX_TAGS} tags")));
        }
        self.tags.push(tags);
        tags.read()
    }

    /// The components of an entity or of a `set` entry, but for a timeline.
    fn components(&self, holder: Reader<'a>) -> Result<(Vec<Component>, Vec<Reader<'a>>), Problem> {
        let Some(all) = holder.get("components") else { return Ok(Default::default()) };
        let mut read = BTreeMap::new();
        for (name, source) in all.without(&["Timeline"]).given()? {
            let component = match name {
                "MeshPrimitive" => Component::Mesh(source.read()?),
                "KeyboardInput" => source.allow_only(&[]).map(|()| Component::KeyboardInput)?,
                "CarDrive" => Component::CarDrive(source.read()?),
                "Pursue" => Component::Pursue(self.referring(source, &["target"])?),
                "Watcher" => Component::Watcher(self.referring(source, &["target"])?),
                "Camera" => Component::Camera(self.referring(source, &["follow", "target", "frame"])?),
                "Waypoints" => Component::Waypoints(source.read()?),
                "SmokeScreen" => Component::Screen(source.read()?),
                "Emitter" => Component::Emitter(source.read()?),
                "Collider" => Component::Collider(source.read()?),
                "Smoke" => Component::Smoke(source.read()?),
                _ => {
                    source.warn(|| Problem::unknown("component", name, COMPONENTS));
                    continue;
                }
            };
            read.insert(COMPONENTS.iter().position(|known| *known == name), (component, source));
        }
        Ok(read.into_values().unzip())
    }

    fn entry(&mut self, source: Reader<'a>) -> Result<Step<'a>, Problem> {
        let Time(at) = source.require("at")?.read()?;
        let event = source.require("event")?;
        let rest = source.without(&["at", "event"]);
        let key = |down| rest.read().map(|Keystroke { code }| Action::Key { key: code, down });
        let mut sources = Vec::new();
        let action = match &*event.read::<String>()? {
            "keyboard.keydown" => key(true)?,
            "keyboard.keyup" => key(false)?,
            "smokeScreen.deploy" => Action::Deploy(self.referring(rest, &["entityId"])?),
            "smoke" => burst(source, BurstKind::Smoke)?,
            "smokeCloud" => burst(source, BurstKind::SmokeCloud)?,
            "explosion" => burst(source, BurstKind::Explosion)?,
            "beam" => Action::Beam(rest.read()?),
            "carve" => Action::Carve(rest.read()?),
            "remove" => Action::Remove(self.referring(rest, &["entityId"])?),
            "set" => {
                rest.allow_only(&["entityId", "tags", "components"])?;
                if let Some(timeline) = rest.get("components").and_then(|components| components.get("Timeline")) {
                    return Err(timeline.error("a set entry cannot change a timeline"));
                }
                let components;
                (components, sources) = self.components(rest)?;
                let tags = self.tags(rest)?;
                Action::Set { entity: self.reference(rest.require("entityId")?)?, tags, components }
            }
            unknown => return Err(event.blame(Problem::unknown("event", unknown, EVENTS))),
        };
        Ok(Step { entry: Entry { at, action }, source, sources })
    }

    /// Reads settings whose `fields` name an entity, or a list of them.
    fn referring<T: serde::de::DeserializeOwned>(&self, source: Reader, fields: &[&str]) -> Result<T, Problem> {
        let settings = source.read()?;
        for field in fields.iter().filter_map(|field| source.get(field)) {
            let names = field.items().map_or_else(|_| vec![field], Iterator::collect);
            names.into_iter().try_for_each(|name| self.reference(name).map(drop))?;
        }
        Ok(settings)
    }

    fn reference(&self, source: Reader) -> Result<u64, Problem> {
        let name: String = source.read()?;
        let id = Some(id_of(&name)).filter(|id| self.names.get(id) == Some(&&*name));
        id.ok_or_else(|| source.blame(Problem::unknown("entity", &name, self.names.values().copied())))
    }
}

fn burst(entry: Reader, kind: BurstKind) -> Result<Action, Problem> {
    if let Some(kind) = entry.get("kind") {
        return Err(kind.error("unknown setting \"kind\": the event says which burst it is"));
    }
    let position = entry.require("position")?.read()?;
    let settings: BurstSettings = entry.without(&["at", "event", "position"]).read()?;
    Ok(Action::Burst(position, Box::new(settings.with_kind(kind))))
}
