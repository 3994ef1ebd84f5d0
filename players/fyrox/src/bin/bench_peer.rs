//! Fyrox's own `ParticleSystem`, for `cargo xtask bench`. It lives here to share the build of the adapter's tests.
//!
//! Given a task, how many particles to keep alive and the range of their lifetimes, it answers each line of standard input
//! with the nanoseconds of one `update`, or of one `frame`: that and the vertices for a GPU.

use std::time::Instant;

use anyhow::{Result, bail, ensure};
use fyrox::core::algebra::{Matrix4, Point3, Vector2, Vector3};
use fyrox::core::color::Color;
use fyrox::core::color_gradient::{ColorGradient, GradientPoint};
use fyrox::core::log::Log;
use fyrox::renderer::bundle::{RenderDataBundleStorage, RenderDataBundleStorageOptions};
use fyrox::renderer::cache::DynamicSurfaceCache;
use fyrox::renderer::observer::ObserverPosition;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::collider::BitMask;
use fyrox::scene::graph::{Graph, GraphUpdateSwitches};
use fyrox::scene::particle_system::ParticleSystemBuilder;
use fyrox::scene::particle_system::emitter::base::BaseEmitterBuilder;
use fyrox::scene::particle_system::emitter::cuboid::CuboidEmitterBuilder;

const FRAME: f32 = 1.0 / 60.0;

fn main() -> Result<()> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let [task, alive, shortest, longest] = &words[..] else { bail!("usage: bench_peer TASK ALIVE SHORTEST LONGEST") };
    let (is_whole_frame, alive, shortest, longest): (_, f32, f32, f32) =
        (task == "frame", alive.parse()?, shortest.parse()?, longest.parse()?);
    Log::enable_writing_to_stdout(false);

    // What is random in ours is random here. Empty ranges draw no numbers.
    let births = BaseEmitterBuilder::new()
        .with_spawn_rate((2.0 * alive / (shortest + longest)) as u32)
        .with_lifetime_range(shortest..longest)
        .with_size_range(0.5..1.0)
        .with_size_modifier_range(if is_whole_frame { 0.2..0.3 } else { 0.0..0.0 })
        .with_x_velocity_range(-0.01..0.01)
        .with_y_velocity_range(0.03..0.06)
        .with_z_velocity_range(-0.01..0.01)
        .with_rotation_range(0.0..0.0)
        .with_rotation_speed_range(0.0..0.0);
    let mut colors = ColorGradient::new();
    if is_whole_frame {
        let stops = [(0.0, Color::WHITE), (0.5, Color::opaque(255, 128, 51)), (1.0, Color::from_rgba(77, 77, 77, 128))];
        stops.into_iter().for_each(|(at, color)| colors.add_point(GradientPoint::new(at, color)));
    }
    let mut graph = Graph::new();
    let system = ParticleSystemBuilder::new(BaseBuilder::new())
        .with_emitters(vec![CuboidEmitterBuilder::new(births).build()])
        .with_color_over_lifetime_gradient(colors)
        .with_visible_distance(1000.0)
        .build(&mut graph);

    (0..(2.0 * longest / FRAME) as u32).for_each(|_| update(&mut graph));
    let (slots, mut surfaces) = (graph[system].particles().len() as f32, DynamicSurfaceCache::new());
    ensure!((slots / alive - 1.0).abs() < 0.02, "it has {slots} particles, not {alive}");
    let quads = collect_vertices(&graph, &mut surfaces) as f32 / 4.0;
    ensure!((quads / alive - 1.0).abs() < 0.02, "it draws {quads} particles, not {alive}");

    for line in std::io::stdin().lines() {
        line?;
        let start = Instant::now();
        update(&mut graph);
        if is_whole_frame {
            collect_vertices(&graph, &mut surfaces);
        }
        println!("{}", start.elapsed().as_nanos());
    }
    Ok(())
}

fn update(graph: &mut Graph) {
    let switches = GraphUpdateSwitches { physics: false, physics2d: false, ..GraphUpdateSwitches::default() };
    graph.update(Vector2::new(1280.0, 720.0), FRAME, switches);
}

/// What the renderer does for one camera before it calls the GPU. Returns how many vertices that makes.
fn collect_vertices(graph: &Graph, surfaces: &mut DynamicSurfaceCache) -> u32 {
    let (eye, [z_near, z_far]) = (Point3::new(0.0, 0.0, -50.0), [0.1, 1000.0]);
    let view_matrix = Matrix4::look_at_rh(&eye, &Point3::origin(), &Vector3::y());
    let projection_matrix = Matrix4::new_perspective(16.0 / 9.0, 1.0, z_near, z_far);
    let view_projection_matrix = projection_matrix * view_matrix;
    let observer = ObserverPosition {
        translation: eye.coords,
        z_near,
        z_far,
        view_matrix,
        projection_matrix,
        view_projection_matrix,
    };
    let options = RenderDataBundleStorageOptions { collect_lights: false };
    surfaces.clear();
    let storage =
        RenderDataBundleStorage::from_graph(graph, BitMask::all(), 0.0, &observer, "Forward".into(), options, surfaces);
    storage.bundles.iter().map(|bundle| bundle.data.data_ref().vertex_buffer.vertex_count()).sum()
}
