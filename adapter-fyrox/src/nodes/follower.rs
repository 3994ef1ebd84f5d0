//! What the world was last given for one node.

use fyrox::scene::node::Node;
use smoke_core::{EmitterId, Error, World};

use super::pose::Placement;
use crate::scripts::{SmokeCollider, SmokeEmitter, SmokeScreen, enabled};

#[derive(Default)]
pub(super) struct Follower {
    pub entity: u64,
    /// The game holds its id, so it is followed whatever is on it.
    pub is_pinned: bool,
    /// In this tick it has a tag or a script, or is watched.
    pub is_wanted: bool,
    /// The world may know it.
    pub is_present: bool,
    tag: String,
    screen: Option<SmokeScreen>,
    collider: Option<SmokeCollider>,
    emitters: Vec<(EmitterId, SmokeEmitter)>,
}

/// The emitters of a restored world, with their entities, until scripts take them over.
#[derive(Default)]
pub(super) struct Orphans(Vec<(u64, EmitterId)>);

impl Orphans {
    pub fn of(world: &World) -> Self {
        Self(world.emitters().filter_map(|(id, entity)| Some((entity?, id))).collect())
    }

    fn take(&mut self, entity: u64) -> Option<EmitterId> {
        let index = self.0.iter().position(|&(owner, _)| owner == entity)?;
        Some(self.0.remove(index).1)
    }
}

impl Follower {
    pub fn new(entity: u64) -> Self {
        Self { entity, ..Self::default() }
    }

    pub fn start_over(&mut self) {
        *self = Self { is_pinned: self.is_pinned, is_present: self.is_present, ..Self::new(self.entity) };
    }

    pub fn release(&mut self, world: &mut World) {
        if std::mem::take(&mut self.is_present) {
            world.remove(self.entity);
            self.start_over();
        }
    }

    pub fn sync(&mut self, node: &Node, at: &Placement, world: &mut World, orphans: &mut Orphans) -> Result<(), Error> {
        self.is_present = true;
        world.place(self.entity, at.position, at.heading);
        self.sync_tags(node.tag(), world);
        // One script's bad settings must not hold up the others.
        let screen = self.sync_screen(enabled(node).next(), world);
        let collider = self.sync_collider(enabled(node).next(), world);
        screen.and(collider).and(self.sync_emitters(node, world, orphans))
    }

    fn sync_tags(&mut self, tag: &str, world: &mut World) {
        if tag == self.tag {
            return;
        }
        for gone in tags(&self.tag).filter(|&old| tags(tag).all(|new| new != old)) {
            world.untag(self.entity, gone);
        }
        for new in tags(tag) {
            world.tag(self.entity, new);
        }
        tag.clone_into(&mut self.tag);
    }

    fn sync_screen(&mut self, script: Option<&SmokeScreen>, world: &mut World) -> Result<(), Error> {
        if script == self.screen.as_ref() {
            return Ok(());
        }
        self.screen = script.cloned();
        match script.map(SmokeScreen::settings) {
            Some(settings) if world.screen(self.entity).is_some() => world.tune_screen(self.entity, |_| settings),
            Some(settings) => world.add_screen(self.entity, settings),
            None => {
                world.remove_screen(self.entity);
                Ok(())
            }
        }
    }

    fn sync_collider(&mut self, script: Option<&SmokeCollider>, world: &mut World) -> Result<(), Error> {
        if script == self.collider.as_ref() {
            return Ok(());
        }
        self.collider = script.cloned();
        match script {
            Some(script) => world.add_collider(self.entity, script.settings()),
            None => {
                world.remove_collider(self.entity);
                Ok(())
            }
        }
    }

    fn sync_emitters(&mut self, node: &Node, world: &mut World, orphans: &mut Orphans) -> Result<(), Error> {
        self.emitters.retain(|&(id, _)| {
            let is_kept = enabled::<SmokeEmitter>(node).any(|script| script.id() == Some(id));
            if !is_kept {
                world.remove_emitter(id);
            }
            is_kept
        });
        // An id from an earlier world could be handed out again.
        for script in node.try_get_scripts::<SmokeEmitter>() {
            script.set_id(script.id().filter(|&id| self.emitters.iter().any(|&(kept, _)| kept == id)));
        }
        enabled(node).map(|script| self.sync_emitter(script, world, orphans)).fold(Ok(()), Result::and)
    }

    fn sync_emitter(&mut self, script: &SmokeEmitter, world: &mut World, orphans: &mut Orphans) -> Result<(), Error> {
        let (id, tuned) = match self.emitters.iter_mut().find(|(id, _)| script.id() == Some(*id)) {
            Some((_, given)) if given == script => return Ok(()),
            Some((id, given)) => {
                given.clone_from(script);
                return world.tune_emitter(*id, |_| script.settings());
            }
            None => match orphans.take(self.entity) {
                Some(id) => (id, world.tune_emitter(id, |_| script.settings())),
                None => (world.add_emitter(self.entity, script.settings())?, Ok(())),
            },
        };
        script.set_id(Some(id));
        self.emitters.push((id, script.clone()));
        tuned
    }
}

/// A node has one tag, so commas part several.
fn tags(tag: &str) -> impl Iterator<Item = &str> {
    tag.split(',').map(str::trim).filter(|tag| !tag.is_empty())
}
