//! Aims a Fyrox camera as a still or a scene asks.

use std::f32::consts::PI;

use adapter_fyrox::raster::Still;
use adapter_fyrox::scene::Shot;
use fyrox::core::algebra::{UnitQuaternion, Vector2, Vector3};
use fyrox::core::pool::Handle;
use fyrox::scene::camera::{Camera, OrthographicProjection, PerspectiveProjection, Projection};
use fyrox::scene::graph::Graph;

/// In metres: the planes of the CPU's camera.
const DEPTH_RANGE: [f32; 2] = [0.1, 10_000.0];

pub fn aim_at_still(graph: &mut Graph, camera: Handle<Camera>, still: &Still) {
    let vertical_size = still.height as f32 / (2.0 * still.camera.zoom);
    let lens = Projection::Orthographic(OrthographicProjection { vertical_size, ..Default::default() });
    // Fyrox has y up and x to the left. Upside down, it has a still's axes.
    let turn = UnitQuaternion::from_axis_angle(&Vector3::z_axis(), PI);
    let position = still.camera.center.extend(-1.0).to_array().into();
    aim(graph, camera, position, turn, lens, [still.width, still.height]);
}

pub fn aim_at_shot(graph: &mut Graph, camera: Handle<Camera>, shot: Shot, size: [u32; 2]) {
    let [z_near, z_far] = DEPTH_RANGE;
    let lens = Projection::Perspective(PerspectiveProjection { fov: shot.fov_y, z_near, z_far });
    let ahead = Vector3::from((shot.target - shot.eye).to_array());
    let up = if ahead.xz() == Vector2::zeros() { -Vector3::z() } else { Vector3::y() };
    aim(graph, camera, shot.eye.to_array().into(), UnitQuaternion::face_towards(&ahead, &up), lens, size);
}

fn aim(
    graph: &mut Graph,
    camera: Handle<Camera>,
    position: Vector3<f32>,
    turn: UnitQuaternion<f32>,
    lens: Projection,
    size: [u32; 2],
) {
    graph[camera].local_transform_mut().set_position(position).set_rotation(turn);
    graph[camera].set_projection(lens);
    // The tick is over, so the matrices would otherwise be those of the frame before.
    graph.update_hierarchical_data_for_descendants(camera);
    graph[camera].calculate_matrices(Vector2::from(size).cast());
}
