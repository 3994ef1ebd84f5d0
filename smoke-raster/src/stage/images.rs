use smoke_core::scene::Playback;

use crate::Textures;

/// Gives a painter the images of a scene's effects. Only those that are new or have changed are decoded.
pub fn add_images(playback: &Playback, textures: &mut Textures) {
    playback.scene().images().for_each(|(name, bytes)| textures.insert_png(name, bytes));
}
