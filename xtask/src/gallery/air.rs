//! Short films of gas and air. Each plays a scene in 3D, beside the same as a 2D game would have it.

use std::collections::BTreeMap;

use anyhow::Result;
use smoke_core::scene::Playback;
use smoke_core::{Look, Space, Vec3, WallSettings, World, WorldSettings};
use smoke_raster::stage::Stage;
use smoke_raster::{Canvas, CpuPainter, View};

use super::side_by_side;

const PANEL: [u32; 2] = [416, 234];
/// That of a film, in pixels.
pub const SIZE: [u32; 2] = [2 * PANEL[0], PANEL[1]];
/// Its frames a second.
pub const FPS: f64 = 12.0;
/// The pixels of a metre in 2D.
const METRE: f32 = 26.0;

/// One of the films.
pub struct Film {
    /// That of its scene and of its file, beside the pictures.
    pub name: &'static str,
    pub(super) title: &'static str,
    pub(super) caption: &'static str,
    /// In the scene's time: when it begins and ends, and how much faster than life it is shown.
    seconds: [f64; 2],
    speed: f64,
    /// Whether its 2D half is seen from above, and how deep the scene is along the way that one looks.
    is_from_above: bool,
    depth: f32,
}

/// In the order of the page.
pub const FILMS: [Film; 6] = [
    Film {
        name: "burning-room",
        title: "A room fills from the ceiling",
        caption: "A loose, light gas makes a layer that comes down, and leaves by the top of the door. It is six times as fast as life.",
        seconds: [0.0, 32.0],
        speed: 6.0,
        is_from_above: false,
        depth: 4.0,
    },
    Film {
        name: "extractor",
        title: "An extractor clears it",
        caption: "A vent on the left wall draws fresh air in from the right, through the doorway. It is six times as fast as life.",
        seconds: [1.0, 33.0],
        speed: 6.0,
        is_from_above: false,
        depth: 4.0,
    },
    Film {
        name: "stairs",
        title: "Down the stairs and into a pit",
        caption: "A loose, heavy gas runs downhill. It is five times as fast as life.",
        seconds: [0.0, 28.0],
        speed: 5.0,
        is_from_above: false,
        depth: 3.0,
    },
    Film {
        name: "wake",
        title: "A runner's wake",
        caption: "His collider drags a tongue of smoke out of a grenade's cloud, which then draws it back.",
        seconds: [2.0, 7.0],
        speed: 1.0,
        is_from_above: true,
        depth: 3.0,
    },
    Film {
        name: "frag-in-a-cloud",
        title: "A frag in a cloud",
        caption: "Its blast throws the smoke outwards, and that rolls back in.",
        seconds: [2.0, 7.0],
        speed: 1.0,
        is_from_above: true,
        depth: 3.0,
    },
    Film {
        name: "molotov-put-out",
        title: "A molotov, put out",
        caption: "Fire is a heavy gas with flames standing on it. It runs down the steps, and a smoke grenade smothers it.",
        seconds: [0.0, 5.6],
        speed: 1.0,
        is_from_above: false,
        depth: 3.0,
    },
];

impl Film {
    /// Plays it, and hands over every so many frames.
    pub fn shoot(&self, stride: usize, mut take: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let file = devkit::workspace().join("docs/images/gallery").join(self.name).with_extension("json");
        let scene = devkit::load_scene(&file)?;
        let (mut playback, mut flat) = (Playback::new(&scene)?, Flat::new(self)?);
        let (mut stage, mut painter) = (Stage::default(), CpuPainter::new());
        let [first, last] = self.seconds.map(|seconds| (seconds * FPS / self.speed) as usize);
        for frame in 0..last {
            for _ in 0..2 * self.speed as u32 {
                playback.advance(0.5 / FPS);
                flat.follow(playback.world())?;
                flat.world.update(0.5 / FPS);
            }
            if frame >= first && (frame - first) % stride == 0 {
                let solid = stage.draw(&playback, PANEL, &mut painter)?.to_vec();
                take(&side_by_side(PANEL[0], &[solid, flat.draw()?]))?;
            }
        }
        Ok(())
    }
}

/// A 2D world that is given a section of a 3D one.
struct Flat<'a> {
    film: &'a Film,
    world: World,
    /// The entities whose effect or gas has been started, and the size of each that is drawn.
    started: Vec<u64>,
    boxes: BTreeMap<u64, Vec3>,
}

impl<'a> Flat<'a> {
    fn new(film: &'a Film) -> Result<Self> {
        let settings = WorldSettings::default().with_scale(METRE / 20.0).with_look(Look::Billow);
        let world = World::with_settings(Space::YDown, settings.with_top_down(film.is_from_above))?;
        Ok(Self { film, world, started: Vec::new(), boxes: BTreeMap::new() })
    }

    /// A vector in pixels, with the metres that it goes out of the section as its z.
    fn flatten(&self, Vec3 { x, y, z }: Vec3) -> Vec3 {
        if self.film.is_from_above { Vec3::new(x * METRE, z * METRE, y) } else { Vec3::new(x * METRE, -y * METRE, z) }
    }

    fn follow(&mut self, solid: &World) -> Result<()> {
        let gone: Vec<_> = self.world.entities().filter(|&entity| solid.pose(entity).is_none()).collect();
        for entity in gone {
            self.world.remove(entity);
            self.boxes.remove(&entity);
        }
        let area = METRE * METRE / self.film.depth;
        for (entity, pose) in solid.entities().filter_map(|entity| Some((entity, solid.pose(entity)?))) {
            let (place, is_new) = (self.flatten(pose.position), self.world.pose(entity).is_none());
            self.world.place(entity, place, 0.0);
            let size = solid.wall(entity).and_then(|it| it.size).or(solid.collider(entity).and_then(|it| it.size));
            let out = place.z - if self.film.is_from_above { 1.0 } else { 0.0 };
            if let Some(size) = size.map(|size| self.flatten(size).abs()).filter(|it| is_new && out.abs() < 0.5 * it.z)
            {
                self.boxes.insert(entity, size);
                match solid.collider(entity) {
                    Some(collider) => self.world.add_collider(entity, collider.clone().with_size(size))?,
                    None => self.world.add_wall(entity, WallSettings::cuboid(size))?,
                }
            }
            if let Some(vent) = solid.vent(entity) {
                self.world.add_vent(entity, vent.clone().with_flow(vent.flow.unwrap_or_default() * area))?;
            }
        }
        let effects = solid.effects().filter_map(|(id, entity)| Some((entity?, solid.effect(id)?)));
        for (entity, effect) in effects {
            if !self.started.contains(&entity) {
                self.started.push(entity);
                self.world.play(entity, effect)?;
            }
        }
        for (entity, gas) in solid.gases().filter_map(|(_, gas)| Some((gas.entity()?, gas))) {
            if !self.started.contains(&entity) {
                self.started.push(entity);
                let settings = gas.settings().clone();
                let (volume, rate) = (gas.recipe().volume * area, gas.recipe().rate * area);
                self.world.add_gas(entity, settings.with_volume(volume).with_rate(rate))?;
            }
        }
        Ok(())
    }

    fn draw(&self) -> Result<Vec<u8>> {
        const WALL: [u8; 4] = [0x1c, 0x22, 0x2c, 0xff];
        const BODY: [u8; 4] = [0xc0, 0x40, 0x30, 0xff];
        let (background, height) =
            if self.film.is_from_above { ([0x3b, 0x5d, 0x4a, 0xff], 0.0) } else { ([0x74, 0x8b, 0xa7, 0xff], 2.5) };
        let mut pixels = background.repeat((PANEL[0] * PANEL[1]) as usize);
        let mut canvas = Canvas::new(&mut pixels, View::flat(PANEL, [0.0, -height * METRE], 1.0)?)?;
        for (&entity, size) in &self.boxes {
            let corner = self.world.pose(entity).unwrap_or_default().position - 0.5 * *size;
            let [x, y] = [corner.x + 0.5 * PANEL[0] as f32, corner.y + 0.5 * PANEL[1] as f32 + height * METRE];
            canvas.fill_rect([x, y, size.x, size.y], if self.world.wall(entity).is_some() { WALL } else { BODY });
        }
        CpuPainter::new().draw(&self.world, &mut canvas);
        Ok(pixels)
    }
}
