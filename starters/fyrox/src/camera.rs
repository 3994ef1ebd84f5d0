//! Aims a Fyrox camera as a scene asks.

use adapter_fyrox::scene::Playback;
use fyrox::core::algebra::{UnitQuaternion, Vector2, Vector3};
use fyrox::core::pool::Handle;
use fyrox::scene::camera::{Camera, PerspectiveProjection, Projection};
use fyrox::scene::graph::Graph;

/// In metres: the planes of the CPU's camera.
const DEPTH_RANGE: [f32; 2] = [0.1, 10_000.0];

/// Aims it for a picture of this size.
pub fn aim_at_scene(graph: &mut Graph, camera: Handle<Camera>, playback: &Playback, size: [u32; 2]) {
    let shot = playback.camera(size[0] as f32 / size[1] as f32);
    let [z_near, z_far] = DEPTH_RANGE;
    let lens = Projection::Perspective(PerspectiveProjection { fov: shot.fov_y, z_near, z_far });
    let ahead = Vector3::from((shot.target - shot.eye).to_array());
    let up = if ahead.xz() == Vector2::zeros() { -Vector3::z() } else { Vector3::y() };
    aim(graph, camera, shot.eye.to_array().into(), UnitQuaternion::face_towards(&ahead, &up), lens, size);
}

/// Moves a camera, in time for this frame.
pub fn aim(
    graph: &mut Graph,
    camera: Handle<Camera>,
    position: Vector3<f32>,
    turn: UnitQuaternion<f32>,
    lens: Projection,
    size: [u32; 2],
) {
    graph[camera].local_transform_mut().set_position(position).set_rotation(turn);
    graph[camera].set_projection(lens);
    // After a tick, the matrices would otherwise be those of the frame before.
    graph.update_hierarchical_data_for_descendants(camera);
    graph[camera].calculate_matrices(Vector2::from(size).cast());
}
