//! Screens as components in `hecs`, with no `World` of ours: `cargo run -p smoke-core --example ecs`.

use smoke_core::optics::{Sink, Source};
use smoke_core::{Environment, Event, Path, Pose, Screen, ScreenSettings, Space, Step, Vec3};

const DT: f32 = 1.0 / 60.0;

struct Velocity(Vec3);
struct Police;

/// All the smoke in the ECS. Sight takes this, and so does any painter.
struct AllSmoke<'a>(&'a hecs::World);

impl Source for AllSmoke<'_> {
    fn visit(&self, sink: &mut dyn Sink) {
        self.0.query::<&Screen>().iter().for_each(|screen| screen.visit(sink));
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let environment = Environment::new(Space::ThreeD);
    let (mut ecs, mut events) = (hecs::World::new(), Vec::new());
    let driving = |z: f32| (Path::from(Pose::new(Space::ThreeD, [0.0, 0.5, z], 0.0)), Velocity(Vec3::Z * 15.0));

    let (car, cop) = (ecs.spawn(driving(0.0)), ecs.spawn(driving(-25.0)));
    ecs.insert_one(cop, Police)?;
    ecs.insert_one(car, Screen::new(&environment, car.to_bits().get(), ScreenSettings::default())?)?;
    ecs.get::<&mut Screen>(car)?.deploy(&mut events);

    for frame in 1..=300 {
        for (path, velocity) in ecs.query_mut::<(&mut Path, &Velocity)>() {
            path.from = path.to;
            path.to.position += velocity.0 * DT;
        }

        let step = Step::new(&environment, DT).ok_or("a bad dt")?;
        for (screen, path) in &mut ecs.query::<(&mut Screen, &Path)>() {
            screen.step(&step, *path, &mut events);
            let mut police = ecs.query::<(hecs::Entity, &Path)>().with::<&Police>();
            let pursuers = police.iter().map(|(cop, path)| (cop.to_bits().get(), path.to.position));
            screen.blind(environment.space(), pursuers, &mut events);
        }

        for event in events.drain(..).filter(|event| !matches!(event, Event::Dropped { .. })) {
            let (from, to) = (ecs.get::<&Path>(cop)?.to.position, ecs.get::<&Path>(car)?.to.position);
            let seen = smoke_core::transmittance(&AllSmoke(&ecs), from, to);
            println!("{:.2} s: {}; the police see {:.0}% of the car", frame as f32 * DT, event.name(), seen * 100.0);
        }
    }
    Ok(())
}
