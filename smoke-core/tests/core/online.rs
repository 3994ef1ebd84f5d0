//! A minute of a firefight on a server, and three clients that hear of what is near them over a bad link.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use smoke_core::*;

use crate::cues::TICK;
use crate::rooms::*;
use crate::support::*;

const TICKS: u32 = 60 * 64;
/// One way, in ticks: 150 ms, give or take 30.
const DELAY: [f32; 2] = [8.0, 12.0];
const LOSS: f32 = 0.05;
const DATAGRAM: usize = 1200;
const ROUND_TRIP: u32 = 20;
/// What the manual says that a wake takes to wear off.
const WAKE: u32 = 6 * 64;
/// In metres: how far a player hears, and how far from a gas's source anything may touch it.
const EARSHOT: f32 = 24.0;
const REACH: f32 = 12.0;
const PLAYERS: u64 = 6;
/// Rooms of 8 m, with a doorway in each wall. Those of the middle row have doors.
const ROOMS: [u32; 2] = [9, 3];
const DOORS: std::ops::Range<u64> = 101..109;

#[derive(Clone, Serialize, Deserialize)]
enum News {
    Grenade { key: u64, at: Vec3 },
    Frag { key: u64, at: Vec3 },
    Shot { key: u64, from: Vec3, to: Vec3 },
    Door { door: u64, is_open: bool },
    Gas(Vec<u8>),
    OutOfEarshot { key: u64 },
}

fn map() -> World {
    let mut world = world(Space::ThreeD, Look::Billow);
    let is_wall = |across: u32, along: u32| across.is_multiple_of(8) && (along % 8 != 4 || across == 0);
    let tiles = Level::from_tiles(ROOMS.map(|rooms| 8 * rooms + 1), 1.0, |x, z| is_wall(x, z) || is_wall(z, x));
    world.add_level(tiles.with_roof(true)).unwrap();
    for door in DOORS {
        world.add_wall(door, WallSettings::cuboid([0.1, 3.0, 1.0])).unwrap();
        hear(&mut world, &News::Door { door, is_open: true }, 0);
    }
    for player in 0..PLAYERS {
        world.add_collider(player, ColliderSettings::cuboid([0.6, 1.8, 0.6]).with_response(Response::Pass)).unwrap();
        world.teleport(player, position(player, 0), 0.0);
    }
    world
}

fn doorway(door: u64) -> Vec3 {
    Vec3::new(8.0 * (door - 100) as f32 + 0.5, 1.5, 12.5)
}

/// Each runs along the first row of rooms or the last for three seconds, and then holds his place for twelve.
fn position(player: u64, tick: u32) -> Vec3 {
    let time = tick as f32 / 64.0 + 2.5 * player as f32;
    let run = 3.0 * (time / 15.0).floor() + (time % 15.0).min(3.0);
    Vec3::new(36.0 + 30.0 * (0.15 * run + 2.0 * player as f32).sin(), 0.9, [4.5, 20.5][player as usize % 2])
}

/// All that a game does with the smoke, on a server and on a client.
fn hear(world: &mut World, news: &News, ticks_ago: u32) {
    let age = f64::from(ticks_ago) * TICK;
    let cue = |key: u64| Cue::new(key).with_age(age);
    match *news {
        News::Grenade { key, at } => _ = world.cued(cue(key)).add_gas_at(at, GasSettings::default()).unwrap(),
        News::Frag { key, at } => _ = world.cued(cue(key)).play_at(at, Stock::FragGrenade).unwrap(),
        News::Shot { key, from, to } => {
            world.cued(cue(key)).pierce(from, to, 0.1, 1.5);
            world.cued(cue(key)).play_at(from, Stock::MuzzleFlash).unwrap();
        }
        News::Door { door, is_open } => _ = world.teleport(door, doorway(door) + Vec3::Z * f32::from(is_open), 0.0),
        News::Gas(ref bytes) => _ = world.unpack(bytes, age).unwrap(),
        News::OutOfEarshot { key } => world.gas_with_key(key).into_iter().for_each(|gas| world.remove_gas(gas)),
    }
}

/// What happens in a tick, and where.
fn events(tick: u32, dice: &mut Dice, shut: &mut BTreeSet<u64>) -> Vec<(Vec3, News)> {
    let (key, from) = (u64::from(tick), position(dice.pick(&Vec::from_iter(0..PLAYERS)), tick) + Vec3::Y * 0.7);
    let room = Vec3::new(8.0 * (from.x / 8.0).floor() + 4.5, 0.3, dice.pick(&[from.z, 12.5, 12.5]));
    let (at, door) = (room + dice.in_cube().with_y(0.0) * 3.0, dice.pick(&Vec::from_iter(DOORS)));
    let mut all = Vec::from_iter(dice.chance(0.2).then_some((from, News::Shot { key, from, to: at + Vec3::Y })));
    all.extend((tick % 170 == 30).then_some((at, News::Grenade { key, at })));
    all.extend((tick % 700 == 500).then_some((at, News::Frag { key, at })));
    if tick % 190 == 100 {
        let is_open = !shut.insert(door) && shut.remove(&door);
        all.push((doorway(door), News::Door { door, is_open }));
    }
    all
}

/// One way of a link that delays, shuffles and loses datagrams. What must arrive is sent again, and is read in order.
#[derive(Default)]
struct Link {
    /// When each can be read, with the tick that it tells of.
    news: Vec<(u32, u32, Vec<u8>)>,
    places: Vec<(u32, u32)>,
    bytes: usize,
}

impl Link {
    fn send(&mut self, tick: u32, news: &[News], dice: &mut Dice) {
        let mut trip = || (!dice.chance(LOSS)).then(|| dice.between(DELAY[0], DELAY[1]) as u32);
        self.places.extend(trip().map(|delay| (tick + delay, tick)));
        if news.is_empty() {
            return;
        }
        let (bytes, mut arrival) = (postcard::to_allocvec(news).unwrap(), self.news.last().map_or(0, |last| last.0));
        for datagram in bytes.chunks(DATAGRAM) {
            let (tries, delay) = (1..).find_map(|tries| Some((tries, trip()?))).unwrap();
            arrival = arrival.max(tick + (tries - 1) * ROUND_TRIP + delay);
            self.bytes += tries as usize * datagram.len();
        }
        self.news.push((arrival, tick, bytes));
    }
}

struct Client {
    player: u64,
    joins: u32,
    world: World,
    link: Link,
    /// The gases that the server has told it of.
    known: BTreeSet<u64>,
    /// For each gas, the tick until which it may differ: a round trip after the last event that touched it is heard of.
    excused: BTreeMap<u64, u32>,
    latest_places: u32,
    checks: u32,
}

impl Client {
    fn hears(&self, at: Vec3, tick: u32, beyond: f32) -> bool {
        position(self.player, tick).distance(at) < EARSHOT + beyond
    }

    /// The server's side. It sends causes. A gas that a cause may change goes with it, since the client will have run
    /// that gas on without it, and so does one that has come within earshot.
    fn tell(&mut self, server: &World, tick: u32, events: &[(Vec3, News)], shut: &BTreeSet<u64>, dice: &mut Dice) {
        let doors =
            DOORS.filter(|_| tick == self.joins).map(|door| News::Door { door, is_open: !shut.contains(&door) });
        let is_heard = |(at, news): &&(Vec3, News)| matches!(news, News::Door { .. }) || self.hears(*at, tick, 0.0);
        let mut news: Vec<_> = doors.chain(events.iter().filter(is_heard).map(|(_, news)| news.clone())).collect();
        let mut touched = Vec::new();
        for (id, gas, key) in server.gases().filter_map(|(id, gas)| Some((id, gas, gas.key()?))) {
            let reshapes = |(at, news): &(Vec3, News)| {
                matches!(news, News::Grenade { .. } | News::Door { .. }) && at.distance(gas.position()) < 2.0 * REACH
            };
            if !self.hears(gas.position(), tick, REACH) {
                news.extend(self.known.remove(&key).then_some(News::OutOfEarshot { key }));
            } else if self.known.insert(key) | events.iter().any(reshapes) {
                let is_told = key == u64::from(tick) && self.hears(gas.position(), tick, 0.0);
                news.extend((!is_told).then(|| News::Gas(server.pack(id).unwrap())));
                touched.push(key);
            }
        }
        self.link.send(tick, &news, dice);
        self.excused.extend(touched.into_iter().map(|key| (key, self.link.news.last().unwrap().0 + ROUND_TRIP)));
    }

    /// The client's side. Its clock is the server's.
    fn play(&mut self, tick: u32) {
        for (_, sent, bytes) in self.link.news.extract_if(.., |(arrival, ..)| *arrival <= tick) {
            let news: Vec<News> = postcard::from_bytes(&bytes).unwrap();
            news.iter().for_each(|news| hear(&mut self.world, news, tick - sent));
        }
        let arrived = self.link.places.extract_if(.., |(arrival, _)| *arrival <= tick);
        self.latest_places = arrived.map(|(_, sent)| sent).fold(self.latest_places, u32::max);
        for player in 0..PLAYERS {
            let as_of = if player == self.player { tick } else { self.latest_places };
            let place = if tick < self.joins + ROUND_TRIP { World::teleport } else { World::place };
            place(&mut self.world, player, position(player, as_of), 0.0);
        }
        self.world.update(TICK);
    }
}

#[test]
fn every_clients_held_gas_has_the_servers_hash_within_a_round_trip_of_each_event() {
    let (mut server, dice, mut shut, mut stirred) = (map(), &mut Dice(1), BTreeSet::new(), BTreeMap::new());
    let mut clients = [(0, 0), (1, 0), (2, 25 * 64)].map(|(player, joins)| {
        let (link, known, excused) = Default::default();
        Client { player, joins, world: map(), link, known, excused, latest_places: joins, checks: 0 }
    });
    let mut chances = 0;
    for tick in 0..TICKS {
        let events = events(tick, dice, &mut shut);
        events.iter().for_each(|(_, news)| hear(&mut server, news, 0));
        for client in clients.iter_mut().filter(|client| tick >= client.joins) {
            client.tell(&server, tick, &events, &shut, dice);
            client.play(tick);
        }
        (0..PLAYERS).for_each(|player| _ = server.place(player, position(player, tick), 0.0));
        server.update(TICK);

        let runners = (0..PLAYERS).filter(|&player| position(player, tick) != position(player, tick + 1));
        let blasts = events.iter().filter(|(_, news)| matches!(news, News::Frag { .. })).map(|&(at, _)| (at, 8.0));
        for (at, radius) in runners.map(|player| (position(player, tick), 2.5)).chain(blasts) {
            let near = server.gases_in(at - radius, at + radius).filter_map(|(gas, _)| server.gas(gas)?.key());
            stirred.extend(near.map(|key| (key, tick + WAKE + ROUND_TRIP)));
        }
        for (id, gas, key) in server.gases().filter_map(|(id, gas)| Some((id, gas, gas.key()?))) {
            for client in clients.iter_mut().filter(|it| tick >= it.joins && it.hears(gas.position(), tick, 0.0)) {
                chances += 1;
                if tick >= client.excused[&key] && stirred.get(&key).is_none_or(|&until| tick >= until) {
                    let theirs = client.world.gas_with_key(key).and_then(|gas| client.world.hash_of(gas));
                    assert_eq!(theirs, server.hash_of(id), "player {}, gas {key}, tick {tick}", client.player);
                    client.checks += 1;
                }
            }
        }
    }
    let checks = clients.each_ref().map(|client| client.checks);
    let rates = clients.each_ref().map(|client| client.link.bytes * 64 / (TICKS - client.joins) as usize);
    println!("{rates:?} bytes a second. {checks:?} hashes were compared, of {chances}.");
    assert!(checks.iter().all(|&checks| checks > 1000) && 5 * checks.iter().sum::<u32>() > chances);
    assert!(rates.iter().all(|&rate| rate < 4000));
}
