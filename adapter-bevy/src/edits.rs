//! Counts the changes to assets, so that what was made from one can tell that it is out of date.

use bevy::asset::AssetEventSystems;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

#[derive(Resource)]
pub(crate) struct Edits<A: Asset>(HashMap<AssetId<A>, u32>);

impl<A: Asset> Edits<A> {
    pub fn register(app: &mut App) {
        app.insert_resource(Self(HashMap::new())).add_systems(PostUpdate, Self::note.after(AssetEventSystems));
    }

    pub fn count(&self, asset: AssetId<A>) -> u32 {
        self.0.get(&asset).copied().unwrap_or(0)
    }

    /// A server may have no assets at all.
    fn note(mut edits: ResMut<Self>, mut events: If<MessageReader<AssetEvent<A>>>) {
        for event in events.read() {
            match *event {
                AssetEvent::Modified { id } => *edits.0.entry(id).or_default() += 1,
                AssetEvent::Removed { id } => _ = edits.0.remove(&id),
                _ => {}
            }
        }
    }
}
