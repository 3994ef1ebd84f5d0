//! One frame of a large emitter in a steady state, with its births and deaths.

use anyhow::Result;
use bench::Simd;
use bench::race::{Race, Runner};
use bench::work::{FRAME, Flow};
use fearless_simd::{Level, dispatch};
use smoke_core::{Space, World};

use super::engines::Engine;

fn ours<'a>(world: World) -> impl Iterator<Item = Runner<'a>> {
    Simd::all().map(move |simd| {
        let mut world = simd.world(&world);
        Runner::new(simd.name, move || world.update(FRAME))
    })
}

pub fn turbulent() -> Result<Race> {
    let flow = Flow::of(100_000);
    let turbulent = flow.world_with(Space::ThreeD, |smoke| smoke.with_turbulence(0.7).with_turbulence_size(1.3))?;
    let mut calm = flow.world(Space::ThreeD)?;
    Ok(Race::run(ours(turbulent), [Runner::new("no turbulence", || calm.update(FRAME))]))
}

pub fn beside_fyrox() -> Result<Race> {
    let flow = Flow::of(100_000);
    Engine::race(ours(flow.world(Space::ThreeD)?), [Engine::fyrox("update", flow)?])
}

/// The least that any update could do: read and write each value once, at the best SIMD level, with no births or deaths.
pub fn beside_a_plain_pass() -> Result<Race> {
    let flow = Flow::of(1_000_000);
    let channel = |floats: usize, value: f32| vec![value; floats * flow.alive as usize];
    let (mut positions, mut velocities) = (channel(3, 1.0), channel(3, 1.0));
    let (mut ages, lifetimes) = (channel(1, 1.0), channel(1, 3.0));
    let pass = move || dispatch!(Level::new(), _ => plain_pass(&mut positions, &mut velocities, &mut ages, &lifetimes));
    Ok(Race::run(ours(flow.world(Space::ThreeD)?), [Runner::new("one plain pass", pass)]))
}

#[inline(always)]
fn plain_pass(positions: &mut [f32], velocities: &mut [f32], ages: &mut [f32], lifetimes: &[f32]) -> u32 {
    for (position, velocity) in positions.iter_mut().zip(velocities) {
        *position += *velocity * FRAME;
        *velocity = *velocity * 0.975 + 0.025;
    }
    let mut dead = 0;
    for (age, lifetime) in ages.iter_mut().zip(lifetimes) {
        *age += FRAME;
        dead += u32::from(*age >= *lifetime);
    }
    dead
}
