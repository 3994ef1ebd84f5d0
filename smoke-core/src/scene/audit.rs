//! Goes through a scene's settings in the order that playback will, so that whatever the world would refuse is refused
//! at load, with its place in the file and before anything is allocated.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::components::Component;
use super::grammar::{Entity, Step};
use super::timeline::{Action, Deploy};
use crate::particles::budget::{Budget, Claim};
use crate::settings::rule;
use crate::text::problem::plain;
use crate::text::{Problem, Reader, shown};
use crate::{EmitterSettings, Environment, Error, ScreenSettings, Space, WorldSettings};

pub struct Audit {
    settings: WorldSettings,
    environment: Environment,
    screens: BTreeMap<u64, (ScreenSettings, Claim)>,
    emitters: BTreeMap<u64, (EmitterSettings, Claim)>,
    /// The most that each screen and emitter has needed, added up. Pools do not shrink, and outlive their entities.
    capacity: u64,
    pursuers: BTreeSet<u64>,
    removed: BTreeSet<u64>,
    /// The tags that some screen blinds at some time.
    hunted: BTreeSet<Arc<str>>,
}

impl Audit {
    /// Returns the world's settings at the start.
    pub fn run(
        entities: &[Entity],
        sources: &[Vec<Reader>],
        steps: &[Step],
        tags: &[Reader],
    ) -> Result<WorldSettings, Problem> {
        let mut audit = Self {
            settings: WorldSettings::default(),
            environment: Environment::new(Space::ThreeD),
            screens: BTreeMap::new(),
            emitters: BTreeMap::new(),
            capacity: 0,
            pursuers: BTreeSet::new(),
            removed: BTreeSet::new(),
            hunted: BTreeSet::new(),
        };
        // The world's settings come first, because other defaults follow its scale.
        for wants_world in [true, false] {
            for (entity, sources) in entities.iter().zip(sources) {
                let all = entity.components.iter().zip(sources);
                all.filter(|(component, _)| matches!(component, Component::Smoke(_)) == wants_world)
                    .try_for_each(|(component, &source)| audit.component(entity.id, component, source))?;
            }
        }
        entities.iter().zip(sources).for_each(|(entity, sources)| warn_of_two_drivers(&entity.components, sources));
        let at_start = audit.settings.clone();
        steps.iter().try_for_each(|step| audit.step(step))?;
        audit.warn_of_near_misses(tags)?;
        Ok(at_start)
    }

    /// Tags are free text, so `Enemy` is no error. But it is not blinded, and that would be a puzzle.
    fn warn_of_near_misses(&self, lists: &[Reader]) -> Result<(), Problem> {
        let hunted: BTreeMap<_, _> = self.hunted.iter().map(|tag| (plain(tag), tag)).collect();
        for source in lists.iter().flat_map(|list| list.items()).flatten() {
            let tag: String = source.read()?;
            if let Some(meant) = hunted.get(&plain(&tag)).filter(|_| !self.hunted.contains(&*tag)) {
                source
                    .warn(|| source.error(format_args!("no screen blinds {source}; one blinds \"{}\"", shown(meant))));
            }
        }
        Ok(())
    }

    fn step(&mut self, Step { entry, source, sources }: &Step) -> Result<(), Problem> {
        let idle = |why: &str| source.warn(|| source.error(format_args!("this entry does nothing: {why}")));
        match &entry.action {
            Action::Burst(_, settings) => _ = settings.resolve(&self.environment).map_err(|e| refusal(*source, e))?,
            Action::Deploy(Deploy { entity_id: Some(entity) }) if !self.screens.contains_key(&entity.0) => {
                idle("the entity has no SmokeScreen at that time");
            }
            Action::Remove(remove) => {
                self.removed.insert(remove.entity_id.0);
                self.screens.remove(&remove.entity_id.0);
            }
            Action::Set { entity, components, .. } => {
                let mut all = components.iter().zip(sources);
                all.try_for_each(|(component, &source)| self.component(*entity, component, source))?;
                if self.removed.contains(entity) {
                    self.screens.remove(entity);
                    idle("the entity is removed by then");
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn component(&mut self, entity: u64, component: &Component, source: Reader) -> Result<(), Problem> {
        if matches!(component, Component::Pursue(_)) && self.pursuers.insert(entity) {
            source.require("target")?;
        }
        if matches!(component, Component::Mesh(mesh) if mesh.color.is_some_and(|color| !rule::COLOR.allows(&color))) {
            return Err(source.require("color")?.expected("channels from 0 to 1"));
        }
        self.resolve(entity, component).map_err(|error| refusal(source, error))
    }

    fn resolve(&mut self, entity: u64, component: &Component) -> Result<(), Error> {
        let mut resize = |held: &mut Claim, needed: Claim| {
            self.capacity += held.grown_to(needed).room() - held.room();
            *held = held.grown_to(needed);
        };
        match component {
            Component::Smoke(changes) => {
                self.settings = self.settings.clone().overlay(changes);
                self.environment = Environment::with_settings(Space::ThreeD, &self.settings)?;
            }
            Component::Screen(changes) => {
                let (settings, capacity) = self.screens.entry(entity).or_default();
                *settings = settings.clone().overlay(changes);
                let recipe = settings.resolve(&self.environment)?;
                resize(capacity, Claim::of_screen(&recipe));
                self.hunted.insert(recipe.pursuer_tag);
            }
            Component::Emitter(changes) => {
                let (settings, capacity) = self.emitters.entry(entity).or_default();
                *settings = settings.clone().overlay(changes);
                resize(capacity, Claim::of_emitter(&settings.resolve(&self.environment)?));
            }
            Component::Collider(changes) => _ = changes.resolve(&self.environment)?,
            _ => {}
        }
        Budget::of(self.capacity + u64::from(self.environment.recipe().max_particles)).map(drop)
    }
}

fn warn_of_two_drivers(components: &[Component], sources: &[Reader]) {
    if components.iter().any(|component| matches!(component, Component::Waypoints(route) if !route.is_empty())) {
        let all = components.iter().zip(sources);
        for (_, source) in
            all.filter(|(component, _)| matches!(component, Component::CarDrive(_) | Component::Pursue(_)))
        {
            source.warn(|| source.error("this does nothing while the entity has Waypoints"));
        }
    }
}

/// The world's refusal, in the file's own words and pinned on the setting that it names.
fn refusal(source: Reader, error: Error) -> Problem {
    let Error::Setting { name, value, expected } = &error else { return source.error(error) };
    let mut words = name.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    let name = words.fold(first, |name, word| name + &word[..1].to_uppercase() + &word[1..]);
    match source.get(&name) {
        Some(setting) => setting.error(format_args!("it is {setting}, but must be {expected}")),
        None => source.error(format_args!("{name} comes to {value}, but must be {expected}")),
    }
}
