//! The demo as the command line asks for it, with a scene file that is read again whenever it is saved.

use std::error::Error;
use std::time::{Duration, Instant};

use adapter_macroquad::scene::{Direct, Playback, Scene};
use adapter_macroquad::text::FileWatch;
use anyhow::Result;
use devkit::DemoOptions;

use crate::demo::Script;

const POLL: Duration = Duration::from_millis(200);

pub struct Watched {
    options: DemoOptions,
    scene: Scene,
    file: Option<FileWatch>,
    looked_at: Instant,
}

impl Watched {
    pub fn open(options: DemoOptions) -> Result<Self> {
        let file = devkit::demo::watch(&options);
        let scene = devkit::demo::load(&options)?;
        Ok(Self { options, scene, file, looked_at: Instant::now() })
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
        let file = self.file.as_mut().filter(|_| self.looked_at.elapsed() > POLL)?;
        self.looked_at = Instant::now();
        if !file.poll() {
            return None;
        }
        let loaded = devkit::demo::load(&self.options).and_then(|scene| self.playback(&scene));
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
