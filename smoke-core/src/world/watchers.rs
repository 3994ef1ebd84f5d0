use std::mem;

use super::World;
use crate::settings::{rule, settings};
use crate::state::Edge;
use crate::{Environment, Error, Event, Layer, Vec3};

settings! {
    /// How one entity looks at another.
    ///
    /// ```
    /// # use smoke_core::*;
    /// # let (mut world, guard, thief) = (World::new(Space::ThreeD), 1, 2);
    /// let head = [0.0, 1.7, 0.0];
    /// world.watch_with(guard, thief, WatchSettings::default().with_eye_offset(head).with_target_offset(head))?;
    /// # Ok::<(), Error>(())
    /// ```
    WatchSettings => WatchRecipe, |_, _environment: &Environment| {
        "Watcher" {
            /// Where the watcher's eye is, along its own axes.
            eye_offset, with_eye_offset(point, "Option<[f32; 3]>"): Vec3 = Vec3::ZERO, rule::VECTOR;
            /// The point that it looks at, along the target's own axes.
            target_offset, with_target_offset(point, "Option<[f32; 3]>"): Vec3 = Vec3::ZERO, rule::VECTOR;
            /// The layers under this one hide nothing. Give `Sprite` in a 2D game that draws the target over the bottom
            /// layer. Default bottom.
            lowest_layer, with_lowest_layer(value): Layer = Layer::Bottom;
        }
    }
}

impl WatchSettings {
    /// Checks the settings and fills in the defaults.
    ///
    /// # Errors
    /// Names the first setting that has an impossible value.
    pub fn resolve(&self, environment: &Environment) -> Result<WatchRecipe, Error> {
        self.over(self.with_defaults(environment))
    }
}

impl World {
    /// Follows the [visibility](Self::visibility) from one entity to another, and reports when it is lost and regained.
    pub fn watch(&mut self, entity: u64, target: u64) {
        self.state.entity(entity);
        self.state.entity(target);
        self.state.watched.insert((entity, target));
    }

    /// As [`watch`](Self::watch), with these settings in place of any that the pair has.
    ///
    /// # Errors
    /// Names the first setting that has an impossible value.
    pub fn watch_with(&mut self, entity: u64, target: u64, settings: WatchSettings) -> Result<(), Error> {
        settings.resolve(self.environment())?;
        self.watch(entity, target);
        let given = &mut self.state.watch_settings;
        let place = given.partition_point(|&(pair, _)| pair < (entity, target));
        let old = usize::from(given.get(place).is_some_and(|&(pair, _)| pair == (entity, target)));
        given
            .splice(place..place + old, (settings != WatchSettings::default()).then_some(((entity, target), settings)));
        Ok(())
    }

    /// Stops following a line of sight. If it was lost, the next update reports it regained.
    pub fn unwatch(&mut self, entity: u64, target: u64) {
        self.unwatch_where(|pair| pair == (entity, target));
    }

    /// Whether a watcher had its target in sight after the last update. For a pair that is not watched it looks now,
    /// and an entity that the world does not know neither sees nor is seen.
    pub fn sees(&self, entity: u64, target: u64) -> bool {
        if self.state.watched.contains((entity, target)) {
            return !self.state.lost.contains((entity, target));
        }
        self.pose(entity).is_some() && self.pose(target).is_some() && !self.is_hidden(entity, target, false)
    }

    /// Every pair of a watcher and its target.
    pub fn watchers(&self) -> impl Iterator<Item = (u64, u64)> {
        self.state.watched.keys().iter().copied()
    }

    /// The one rule for whether an entity has lost sight of another, given whether it had.
    pub(crate) fn is_hidden(&self, entity: u64, target: u64, was_hidden: bool) -> bool {
        let given = &self.state.watch_settings;
        let given = given.binary_search_by_key(&(entity, target), |&(pair, _)| pair).ok().map(|place| &given[place].1);
        let recipe = given.cloned().unwrap_or_default().with_defaults(self.environment());
        self.is_hidden_with(entity, target, &recipe, was_hidden)
    }

    pub(crate) fn is_hidden_with(&self, entity: u64, target: u64, recipe: &WatchRecipe, was_hidden: bool) -> bool {
        let [from, to] = [(entity, recipe.eye_offset), (target, recipe.target_offset)].map(|(end, offset)| {
            let pose = self.state.entities.path(end).to;
            if offset == Vec3::ZERO { pose.position } else { pose.position + pose.axes(self.space()) * offset }
        });
        let sight = self.sight().with_lowest_layer(recipe.lowest_layer).ignoring(entity).ignoring(target);
        let (seen, limits) = (sight.visibility(from, to), self.recipe());
        if was_hidden { seen <= limits.sight_regained_above } else { seen < limits.sight_lost_below }
    }

    pub(super) fn unwatch_where(&mut self, chosen: impl Fn((u64, u64)) -> bool) {
        let state = &mut self.state;
        state.watch_settings.retain(|&(pair, _)| !chosen(pair));
        state.watched.replace(
            |watched, next| next.extend(watched.iter().filter(|&&pair| !chosen(pair))),
            |(entity, target), _| {
                if state.lost.remove((entity, target)) {
                    state.pending.push(Event::SightRegained { entity, target });
                }
            },
        );
    }

    pub(super) fn update_watchers(&mut self) {
        self.scratch.sight.expect(self.state.watched.keys().len());
        let (mut lost, mut events) = (mem::take(&mut self.state.lost), mem::take(&mut self.events));
        lost.replace(
            |before, next| {
                next.extend(
                    self.watchers().filter(|&pair| self.is_hidden(pair.0, pair.1, before.binary_search(&pair).is_ok())),
                )
            },
            |(entity, target), edge| match edge {
                Edge::Came => events.push(Event::SightLost { entity, target }),
                Edge::Went => events.push(Event::SightRegained { entity, target }),
            },
        );
        (self.state.lost, self.events) = (lost, events);
    }
}
