use super::World;
use crate::Event;
use crate::edges::{Edge, Edges};

impl World {
    /// Takes the place of a running game's world, as a restart or a quick load does.
    ///
    /// Unlike an assignment, it keeps the keys that are down, and the next update reports the difference in who is
    /// blinded or has lost sight. So each `Blinded` that the game has heard of still gets its `Cleared`.
    ///
    /// Emitter handles from before belong to the old world. Drop those that the new one was not saved with.
    pub fn replace(&mut self, mut world: Self) {
        let (mut open, mut news) = (Edges::default(), Vec::new());
        open.replace(|_, next| next.extend(self.troubles()), |_, _| ());
        // The game has not heard of these changes yet.
        for trouble in self.state.pending.iter().filter_map(Trouble::of) {
            _ = open.remove(trouble) || open.insert(trouble);
        }
        open.replace(|_, next| next.extend(world.troubles()), |trouble, edge| news.push(trouble.event(edge)));
        news.extend(world.state.pending.iter().filter(|event| Trouble::of(event).is_none()));
        world.state.pending = news;
        *self.smoke_mut() = world.state;
    }

    fn troubles(&self) -> impl Iterator<Item = Trouble> {
        let blinded =
            self.screens().flat_map(|it| it.blinded().iter().map(|&entity| Trouble::Blind(entity, it.entity())));
        blinded.chain(self.state.lost.keys().iter().map(|&(entity, target)| Trouble::Lost(entity, target)))
    }
}

/// An entity is inside an owner's screen, or has lost sight of a target.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Trouble {
    Blind(u64, u64),
    Lost(u64, u64),
}

impl Trouble {
    fn of(event: &Event) -> Option<Self> {
        match *event {
            Event::Blinded { entity, owner } | Event::Cleared { entity, owner } => Some(Self::Blind(entity, owner)),
            Event::SightLost { entity, target } | Event::SightRegained { entity, target } => {
                Some(Self::Lost(entity, target))
            }
            _ => None,
        }
    }

    fn event(self, edge: Edge) -> Event {
        match (self, edge) {
            (Self::Blind(entity, owner), Edge::Came) => Event::Blinded { entity, owner },
            (Self::Blind(entity, owner), Edge::Went) => Event::Cleared { entity, owner },
            (Self::Lost(entity, target), Edge::Came) => Event::SightLost { entity, target },
            (Self::Lost(entity, target), Edge::Went) => Event::SightRegained { entity, target },
        }
    }
}
