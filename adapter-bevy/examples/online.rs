//! A server and two clients under bevy_replicon, on loopback and with no window. The clients hear of grenades, shots and
//! a door 150 ms late, and the second joins after three seconds. At the end all three have the same smoke.

use std::time::Duration;

use adapter_bevy::prelude::*;
use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy::time::TimeUpdateStrategy;
use bevy_replicon::prelude::*;
use bevy_replicon_example_backend::*;
use serde::{Deserialize, Serialize};

const TICK: Duration = Duration::from_micros(15_625);
const MAP: [&str; 5] = ["#############", "#.....#.....#", "#...........#", "#.....#.....#", "#############"];

/// How many steps there have been. These three count together; a real client estimates its server's count.
#[derive(Resource, Default)]
struct Clock(u32);

impl Clock {
    fn seconds_since(&self, tick: u32) -> f64 {
        TICK.as_secs_f64() * f64::from(self.0.saturating_sub(tick))
    }
}

/// Only the cause is replicated: each machine makes the gas itself.
#[derive(Component, Serialize, Deserialize)]
#[require(Replicated)]
struct Grenade {
    key: u64,
    tick: u32,
    at: [f32; 3],
}

#[derive(Component, Serialize, Deserialize)]
#[require(Replicated, Transform, SmokeWall::new(WallSettings::cuboid([0.1, 3.0, 1.0])))]
struct Door {
    is_open: bool,
}

/// What the server tells of a tick.
#[derive(Message, Serialize, Deserialize)]
struct News(u32, Fact);

#[derive(Serialize, Deserialize)]
enum Fact {
    Shot { from: [f32; 3], to: [f32; 3] },
    Hashes(Vec<(u64, u64)>),
    Gas(Vec<u8>),
}

/// A client's gas with this key is not the server's.
#[derive(Message, Serialize, Deserialize)]
struct Drifted(u64);

fn main() -> Result {
    let (mut apps, listener) = ([(); 3].map(|()| machine()), ExampleServer::new(0)?);
    let address = listener.local_addr()?;
    apps[0].insert_resource(listener).add_systems(Update, (play, audit).before(move_door));
    for tick in 0..512 {
        if let Some(client) = [1, 192].iter().position(|&joins| joins == tick) {
            let link = GlobalConditionerConfig(ConditionerConfig { latency: 150, jitter: 0, loss: 0.0 });
            apps[1 + client].insert_resource(ExampleClient::new(address)?).insert_resource(link);
        }
        apps.iter_mut().for_each(App::update);
        std::thread::sleep(TICK);
    }
    for (name, app) in ["server", "client 1", "client 2"].into_iter().zip(&apps) {
        let smoke = app.world().resource::<Smoke>();
        let seen = smoke.visibility([1.5, 1.5, 2.5], [11.5, 1.5, 2.5]);
        println!("{name}: {seen:.2} shows through the bullet hole, and the gases are {:x?}", hashes(smoke));
    }
    Ok(())
}

fn machine() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, StatesPlugin, RepliconPlugins.set(ServerPlugin::new(PostUpdate))))
        .add_plugins((RepliconExampleBackendPlugins, SmokePlugin::new_3d().without_keyboard()))
        .insert_resource(TimeUpdateStrategy::ManualDuration(TICK))
        .insert_resource(SmokeHistory::new(64))
        .init_resource::<Clock>()
        .replicate::<Grenade>()
        .replicate::<Door>()
        .add_server_message::<News>(Channel::Ordered)
        .add_client_message::<Drifted>(Channel::Ordered)
        .add_observer(release_gas)
        .add_systems(Update, (hear, move_door))
        .add_systems(Last, |mut clock: ResMut<Clock>| clock.0 += 1);
    app.world_mut().spawn(SmokeLevel::from_rows(MAP, 1.0).with_roof(true));
    app.finish();
    app
}

/// The server's round: a grenade in each room, a door that opens while they fill, and a shot through it all.
fn play(
    mut commands: Commands,
    clock: Res<Clock>,
    mut doors: Query<&mut Door>,
    mut news: MessageWriter<ToClients<News>>,
) {
    match clock.0 {
        0 => _ = commands.spawn(Door { is_open: false }),
        tick @ 50 => _ = commands.spawn(Grenade { key: 1, tick, at: [4.5, 0.2, 2.5] }),
        tick @ 110 => _ = commands.spawn(Grenade { key: 2, tick, at: [10.5, 0.2, 1.5] }),
        120 => doors.iter_mut().for_each(|mut door| door.is_open = true),
        tick @ 470 => {
            let message = News(tick, Fact::Shot { from: [1.5, 1.5, 2.5], to: [11.5, 1.5, 2.5] });
            news.write(ToClients { targets: SendTargets::All, message });
        }
        _ => {}
    }
}

/// The server says what its gases are four times a second, and sends any that a client has wrong.
fn audit(
    (smoke, clock): (Res<Smoke>, Res<Clock>),
    mut requests: MessageReader<FromClient<Drifted>>,
    mut news: MessageWriter<ToClients<News>>,
) {
    let mut tell = |targets, fact| _ = news.write(ToClients { targets, message: News(clock.0, fact) });
    if clock.0.is_multiple_of(16) {
        tell(SendTargets::CLIENTS_ONLY, Fact::Hashes(hashes(&smoke)));
    }
    for request in requests.read() {
        if let Some(bytes) = smoke.gas_with_key(request.message.0).and_then(|gas| smoke.pack(gas).ok()) {
            tell(SendTargets::Single(request.client_id), Fact::Gas(bytes));
        }
    }
}

fn hashes(smoke: &Smoke) -> Vec<(u64, u64)> {
    let mut hashes: Vec<_> = smoke.gases().filter_map(|(id, gas)| gas.key().zip(smoke.hash_of(id))).collect();
    hashes.sort_unstable();
    hashes
}

fn release_gas(
    added: On<Add, Grenade>,
    grenades: Query<&Grenade>,
    clock: Res<Clock>,
    mut commands: Commands,
) -> Result {
    let &Grenade { key, tick, at } = grenades.get(added.entity)?;
    let gas = SmokeGas::new(GasSettings::default().with_volume(50.0));
    let cue = SmokeCue::new(key).with_age(clock.seconds_since(tick));
    commands.entity(added.entity).insert((gas, cue, Transform::from_translation(at.into())));
    Ok(())
}

fn move_door(mut doors: Query<(Entity, &Door, &mut Transform), Changed<Door>>, mut smoke: ResMut<Smoke>) {
    for (entity, door, mut transform) in &mut doors {
        transform.translation = vec3(6.5, 1.5, if door.is_open { 3.5 } else { 2.5 });
        smoke.teleport(entity);
    }
}

fn hear(
    (mut smoke, mut history, clock): (ResMut<Smoke>, ResMut<SmokeHistory>, Res<Clock>),
    mut news: MessageReader<News>,
    mut requests: MessageWriter<Drifted>,
) -> Result {
    for &News(tick, ref fact) in news.read() {
        let age = clock.seconds_since(tick);
        match fact {
            Fact::Shot { from, to } => _ = smoke.cued(Cue::default().with_age(age)).pierce(*from, *to, 0.1, 2.0),
            Fact::Gas(bytes) => _ = smoke.unpack(bytes, age)?,
            Fact::Hashes(hashes) => {
                let past = history.ago(clock.0.saturating_sub(tick) as usize);
                let wrong = hashes.iter().filter(|&&(key, hash)| past.and_then(|it| it.hash_of_gas(key)) != Some(hash));
                requests.write_batch(wrong.map(|&(key, _)| Drifted(key)));
            }
        }
    }
    Ok(())
}
