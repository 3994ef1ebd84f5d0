use smoke_core::scene::Playback;

use crate::Textures;

/// Gives a painter the images of a scene's effects. Only those that are new or have changed are decoded.
pub fn add_images(playback: &Playback, textures: &mut Textures) {
    playback.scene().own_images().for_each(|(name, bytes)| textures.lend_png(name, bytes));
    textures.release_unused();
}
