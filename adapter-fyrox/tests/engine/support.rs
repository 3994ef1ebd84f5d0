use std::sync::mpsc::Receiver;

use adapter_fyrox::{Event, SceneSmoke, SmokeEvent, SmokePlugin, SmokeScreen, Space};
use fyrox::core::log::Log;
use fyrox::core::pool::Handle;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use fyrox::scene::pivot::PivotBuilder;
use player_fyrox::rig::Rig;
use tests::Isolated;

pub const TICK: f64 = 1.0 / 60.0;

/// Runs the calling test in a process and a folder of its own: a process gets one engine, which writes where it runs.
pub fn alone(body: impl FnOnce()) {
    isolate(Isolated::default(), body);
}

pub fn isolate(process: Isolated, body: impl FnOnce()) {
    process.run(|finish| {
        Log::enable_writing_to_stdout(false);
        body();
        finish.done();
    });
}

pub fn pivot(graph: &mut Graph, base: BaseBuilder, position: [f32; 3]) -> Handle<Node> {
    let node = PivotBuilder::new(base).build(graph);
    graph[node].set_position(position.into());
    node.to_base()
}

/// A car at the origin, and a pursuer just where its puffs land.
pub fn add_car_and_cop(graph: &mut Graph) -> [Handle<Node>; 2] {
    let car = pivot(graph, BaseBuilder::new().with_name("Car").with_script(SmokeScreen::default()), [0.0; 3]);
    [car, pivot(graph, BaseBuilder::new().with_name("Cop").with_tag("enemy".into()), [0.0, 0.0, -4.0])]
}

/// An engine, and the events that it has sent to a plugin's channel.
pub struct Game {
    pub rig: Rig,
    events: Receiver<SmokeEvent>,
}

impl Game {
    pub fn new() -> Self {
        Self::with(SmokePlugin::new(Space::ThreeD))
    }

    pub fn with(mut smoke: SmokePlugin) -> Self {
        Self { events: smoke.subscribe(), rig: Rig::new(smoke).unwrap() }
    }

    pub fn graph(&mut self) -> &mut Graph {
        self.rig.graph()
    }

    pub fn add(&mut self, base: BaseBuilder, position: [f32; 3]) -> Handle<Node> {
        pivot(self.graph(), base, position)
    }

    pub fn smoke(&mut self) -> std::cell::RefMut<'_, SceneSmoke> {
        self.rig.smoke.scene(self.rig.scene)
    }

    /// Plays for at least one tick, and returns the events.
    pub fn play(&mut self, seconds: f64) -> Vec<SmokeEvent> {
        for _ in 0..((seconds / TICK).round() as u32).max(1) {
            self.rig.tick(TICK);
        }
        self.events.try_iter().collect()
    }

    pub fn particles(&mut self) -> usize {
        self.smoke().world().counts().particles as usize
    }
}

/// The names of the events that say who is blinded and who sees, with their two nodes.
pub fn edges(events: &[SmokeEvent]) -> Vec<(&'static str, Handle<Node>, Handle<Node>)> {
    events.iter().filter(|it| it.other.is_some()).map(|it| (it.event.name(), it.node, it.other)).collect()
}

pub fn drops(events: &[SmokeEvent]) -> Vec<adapter_fyrox::Vec3> {
    let position = |it: &SmokeEvent| if let Event::Dropped { position, .. } = it.event { Some(position) } else { None };
    events.iter().filter_map(position).collect()
}
