//! What a scene file may say. Each component and each event is one row here, for the loader and the schema alike.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::components::Component;
use super::components::body::MeshPrimitive;
use super::components::camera::Camera;
use super::components::car_drive::CarDrive;
use super::components::effect::{Choice, EffectEntry, EffectFiles, Venue};
use super::components::level::{LevelSettings, Mesh, ReadFile, Wall, read_mesh};
use super::components::light::Light;
use super::components::pursue::Pursue;
use super::components::watcher::Watcher;
use super::components::waypoints::Waypoints;
use super::foreign::is_foreign;
use super::timeline::{Action, Beam, Blast, Carve, Deploy, Entry, Keystroke, Pierce, ProbeEntry, Remove};
use super::values::{Place, Reference, Time, id_of};
use crate::text::{Problem, Reader, shown};
use crate::{
    BurstKind, BurstSettings, ColliderSettings, EmitterSettings, GasSettings, Play, ScreenSettings, VentSettings,
    WorldSettings,
};

const MAX_ENTITIES: usize = 100_000;
const MAX_TAGS: usize = 256;

/// In the order that they take effect, whatever a file's. `Smoke` is first, because other defaults follow its scale.
pub const COMPONENTS: &[Rule<Component>] = &[
    Rule::of::<WorldSettings>("Smoke", |_, it| it.read().map(Component::Smoke)),
    Rule::of::<MeshPrimitive>("MeshPrimitive", |_, it| it.read().map(Component::Mesh)),
    Rule::of::<KeyboardInput>("KeyboardInput", |_, it| it.read().map(|KeyboardInput {}| Component::KeyboardInput)),
    Rule::of::<CarDrive>("CarDrive", |_, it| it.read().map(Component::CarDrive)),
    Rule::of::<Pursue>("Pursue", |file, it| file.referring(it, &["target"]).map(Component::Pursue)),
    Rule::of::<Waypoints>("Waypoints", |_, it| it.read().map(Component::Waypoints)),
    Rule::of::<Wall>("Wall", |_, it| or_foreign::<Wall>(it, &[], it.read().map(Component::Wall))),
    Rule::of::<LevelSettings>("Level", |file, it| {
        or_foreign::<LevelSettings>(it, file.unless_changing(&["tiles", "mesh"]), file.level(it))
    }),
    Rule::of::<ScreenSettings>("SmokeScreen", |_, it| it.read().map(Component::Screen)),
    Rule::of::<EmitterSettings>("Emitter", |_, it| it.read().map(Component::Emitter)),
    Rule::of::<GasSettings>("Gas", |_, it| or_foreign::<GasSettings>(it, &[], it.read().map(Component::Gas))),
    Rule::of::<VentSettings>("Vent", |_, it| or_foreign::<VentSettings>(it, &[], it.read().map(Component::Vent))),
    Rule::of::<Choice>("Effect", |file, it| {
        or_foreign::<Choice>(it, &["stock", "file", "parts"], file.effect(it).map(Component::Effect))
    }),
    Rule::of::<ColliderSettings>("Collider", |_, it| it.read().map(Component::Collider)),
    Rule::of::<Watcher>("Watcher", |file, it| file.referring(it, &["target"]).map(Component::Watcher)),
    Rule::of::<Light>("Light", |file, it| {
        or_foreign::<Light>(it, file.unless_changing(&["kind"]), it.read().map(Component::Light))
    }),
    Rule::of::<Camera>("Camera", |file, it| file.referring(it, &["follow", "target", "frame"]).map(Component::Camera)),
    Rule::of::<Timeline>("Timeline", |file, it| file.timeline(it).map(|()| Component::Nothing)),
];

/// A rule reads what an entry has besides its `at` and its `event`.
pub const EVENTS: &[Rule<Action>] = &[
    Rule::of::<Keystroke>("keyboard.keydown", |_, it| it.read().map(|Keystroke { code }| Action::Key(code, true))),
    Rule::of::<Keystroke>("keyboard.keyup", |_, it| it.read().map(|Keystroke { code }| Action::Key(code, false))),
    Rule::of::<Deploy>("smokeScreen.deploy", |file, it| file.referring(it, &["entityId"]).map(Action::Deploy)),
    Rule::of::<Burst>("smoke", |_, it| burst(it, BurstKind::Smoke)),
    Rule::of::<Burst>("smokeCloud", |_, it| burst(it, BurstKind::SmokeCloud)),
    Rule::of::<Burst>("explosion", |_, it| burst(it, BurstKind::Explosion)),
    Rule::of::<EffectEntry>("effect", |file, it| file.effect_entry(it)),
    Rule::of::<Beam>("beam", |_, it| it.read().map(Action::Beam)),
    Rule::of::<Carve>("carve", |_, it| it.read().map(Action::Carve)),
    Rule::of::<Blast>("blast", |_, it| it.read().map(Action::Blast)),
    Rule::of::<Pierce>("pierce", |_, it| it.read().map(Action::Pierce)),
    Rule::of::<ProbeEntry>("probe", |_, it| it.read().map(Action::Probe)),
    Rule::of::<Remove>("remove", |file, it| file.referring(it, &["entityId"]).map(Action::Remove)),
    Rule::of::<Set>("set", |file, it| file.set(it)),
];

/// A name, how what stands under it is read, and how that is described.
pub struct Rule<T> {
    pub name: &'static str,
    read: Read<T>,
    #[cfg(feature = "schema")]
    pub describe: fn(&mut schemars::SchemaGenerator) -> schemars::Schema,
    #[cfg(feature = "schema")]
    pub refer: fn(&mut schemars::SchemaGenerator) -> schemars::Schema,
}

type Read<T> = for<'a> fn(&mut Reading<'a>, Reader<'a>) -> Result<T, Problem>;

impl<T> Rule<T> {
    #[cfg(feature = "schema")]
    const fn of<Shape: schemars::JsonSchema>(name: &'static str, read: Read<T>) -> Self {
        Self { name, read, describe: Shape::json_schema, refer: |schemas| schemas.subschema_for::<Option<Shape>>() }
    }

    #[cfg(not(feature = "schema"))]
    #[expect(clippy::extra_unused_type_parameters, reason = "only the schema needs the shape")]
    const fn of<Shape>(name: &'static str, read: Read<T>) -> Self {
        Self { name, read }
    }
}

/// Skips, with a warning, a component that does not read as a `T` because it is another tool's.
fn or_foreign<T: DeserializeOwned>(
    source: Reader,
    needed: &[&str],
    component: Result<Component, Problem>,
) -> Result<Component, Problem> {
    match component {
        Err(problem) if is_foreign::<T>(source, needed) => {
            let message = format!("the component is skipped as another tool's: {}", problem.message);
            source.warn(|| Problem { message, ..problem });
            Ok(Component::Nothing)
        }
        component => component,
    }
}

fn names<T>(rules: &[Rule<T>]) -> impl Iterator<Item = &'static str> {
    rules.iter().map(|rule| rule.name)
}

/// Declares a level of the file whose nested parts are read by hand, through the tables above.
macro_rules! outline {
    ($(#[$meta:meta])* $name:ident { $($fields:tt)* }) => {
        $(#[$meta])*
        #[derive(Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[serde(rename_all = "camelCase", deny_unknown_fields)]
        #[allow(dead_code, reason = "some of its fields are only checked and described")]
        pub struct $name { $($fields)* }
    };
}

outline! {
    EntityOutline {
        /// A screen blinds the entities that have its `pursuerTag`.
        tags: Option<Vec<String>>,
        #[cfg_attr(feature = "schema", schemars(default, schema_with = "components"))]
        components: Option<Unread>,
    }
}

outline! {
    /// Keys reach a scene only if some entity has this.
    KeyboardInput {}
}

outline! {
    /// What happens when.
    Timeline {
        /// They play in time order, and ties in file order.
        #[cfg_attr(feature = "schema", schemars(default, schema_with = "entries"))]
        entries: Option<Unread>,
    }
}

outline! {
    /// Changes an entity.
    Set {
        entity_id: Reference,
        /// Replaces its tags.
        tags: Option<Vec<String>>,
        /// The settings that are given change. A component that it lacks is added.
        #[cfg_attr(feature = "schema", schemars(default, schema_with = "components"))]
        components: Option<Unread>,
    }
}

/// One cloud (`smoke`), a dark cloud under a light one (`smokeCloud`), or flashes and such a pair (`explosion`).
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct Burst {
    /// Its centre.
    position: Place,
    #[cfg_attr(feature = "schema", schemars(flatten))]
    settings: BurstSettings,
}

/// Stands in for a part that is read by hand.
#[derive(Deserialize)]
struct Unread(IgnoredAny);

#[cfg(feature = "schema")]
fn components(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
    schemars::json_schema!({ "anyOf": [{ "$ref": "#/definitions/Components" }, { "type": "null" }] })
}

#[cfg(feature = "schema")]
fn entries(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
    schemars::json_schema!({ "type": ["array", "null"], "items": { "$ref": "#/definitions/Entry" } })
}

#[derive(Debug)]
pub struct Entity {
    pub id: u64,
    pub name: String,
    pub tags: Vec<String>,
    /// In the order of [`COMPONENTS`].
    pub components: Vec<Component>,
}

/// A timeline entry, and where it and its components came from.
pub struct Step<'a> {
    pub entry: Entry,
    pub source: Reader<'a>,
    pub sources: Vec<Reader<'a>>,
}

/// What has been gathered of a file so far.
pub struct Reading<'a> {
    read_file: ReadFile<'a>,
    /// By path, so that each is read once.
    pub meshes: BTreeMap<String, Result<Arc<Mesh>, String>>,
    pub effects: EffectFiles,
    names: BTreeMap<u64, &'a str>,
    pub steps: Vec<Step<'a>>,
    /// Every list of tags in the file.
    pub tags: Vec<Reader<'a>>,
    /// Where the components of the `set` entry that is being read came from.
    changed: Vec<Reader<'a>>,
    is_in_a_set_entry: bool,
}

impl<'a> Reading<'a> {
    /// Learns the entities' names, to which any of them may refer.
    pub fn of(root: Reader<'a>, read_file: ReadFile<'a>) -> Result<Self, Problem> {
        if root.members()?.count() > MAX_ENTITIES {
            return Err(root.error(format_args!("the scene has more than the limit of {MAX_ENTITIES} entities")));
        }
        let (meshes, effects, names, steps, tags, changed) = Default::default();
        let mut reading = Self { read_file, meshes, effects, names, steps, tags, changed, is_in_a_set_entry: false };
        for (name, entity) in root.members()? {
            if let Some(twin) = reading.names.insert(id_of(name), name) {
                return Err(entity.error(format_args!("its id is also that of \"{}\": rename one", shown(twin))));
            }
        }
        Ok(reading)
    }

    /// An entity, and where each of its components came from.
    pub fn entity(&mut self, name: &str, entity: Reader<'a>) -> Result<(Entity, Vec<Reader<'a>>), Problem> {
        if let Some((name, misplaced)) = entity.members()?.find(|(name, _)| names(COMPONENTS).any(|it| it == *name)) {
            return Err(misplaced.error(format_args!("{name} belongs inside \"components\"")));
        }
        let EntityOutline { tags, .. } = entity.read()?;
        self.note_tags(entity)?;
        let (components, sources) = self.components(entity)?;
        Ok((Entity { id: id_of(name), name: name.into(), tags: tags.unwrap_or_default(), components }, sources))
    }

    fn note_tags(&mut self, holder: Reader<'a>) -> Result<(), Problem> {
        let Some(tags) = holder.get("tags") else { return Ok(()) };
        if tags.items()?.count() > MAX_TAGS {
            return Err(tags.expected(format_args!("at most {MAX_TAGS} tags")));
        }
        self.tags.push(tags);
        Ok(())
    }

    /// The components of an entity or of a `set` entry.
    fn components(&mut self, holder: Reader<'a>) -> Result<(Vec<Component>, Vec<Reader<'a>>), Problem> {
        let Some(all) = holder.get("components") else { return Ok(Default::default()) };
        let mut read = BTreeMap::new();
        for (name, source) in all.given()? {
            let Some(row) = names(COMPONENTS).position(|known| known == name) else {
                source.warn(|| Problem::unknown("component", name, names(COMPONENTS)));
                continue;
            };
            read.insert(row, ((COMPONENTS[row].read)(self, source)?, source));
        }
        Ok(read.into_values().unzip())
    }

    /// A `set` entry gives only what changes, so there a component needs nothing.
    fn unless_changing(&self, needed: &'static [&'static str]) -> &'static [&'static str] {
        if self.is_in_a_set_entry { &[] } else { needed }
    }

    fn level(&mut self, source: Reader) -> Result<Component, Problem> {
        let mut level: Box<LevelSettings> = source.read()?;
        if let Some((mesh, name)) = level.mesh.as_mut().zip(source.get("mesh")) {
            if level.tiles.is_some() {
                return Err(source.error("it has both \"tiles\" and a \"mesh\""));
            }
            let read = self.meshes.entry(mesh.path.clone());
            let read = read
                .or_insert_with(|| read_mesh(&mesh.path, self.read_file).map(Arc::new).map_err(|it| it.to_string()));
            mesh.mesh = read.clone().map_err(|cause| name.error(cause))?;
        }
        Ok(Component::Level(level))
    }

    fn effect(&mut self, source: Reader) -> Result<Box<Play>, Problem> {
        self.effects.play(source, self.read_file).map(Box::new)
    }

    fn effect_entry(&mut self, entry: Reader) -> Result<Action, Problem> {
        let venue = entry.without(&["at", "event", "stock", "file", "parts", "size", "tint"]);
        let play = self.effect(entry.without(&["at", "event", "position", "facing", "entityId"]))?;
        let venue: Venue = self.referring(venue, &["entityId"])?;
        if venue.position.is_none() && venue.entity_id.is_none() {
            return Err(entry.error("it needs a \"position\" or an \"entityId\""));
        }
        Ok(Action::Effect(venue, play))
    }

    fn timeline(&mut self, timeline: Reader<'a>) -> Result<(), Problem> {
        timeline.read::<Timeline>()?;
        for source in timeline.get("entries").map(Reader::items).transpose()?.into_iter().flatten() {
            let Time(at) = source.require("at")?.read()?;
            let event = source.require("event")?;
            let name: String = event.read()?;
            let rule = EVENTS.iter().find(|rule| rule.name == name);
            let rule = rule.ok_or_else(|| event.blame(Problem::unknown("event", &name, names(EVENTS))))?;
            let action = (rule.read)(self, source.without(&["at", "event"]))?;
            self.steps.push(Step { entry: Entry { at, action }, source, sources: std::mem::take(&mut self.changed) });
        }
        Ok(())
    }

    fn set(&mut self, entry: Reader<'a>) -> Result<Action, Problem> {
        let Set { entity_id, tags, .. } = self.referring(entry, &["entityId"])?;
        if let Some(timeline) = entry.get("components").and_then(|components| components.get("Timeline")) {
            return Err(timeline.error("a set entry cannot change a timeline"));
        }
        self.note_tags(entry)?;
        let components;
        self.is_in_a_set_entry = true;
        (components, self.changed) = self.components(entry)?;
        self.is_in_a_set_entry = false;
        Ok(Action::Set { entity: entity_id.0, tags, components })
    }

    /// Reads settings whose `fields` name an entity, or a list of them.
    fn referring<T: DeserializeOwned>(&self, source: Reader, fields: &[&str]) -> Result<T, Problem> {
        let settings = source.read()?;
        let fields = fields.iter().filter_map(|field| source.get(field));
        for reference in fields.flat_map(|field| field.items().map_or_else(|_| vec![field], Iterator::collect)) {
            let name: String = reference.read()?;
            if self.names.get(&id_of(&name)) != Some(&&*name) {
                return Err(reference.blame(Problem::unknown("entity", &name, self.names.values().copied())));
            }
        }
        Ok(settings)
    }
}

fn burst(entry: Reader, kind: BurstKind) -> Result<Action, Problem> {
    if let Some(kind) = entry.get("kind") {
        return Err(kind.error("unknown setting \"kind\": the event says which burst it is"));
    }
    let position = entry.require("position")?.read()?;
    let burst = Burst { position, settings: entry.without(&["at", "event", "position"]).read()? };
    Ok(Action::Burst(burst.position, Box::new(burst.settings.with_kind(kind))))
}
