//! Effects as assets.

use bevy::asset::io::Reader;
use bevy::asset::{AssetEventSystems, AssetLoader, LoadContext};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use smoke_core::{Effect, Reach};

use crate::{Smoke, SmokeSystems};

/// An effect file, with the images that it names. `asset_server.load("blast.effect")` loads one.
///
/// When Bevy watches its files, saving the effect or an image starts its runs again. A broken file is logged, and the
/// last good one goes on.
///
/// ```
/// # use adapter_bevy::prelude::*;
/// # use bevy::prelude::*;
/// # #[derive(Resource)] struct Blast(Handle<EffectFile>);
/// fn blow_up(blast: Res<Blast>, files: Res<Assets<EffectFile>>, mut smoke: ResMut<Smoke>) -> Result {
///     if let Some(blast) = files.get(&blast.0) {
///         smoke.play_at(Vec3::ZERO, blast)?;
///     }
///     Ok(())
/// }
/// ```
#[derive(Asset, TypePath, Clone, Debug)]
#[type_path = "adapter_bevy"]
pub struct EffectFile {
    effect: Effect,
    #[cfg(feature = "render")]
    images: Vec<(String, Vec<u8>)>,
}

impl EffectFile {
    /// What the file holds.
    pub fn effect(&self) -> &Effect {
        &self.effect
    }
}

impl From<&EffectFile> for Effect {
    fn from(file: &EffectFile) -> Self {
        file.effect.clone()
    }
}

/// Loads [`EffectFile`]s. The plugin's own reads images from anywhere in the effect's asset source, and from nowhere else.
///
/// To narrow or widen that, register one of your own after the plugin:
/// `app.register_asset_loader(EffectLoader::within(Reach::Assets))`.
#[derive(TypePath, Clone, Debug, Default)]
#[type_path = "adapter_bevy"]
pub struct EffectLoader(Option<Reach>);

impl EffectLoader {
    /// One that reads images within this reach.
    pub fn within(reach: Reach) -> Self {
        Self(Some(reach))
    }
}

impl AssetLoader for EffectLoader {
    type Asset = EffectFile;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, reader: &mut dyn Reader, (): &(), context: &mut LoadContext<'_>) -> Result<EffectFile> {
        let (mut bytes, path) = (Vec::new(), context.path().to_string());
        reader.read_to_end(&mut bytes).await?;
        let source = context.path().source().as_str().map(|name| format!("{name}://")).unwrap_or_default();
        let reach = self.0.clone().unwrap_or(Reach::Folder(source.into()));
        let effect = Effect::load(&bytes, &path)?.located_within(&path, &reach);
        // Read in here, they are there for its first frame, and saving one loads the effect again.
        #[cfg(feature = "render")]
        let mut images = Vec::new();
        #[cfg(feature = "render")]
        for name in effect.image_files() {
            // One that is missing is logged when it is drawn.
            let Ok(path) = bevy::asset::AssetPath::try_parse(name) else { continue };
            images.extend(context.read_asset_bytes(path).await.ok().map(|bytes| (name.to_owned(), bytes)));
        }
        Ok(EffectFile {
            effect,
            #[cfg(feature = "render")]
            images,
        })
    }

    fn extensions(&self) -> &[&str] {
        &["effect"]
    }
}

/// A server may have no assets at all, and `AssetPlugin` may come after ours.
pub(crate) fn register(app: &mut App) {
    if app.world().contains_resource::<AssetServer>() && !app.world().contains_resource::<Assets<EffectFile>>() {
        app.init_asset::<EffectFile>().register_asset_loader(EffectLoader::default());
        app.add_systems(PostUpdate, follow_files.after(AssetEventSystems).before(SmokeSystems::Step));
    }
}

fn follow_files(
    mut events: MessageReader<AssetEvent<EffectFile>>,
    files: Res<Assets<EffectFile>>,
    mut last: Local<HashMap<AssetId<EffectFile>, Effect>>,
    mut smoke: ResMut<Smoke>,
    #[cfg(feature = "render")] mut painter: ResMut<crate::SmokePainter>,
) {
    for event in events.read() {
        match *event {
            AssetEvent::Added { id } | AssetEvent::Modified { id } => {
                let Some(file) = files.get(id) else { continue };
                #[cfg(feature = "render")]
                file.images.iter().for_each(|(name, bytes)| painter.textures.insert_png_of(&file.effect, name, bytes));
                if let Some(Err(error)) =
                    last.insert(id, file.effect.clone()).map(|old| smoke.reload_effect(&old, &file.effect))
                {
                    error!("An effect goes on as it was: {error}");
                }
            }
            AssetEvent::Removed { id } => _ = last.remove(&id),
            _ => {}
        }
    }
    #[cfg(feature = "render")]
    painter.bypass_change_detection().textures.release_unused();
}
