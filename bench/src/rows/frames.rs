//! All the CPU's work up to the GPU, for 100,000 small particles whose size and colour change over their lives.

use anyhow::Result;
use bench::race::{Race, Runner};
use bench::work::{FRAME, Flow};
use bench::{Idle, Simd};
use smoke_core::{Color, Shape, Space, Stop, Vec3, World};
use smoke_raster::View;
use smoke_raster::gpu::Renderer;

use super::engines::Engine;

const FLOW: Flow = Flow::of(100_000);
const SIZE: [u32; 2] = [1280, 720];

/// The cloud fills most of the picture, and a particle is a few pixels wide.
fn world(space: Space) -> Result<World> {
    let colors = [Color::WHITE, Color::new(1.0, 0.5, 0.2, 1.0), Color::new(0.3, 0.3, 0.3, 0.5)];
    let colors = [Stop::new(0.0, colors[0]), Stop::new(0.5, colors[1]), Stop::new(1.0, colors[2])];
    let metre = 20.0 * space.default_scale();
    FLOW.world_with(space, |smoke| {
        let smoke = smoke.with_shape(Shape::Box).with_emit_size(Vec3::new(50.0, 24.0, 24.0) * metre);
        let smoke = smoke.with_min_size(0.06 * metre).with_max_size(0.1 * metre).with_color_over_life(colors);
        smoke.with_size_over_life([Stop::new(0.0, 1.0), Stop::new(1.0, 2.0)])
    })
}

pub fn beside_fyrox() -> Result<Race> {
    let (world, view) = (world(Space::ThreeD)?, View::look_at(SIZE, [0.0, 0.0, -50.0], [0.0; 3], 1.0)?);
    let ours = Simd::all().map(|simd| {
        let (mut world, mut renderer) = (simd.world(&world), Renderer::new());
        Runner::new(simd.name, move || (world.update(FRAME), renderer.draw(&world, [], &view, &mut Idle)))
    });
    Engine::race(ours, [Engine::fyrox("frame", FLOW)?])
}

/// In 2D, as the faster peer is.
pub fn beside_bevy() -> Result<Race> {
    let (world, view) = (world(Space::YUp)?, View::flat(SIZE, [0.0; 2], 1.0)?);
    let ours = Simd::all().map(|simd| {
        let (mut world, mut renderer) = (simd.world(&world), Renderer::new());
        Runner::new(simd.name, move || (world.update(FRAME), renderer.draw(&world, [], &view, &mut Idle)))
    });
    Engine::race(ours, [Engine::bevy("bevy_enoki", FLOW)?, Engine::bevy("bevy_firework", FLOW)?])
}
