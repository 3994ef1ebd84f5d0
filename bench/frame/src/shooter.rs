//! Four grenades on a shooter's map, as its server and one of its clients see them.

use std::time::Duration;

use anyhow::{Result, ensure};
use smoke_core::{GasSettings, Vec3, World};
use smoke_raster::gpu::{Backend, Renderer};
use smoke_raster::{Light, View};

use crate::map::{HEAD, Map};
use crate::{FRAME, Idle, Lap, replay, roll, time};

const SIZE: [u32; 2] = [1920, 1080];
/// The frames in which the grenades fill their space.
const BLOOM: u32 = 180;
/// Some frames in which they stand.
pub const STANDING: std::ops::Range<u32> = 300..780;

/// Ten players on a map.
pub struct Shooter {
    map: Map,
    /// The middle of each one's strafing.
    players: Vec<Vec3>,
}

impl Shooter {
    /// Two or three players overlook each grenade, from inside it to 10 m off.
    pub fn new(map: Map) -> Result<Self> {
        let place = |player: usize| map.overlooking(map.grenades[player % 4], 10.0 - 0.8 * player as f32);
        Ok(Self { players: (0..10).map(place).collect::<Result<_>>()?, map })
    }

    /// Where it is played.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// An update, and the rays from each player to eight points on each of five others.
    pub fn server(self) -> Result<Lap> {
        let start = self.world_at(STANDING.start)?;
        let smoky = self.rays(0).filter(|&(from, to)| (1e-30..0.9).contains(&start.visibility(from, to))).count();
        ensure!(smoky >= 20, "only {smoky} rays get past the walls and into the smoke");
        Ok(replay(start, STANDING, move |world, frame| Ok(time(|| self.tick(world, frame)))))
    }

    /// An update, and the listing for a player who looks at the smoke.
    pub fn client(self, mut gpu: impl Backend + 'static) -> Result<Lap> {
        let (view, mut renderer) = (self.view()?, self.renderer());
        Ok(replay(self.world_at(STANDING.start)?, STANDING, move |world, frame| {
            Ok(time(|| (self.update(world, frame), renderer.draw(world, [], &view, &mut gpu))))
        }))
    }

    /// A server's tick and a client's frame, for a player who has his back to the smoke and casts ten rays ahead.
    pub fn unseen(self) -> Result<Lap> {
        let eye = self.map.backwater()? + HEAD;
        let ahead = (eye - self.middle()).with_y(0.0).normalize();
        let (view, mut renderer) = (View::look_at(SIZE, eye, eye + ahead, 1.0)?, self.renderer());
        let ends = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9].map(|ray| eye + ahead * 20.0 + scatter(ray) * 8.0);
        Ok(replay(self.world_at(STANDING.start)?, STANDING, move |world, frame| {
            let server = time(|| (self.update(world, frame), ends.map(|end| world.transmittance(eye, end))));
            Ok(server + time(|| (self.update(world, frame), renderer.draw(world, [], &view, &mut Idle))))
        }))
    }

    /// The mean of a tick and a listing while the grenades bloom, in a world and a renderer that have kept nothing.
    pub fn bloom(self) -> Result<Lap> {
        let (start, view) = (self.world_at(0)?, self.view()?);
        Ok(Box::new(move || {
            let (mut world, mut renderer) = (start.clone(), self.renderer());
            let mut play = |frame| time(|| (self.tick(&mut world, frame), renderer.draw(&world, [], &view, &mut Idle)));
            Ok((0..BLOOM).map(&mut play).sum::<Duration>() / BLOOM)
        }))
    }

    /// The world as a frame begins.
    pub fn world_at(&self, frame: u32) -> Result<World> {
        let mut world = self.map.world.clone();
        for grenade in self.map.grenades {
            world.add_gas_at(grenade, GasSettings::default())?;
        }
        (0..frame).for_each(|frame| self.update(&mut world, frame));
        Ok(world)
    }

    /// Moves the players, and plays a frame.
    pub fn update(&self, world: &mut World, frame: u32) {
        (0..10).for_each(|player| _ = world.place(player as u64, self.feet(player, frame), 0.0));
        world.update(FRAME);
    }

    fn tick(&self, world: &mut World, frame: u32) -> f32 {
        self.update(world, frame);
        self.rays(frame).map(|(from, to)| world.visibility(from, to)).sum()
    }

    /// Where a player stands in a frame.
    pub fn feet(&self, player: usize, frame: u32) -> Vec3 {
        let (sin, cos) = (frame as f32 * FRAME * 2.0 + player as f32).sin_cos();
        self.players[player] + Vec3::new(cos, 0.0, sin) * 0.3
    }

    /// Some of those whom each one looks for overlook the same grenade as he does.
    pub fn rays(&self, frame: u32) -> impl Iterator<Item = (Vec3, Vec3)> {
        let feet: [Vec3; 10] = std::array::from_fn(|player| self.feet(player, frame));
        let pairs = (0..10).flat_map(|player| [1, 2, 4, 6, 8].map(|later| (player, (player + later) % 10)));
        pairs.flat_map(move |(player, other)| {
            let corner = |bits: u32| Vec3::from([0, 1, 2].map(|axis| (bits >> axis & 1) as f32));
            let low = feet[other] + Vec3::new(-0.25, 0.3, -0.25);
            (0..8).map(move |bits| (feet[player] + HEAD, low + corner(bits) * Vec3::new(0.5, 1.4, 0.5)))
        })
    }

    fn middle(&self) -> Vec3 {
        self.map.grenades.iter().sum::<Vec3>() / 4.0
    }

    /// From above and to one side, so that all four are in the picture.
    fn view(&self) -> Result<View> {
        Ok(View::look_at(SIZE, self.middle() + Vec3::new(-4.0, 6.0, -26.0), self.middle(), 1.0)?)
    }

    /// Under the sky, a sun with its shadow, and a lamp near each grenade.
    fn renderer(&self) -> Renderer {
        let mut renderer = Renderer::new();
        let lamps = self.players[6..].iter().map(|&feet| Light::point(feet + Vec3::Y * 2.1, 12.0));
        renderer.lights_mut().extend([Light::ambient(), Light::sun([-1.0, -2.0, 0.5])].into_iter().chain(lamps));
        renderer
    }
}

fn scatter(index: u32) -> Vec3 {
    Vec3::from([0, 1, 2].map(|axis| roll(index, axis) - 0.5))
}
