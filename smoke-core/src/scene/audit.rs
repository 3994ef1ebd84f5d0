//! Goes through a scene's settings in the order that playback will, so that whatever the world would refuse is refused
//! at load, with its place in the file and before anything is allocated.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::sync::Arc;

use super::components::Component;
use super::components::level::LevelSettings;
use super::grammar::{Entity, Step};
use super::timeline::{Action, Deploy};
use crate::limits::{MAX_LEVELS, MAX_PLAYING_PARTS};
use crate::simulation::effect::Playing;
use crate::simulation::particles::budget::{Budget, Claim};
use crate::simulation::settings::rule;
use crate::simulation::space::in_range;
use crate::text::problem::plain;
use crate::text::{Problem, Reader, refusal, shown};
use crate::*;

/// What one entity has been given so far.
#[derive(Default)]
struct Given {
    screen: Option<(ScreenSettings, Claim)>,
    emitter: Option<(EmitterSettings, EmitterRecipe, Claim)>,
    /// With the room that it holds.
    gas: (GasSettings, u64),
    level: LevelSettings,
    has_light: bool,
    has_watcher: bool,
    pursues: bool,
    is_removed: bool,
}

pub struct Audit {
    settings: WorldSettings,
    environment: Environment,
    entities: BTreeMap<u64, Box<Given>>,
    /// Nothing is given back, because smoke outlives its entity by a time that only playing can tell.
    budget: Budget,
    /// The capacity of the bursts' pool.
    bursts: u64,
    levels: usize,
    playing_parts: usize,
    /// The tags that some screen blinds or some gas affects, at some time.
    hunted: BTreeSet<Arc<str>>,
    affected: BTreeSet<Arc<str>>,
}

impl Audit {
    /// Returns the world's settings at the start.
    pub fn run(
        entities: &[Entity],
        sources: &[Vec<Reader>],
        steps: &[Step],
        tags: &[Reader],
    ) -> Result<WorldSettings, Problem> {
        let (settings, environment) = (WorldSettings::default(), Environment::new(Space::ThreeD));
        let (given, budget, bursts, levels, playing_parts, hunted, affected) = Default::default();
        let mut audit =
            Self { settings, environment, entities: given, budget, bursts, levels, playing_parts, hunted, affected };
        // The world's settings come first, because other defaults follow its scale.
        for wants_world in [true, false] {
            // The world is made with all of them merged, so it never had the budget of an earlier one.
            audit.bursts = audit.environment.recipe().max_particles.into();
            audit.budget = Budget::of(audit.bursts).unwrap_or_default();
            for (entity, sources) in entities.iter().zip(sources) {
                let all = entity.components.iter().zip(sources);
                all.filter(|(component, _)| matches!(component, Component::Smoke(_)) == wants_world)
                    .try_for_each(|(component, &source)| audit.component(entity.id, component, source))?;
            }
        }
        entities.iter().zip(sources).for_each(|(entity, sources)| warn_of_what_is_idle(&entity.components, sources));
        let at_start = audit.settings.clone();
        steps.iter().try_for_each(|step| audit.step(step))?;
        audit.warn_of_near_misses(tags)?;
        Ok(at_start)
    }

    /// Tags are free text, so `Enemy` is no error. But it is not blinded, and that would be a puzzle.
    fn warn_of_near_misses(&self, lists: &[Reader]) -> Result<(), Problem> {
        let by_screens = self.hunted.iter().map(|tag| (plain(tag), (tag, "screen blinds", "blinds")));
        let by_gases = self.affected.iter().map(|tag| (plain(tag), (tag, "gas affects", "affects")));
        let sought: BTreeMap<_, _> = by_gases.chain(by_screens).collect();
        for source in lists.iter().flat_map(|list| list.items()).flatten() {
            let tag: String = source.read()?;
            let is_exact = self.hunted.contains(&*tag) || self.affected.contains(&*tag);
            if let Some((meant, none, one)) = sought.get(&plain(&tag)).filter(|_| !is_exact) {
                source.warn(|| source.error(format_args!("no {none} {source}; one {one} \"{}\"", shown(meant))));
            }
        }
        Ok(())
    }

    fn given(&mut self, entity: u64) -> &mut Given {
        self.entities.entry(entity).or_default()
    }

    fn step(&mut self, Step { entry, source, sources }: &Step) -> Result<(), Problem> {
        let idle = |why: &str| source.warn(|| source.error(format_args!("this entry does nothing: {why}")));
        let removed = || Given { is_removed: true, ..Given::default() };
        match &entry.action {
            Action::Burst(_, settings) => _ = settings.resolve(&self.environment).map_err(|e| refusal(*source, e))?,
            Action::Effect(_, play) => self.effect(play, false).map_err(|error| refusal(*source, error))?,
            Action::Deploy(Deploy { entity_id: Some(entity) }) if self.given(entity.0).screen.is_none() => {
                idle("the entity has no SmokeScreen at that time");
            }
            Action::Remove(remove) => {
                let given = self.given(remove.entity_id.0);
                *given = Given { pursues: given.pursues, has_watcher: given.has_watcher, ..removed() };
            }
            Action::Set { entity, components, .. } => {
                let world = self.given(*entity).is_removed.then(|| (self.settings.clone(), self.environment.clone()));
                let mut all = components.iter().zip(sources.iter());
                all.try_for_each(|(component, &source)| self.component(*entity, component, source))?;
                if let Some(unchanged) = world {
                    ((self.settings, self.environment), self.given(*entity).screen) = (unchanged, None);
                    idle("the entity is removed by then");
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn component(&mut self, entity: u64, component: &Component, source: Reader) -> Result<(), Problem> {
        let refused = |error| refusal(source, error);
        match component {
            Component::Pursue(_) if !mem::replace(&mut self.given(entity).pursues, true) => require(source, "target"),
            Component::Watcher(_) if !mem::replace(&mut self.given(entity).has_watcher, true) => {
                require(source, "target")
            }
            Component::Mesh(mesh) => check_color(mesh.color, source),
            Component::Smoke(changes) => self.tune_world(changes).map_err(refused),
            Component::Screen(changes) => self.tune_screen(entity, changes).map_err(refused),
            Component::Emitter(changes) => self.tune_emitter(entity, changes).map_err(refused),
            Component::Collider(changes) => changes.resolve(&self.environment).map(drop).map_err(refused),
            Component::Gas(changes) => self.tune_gas(entity, changes).map_err(refused),
            Component::Vent(changes) => changes.resolve(&self.environment).map(drop).map_err(refused),
            Component::Effect(play) => self.effect(play, true).map_err(refused),
            Component::Level(changes) => {
                check_color(changes.color, source).and_then(|()| self.tune_level(entity, changes, source))
            }
            Component::Light(light) => {
                let has_light = &mut self.given(entity).has_light;
                let kind = if *has_light { Ok(()) } else { require(source, "kind") };
                kind.and(check_color(light.color, source)).inspect(|()| *has_light = true)
            }
            _ => Ok(()),
        }
    }

    /// An entry's effect is taken to be over before the next. If it is not, playing leaves out what does not fit.
    fn effect(&mut self, play: &Play, stays: bool) -> Result<(), Error> {
        let room = Playing::of(play.effect.clone()).prepare(0, None, play, &self.environment)?.room;
        self.budget.exchange(0, room)?;
        self.budget.give_back(if stays { 0 } else { room });
        self.playing_parts += if stays { play.effect.weight() } else { 0 };
        if self.playing_parts > MAX_PLAYING_PARTS { Err(Error::TooManyEffects) } else { Ok(()) }
    }

    fn tune_world(&mut self, changes: &WorldSettings) -> Result<(), Error> {
        let scale = self.environment.recipe().scale;
        self.settings = self.settings.clone().overlay(changes);
        self.environment = Environment::with_settings(Space::ThreeD, &self.settings)?;
        let bursts = self.bursts.max(self.environment.recipe().max_particles.into());
        self.budget.exchange(mem::replace(&mut self.bursts, bursts), bursts)?;
        if scale == self.environment.recipe().scale {
            return Ok(());
        }
        for entity in self.entities.keys().copied().collect::<Vec<_>>() {
            if self.given(entity).screen.is_some() {
                self.tune_screen(entity, &ScreenSettings::default())?;
            }
            if self.given(entity).emitter.is_some() {
                self.tune_emitter(entity, &EmitterSettings::default())?;
            }
            if self.given(entity).gas.1 > 0 {
                self.tune_gas(entity, &GasSettings::default())?;
            }
        }
        Ok(())
    }

    fn tune_screen(&mut self, entity: u64, changes: &ScreenSettings) -> Result<(), Error> {
        let (settings, held) = self.given(entity).screen.take().unwrap_or_default();
        let settings = settings.overlay(changes);
        let recipe = settings.resolve(&self.environment)?;
        self.given(entity).screen = Some((settings, self.grow(held, Claim::of_screen(&recipe))?));
        self.hunted.insert(recipe.pursuer_tag);
        Ok(())
    }

    fn tune_emitter(&mut self, entity: u64, changes: &EmitterSettings) -> Result<(), Error> {
        let before = self.given(entity).emitter.take();
        let settings = before.as_ref().map(|it| it.0.clone()).unwrap_or_default().overlay(changes);
        let recipe = settings.resolve(&self.environment)?;
        let (mut grown, held) = (recipe.clone(), before.as_ref().map(|it| it.2).unwrap_or_default());
        if let Some((_, before, _)) = before.filter(|_| settings.capacity.is_none()) {
            grown.capacity = recipe.capacity_after(&before, before.capacity as usize);
        }
        self.given(entity).emitter = Some((settings, recipe, self.grow(held, Claim::of_emitter(&grown))?));
        Ok(())
    }

    fn grow(&mut self, held: Claim, wanted: Claim) -> Result<Claim, Error> {
        let grown = held.grown_to(wanted);
        self.budget.exchange(held.room(), grown.room()).map(|()| grown)
    }

    fn tune_gas(&mut self, entity: u64, changes: &GasSettings) -> Result<(), Error> {
        let (settings, held) = self.given(entity).gas.clone();
        let settings = settings.overlay(changes);
        let recipe = settings.resolve(&self.environment)?;
        let room = held.max(Gas::room_for(&recipe, &self.environment));
        self.budget.exchange(held, room)?;
        self.given(entity).gas = (settings, room);
        self.affected.insert(recipe.affects);
        Ok(())
    }

    fn tune_level(&mut self, entity: u64, changes: &LevelSettings, source: Reader) -> Result<(), Problem> {
        let mut settings = self.given(entity).level.clone();
        settings.change(changes);
        let level = settings.at(entity, Vec3::ZERO);
        if settings.tiles.is_some() {
            World::new(Space::ThreeD).add_level(level.to_level()).map_err(|error| source.error(error))?;
        } else if settings.mesh.is_none() {
            return Err(source.error("it needs \"tiles\" or a \"mesh\""));
        } else if !settings
            .mesh
            .iter()
            .flat_map(|file| file.mesh.all.as_flattened())
            .all(|&corner| in_range(corner * level.scale))
        {
            return Err(source.error("at this scale the mesh reaches beyond 1e9"));
        }
        let old = &self.given(entity).level;
        self.levels += usize::from(old.tiles.is_none() && old.mesh.is_none());
        // While a level is replaced, the world holds both.
        if self.levels >= MAX_LEVELS {
            return Err(source.error("the scene has more levels than a world can hold"));
        }
        self.given(entity).level = settings;
        Ok(())
    }
}

fn require(source: Reader, name: &'static str) -> Result<(), Problem> {
    source.require(name).map(drop)
}

fn check_color(color: Option<Color>, source: Reader) -> Result<(), Problem> {
    match color.is_none_or(|color| rule::COLOR.allows(&color)) {
        true => Ok(()),
        false => Err(source.require("color")?.expected("channels from 0 to 1")),
    }
}

fn warn_of_what_is_idle(components: &[Component], sources: &[Reader]) {
    let has = |wanted: fn(&Component) -> bool| components.iter().any(wanted);
    let has_route = has(|it| matches!(it, Component::Waypoints(route) if !route.is_empty()));
    let is_turned = has(|it| matches!(it, Component::Mesh(mesh) if mesh.yaw.is_some_and(|yaw| yaw.0 != 0.0)));
    for (component, source) in components.iter().zip(sources) {
        let warning = match component {
            Component::CarDrive(_) | Component::Pursue(_) if has_route => {
                "this does nothing while the entity has Waypoints"
            }
            Component::Level(_) if has_route || is_turned => {
                "a level neither moves nor turns with its entity; a Wall does"
            }
            _ => continue,
        };
        source.warn(|| source.error(warning));
    }
}
