//! Effects, from their files to their pixels.

mod editing;
mod extremes;
mod files;
mod playing;
mod reports;
mod rules;
mod sub_emitters;
mod swirls;

use smoke_core::optics::{Ball, EffectLight, Sink, Source, Sprite, SpriteMaterial};
use smoke_core::*;

use crate::support::frames;

/// An effect from the text of its parts.
pub fn effect(parts: &str) -> Effect {
    let text = format!("{{ version: 1, parts: [{parts}] }}");
    Effect::load(text.as_bytes(), "test.effect").unwrap_or_else(|error| panic!("{error}"))
}

/// In metres, with a floor at y = 0.
fn yard() -> World {
    let mut world = World::new(Space::ThreeD);
    world
        .add_level(Level::from_rows(["."; 40].map(|tile| tile.repeat(40)), 2.0).with_position([-40.0, 0.0, -40.0]))
        .unwrap();
    world
}

fn run(world: &mut World, seconds: f64, fps: f64) -> Vec<Event> {
    let mut events = Vec::new();
    for dt in frames(seconds, fps) {
        world.update(dt);
        events.extend(world.events());
    }
    events
}

fn finished(events: &[Event]) -> Vec<(Option<u64>, EffectId)> {
    let report = |event: &Event| {
        if let Event::EffectFinished { entity, effect, .. } = *event { Some((entity, effect)) } else { None }
    };
    events.iter().filter_map(report).collect()
}

/// All that a painter is given, each kind in an order that the way of cutting time cannot change.
#[derive(Debug, Default, PartialEq)]
struct Shown {
    balls: Vec<Ball>,
    sprites: Vec<(String, Sprite)>,
    lamps: Vec<EffectLight>,
    image: String,
}

impl Shown {
    fn by(smoke: &impl Source) -> Self {
        let mut shown = Self::default();
        smoke.visit(&mut shown);
        shown.balls.sort_by_key(|ball| (ball.order, ball.variant));
        shown.sprites.sort_by_key(|(image, sprite)| (image.clone(), sprite.order));
        shown
    }

    fn places(&self, image: &str) -> Vec<Vec3> {
        self.sprites.iter().filter(|(other, _)| other == image).map(|(_, sprite)| sprite.center).collect()
    }
}

impl Sink for Shown {
    fn take(&mut self, balls: &[Ball]) {
        self.balls.extend(balls);
    }

    fn next_sprites(&mut self, image: &str, _: SpriteMaterial) {
        self.image = image.into();
    }

    fn take_sprites(&mut self, sprites: &[Sprite]) {
        self.sprites.extend(sprites.iter().map(|&sprite| (self.image.clone(), sprite)));
    }

    fn take_light(&mut self, lamp: EffectLight) {
        self.lamps.push(lamp);
    }
}
