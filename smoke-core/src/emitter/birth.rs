//! What a newborn is like, and where it starts.

use std::f32::consts::TAU;

use glam::{Mat3, Vec2, Vec3};

use crate::particles::Mark;
use crate::random::{Cone, Dice, well_spread};
use crate::{Color, Direction, EmitterRecipe, Particle, Path, Shape, Space, Step};

/// A particle's life and looks, which depend on nothing but its dice. `left` is the longest that it may live.
#[inline]
pub(super) fn looks(recipe: &EmitterRecipe, number: u64, left: f32, dice: &mut Dice) -> Particle<Mark> {
    let shade = 1.0 - recipe.mottle * dice.unit();
    Particle {
        lifetime: dice.between(recipe.min_life_time, recipe.max_life_time).min(left),
        sizes: [0.5 * dice.between(recipe.min_size, recipe.max_size); 2],
        colors: [recipe.color, recipe.end_color].map(|color| color.times(Color::new(shade, shade, shade, 1.0))),
        extra: Mark::new(number, recipe.layer, recipe.heat, dice),
        ..Particle::default()
    }
}

/// Places and throws the newborns of one step.
pub(super) struct Nozzle<'a> {
    recipe: &'a EmitterRecipe,
    space: Space,
    stream: u64,
    path: Path,
    /// Its axes, if they stay the same through the step.
    axes: Option<Mat3>,
    cone: Cone,
    base_velocity: Vec3,
}

/// Where a newborn starts, and where the emitter's centre was then.
pub(super) struct Launch {
    pub source: Vec3,
    pub position: Vec3,
    pub velocity: Vec3,
}

impl<'a> Nozzle<'a> {
    pub fn new(recipe: &'a EmitterRecipe, stream: u64, path: Path, step: &Step) -> Self {
        let space = step.environment.space;
        // Local particles are carried to the end of the path with the rest.
        let path = if recipe.local { path.to.into() } else { path };
        let inherited = path.travel() * (f64::from(recipe.inherit_velocity) / step.dt.seconds()) as f32;
        Self {
            recipe,
            space,
            stream,
            path,
            axes: (!path.turns()).then(|| path.to.axes(space)),
            cone: Cone::new(recipe.spread),
            base_velocity: space.up() * recipe.rise + inherited,
        }
    }

    /// Launches birth `number`, at this share of the step.
    #[inline]
    pub fn launch(&self, number: u64, share: f32, dice: &mut Dice) -> Launch {
        let Self { recipe, space, .. } = *self;
        let axes = self.axes.unwrap_or_else(|| self.path.at(share).axes(space));
        let source = self.path.position_at(share) + axes * space.confine(recipe.offset);
        let place = axes * self.place(number, dice);
        if recipe.max_speed == 0.0 && recipe.shape != Shape::Cone {
            return Launch { source, position: source + place, velocity: self.base_velocity };
        }
        let aim = match recipe.direction {
            Direction::Up => Some(space.up()),
            Direction::Forward => Some(axes * space.forward()),
            Direction::Backward => Some(-(axes * space.forward())),
            Direction::Outward => place.try_normalize(),
            Direction::World => space.confine(recipe.aim).try_normalize(),
            Direction::Local => (axes * space.confine(recipe.aim)).try_normalize(),
        };
        let (axis, cone) = aim.map_or((Vec3::X, Cone::WHOLE), |axis| (axis, self.cone));
        let way = dice.in_cone(space, axis, cone);
        let place =
            if recipe.shape == Shape::Cone { way * (dice.in_ball(space).length() * recipe.emit_radius) } else { place };
        let velocity = self.base_velocity + way * dice.between(recipe.min_speed, recipe.max_speed);
        Launch { source, position: source + place, velocity }
    }

    /// A point of the shape, in the emitter's own axes.
    #[inline]
    fn place(&self, number: u64, dice: &mut Dice) -> Vec3 {
        let Self { recipe, space, .. } = *self;
        match recipe.shape {
            Shape::Point | Shape::Cone => Vec3::ZERO,
            Shape::Ball => dice.in_ball(space) * recipe.emit_radius,
            Shape::Box => dice.in_box(space) * recipe.emit_size * 0.5,
            Shape::Line => space.confine(recipe.emit_size) * (well_spread(self.stream, number, dice).x - 0.5),
            Shape::Disc | Shape::Ring => {
                let spot = well_spread(self.stream, number, dice);
                let (sin, cos) = libm::sincosf(spot.x * TAU);
                let reach = if recipe.shape == Shape::Disc { spot.y.sqrt() } else { 1.0 };
                space.ground_point(Vec2::new(cos, sin) * (reach * recipe.emit_radius))
            }
        }
    }
}
