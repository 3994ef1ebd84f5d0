//! `render`: says which frames to draw, and takes the pictures.

use std::fs::File;
use std::io::{BufWriter, Write, stdout};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use smoke_core::Vec2;
use smoke_core::scene::{Document, Host, Playback};
use smoke_raster::Still;

use crate::files::{self, Output};
use crate::frames::Frames;
use crate::picture::Film;
use crate::progress::Progress;
use crate::webp::WebpFilm;
use crate::{RenderOptions, say, scene_of, workspace};

const SHOWCASE: &str = "scenes/showcase.json";
const SIZE: [u32; 2] = [960, 540];
const ANIMATION_SIZE: [u32; 2] = [768, 432];
const FPS: f64 = 60.0;
const ANIMATION_FPS: f64 = 30.0;
/// Short enough that the last smoke is still thick.
const TAIL_SECONDS: f64 = 2.0;
const OTHER_FORMATS: [&str; 8] = ["avif", "bmp", "gif", "jpeg", "jpg", "mp4", "svg", "webm"];

/// What to draw.
#[derive(Clone, Copy, Debug)]
pub enum Frame<'a> {
    /// A still.
    Still(&'a Still),
    /// A scene, as it stands now.
    Scene(&'a Playback),
}

enum Subject {
    Still(Still),
    Scene(Box<Playback>, Frames),
}

enum Encoder {
    Png(Box<Film<BufWriter<File>>>),
    Webp(WebpFilm<BufWriter<File>>),
}

impl Encoder {
    fn new(output: &Output, size: [u32; 2], animation: Option<(u32, f64)>) -> Result<Self> {
        let file = BufWriter::new(output.writer()?);
        Ok(match output.path().extension().is_some_and(|it| it.eq_ignore_ascii_case("webp")) {
            true => Self::Webp(WebpFilm::new(file, size, animation.map(|(_, fps)| fps))?),
            false => Self::Png(Film::new(file, size, animation)?.into()),
        })
    }

    fn add(&mut self, rgba: &[u8]) -> Result<()> {
        match self {
            Self::Png(film) => film.add(rgba),
            Self::Webp(film) => film.add(rgba),
        }
    }

    fn finish(self) -> Result<()> {
        match self {
            Self::Png(film) => film.finish(),
            Self::Webp(film) => film.finish(),
        }
    }
}

/// A picture in the making. A player draws each [`next_frame`](Self::next_frame) and [`submit`](Self::submit)s it.
pub struct Render {
    subject: Subject,
    size: [u32; 2],
    is_animated: bool,
    output: Output,
    film: Encoder,
    progress: Progress,
    submitted: u64,
    wanted: u64,
    asked_at: Instant,
    repaints: Vec<Duration>,
}

impl Render {
    /// Loads the scene or the still, and makes sure that the picture can be written.
    pub fn open(options: &RenderOptions, host: &mut dyn Host) -> Result<Self> {
        let file = options.file.clone().unwrap_or_else(|| workspace().join(SHOWCASE));
        let is_animated = options.animate || (options.file.is_none() && options.time.is_none());
        let (bytes, name) = (files::read_scene(&file)?, file.display().to_string());
        let document = Document::parse(&bytes, &name)?;
        let subject = if document.has_number("width") {
            Subject::Still(still(document.read()?, options).context(name.clone())?)
        } else {
            let scene = scene_of(&document, &file)?;
            let mut playback = Playback::with_host(&scene, host).context(name.clone())?;
            if let Some(look) = options.look {
                playback.world_mut().tune(|settings| settings.with_look(look))?;
            }
            options.timing.press_keys(&mut playback);
            let fps = if is_animated { ANIMATION_FPS } else { FPS };
            let frames = Frames::new(&options.timing, &playback, fps, TAIL_SECONDS)?;
            Subject::Scene(playback.into(), frames)
        };
        let (size, animation) = match &subject {
            Subject::Still(still) => ([still.width, still.height], None),
            Subject::Scene(_, frames) if is_animated => (options.size.unwrap_or(ANIMATION_SIZE), Some(frames)),
            Subject::Scene(..) => (options.size.unwrap_or(SIZE), None),
        };
        let count = |frames: &Frames| u32::try_from(frames.count()).context("the animation has too many frames");
        let animation = animation.map(|frames| count(frames).map(|count| (count, frames.fps))).transpose()?;
        let output = Output::create(&output_path(options, &file, is_animated)?, Some(&file))?;
        let film = Encoder::new(&output, size, animation).with_context(|| output.failure())?;
        let frames = if let Subject::Scene(_, frames) = &subject { frames.count() } else { 1 };
        Ok(Self {
            subject,
            size,
            is_animated,
            output,
            film,
            progress: Progress::new("rendering", frames, true),
            submitted: 0,
            wanted: animation.map_or(1 + options.time.map_or(0, |time| time.get().into()), |(count, _)| count.into()),
            asked_at: Instant::now(),
            repaints: Vec::new(),
        })
    }

    /// The picture's width and height.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Plays up to the next frame to draw, if there is one.
    pub fn next_frame(&mut self, host: &mut dyn Host) -> Option<Frame<'_>> {
        if self.submitted == self.wanted {
            return None;
        }
        let frame = match &mut self.subject {
            Subject::Still(still) => Frame::Still(still),
            Subject::Scene(playback, frames) => {
                while frames.advance(playback, host) && !self.is_animated {
                    self.progress.report(frames.played(), frames.count());
                }
                Frame::Scene(playback)
            }
        };
        self.asked_at = Instant::now();
        Some(frame)
    }

    /// Takes the frame's RGBA pixels, top row first.
    pub fn submit(&mut self, rgba: &[u8]) -> Result<()> {
        if self.is_animated || self.submitted == 0 {
            self.film.add(rgba).with_context(|| self.output.failure())?;
        } else {
            self.repaints.push(self.asked_at.elapsed());
        }
        self.submitted += 1;
        if self.wanted > 1 {
            self.progress.report(self.submitted, self.wanted);
        }
        Ok(())
    }

    /// Puts the file in place, and says where.
    pub fn finish(mut self) -> Result<()> {
        drop(self.progress);
        ensure!(self.submitted == self.wanted, "the player stopped before the last frame");
        self.film.finish().with_context(|| self.output.failure())?;
        let (path, [width, height]) = (self.output.path().to_owned(), self.size);
        self.output.commit()?;
        let frames = if self.is_animated { format!(", {} frames; a browser plays it", self.wanted) } else { "".into() };
        say(format_args!("wrote {} ({width}x{height}{frames})", path.display()));
        self.repaints.sort_unstable();
        if let Some(median) = self.repaints.get(self.repaints.len() / 2) {
            writeln!(stdout(), "{:.3}", median.as_secs_f64() * 1e3)?;
        }
        Ok(())
    }
}

fn output_path(options: &RenderOptions, input: &Path, is_animated: bool) -> Result<PathBuf> {
    let Some(path) = options.output.clone() else {
        let folder = workspace().join("target/renders");
        std::fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
        // The showcase is for passing on, so it is small.
        let format = if is_animated && options.file.is_none() { "webp" } else { "png" };
        return Ok(folder.join(input.file_name().unwrap_or_default()).with_extension(format));
    };
    let names_other_format =
        path.extension().is_some_and(|it| OTHER_FORMATS.iter().any(|other| it.eq_ignore_ascii_case(other)));
    ensure!(!names_other_format, "cannot write {}: pictures and animations are PNG or WebP files", path.display());
    Ok(path)
}

/// A still in the look and at the size that the options ask for. It is scaled to fit.
fn still(mut still: Still, options: &RenderOptions) -> Result<Still> {
    ensure!(!options.animate, "a still is one frame, so --animate does not apply");
    still.view()?;
    still.look = options.look.unwrap_or(still.look);
    if let Some([width, height]) = options.size {
        let (old, new) = (Vec2::new(still.width as f32, still.height as f32), Vec2::new(width as f32, height as f32));
        let scale = (new / old).min_element();
        let corner = (new - old * scale) / 2.0;
        for ship in &mut still.ships {
            let [x, y, width, height] = ship.rect.map(|length| length * scale);
            ship.rect = [corner.x + x, corner.y + y, width, height];
        }
        (still.width, still.height, still.camera.zoom) = (width, height, still.camera.zoom * scale);
    }
    Ok(still)
}
