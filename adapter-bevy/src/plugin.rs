use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::input::InputSystems;
use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;
use smoke_core::{Space, World, WorldSettings};

use crate::{Smoke, components, effects, events, follow, history, input};

/// Adds the [`Smoke`] resource, steps it each frame, and draws it if the app has a renderer.
///
/// ```
/// # use adapter_bevy::*;
/// # use bevy::prelude::*;
/// let billow = WorldSettings::default().with_look(Look::Billow);
/// App::new().add_plugins((MinimalPlugins, SmokePlugin::with_settings(Space::ThreeD, billow)?));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct SmokePlugin {
    world: World,
    schedule: InternedScheduleLabel,
    reads_keyboard: bool,
}

/// The plugin's systems, for a game to order its own by.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SmokeSystems {
    /// Reads the keyboard, in `PreUpdate`. Give it a run condition to keep a chat box's keys from deploying screens.
    Input,
    /// Reads the components, moves the smoke on and sends its events. It runs in `PostUpdate`, or the
    /// [schedule](SmokePlugin::in_schedule) of the game's choosing. If you give it a run condition, give `Input` the same one.
    Step,
    /// Works out what each camera sees, in `Last`.
    Draw,
}

impl SmokePlugin {
    /// For a 2D game, whose lengths are pixels.
    pub fn new_2d() -> Self {
        Self::of(World::new(Space::YUp))
    }

    /// For a 3D game, whose lengths are metres.
    pub fn new_3d() -> Self {
        Self::of(World::new(Space::ThreeD))
    }

    /// With settings for the whole world. Bevy's 2D space is [`Space::YUp`].
    ///
    /// # Errors
    /// Names the first setting that has an impossible value.
    pub fn with_settings(space: Space, settings: WorldSettings) -> Result<Self, smoke_core::Error> {
        World::with_settings(space, settings).map(Self::of)
    }

    fn of(world: World) -> Self {
        Self { world, schedule: PostUpdate.intern(), reads_keyboard: true }
    }

    /// Steps the smoke in another schedule, by that schedule's `Time`: `FixedPostUpdate`, say, or `GgrsSchedule`.
    #[must_use]
    pub fn in_schedule(self, schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern(), ..self }
    }

    /// Leaves the keyboard alone, as an online game must. Only [`Smoke::deploy`] then deploys screens.
    #[must_use]
    pub fn without_keyboard(self) -> Self {
        Self { reads_keyboard: false, ..self }
    }
}

impl Plugin for SmokePlugin {
    fn build(&self, app: &mut App) {
        components::register(app);
        events::register(app);
        effects::register(app);
        #[cfg(feature = "mesh")]
        crate::edits::Edits::<Mesh>::register(app);
        app.insert_resource(Smoke::new(self.world.clone()));
        app.add_systems(
            self.schedule,
            (follow::sync.map(drop), step, history::record).chain().in_set(SmokeSystems::Step),
        );
        if self.reads_keyboard {
            let read_keys = input::read_keys.in_set(SmokeSystems::Input).after(InputSystems);
            app.add_message::<KeyboardInput>().add_systems(PreUpdate, read_keys);
        }
        #[cfg(feature = "render")]
        crate::render::build(app);
    }

    fn finish(&self, app: &mut App) {
        effects::register(app);
        #[cfg(feature = "render")]
        crate::render::finish(app);
    }
}

fn step(mut smoke: ResMut<Smoke>, time: Res<Time>, mut commands: Commands) {
    smoke.update(time.delta_secs_f64());
    events::report(&smoke, &mut commands);
    smoke.following.forget_released();
}
