//! A game with no renderer, and other helpers.

use std::process::Command;

use adapter_bevy::prelude::*;
use bevy::prelude::*;
use player_bevy::rig::Rig;

/// The messages so far, as each event's name with its two entities.
#[derive(Resource, Default)]
struct Heard(Vec<(&'static str, Option<Entity>, Option<Entity>)>);

pub fn server(smoke: SmokePlugin) -> Rig {
    let mut rig = Rig::server(smoke);
    rig.init_resource::<Heard>().add_systems(
        Last,
        |mut messages: MessageReader<SmokeMessage>, mut heard: ResMut<Heard>| {
            heard.0.extend(messages.read().map(|message| (message.event.name(), message.entity, message.other)));
        },
    );
    rig
}

/// What cargo prints, in the root of the checkout.
pub fn cargo(arguments: &str) -> String {
    let output =
        Command::new(env!("CARGO")).args(arguments.split(' ')).current_dir(devkit::workspace()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

pub fn at(x: f32, y: f32, z: f32) -> Transform {
    Transform::from_xyz(x, y, z)
}

pub trait Game {
    fn smoke(&mut self) -> &mut Smoke;

    fn spawn(&mut self, bundle: impl Bundle) -> Entity;

    fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_>;

    fn play(&mut self, seconds: f64);

    /// The two entities of each message with this name since the last such call.
    fn heard(&mut self, name: &str) -> Vec<(Option<Entity>, Option<Entity>)>;
}

impl Game for Rig {
    fn smoke(&mut self) -> &mut Smoke {
        self.world_mut().resource_mut::<Smoke>().into_inner()
    }

    fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world_mut().spawn(bundle).id()
    }

    fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.world_mut().entity_mut(entity)
    }

    fn play(&mut self, seconds: f64) {
        (0..(seconds * 10.0).round() as u32).for_each(|_| self.tick(0.1));
    }

    fn heard(&mut self, name: &str) -> Vec<(Option<Entity>, Option<Entity>)> {
        let mut heard = self.world_mut().resource_mut::<Heard>();
        heard.0.extract_if(.., |it| it.0 == name).map(|(_, entity, other)| (entity, other)).collect()
    }
}
