//! `trace`: a scene's events, as JSON lines.

use std::io::{ErrorKind, IsTerminal, Write, stdout};

use anyhow::{Context, Result};
use serde::Serialize;
use smoke_core::scene::{Host, Playback, Probe};
use smoke_core::{Event, GasKind, PartName, Vec3};

use crate::files::{self, Output};
use crate::frames::Frames;
use crate::progress::Progress;
use crate::{TraceOptions, load_scene};

const FPS: f64 = 60.0;
/// Long enough for a default screen to clear and recharge.
const TAIL_SECONDS: f64 = 10.0;
const ALWAYS_SERIALIZES: &str = "text and numbers always serialize";

/// A trace in progress. A player calls [`step`](Self::step) until it returns false, and then [`finish`](Self::finish).
pub struct Trace {
    playback: Playback,
    frames: Frames,
    save: Option<Output>,
    progress: Progress,
}

impl Trace {
    /// Plays it all in one go.
    pub fn run(options: &TraceOptions, host: &mut dyn Host) -> Result<()> {
        let mut trace = Self::open(options, host)?;
        while trace.step(host)? {}
        trace.finish()
    }

    /// Loads the scene, and the save to go on from, if any.
    pub fn open(options: &TraceOptions, host: &mut dyn Host) -> Result<Self> {
        let scene = load_scene(&options.scene)?;
        let save = options.save.as_ref().map(|path| Output::create(path, Some(&options.scene))).transpose()?;
        let mut playback = match &options.resume {
            Some(path) => Playback::resume_with_host(&scene, &files::read_save(path)?, host)
                .with_context(|| format!("cannot resume from {}", path.display()))?,
            None => Playback::with_host(&scene, host).with_context(|| options.scene.display().to_string())?,
        };
        options.timing.press_keys(&mut playback);
        let frames = Frames::new(&options.timing, &playback, FPS, TAIL_SECONDS)?;
        let progress = Progress::new("tracing", frames.count(), !stdout().is_terminal());
        Ok(Self { playback, frames, save, progress })
    }

    /// Plays a frame and prints its events, or returns false after the last.
    pub fn step(&mut self, host: &mut dyn Host) -> Result<bool> {
        if !self.frames.advance(&mut self.playback, host) {
            return Ok(false);
        }
        self.playback.events().iter().try_for_each(|event| self.print(&event_line(&self.playback, event)))?;
        self.playback.probes().iter().try_for_each(|probe| self.print(&probe_line(&self.playback, probe)))?;
        self.progress.report(self.frames.played(), self.frames.count());
        Ok(true)
    }

    /// The scene, as it stands now.
    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    /// Prints the last line, and writes the save.
    pub fn finish(self) -> Result<()> {
        let world = self.playback.world();
        let (t, counts, hash) = (self.playback.time(), world.counts(), world.hash());
        let (particles, spawned, refused) = (counts.particles, counts.spawned, counts.refused);
        self.print(&format!(
            r#"{{"t":{t:?},"event":"end","particles":{particles},"spawned":{spawned},"refused":{refused},"hash":"{hash:016x}"}}"#
        ))?;
        if let Some(save) = self.save {
            save.writer()?.write_all(&self.playback.save()).with_context(|| save.failure())?;
            save.commit()?;
        }
        Ok(())
    }

    /// A closed pipe ends the run, unless there is still a save to write.
    fn print(&self, line: &str) -> Result<()> {
        match writeln!(stdout(), "{line}") {
            Err(error) if error.kind() == ErrorKind::BrokenPipe && self.save.is_some() => Ok(()),
            printed => printed.context("cannot print the trace"),
        }
    }
}

/// One of the last frame's events, as the trace prints it.
pub fn event_line(playback: &Playback, event: &Event) -> String {
    let name = |entity: u64| playback.scene().name(entity);
    let entity_id = event.entity().and_then(name);
    let mut line = Line { t: playback.time(), event: event.name(), entity_id, ..Line::default() };
    match *event {
        Event::Deployed { charges, .. } | Event::Recharged { charges, .. } => line.charges = Some(charges),
        Event::Dropped { position, .. } => line.position = Some(position),
        Event::Blinded { owner, .. } | Event::Cleared { owner, .. } => line.screen_entity_id = name(owner),
        Event::SightLost { target, .. } | Event::SightRegained { target, .. } => line.target_id = name(target),
        Event::GasEntered { kind, .. }
        | Event::GasLeft { kind, .. }
        | Event::GasSmothered { kind, .. }
        | Event::GasFinished { kind, .. } => line.kind = Some(kind),
        Event::ParticleHit { part, position, normal, .. } => {
            (line.part, line.position, line.normal) = (Some(part), Some(position), Some(normal));
        }
        Event::ParticleDied { part, position, .. } => (line.part, line.position) = (Some(part), Some(position)),
        _ => {}
    }
    serde_json::to_string(&line).expect(ALWAYS_SERIALIZES)
}

/// What one of the last frame's probes measured, as the trace prints it.
pub fn probe_line(playback: &Playback, probe: &Probe) -> String {
    #[derive(Serialize)]
    struct Line<'a> {
        t: f64,
        event: &'a str,
        name: &'a str,
        transmittance: f32,
        visibility: f32,
        density: f32,
        concentration: f32,
        amount: f32,
    }
    let &Probe { ref name, transmittance, visibility, density, concentration, amount, .. } = probe;
    let line =
        Line { t: playback.time(), event: "probe", name, transmittance, visibility, density, concentration, amount };
    serde_json::to_string(&line).expect(ALWAYS_SERIALIZES)
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Line<'a> {
    t: f64,
    event: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    entity_id: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    screen_entity_id: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    target_id: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    charges: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<Vec3>,
    #[serde(skip_serializing_if = "Option::is_none")]
    normal: Option<Vec3>,
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<GasKind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    part: Option<PartName>,
}
