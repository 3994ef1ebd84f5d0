//! One night's work: the thief, the doors, the loot and the way out.

use adapter_macroquad::{self as smoke, Error, Event, Look, Space, WallSettings, World, WorldSettings};
use macroquad::prelude::*;
use macroquad::rand::RandGenerator;

use super::guard::{Guard, Mood};
use super::map::Map;
use super::tools::{Grenade, Tool, Tracer};

pub const LIVES: u32 = 3;
const PACE: f32 = 4.2;
/// How near one must come to take something, and to open a door.
const REACH: f32 = 0.9;
const DOOR_REACH: f32 = 1.9;
const DOOR_SECONDS: f32 = 0.25;
/// The guards' ids in the smoke count from 0, and the doors' from this.
const FIRST_DOOR: u64 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Briefing,
    Running,
    Caught,
    Escaped,
}

/// It slides aside for whoever comes near.
pub struct Door {
    shut: Vec2,
    pub size: Vec2,
    openness: f32,
}

impl Door {
    fn new(doorway: &Rect) -> Self {
        let size = if doorway.w > doorway.h { vec2(doorway.w, 0.2) } else { vec2(0.2, doorway.h) };
        Self { shut: doorway.center(), size, openness: 0.0 }
    }

    pub fn center(&self) -> Vec2 {
        self.shut + (self.size - self.size.min_element()) * self.openness
    }
}

pub struct Job {
    pub world: World,
    pub map: Map,
    pub phase: Phase,
    pub thief: Vec2,
    pub lives: u32,
    /// From 1, when he has just been hit, to 0.
    pub pain: f32,
    /// How many of each tool he has.
    pub bag: [u32; Tool::ALL.len()],
    pub guards: Vec<Guard>,
    pub doors: Vec<Door>,
    pub grenades: Vec<Grenade>,
    pub tracers: Vec<Tracer>,
    /// The floor that each lamp lights while the doors are shut.
    pub lamp_pools: Vec<Vec<Vec2>>,
    pub seconds: f32,
    pub alarms: u32,
    pub(super) dice: RandGenerator,
}

impl Job {
    pub fn new(mut map: Map) -> Result<Self, Error> {
        let settings = WorldSettings::default().with_scale(0.05).with_top_down(true).with_look(Look::Billow);
        let mut world = World::with_settings(Space::YDown, settings.overlay(&smoke::device_settings()))?;
        map.levels.drain(..).try_for_each(|level| world.add_level(level).map(drop))?;
        let doors: Vec<_> = map.doorways.iter().map(Door::new).collect();
        for (door, id) in doors.iter().zip(FIRST_DOOR..) {
            world.add_wall(id, WallSettings::cuboid(door.size))?;
            world.place(id, door.center(), 0.0);
        }
        let guards: Vec<_> =
            map.rounds.iter().zip(0..).map(|(round, id)| Guard::new(id, round.clone(), &map)).collect();
        guards.iter().for_each(|guard| world.tag(guard.id, "enemy"));
        Ok(Self {
            phase: Phase::Briefing,
            thief: map.start,
            lives: LIVES,
            pain: 0.0,
            bag: Tool::ALL.map(Tool::at_first),
            guards,
            doors,
            grenades: Vec::new(),
            tracers: Vec::new(),
            lamp_pools: map.lamps.iter().map(|&lamp| super::scenery::lamp_pool(&world, lamp)).collect(),
            seconds: 0.0,
            alarms: 0,
            dice: RandGenerator::new(),
            world,
            map,
        })
    }

    /// `walk` is the way that the thief goes, no longer than 1.
    pub fn step(&mut self, walk: Vec2, dt: f32) -> Result<(), Error> {
        if self.phase == Phase::Running {
            self.seconds += dt;
            self.thief = self.map.push_out(self.thief + walk * PACE * dt);
            self.pick_up();
        }
        self.pain = (self.pain - 2.0 * dt).max(0.0);
        self.step_guards(dt)?;
        self.step_doors(dt);
        self.step_tools(dt)?;
        self.world.update(dt);
        for event in self.world.events() {
            match *event {
                Event::GasEntered { entity, kind, .. } if kind == "tear" => self.guards[entity as usize].gases += 1,
                Event::GasLeft { entity, kind, .. } if kind == "tear" => self.guards[entity as usize].gases -= 1,
                _ => {}
            }
        }
        Ok(())
    }

    fn pick_up(&mut self) {
        let is_near = |place: &mut Vec2| place.distance(self.thief) < REACH;
        self.map.loot.retain_mut(|place| !is_near(place));
        for _ in self.map.supplies.extract_if(.., is_near) {
            Tool::ALL.into_iter().for_each(|tool| self.bag[tool as usize] += tool.at_first().div_ceil(2));
        }
        if self.map.loot.is_empty() && is_near(&mut self.map.exit) {
            self.phase = Phase::Escaped;
        }
    }

    fn step_guards(&mut self, dt: f32) -> Result<(), Error> {
        let was_quiet = !self.is_under_fire();
        for index in 0..self.guards.len() {
            let (thief, guard) = ((self.phase == Phase::Running).then_some(self.thief), &mut self.guards[index]);
            let (target, muzzle) = (guard.step(&self.world, &self.map, thief, dt), guard.position);
            self.world.place(guard.id, guard.position, guard.angle);
            if let Some(target) = target {
                self.shoot_at_thief(muzzle, target)?;
            }
        }
        self.alarms += u32::from(was_quiet && self.is_under_fire());
        Ok(())
    }

    pub fn is_under_fire(&self) -> bool {
        self.guards.iter().any(|guard| guard.mood == Mood::Firing && guard.can_look())
    }

    fn step_doors(&mut self, dt: f32) {
        for (door, id) in self.doors.iter_mut().zip(FIRST_DOOR..) {
            let mut people = self.guards.iter().map(|guard| guard.position).chain([self.thief]);
            let way = if people.any(|place| place.distance(door.shut) < DOOR_REACH) { 1.0 } else { -1.0 };
            door.openness = (door.openness + way * dt / DOOR_SECONDS).clamp(0.0, 1.0);
            self.world.place(id, door.center(), 0.0);
        }
    }
}
