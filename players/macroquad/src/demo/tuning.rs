//! What has been tuned. It is kept apart from the world, so that it can be undone, and outlasts a round.

use std::collections::BTreeMap;

use adapter_macroquad::fields::{Field, Settings, Value};
use adapter_macroquad::scene::{Playback, settings_json};
use adapter_macroquad::{EmitterId, EmitterSettings, Environment, Error, ScreenSettings, Vec3, WorldSettings};

use crate::gui::{History, Travel, Tunable};

/// Something with settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Subject {
    World,
    Screen(u64),
    /// The scene's own, by its entity.
    Emitter(u64),
    /// By its place among the mounts.
    Added(usize),
}

/// Where an added emitter is.
#[derive(Clone, Copy)]
pub enum Mount {
    Entity(u64),
    Point(Vec3),
}

#[derive(Clone, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "there are only a few")]
pub enum Setup {
    World(WorldSettings),
    Screen(ScreenSettings),
    Emitter(EmitterSettings),
}

macro_rules! with_each {
    ($setup:expr, $settings:ident => $act:expr) => {
        match $setup {
            Setup::World($settings) => $act,
            Setup::Screen($settings) => $act,
            Setup::Emitter($settings) => $act,
        }
    };
}

impl Tunable for Setup {
    fn fields(&self) -> &'static [Field] {
        match self {
            Self::World(_) => WorldSettings::FIELDS,
            Self::Screen(_) => ScreenSettings::FIELDS,
            Self::Emitter(_) => EmitterSettings::FIELDS,
        }
    }

    fn given(&self, name: &str) -> Option<Value> {
        with_each!(self, it => it.get(name))
    }

    fn give(&mut self, name: &str, value: Option<Value>) -> Result<(), Error> {
        with_each!(self, it => it.set(name, value))
    }

    fn filled(&self, environment: &Environment) -> Result<Self, Error> {
        let mut filled = self.clone();
        with_each!(&mut filled, it => *it = it.in_force(environment)?);
        Ok(filled)
    }
}

/// None is an emitter that is not there.
type Setups = BTreeMap<Subject, Option<Setup>>;

#[derive(Default)]
pub struct Tuning {
    pub history: History<Setups>,
    changes: Setups,
    /// What each subject was before its first change.
    originals: Setups,
    mounts: Vec<Mount>,
    /// The emitters that were added to this round's world.
    handles: BTreeMap<Subject, EmitterId>,
}

impl Tuning {
    pub fn emitters(&self, playback: &Playback) -> Vec<Subject> {
        let entities = playback.world().entities().filter(|&entity| self.scenes_emitter(entity, playback).is_some());
        let is_emitter = |it: &Subject| matches!(it, Subject::Emitter(_) | Subject::Added(_));
        let mut all: Vec<_> = entities.map(Subject::Emitter).chain(self.originals.keys().copied()).collect();
        all.sort();
        all.dedup();
        all.retain(|it| is_emitter(it) && self.read(*it, playback).is_some());
        all
    }

    pub fn read(&self, subject: Subject, playback: &Playback) -> Option<Setup> {
        let world = playback.world();
        let live = match subject {
            Subject::World => Some(Setup::World(world.settings().clone())),
            Subject::Screen(entity) => world.screen(entity).map(|it| Setup::Screen(it.settings().clone())),
            _ => self
                .handle(subject, playback)
                .and_then(|id| Some(Setup::Emitter(world.emitter(id)?.settings().clone()))),
        };
        // An emitter that has finished may have left the world.
        live.or_else(|| self.changes.get(&subject)?.clone())
    }

    /// Changes a subject, or with `None` removes it. What is refused changes nothing.
    pub fn write(&mut self, subject: Subject, setup: Option<Setup>, playback: &mut Playback) -> Result<(), Error> {
        let before = self.read(subject, playback);
        self.apply(subject, setup.clone(), playback)?;
        self.originals.entry(subject).or_insert(before);
        self.changes.insert(subject, setup);
        Ok(())
    }

    pub fn add(&mut self, mount: Mount, settings: EmitterSettings, playback: &mut Playback) -> Result<Subject, Error> {
        let subject = Subject::Added(self.mounts.len());
        self.mounts.push(mount);
        self.write(subject, Some(Setup::Emitter(settings)), playback).map(|()| subject)
    }

    /// What a subject's Reset leads to: the scene's settings, or for an added emitter its bare preset.
    pub fn original(&self, subject: Subject) -> Option<Setup> {
        match (subject, self.changes.get(&subject)?) {
            (Subject::Added(_), Some(Setup::Emitter(it))) => Some(Setup::Emitter(it.preset.unwrap_or_default().into())),
            _ => self.originals.get(&subject)?.clone(),
        }
    }

    pub fn settle(&mut self) {
        self.history.settle(&self.changes);
    }

    pub fn travel(&mut self, travel: Travel, playback: &mut Playback) {
        let Some(changes) = self.history.travel(&self.changes, travel) else { return };
        let old = std::mem::replace(&mut self.changes, changes);
        for subject in old.keys().chain(self.changes.keys()).copied().collect::<std::collections::BTreeSet<_>>() {
            let new = self.changes.get(&subject).cloned();
            if new.as_ref() != old.get(&subject) {
                let now = self.read_untouched(subject, playback);
                let original = self.originals.entry(subject).or_insert(now).clone();
                // Each of these has been in force before.
                _ = self.apply(subject, new.unwrap_or(original), playback);
            }
        }
    }

    fn read_untouched(&self, subject: Subject, playback: &Playback) -> Option<Setup> {
        if let Subject::Added(_) = subject { None } else { self.read(subject, playback) }
    }

    /// Gives a fresh start of the same scene all that was tuned.
    pub fn carry_over(&mut self, playback: &mut Playback) {
        self.handles.clear();
        for (subject, setup) in self.changes.clone() {
            // What the new world does not have yet is left to its timeline.
            _ = match (subject, setup) {
                (Subject::Screen(entity), Some(Setup::Screen(it))) if playback.world().screen(entity).is_some() => {
                    // Added anew, it has a full rack of the new size.
                    playback.world_mut().add_screen(entity, it)
                }
                (Subject::Emitter(entity), _) if self.scenes_emitter(entity, playback).is_none() => Ok(()),
                (_, setup) => self.apply(subject, setup, playback),
            };
        }
    }

    /// Gives way to a scene file that was saved, as a step that can be undone.
    pub fn start_over(&mut self) {
        self.settle();
        (self.changes, self.originals, self.handles) = Default::default();
    }

    pub fn try_out(&mut self, subject: Subject, playback: &mut Playback) {
        match subject {
            Subject::Screen(entity) => _ = playback.world_mut().deploy(entity),
            Subject::World => {
                let middle = playback.camera(1.0).target;
                playback.world_mut().explosion(middle, 5.0);
            }
            _ => {
                _ = self.apply(subject, self.read(subject, playback), playback);
                self.handle(subject, playback).into_iter().for_each(|id| playback.world_mut().restart_emitter(id));
            }
        }
    }

    /// An entity's own emitter, which is none of those that were added to it.
    fn scenes_emitter(&self, entity: u64, playback: &Playback) -> Option<EmitterId> {
        let is_added = |id| self.handles.iter().any(|(subject, &it)| matches!(subject, Subject::Added(_)) && it == id);
        playback.world().emitters_of(entity).find(|&id| !is_added(id))
    }

    fn handle(&self, subject: Subject, playback: &Playback) -> Option<EmitterId> {
        let scenes = if let Subject::Emitter(entity) = subject { self.scenes_emitter(entity, playback) } else { None };
        self.handles.get(&subject).copied().or(scenes).filter(|&id| playback.world().emitter(id).is_some())
    }

    fn mount(&self, subject: Subject) -> Option<Mount> {
        match subject {
            Subject::World => None,
            Subject::Screen(entity) | Subject::Emitter(entity) => Some(Mount::Entity(entity)),
            Subject::Added(place) => Some(self.mounts[place]),
        }
    }

    fn apply(&mut self, subject: Subject, setup: Option<Setup>, playback: &mut Playback) -> Result<(), Error> {
        let (handle, world) = (self.handle(subject, playback), playback.world_mut());
        match (setup, handle, self.mount(subject)) {
            (Some(Setup::World(it)), ..) => world.tune(|_| it)?,
            (Some(Setup::Screen(it)), _, Some(Mount::Entity(entity))) => world.tune_screen(entity, |_| it)?,
            (Some(Setup::Emitter(it)), Some(id), _) => {
                let has_new_preset = world.emitter(id).is_some_and(|old| old.settings().preset != it.preset);
                world.tune_emitter(id, |_| it)?;
                has_new_preset.then(|| world.restart_emitter(id));
            }
            (Some(Setup::Emitter(it)), None, Some(mount)) => {
                let id = match mount {
                    Mount::Entity(entity) => world.add_emitter(entity, it),
                    Mount::Point(point) => world.add_emitter_at(point, it),
                };
                self.handles.insert(subject, id?);
            }
            (None, Some(id), _) => world.remove_emitter(id),
            _ => {}
        }
        Ok(())
    }

    pub fn name(&self, subject: Subject, playback: &Playback) -> String {
        let on = |entity| playback.scene().name(entity).unwrap_or_default();
        match (subject, self.mount(subject)) {
            (Subject::Added(place), Some(Mount::Entity(entity))) => format!("Emitter {} on {}", place + 1, on(entity)),
            (Subject::Added(place), _) => format!("Emitter {}", place + 1),
            (_, Some(Mount::Entity(entity))) => on(entity).into(),
            _ => "World".into(),
        }
    }

    /// Text to paste into a scene file, under a comment that says where.
    pub fn scene_json(&self, subject: Subject, setup: &Setup, playback: &Playback) -> String {
        let component = match setup {
            Setup::World(it) => settings_json("Smoke", it),
            Setup::Screen(it) => settings_json("SmokeScreen", it),
            Setup::Emitter(it) => settings_json("Emitter", it),
        };
        // JSON5 ends a comment at these two as well.
        let quoted = |name: &str| serde_json::Value::from(name).to_string().replace(['\u{2028}', '\u{2029}'], " ");
        match self.mount(subject) {
            Some(Mount::Point(Vec3 { x, y, z })) => {
                let place =
                    format!(r#""Waypoints": {{ "points": [{{ "at": 0, "position": [{x:.2}, {y:.2}, {z:.2}] }}] }}"#);
                let components = format!("\n{place},\n{component}").replace('\n', "\n  ");
                let name = quoted(&self.name(subject, playback));
                format!(
                    "// A new entity, for the top level of the scene file\n{name}: {{ \"components\": {{{components}\n}} }},"
                )
            }
            Some(Mount::Entity(entity)) => {
                let name = quoted(playback.scene().name(entity).unwrap_or_default());
                format!("// For the components of {name} in the scene file, in place of any of this name\n{component},")
            }
            None => {
                format!("// For any entity's components in the scene file, in place of any of this name\n{component},")
            }
        }
    }
}
