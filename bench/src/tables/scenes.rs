//! Scenes of many entities, for the scaling table. A lap loads one and plays two seconds of it.

use anyhow::Result;
use bench::race::time;
use bench::work::FRAME;
use smoke_core::scene::{Playback, Scene};

use super::scaling::Lap;

const SECONDS: f64 = 2.0;

/// `components` is given a time of its own within the lap, and the entity's number.
fn playing(count: u32, components: fn(f64, u32) -> String) -> Result<Lap> {
    let entity = |number: u32| {
        let own = components(SECONDS * (f64::from(number) + 0.5) / f64::from(count), number);
        let body = format!("MeshPrimitive: {{ position: [{}, 0, 0] }}", 20 * number);
        format!("e{number}: {{ tags: ['enemy'], components: {{ {body}, {own} }} }},")
    };
    let text = format!("{{ {} }}", (0..count).map(entity).collect::<String>());
    Scene::load(text.as_bytes(), "crowd")?;
    Ok(Box::new(move || {
        time(|| -> Result<usize> {
            let mut playback = Playback::new(&Scene::load(text.as_bytes(), "crowd")?)?;
            (0..(SECONDS * 60.0) as u32).for_each(|_| _ = playback.advance(FRAME));
            Ok(playback.bodies().count())
        })
    }))
}

fn entry(at: f64, number: u32, rest: &str) -> String {
    format!("Timeline: {{ entries: [{{ at: {at}, entityId: 'e{number}', {rest} }}] }}")
}

pub fn removing(count: u32) -> Result<Lap> {
    playing(count, |at, number| format!("Emitter: {{ capacity: 4 }}, {}", entry(at, number, "event: 'remove'")))
}

pub fn removing_at_once(count: u32) -> Result<Lap> {
    playing(count, |_, number| entry(0.1, number, "event: 'remove'"))
}

pub fn turning(count: u32) -> Result<Lap> {
    playing(count, |at, number| {
        let point = |step: u32| {
            format!(
                "{{ at: {}, position: [{}, 0, {}] }},",
                (at + f64::from(step) * SECONDS) / 4.0,
                20 * number,
                step % 2
            )
        };
        format!("Emitter: {{ capacity: 4 }}, Waypoints: {{ points: [{}] }}", (0..4).map(point).collect::<String>())
    })
}

pub fn having_screens(count: u32) -> Result<Lap> {
    playing(count, |_, _| "SmokeScreen: { maxPuffs: 1, capacity: 1, pursuerTag: 'other' }".into())
}
