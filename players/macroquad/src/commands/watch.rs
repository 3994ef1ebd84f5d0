//! The demo as the command line asks for it, with a scene file that is read again whenever it is saved.

use std::error::Error;
use std::time::{Duration, Instant};

use adapter_macroquad::scene::{Direct, Playback, Scene};
use anyhow::Result;
use devkit::DemoOptions;

use crate::demo::Script;
use crate::host::{Version, version};

const POLL: Duration = Duration::from_millis(200);

pub struct Watched {
    options: DemoOptions,
    scene: Scene,
    version: Option<Version>,
    looked_at: Instant,
}

impl Watched {
    pub fn open(options: DemoOptions) -> Result<Self> {
        let version = options.scene.as_deref().and_then(version);
        let scene = devkit::demo::load(&options)?;
        Ok(Self { options, scene, version, looked_at: Instant::now() })
    }

    fn playback(&self, scene: &Scene) -> Result<Playback> {
        devkit::demo::start(&self.options, scene, &mut Direct)
    }
}

impl Script for Watched {
    fn start(&self) -> Result<Playback, Box<dyn Error>> {
        Ok(self.playback(&self.scene)?)
    }

    fn reload(&mut self) -> Option<Result<Playback, String>> {
        let path = self.options.scene.as_deref().filter(|_| self.looked_at.elapsed() > POLL)?;
        self.looked_at = Instant::now();
        let version = version(path);
        if std::mem::replace(&mut self.version, version) == version {
            return None;
        }
        let loaded = devkit::load_scene(path).and_then(|scene| self.playback(&scene));
        match &loaded {
            Ok(playback) => self.scene = playback.scene().clone(),
            Err(error) => devkit::say(format_args!("error: {error:#}")),
        }
        Some(loaded.map_err(|error| format!("{error:#}")))
    }

    fn frame_seconds(&self) -> Option<f64> {
        self.options.timing.fps.map(f64::recip)
    }

    fn is_over(&self, playback: &Playback) -> bool {
        self.options.timing.seconds.is_some_and(|end| playback.time() >= end)
    }
}
