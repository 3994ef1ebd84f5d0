use macroquad::file::load_file;
use macroquad::time::get_time;
use smoke_core::text::FileError;
use smoke_core::{Effect, Reach, World};

use crate::{Painter, log};

/// How often the files are read again, in seconds.
const POLL: f64 = 0.5;

/// An effect that follows its file. Play it as you would an [`Effect`].
///
/// ```no_run
/// # use adapter_macroquad::*;
/// # async fn game(mut world: World, mut painter: Painter) -> Result<(), Box<dyn std::error::Error>> {
/// let mut blast = EffectFile::load("assets/blast.effect", &mut painter).await?;
/// world.play_at([320.0, 180.0], &blast)?;
/// // Each frame, while you work on it:
/// blast.refresh(&mut world, &mut painter).await;
/// # Ok(()) }
/// ```
#[derive(Debug)]
pub struct EffectFile {
    path: String,
    reach: Reach,
    effect: Effect,
    error: Option<LoadError>,
    read_at: f64,
}

/// Why an effect file was not loaded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// There is no such file, or it is closed to us.
    #[error("cannot read {path}: {cause}")]
    #[non_exhaustive]
    Read {
        /// As it was given.
        path: String,
        /// What the system said.
        cause: String,
    },
    /// It is no sound effect file.
    #[error(transparent)]
    File(#[from] FileError),
}

impl EffectFile {
    /// Reads a file with macroquad's `load_file`, and gives the painter the images that it names within the game's
    /// [assets](Reach::Assets). They go when it is dropped and has played out.
    ///
    /// # Errors
    /// If the file cannot be read or is not sound. An image that is missing is no error: it is logged when it is drawn.
    pub async fn load(path: &str, painter: &mut Painter) -> Result<Self, LoadError> {
        Self::load_within(path, Reach::Assets, painter).await
    }

    /// As [`load`](Self::load), for images that may be elsewhere.
    ///
    /// # Errors
    /// As for that.
    pub async fn load_within(path: &str, reach: Reach, painter: &mut Painter) -> Result<Self, LoadError> {
        let effect = read(path, &reach, painter).await?;
        Ok(Self { path: path.into(), reach, effect, error: None, read_at: get_time() })
    }

    /// Takes up what has been saved since, and starts the world's runs of the effect again. If the file is broken, that is
    /// logged and the last good one goes on. It reads the files twice a second, and on the web does nothing.
    pub async fn refresh(&mut self, world: &mut World, painter: &mut Painter) {
        if cfg!(target_arch = "wasm32") || get_time() < self.read_at + POLL {
            return;
        }
        self.read_at = get_time();
        match read(&self.path, &self.reach, painter).await {
            Ok(effect) => {
                if let Err(error) = world.reload_effect(&self.effect, &effect) {
                    log(&format!("{}: {error}", self.path));
                }
                (self.effect, self.error) = (effect, None);
            }
            Err(error) if self.error.as_ref() != Some(&error) => log(&self.error.insert(error).to_string()),
            Err(_) => {}
        }
    }

    /// What the file held when it was last sound.
    pub fn effect(&self) -> &Effect {
        &self.effect
    }

    /// What is wrong with the file as it is now, for a game to show.
    pub fn error(&self) -> Option<&LoadError> {
        self.error.as_ref()
    }
}

impl From<&EffectFile> for Effect {
    fn from(file: &EffectFile) -> Self {
        file.effect.clone()
    }
}

async fn read(path: &str, reach: &Reach, painter: &mut Painter) -> Result<Effect, LoadError> {
    let bytes = load_file(path).await.map_err(|error| {
        let cause = match error {
            macroquad::Error::FileError { kind: macroquad::miniquad::fs::Error::IOError(cause), .. } => {
                cause.to_string()
            }
            _ => "it was not found".into(),
        };
        LoadError::Read { path: path.into(), cause }
    })?;
    let effect = Effect::load(&bytes, path)?.located_within(path, reach);
    for name in effect.image_files() {
        if let Ok(bytes) = load_file(name).await {
            painter.textures_mut().insert_png_of(&effect, name, &bytes);
        }
    }
    Ok(effect)
}
