//! Effects as resources.

use std::any::Any;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use fyrox::asset::io::ResourceIo;
use fyrox::asset::loader::{BoxedLoaderFuture, LoaderPayload, ResourceLoader};
use fyrox::asset::state::LoadError;
use fyrox::asset::untyped::{ResourceHeader, UntypedResource};
use fyrox::asset::{Resource, ResourceData};
use fyrox::core::log::Log;
use fyrox::core::parking_lot::Mutex;
use fyrox::core::reflect::{blank_reflect, prelude::*};
use fyrox::core::type_traits::prelude::*;
use fyrox::core::visitor::prelude::*;
use smoke_core::{Effect, Reach, World};
use smoke_raster::Textures;

/// An effect file, with the images that it names. Its name must end in `.effect`.
///
/// Request one from the resource manager, and play it through [`SceneSmoke::load_effect`](crate::SceneSmoke::load_effect) or a
/// [`SmokeEffect`](crate::SmokeEffect). When Fyrox reloads it, its runs start again. A broken file is logged, and the last
/// good one goes on.
#[derive(Clone, Debug, Default, TypeUuidProvider)]
#[type_uuid(id = "8e41c7d5-30b9-4a6f-9c12-d57f2ab86e04")]
pub struct EffectFile(Arc<Contents>);

#[derive(Debug, Default)]
struct Contents {
    effect: Effect,
    images: Vec<(String, Vec<u8>)>,
}

impl EffectFile {
    /// What the file holds. To play it with its images, use [`load_effect`](crate::SceneSmoke::load_effect).
    pub fn effect(&self) -> &Effect {
        &self.0.effect
    }
}

impl Reflect for EffectFile {
    blank_reflect!();
}

/// A scene keeps only which file it is.
impl Visit for EffectFile {
    fn visit(&mut self, _: &str, _: &mut Visitor) -> VisitResult {
        Ok(())
    }
}

impl ResourceData for EffectFile {
    fn type_uuid(&self) -> Uuid {
        <Self as TypeUuidProvider>::type_uuid()
    }

    fn save(&mut self, _: &Path) -> Result<(), Box<dyn Error>> {
        Err("an effect is saved by its own editor".into())
    }

    fn can_be_saved(&self) -> bool {
        false
    }

    fn try_clone_box(&self) -> Option<Box<dyn ResourceData>> {
        Some(Box::new(self.clone()))
    }
}

/// Loads [`EffectFile`]s. The plugin's own reads images from within the game's [assets](Reach::Assets), such as `data`.
///
/// To narrow or widen that, put one of your own in its place: `resource_manager.add_loader(EffectLoader::within(reach))`.
#[derive(Clone, Debug, Default)]
pub struct EffectLoader(Reach);

impl EffectLoader {
    /// One that reads images within this reach.
    pub fn within(reach: Reach) -> Self {
        Self(reach)
    }
}

impl ResourceLoader for EffectLoader {
    fn extensions(&self) -> &[&str] {
        &["effect"]
    }

    fn data_type_uuid(&self) -> Uuid {
        <EffectFile as TypeUuidProvider>::type_uuid()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        let reach = self.0.clone();
        Box::pin(async move {
            let (bytes, name) = (io.load_file(&path).await.map_err(LoadError::new)?, path.to_string_lossy());
            // Fyrox's own report of a reload that failed is easily missed.
            let effect = Effect::load(&bytes, &name).inspect_err(|error| Log::err(error.to_string()));
            let (effect, mut images) = (effect.map_err(LoadError::new)?.located_within(&name, &reach), Vec::new());
            for name in effect.image_files().map(String::from).collect::<Vec<_>>() {
                // One that is missing is logged when it is drawn.
                images.extend(io.load_file(name.as_ref()).await.ok().map(|bytes| (name, bytes)));
            }
            Ok(LoaderPayload::new(EffectFile(Arc::new(Contents { effect, images }))))
        })
    }
}

/// The files that one scene has played, and its textures.
#[derive(Default)]
pub(crate) struct EffectFiles {
    pub textures: Textures,
    /// Each with what it held when it was last looked at. Fyrox is still free to unload them.
    known: Vec<(Weak<Mutex<ResourceHeader>>, EffectFile)>,
}

impl EffectFiles {
    /// What a resource holds, once it has loaded. It is followed from now on.
    pub fn effect(&mut self, resource: &Resource<EffectFile>) -> Option<Effect> {
        let header = Arc::downgrade(&resource.as_ref().0);
        if let Some((_, file)) = self.known.iter().find(|(known, _)| known.ptr_eq(&header)) {
            return Some(file.effect().clone());
        }
        let file = resource.state().data()?.clone();
        file.0.images.iter().for_each(|(name, bytes)| self.textures.insert_png_of(file.effect(), name, bytes));
        Some(self.known.push_mut((header, file)).1.effect().clone())
    }

    /// Takes up what Fyrox has reloaded, and lets go of what it has unloaded.
    pub fn refresh(&mut self, world: &mut World) {
        self.known.retain(|(header, _)| header.strong_count() > 0);
        self.textures.release_unused();
        for (header, last) in &mut self.known {
            let Some(header) = header.upgrade() else { continue };
            let resource = Resource::<EffectFile>::from(UntypedResource(header));
            let Some(file) = resource.state().data().filter(|file| !Arc::ptr_eq(&file.0, &last.0)).cloned() else {
                continue;
            };
            file.0.images.iter().for_each(|(name, bytes)| self.textures.insert_png_of(file.effect(), name, bytes));
            if let Err(error) = world.reload_effect(last.effect(), file.effect()) {
                Log::err(format!("An effect goes on as it was: {error}"));
            }
            *last = file;
        }
    }
}
