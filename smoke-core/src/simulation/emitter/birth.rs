//! What a newborn is like, and where it starts.

use std::f32::consts::TAU;

use glam::{Mat3, Vec2, Vec3};

use crate::simulation::particles::Attributes;
use crate::simulation::particles::random::{BIRTH_BATCH, Cone, Rng, in_balls, in_cones, r2_point};
use crate::simulation::settings::ramp::sample;
use crate::{Color, Direction, EmitterRecipe, Particle, Path, Pool, Pose, Shape, Space, Step};

/// A particle's life and looks, which depend on nothing but its random numbers. `left` is the longest that it may live.
#[inline(always)]
pub(super) fn looks(recipe: &EmitterRecipe, number: u64, left: f32, rng: &mut Rng) -> Particle<Attributes> {
    let shade = 1.0 - recipe.mottle * rng.unit();
    let mut tint = Color::new(shade, shade, shade, 1.0);
    if !recipe.color_variation.is_empty() {
        // It draws from a copy, so that giving it moves no particle.
        let share = Rng::new({ *rng }.bits(), number).unit();
        tint = tint.times(sample(&recipe.color_variation, share).unwrap_or(Color::WHITE));
    }
    Particle {
        lifetime: rng.between(recipe.min_life_time, recipe.max_life_time).min(left),
        sizes: [0.5 * rng.between(recipe.min_size, recipe.max_size); 2],
        colors: [recipe.color, recipe.end_color].map(|color| color.times(tint)),
        extra: Attributes::new(number, recipe.layer, recipe.heat, rng),
        ..Particle::default()
    }
}

/// Places and throws the newborns of one step.
pub(super) struct Spawner<'a> {
    recipe: &'a EmitterRecipe,
    space: Space,
    stream: u64,
    path: Path,
    /// Its axes, if they stay the same through the step.
    axes: Option<Mat3>,
    /// The axes in which local particles are stepped, if it turns.
    held_axes: Option<Mat3>,
    cone: Cone,
    base_velocity: Vec3,
    up: Vec3,
    speeds: [f32; 2],
    step: &'a Step<'a>,
}

/// Some newborns, on their way into a pool.
#[derive(Default)]
pub(super) struct BirthBatch {
    pub rng: [Rng; BIRTH_BATCH],
    /// The share of the step that is gone when each is born.
    pub shares: [f32; BIRTH_BATCH],
    /// Where the emitter's centre is then.
    pub sources: [Vec3; BIRTH_BATCH],
}

impl<'a> Spawner<'a> {
    pub fn new(recipe: &'a EmitterRecipe, stream: u64, path: Path, step: &'a Step<'a>) -> Self {
        let space = step.environment.space;
        // Local particles are carried to the end of the path with the rest.
        let (path, inherited) = match recipe.local {
            true => (Path { from: Pose { position: path.to.position, ..path.from }, ..path }, Vec3::ZERO),
            false => (path, path.velocity(space, step.dt.seconds()) * recipe.inherit_velocity),
        };
        // Seen from above, what would have risen spreads instead.
        let sprays = step.environment.up() == Vec3::ZERO && recipe.direction == Direction::Up;
        let spray = if sprays { recipe.rise.abs() } else { 0.0 };
        Self {
            recipe,
            space,
            stream,
            path,
            axes: (!path.turns()).then(|| path.to.axes(space)),
            held_axes: (recipe.local && path.turns()).then(|| path.half_turned().axes(space)),
            cone: Cone::new(recipe.spread),
            base_velocity: step.environment.up() * recipe.rise + inherited,
            up: step.environment.up(),
            speeds: [recipe.min_speed + spray, recipe.max_speed + spray],
            step,
        }
    }

    /// Gives a batch its positions and velocities. They are the particles of `pool` from the slot `first` on.
    #[inline(always)]
    pub fn launch(&self, batch: &mut BirthBatch, pool: &mut Pool<Attributes>, first: usize) {
        let Self { recipe, space, .. } = *self;
        let (places, velocities) = (&mut pool.positions[first..], &mut pool.velocities[first..]);
        let (rng, sources) = (&mut batch.rng[..places.len()], &mut batch.sources[..places.len()]);
        self.place(&pool.extras[first..], rng, places);

        let mut cones = [self.cone; BIRTH_BATCH];
        for index in 0..places.len() {
            let share = batch.shares[index];
            let axes = self.axes.unwrap_or_else(|| self.path.at(share).axes(space));
            sources[index] = self.path.position_at(share) + axes * space.confine(recipe.offset);
            places[index] = axes * places[index];
            let aim = self.aim(axes, places[index]);
            (velocities[index], cones[index]) = aim.map_or((Vec3::X, Cone::WHOLE), |axis| (axis, self.cone));
        }
        if self.speeds[1] == 0.0 && recipe.shape != Shape::Cone {
            velocities.fill(self.base_velocity);
        } else {
            self.throw(rng, &cones, places, velocities);
        }
        if let Some(held) = self.held_axes {
            for index in 0..places.len() {
                let (turn, center) =
                    (held * self.path.at(batch.shares[index]).axes(space).transpose(), self.path.to.position);
                sources[index] = center + turn * (sources[index] - center);
                (places[index], velocities[index]) = (turn * places[index], turn * velocities[index]);
            }
        }
        if !self.step.geometry.is_empty() {
            self.keep_in_the_open(sources, &batch.shares);
        }
        places.iter_mut().zip(sources).for_each(|(place, source)| *place += *source);
    }

    /// Brings each source out of what its emitter has sunk into, and no further along its offset than there is room.
    #[inline(never)]
    fn keep_in_the_open(&self, sources: &mut [Vec3], shares: &[f32]) {
        let mut last = None;
        for (source, &share) in sources.iter_mut().zip(shares) {
            let (position, geometry) = (self.path.position_at(share), self.step.geometry_at(share));
            let open = match last {
                Some((asked, open)) if asked == (position, *source) => open,
                _ => geometry.place_source(position, *source, self.recipe.normal),
            };
            last = Some(((position, std::mem::replace(source, open)), open));
        }
    }

    /// Points of the shape, in the emitter's own axes.
    #[inline(always)]
    fn place(&self, attributes: &[Attributes], rng: &mut [Rng], places: &mut [Vec3]) {
        let Self { recipe, space, .. } = *self;
        if recipe.shape == Shape::Ball {
            in_balls(rng, space, places);
            return places.iter_mut().for_each(|place| *place *= recipe.emit_radius);
        }
        for ((Attributes { number, .. }, rng), place) in attributes.iter().zip(rng).zip(places) {
            *place = match recipe.shape {
                Shape::Point | Shape::Cone | Shape::Ball => Vec3::ZERO,
                Shape::Box => rng.in_box(space) * recipe.emit_size * 0.5,
                Shape::Line => space.confine(recipe.emit_size) * (r2_point(self.stream, *number, rng).x - 0.5),
                Shape::Disc | Shape::Ring => {
                    let spot = r2_point(self.stream, *number, rng);
                    let (sin, cos) = libm::sincosf(spot.x * TAU);
                    let reach = if recipe.shape == Shape::Disc { spot.y.sqrt() } else { 1.0 };
                    space.ground_point(Vec2::new(cos, sin) * (reach * recipe.emit_radius))
                }
            };
        }
    }

    /// The middle of the cone that a newborn at `place` is thrown in. With none, any way will do.
    #[inline(always)]
    fn aim(&self, axes: Mat3, place: Vec3) -> Option<Vec3> {
        let Self { recipe, space, .. } = *self;
        match recipe.direction {
            Direction::Up => (self.up != Vec3::ZERO).then_some(self.up),
            Direction::Forward => Some(axes * space.forward()),
            Direction::Backward => Some(-(axes * space.forward())),
            Direction::Outward => place.try_normalize(),
            Direction::World => space.confine(recipe.aim).try_normalize(),
            Direction::Local => (axes * space.confine(recipe.aim)).try_normalize(),
        }
    }

    /// Turns each of `ways` from an aim into a velocity.
    #[inline(always)]
    fn throw(&self, rng: &mut [Rng], cones: &[Cone], places: &mut [Vec3], ways: &mut [Vec3]) {
        let Self { recipe, space, .. } = *self;
        in_cones(rng, space, cones, ways);
        if recipe.shape == Shape::Cone {
            in_balls(rng, space, places);
            places
                .iter_mut()
                .zip(&*ways)
                .for_each(|(place, &way)| *place = way * (place.length() * recipe.emit_radius));
        }
        for (way, rng) in ways.iter_mut().zip(rng) {
            *way = self.base_velocity + *way * rng.between(self.speeds[0], self.speeds[1]);
        }
    }
}
