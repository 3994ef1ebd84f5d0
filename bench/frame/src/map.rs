//! A level, with places for grenades and for those who stand round them.

use std::f32::consts::TAU;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use smoke_core::{Level, Look, Space, Vec3, World, WorldSettings};

use crate::{roll, town};

/// From a player's feet to his eyes.
pub const HEAD: Vec3 = Vec3::new(0.0, 1.6, 0.0);

/// Where a round is played.
pub struct Map {
    /// It has the level, and no smoke.
    pub world: World,
    /// Where the grenades lie.
    pub grenades: [Vec3; 4],
    /// Points of floors on which a player can stand, in no order.
    pub floors: Vec<Vec3>,
}

impl Map {
    /// The built-in level: about 10,000 triangles, times the square of `detail`.
    pub fn town(detail: u32) -> Result<Self> {
        // Players stand in the same places at any detail.
        let floors = floors(&world_of(town::level(1))?);
        Ok(Self { world: world_of(town::level(detail))?, grenades: town::GRENADES, floors })
    }

    /// An OBJ or glTF file, in metres with y up, near the origin. The grenades go to its most cluttered floors, near each other.
    pub fn open(path: &Path) -> Result<Self> {
        let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        let level = match path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("obj")) {
            true => Level::from_obj(&bytes),
            false => Level::from_gltf(&bytes, |name| std::fs::read(path.with_file_name(name))),
        };
        let world = world_of(level.with_context(|| path.display().to_string())?)?;
        let floors = floors(&world);
        let mut ranked: Vec<_> = floors.iter().map(|&floor| (clutter(&world, floor), floor)).collect();
        ranked.sort_by_key(|&(clutter, _)| std::cmp::Reverse(clutter));
        let mut grenades: Vec<Vec3> = Vec::new();
        for (_, floor) in ranked {
            if grenades.iter().all(|other| (9.0..35.0).contains(&other.distance(floor))) {
                grenades.push(floor + Vec3::Y * 0.3);
            }
        }
        let no_room = || {
            format!(
                "{} has no room for four grenades 9 m apart; is it in metres, y up, and within 1 km of the origin?",
                path.display()
            )
        };
        Ok(Self { grenades: *grenades.first_chunk().with_context(no_room)?, world, floors })
    }

    /// A floor from whose player's eyes a grenade is in plain view, about this far off.
    pub(crate) fn overlooking(&self, grenade: Vec3, distance: f32) -> Result<Vec3> {
        let sees = |floor: &&Vec3| self.world.visibility(**floor + HEAD, grenade + Vec3::Y) > 0.0;
        let off = |floor: &Vec3| (floor.distance(grenade) - distance).abs();
        let floor = self.floors.iter().filter(sees).min_by(|a, b| off(a).total_cmp(&off(b)));
        floor.copied().context("nobody can stand in view of a grenade")
    }

    /// The floor that is furthest from any grenade.
    pub(crate) fn backwater(&self) -> Result<Vec3> {
        let gap = |floor: &Vec3| self.grenades.iter().map(|it| it.distance(*floor)).fold(f32::MAX, f32::min);
        let floor = self.floors.iter().copied().max_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or_default();
        ensure!(gap(&floor) > 12.0, "the level is too small to get away from the smoke");
        Ok(floor)
    }
}

fn world_of(level: Level) -> Result<World> {
    let mut world = World::with_settings(Space::ThreeD, WorldSettings::default().with_look(Look::Billow))?;
    world.add_level(level)?;
    Ok(world)
}

/// Drops plumb lines over ever wider squares to find the level, and then all over that.
fn floors(world: &World) -> Vec<Vec3> {
    let drop = |count: u32, low: Vec3, high: Vec3| {
        let top = move |line: u32| (low + (high - low) * Vec3::new(roll(line, 0), 0.0, roll(line, 1))).with_y(200.0);
        (0..count).flat_map(move |line| floors_under(world, top(line)))
    };
    let found = (3..11).map(|power| Vec3::splat((1 << power) as f32)).flat_map(|half| drop(400, -half, half));
    let (low, high) = found.fold((Vec3::MAX, Vec3::MIN), |(low, high), at| (low.min(at), high.max(at)));
    let (sheltered, bare): (Vec<_>, Vec<_>) = drop(3000, low, high).partition(|&floor| clutter(world, floor) > 0);
    // Roofs and the tops of walls are bare, but so is open country.
    if 10 * sheltered.len() > bare.len() { sheltered } else { bare }
}

/// The surfaces on the way down that are level and have headroom.
fn floors_under(world: &World, mut from: Vec3) -> Vec<Vec3> {
    let (mut floors, mut surfaces) = (Vec::new(), 0);
    while let Some(hit) = world.raycast(from, from.with_y(-200.0)).filter(|_| surfaces < 64) {
        floors.extend((hit.normal.y > 0.8 && from.y - hit.point.y > 2.2).then_some(hit.point));
        (from, surfaces) = (hit.point - Vec3::Y * 0.05, surfaces + 1);
    }
    floors
}

/// How many different planes there are within 4 m of a knee and a head. A place that is shut in has none.
fn clutter(world: &World, floor: Vec3) -> usize {
    let ways = (0..32).map(|ray| (floor + HEAD * (0.25 + 0.75 * (ray % 2) as f32), TAU * ray as f32 / 32.0));
    let hits = ways.filter_map(|(from, yaw)| world.raycast(from, from + Space::ThreeD.heading(yaw) * 4.0));
    let mut planes: Vec<_> = hits.map(|hit| (hit.normal.extend(hit.normal.dot(hit.point)) * 8.0).as_ivec4()).collect();
    let is_shut_in = planes.len() > 26;
    planes.sort_by_key(|plane| plane.to_array());
    planes.dedup();
    if is_shut_in { 0 } else { planes.len() }
}
