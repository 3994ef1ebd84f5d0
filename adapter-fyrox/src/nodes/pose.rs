//! Where a node is at this moment. What Fyrox caches of that is a tick behind scripts and physics.

use std::iter;

use fyrox::core::algebra::Matrix4;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::dim2;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use fyrox::scene::rigidbody::{RigidBody, RigidBodyType};
use smoke_core::__private::adapter::Placement;

/// `None` for a node that is deleted or disabled, or lies under one that is disabled.
pub(super) fn placement(graph: &Graph, handle: Handle<Node>) -> Option<Placement> {
    let node = graph.try_get_node(handle).ok()?;
    let global = global(graph, node)?;
    let [x, y, z, position] = [0, 1, 2, 3].map(|column| global.column(column).xyz().into());
    Some(Placement { position, axes: [x, y, z], velocity: velocity(graph, node) })
}

/// That of a body which physics moves. It is right from the body's first tick, when it has come no way yet.
fn velocity(graph: &Graph, node: &Node) -> Option<[f32; 3]> {
    let is_dynamic = |kind| kind == RigidBodyType::Dynamic;
    let solid = node.cast::<RigidBody>().filter(|body| *graph.physics.enabled && is_dynamic(body.body_type()));
    let flat = node
        .cast::<dim2::rigidbody::RigidBody>()
        .filter(|body| *graph.physics2d.enabled && is_dynamic(body.body_type()));
    solid.map(RigidBody::lin_vel).or(flat.map(|body| body.lin_vel().push(0.0))).map(Into::into)
}

/// Its transform, unless it is disabled or lies under one that is.
pub(super) fn global(graph: &Graph, node: &Node) -> Option<Matrix4<f32>> {
    lineage(graph, node)
        .try_fold(Matrix4::identity(), |below, node| node.is_enabled().then(|| node.local_transform().matrix() * below))
}

/// A node, its parent, and so on up to the root.
pub(super) fn lineage<'a>(graph: &'a Graph, node: &'a Node) -> impl Iterator<Item = &'a Node> {
    iter::successors(Some(node), |node| graph.try_get_node(node.parent()).ok())
}
