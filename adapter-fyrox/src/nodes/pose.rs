//! Where a node is at this moment. What Fyrox caches of that is a tick behind scripts and physics.

use std::iter;

use fyrox::core::algebra::Matrix4;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use smoke_core::__private::adapter::Placement;
use smoke_core::Space;

/// `None` for a node that is deleted or disabled, or lies under one that is disabled.
pub(super) fn placement(graph: &Graph, handle: Handle<Node>, space: Space) -> Option<Placement> {
    let global = global(graph, graph.try_get_node(handle).ok()?)?;
    // A 3D node looks along its z axis. In 2D that points into the screen, and an angle of 0 is along x.
    let nose = if space.is_2d() { 0 } else { 2 };
    let [position, heading] = [3, nose].map(|column| global.column(column).xyz().into());
    Some(Placement { position, heading })
}

/// Its transform, unless it is disabled or lies under one that is.
pub(super) fn global(graph: &Graph, node: &Node) -> Option<Matrix4<f32>> {
    iter::successors(Some(node), |node| graph.try_get_node(node.parent()).ok())
        .try_fold(Matrix4::identity(), |below, node| node.is_enabled().then(|| node.local_transform().matrix() * below))
}
