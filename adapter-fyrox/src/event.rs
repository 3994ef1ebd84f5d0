use fyrox::core::pool::Handle;
use fyrox::scene::Scene;
use fyrox::scene::node::Node;
use fyrox::script::ScriptMessagePayload;
use smoke_core::Event;

use crate::nodes::Nodes;

/// An [`Event`], with the nodes that its entities stand for.
///
/// Scripts get it as a message, and plugins through [`SmokePlugin::subscribe`](crate::SmokePlugin::subscribe).
///
/// ```
/// # use adapter_fyrox::{Event, SmokeEvent};
/// # use fyrox::{core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*}, script::*};
/// # use fyrox::plugin::error::GameResult;
/// # #[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
/// # #[type_uuid(id = "5f0c1f6e-8d59-4f0b-9d0e-3c1f0a6b7e21")]
/// # struct Cop { is_lost: bool }
/// impl ScriptTrait for Cop {
///     fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
///         ctx.message_dispatcher.subscribe_to::<SmokeEvent>(ctx.handle);
///         Ok(())
///     }
///
///     fn on_message(&mut self, message: &mut dyn ScriptMessagePayload, ctx: &mut ScriptMessageContext) -> GameResult {
///         if let Some(SmokeEvent { node, event: Event::Blinded { .. }, .. }) = message.downcast_ref() {
///             self.is_lost |= *node == ctx.handle;
///         }
///         Ok(())
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SmokeEvent {
    /// Where it happened.
    pub scene: Handle<Scene>,
    /// The node that it is about, which may just have been deleted. It is `NONE` for an entity with no node.
    pub node: Handle<Node>,
    /// The screen's owner for `Blinded` and `Cleared`, and the target for `SightLost` and `SightRegained`.
    pub other: Handle<Node>,
    /// What happened.
    pub event: Event,
}

impl ScriptMessagePayload for SmokeEvent {}

impl SmokeEvent {
    pub(crate) fn new(scene: Handle<Scene>, event: Event, nodes: &Nodes) -> Self {
        let [node, other] =
            [event.entity(), event.other()].map(|entity| entity.and_then(|it| nodes.node(it)).unwrap_or_default());
        Self { scene, node, other, event }
    }
}
