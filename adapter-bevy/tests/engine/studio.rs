//! One app with a renderer, which all the tests share, since Bevy takes long to start and to compile its shaders.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{LazyLock, mpsc};
use std::thread;
use std::time::Duration;

use adapter_bevy::World;
use adapter_bevy::prelude::*;
use bevy::camera::RenderTarget;
use bevy::prelude::*;
use bevy_firework::plugin::ParticleSystemPlugin;
use player_bevy::rig::Rig;

use crate::support::Game;

pub const SIZE: [u32; 2] = [320, 200];
pub const SKY: [u8; 3] = [0x30, 0x48, 0x68];

#[derive(Deref, DerefMut)]
pub struct Studio {
    #[deref]
    rig: Rig,
    pub target: Handle<Image>,
}

type Job = Box<dyn FnOnce(&mut Studio) + Send>;

/// An app cannot change threads, so the tests go to it.
static JOBS: LazyLock<mpsc::Sender<Job>> = LazyLock::new(|| {
    let (jobs, queue) = mpsc::channel::<Job>();
    thread::spawn(move || {
        let mut rig = Rig::new((Rig::offscreen_plugins(), SmokePlugin::new_3d(), ParticleSystemPlugin::default()));
        let mut studio = Studio { target: rig.add_target(SIZE), rig };
        queue.into_iter().for_each(|job| job(&mut studio));
    });
    jobs
});

/// Runs a test in the app, which has a new world of smoke and nothing with a `Transform`, and returns what it does.
pub fn in_studio<T: Send + 'static>(
    space: Space,
    look: Look,
    test: impl FnOnce(&mut Studio) -> T + Send + 'static,
) -> T {
    let (reply, outcome) = mpsc::channel();
    let job = move |studio: &mut Studio| {
        studio.reset(World::with_settings(space, WorldSettings::default().with_look(look)).unwrap());
        _ = reply.send(catch_unwind(AssertUnwindSafe(|| test(studio))));
    };
    JOBS.send(Box::new(job)).expect("Bevy did not start: is there a Vulkan driver?");
    outcome.recv().expect("Bevy did not start: is there a Vulkan driver?").unwrap_or_else(|panic| resume_unwind(panic))
}

impl Studio {
    fn reset(&mut self, smoke: World) {
        let world = self.rig.world_mut();
        let entities: Vec<Entity> = world.query_filtered::<Entity, With<Transform>>().iter(world).collect();
        entities.into_iter().for_each(|entity| _ = world.try_despawn(entity));
        world.insert_resource(SmokePainter::default());
        world.insert_resource(GlobalAmbientLight::default());
        world.insert_resource(ClearColor(Color::srgb_u8(SKY[0], SKY[1], SKY[2])));
        world.resource_mut::<Time<Virtual>>().unpause();
        world.insert_resource(Time::<Fixed>::from_duration(Duration::MAX));
        self.smoke().replace(smoke);
        self.target = self.add_target(SIZE);
    }

    pub fn painter(&mut self) -> &mut SmokePainter {
        self.world_mut().resource_mut::<SmokePainter>().into_inner()
    }

    pub fn camera(&mut self, bundle: impl Bundle) -> Entity {
        let target = RenderTarget::from(self.target.clone());
        self.spawn((target, bundle))
    }

    pub fn picture(&mut self) -> Picture {
        self.settle().unwrap();
        self.last_picture()
    }

    pub fn last_picture(&self) -> Picture {
        let size = self.world().resource::<Assets<Image>>().get(&self.target).unwrap().size().into();
        Picture { size, rgba: self.read(&self.target).unwrap() }
    }
}

#[derive(Clone, PartialEq)]
pub struct Picture {
    pub size: [u32; 2],
    pub rgba: Vec<u8>,
}

impl Picture {
    pub fn at(&self, x: u32, y: u32) -> [u8; 3] {
        let [r, g, b, _] = self.rgba.as_chunks().0[(y * self.size[0] + x) as usize];
        [r, g, b]
    }

    pub fn pixels(&self) -> impl Iterator<Item = [u8; 3]> {
        self.rgba.as_chunks().0.iter().map(|&[r, g, b, _]| [r, g, b])
    }

    pub fn crop(&self, [x, y]: [u32; 2], size: [u32; 2]) -> Self {
        let rows = self.rgba.chunks(4 * self.size[0] as usize).skip(y as usize).take(size[1] as usize);
        Self { size, rgba: rows.flat_map(|row| &row[4 * x as usize..][..4 * size[0] as usize]).copied().collect() }
    }

    /// The largest difference of a channel.
    pub fn gap(&self, other: &Self) -> u8 {
        self.pixels().flatten().zip(other.pixels().flatten()).map(|(a, b)| a.abs_diff(b)).max().unwrap()
    }

    /// The mean of all channels.
    pub fn level(&self) -> f32 {
        self.pixels().flatten().map(f32::from).sum::<f32>() / (3 * self.size[0] * self.size[1]) as f32
    }

    /// The mean difference of a channel.
    pub fn distance(&self, other: &Self) -> f64 {
        tests::distance(self.size, &self.rgba, &other.rgba).mean
    }
}
