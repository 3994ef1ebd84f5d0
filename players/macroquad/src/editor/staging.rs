//! Where the effect is played: the space, the ground, the wall, and the entity that carries it.

use adapter_macroquad::{Effect, Error, Level, Look, Space, Stock, World, WorldSettings};
use macroquad::prelude::{Vec2, Vec3, vec3};

const CARRIER: u64 = 1;
const PIXELS_PER_METRE: f32 = 20.0;
/// In metres.
pub const CIRCUIT_RADIUS: f32 = 5.0;
const WALL_SIZE: Vec3 = vec3(0.4, 3.0, 8.0);
const GROUND_SIZE: Vec3 = vec3(400.0, 4.0, 400.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Projection {
    ThreeD,
    Side,
    Top,
}

impl Projection {
    /// World units in a metre. The 2D worlds are in pixels, as a game's is.
    pub fn metre(self) -> f32 {
        if self == Self::ThreeD { 1.0 } else { PIXELS_PER_METRE }
    }

    /// From metres with y up, to the world's own units and axes.
    pub fn place(self, point: Vec3) -> Vec3 {
        self.metre()
            * match self {
                Self::ThreeD => point,
                Self::Side => vec3(point.x, -point.y, 0.0),
                Self::Top => vec3(point.x, point.z, 0.0),
            }
    }

    /// The way back, for what a world still knows.
    pub fn in_metres(self, point: Vec3) -> Vec3 {
        let point = point / self.metre();
        match self {
            Self::ThreeD => point,
            Self::Side => vec3(point.x, -point.y, 0.0),
            Self::Top => vec3(point.x, 0.0, point.y),
        }
    }
}

/// All that decides what the simulation does, but for the effect. Lengths are metres.
#[derive(Clone, PartialEq)]
pub struct Staging {
    pub projection: Projection,
    pub look: Look,
    pub has_wall: bool,
    pub wall_distance: f32,
    pub height: f32,
    /// Above 0, the effect is carried round a circle.
    pub speed: f32,
    pub wind: f32,
    pub seed: u64,
}

impl Default for Staging {
    fn default() -> Self {
        let (projection, look) = (Projection::ThreeD, Look::Billow);
        Self { projection, look, has_wall: false, wall_distance: 2.5, height: 0.1, speed: 0.0, wind: 0.0, seed: 0 }
    }
}

impl Staging {
    /// Holds and moves one of the library's effects as a game would.
    pub fn suit(&mut self, stock: Option<Stock>) {
        (self.height, self.speed) = match stock {
            Some(Stock::MuzzleFlash | Stock::BulletImpact | Stock::Flamethrower) => (1.2, 0.0),
            Some(Stock::PlasmaBlast) => (1.0, 0.0),
            Some(Stock::Rocket) => (2.0, 12.0),
            Some(Stock::TyreSmoke) => (0.2, 6.0),
            _ => (Self::default().height, 0.0),
        };
    }

    /// The wall's centre and size.
    pub fn wall(&self) -> Option<[Vec3; 2]> {
        self.has_wall.then(|| [vec3(self.wall_distance + WALL_SIZE.x / 2.0, WALL_SIZE.y / 2.0, 0.0), WALL_SIZE])
    }

    /// A world in which the effect is about to begin.
    pub fn begin(&self, effect: &Effect) -> Result<World, Error> {
        let projection = self.projection;
        let settings = WorldSettings::default()
            .with_look(self.look)
            .with_seed(self.seed)
            .with_top_down(projection == Projection::Top)
            .with_wind(projection.place(Vec3::X * self.wind));
        let space = if projection == Projection::ThreeD { Space::ThreeD } else { Space::YDown };
        let mut world = World::with_settings(space, settings)?;
        let ground = (projection != Projection::Top).then_some([Vec3::NEG_Y * GROUND_SIZE.y / 2.0, GROUND_SIZE]);
        for [center, size] in ground.into_iter().chain(self.wall()) {
            world.add_level(Level::new().with_box(projection.place(center), projection.place(size).abs()))?;
        }
        self.carry(&mut world, 0.0);
        world.play(CARRIER, effect)?;
        Ok(world)
    }

    /// Puts the effect where it is at a time.
    pub fn carry(&self, world: &mut World, seconds: f64) {
        let (mut position, mut heading) = (Vec3::Y * self.height, Vec3::X);
        if self.speed > 0.0 {
            let Vec2 { x: cos, y: sin } = Vec2::from_angle(seconds as f32 * self.speed / CIRCUIT_RADIUS);
            // Seen from the side, the circle stands upright.
            let inwards = if self.projection == Projection::Side { Vec3::Y } else { Vec3::NEG_Z };
            position += CIRCUIT_RADIUS * (Vec3::X * sin + inwards * (inwards.y - cos));
            heading = Vec3::X * cos + inwards * sin;
        }
        world.place(CARRIER, self.projection.place(position), self.projection.place(heading));
    }
}
