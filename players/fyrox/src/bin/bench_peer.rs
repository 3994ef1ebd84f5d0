//! Fyrox's own `ParticleSystem`, for `cargo xtask bench`. It lives here to share the build of the adapter's tests.
//!
//! Given how many particles to keep alive and the range of their lifetimes, it answers each line of standard input with the
//! nanoseconds of one update.

use std::time::Instant;

use anyhow::{Result, bail, ensure};
use fyrox::core::algebra::Vector2;
use fyrox::core::log::Log;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::graph::{Graph, GraphUpdateSwitches};
use fyrox::scene::particle_system::ParticleSystemBuilder;
use fyrox::scene::particle_system::emitter::base::BaseEmitterBuilder;
use fyrox::scene::particle_system::emitter::cuboid::CuboidEmitterBuilder;

const FRAME: f32 = 1.0 / 60.0;

fn main() -> Result<()> {
    let numbers: Vec<f32> = std::env::args().skip(1).map(|word| word.parse()).collect::<Result<_, _>>()?;
    let [alive, shortest, longest] = numbers[..] else { bail!("usage: bench_peer ALIVE SHORTEST LONGEST") };
    Log::enable_writing_to_stdout(false);

    // What is random in ours is random here. Empty ranges draw no numbers.
    let births = BaseEmitterBuilder::new()
        .with_spawn_rate((2.0 * alive / (shortest + longest)) as u32)
        .with_lifetime_range(shortest..longest)
        .with_size_range(0.5..1.0)
        .with_size_modifier_range(0.0..0.0)
        .with_x_velocity_range(-0.01..0.01)
        .with_y_velocity_range(0.03..0.06)
        .with_z_velocity_range(-0.01..0.01)
        .with_rotation_range(0.0..0.0)
        .with_rotation_speed_range(0.0..0.0);
    let emitter = CuboidEmitterBuilder::new(births).build();
    let mut graph = Graph::new();
    let system = ParticleSystemBuilder::new(BaseBuilder::new()).with_emitters(vec![emitter]).build(&mut graph);

    let update = |graph: &mut Graph| {
        let switches = GraphUpdateSwitches { physics: false, physics2d: false, ..GraphUpdateSwitches::default() };
        let start = Instant::now();
        graph.update(Vector2::new(1280.0, 720.0), FRAME, switches);
        start.elapsed()
    };
    (0..(2.0 * longest / FRAME) as u32).for_each(|_| _ = update(&mut graph));
    let slots = graph[system].particles().len() as f32;
    ensure!((slots / alive - 1.0).abs() < 0.02, "it has {slots} particles, not {alive}");

    std::io::stdin().lines().try_for_each(|line| line.map(|_| println!("{}", update(&mut graph).as_nanos())))?;
    Ok(())
}
