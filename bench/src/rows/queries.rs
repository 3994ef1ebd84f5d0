//! What the AI asks, beside the way with no index. Both must give the same answers.

use anyhow::{Result, ensure};
use bench::race::{Race, Runner, time};
use bench::work::{self, Balls, Manhunt};
use bench::{Idle, Simd};
use smoke_core::{Vec2, Vec3, World};
use smoke_raster::View;
use smoke_raster::gpu::Renderer;

pub fn sight() -> Result<Race> {
    let (world, rays) = (work::wrecks(100)?, &work::rays(100));
    let (mut indexed, mut scanned, mut balls) = (vec![0.0; rays.len()], vec![0.0; rays.len()], Balls::default());
    let mut scan = |answers: &mut [f32]| {
        balls.gather(&world);
        rays.iter()
            .zip(answers)
            .for_each(|(&(from, to), answer)| *answer = smoke_core::transmittance(&balls, from, to));
    };
    scan(&mut scanned);
    world.transmittances(rays, &mut indexed);
    ensure!(indexed == scanned, "the index gives other answers than a scan");

    let ours = Simd::all().map(|simd| {
        let (mut world, mut answers) = (simd.world(&world), indexed.clone());
        Runner::timing_itself(simd.name, move || {
            // An update drops the index.
            world.update(0.0);
            time(|| world.transmittances(rays, &mut answers))
        })
    });
    Ok(Race::run(ours, [Runner::new("testing every particle", || scan(&mut scanned))]))
}

/// Listing the wrecks' smoke and casting 10 rays, each of which 15 bullets have followed.
pub fn holes() -> Result<Race> {
    let (whole, rays) = (work::wrecks(100)?, work::rays(100));
    let rays: Vec<_> = rays.into_iter().filter(|&(from, to)| whole.transmittance(from, to) < 0.5).take(10).collect();
    let mut holed = whole.clone();
    for (shot, &(from, to)) in (0..150).zip(rays.iter().cycle()) {
        let miss = Vec3::from([0, 1, 2].map(|axis| work::roll(shot, axis) - 0.5));
        holed.pierce(from, to + 2.0 * miss, 0.1, 10.0);
    }
    let clearer = |&(from, to): &(Vec3, Vec3)| holed.transmittance(from, to) > whole.transmittance(from, to);
    ensure!(rays.len() == 10 && rays.iter().any(clearer), "the rays miss the holes");

    let (view, rays) = (View::look_at([1280, 720], [150.0, 200.0, -120.0], [150.0, 0.0, 120.0], 1.0)?, &rays);
    let listing = |name: &str, mut world: World| {
        let (mut renderer, mut answers) = (Renderer::new(), [0.0; 10]);
        Runner::timing_itself(name, move || {
            world.update(0.0);
            time(|| (renderer.draw(&world, [], &view, &mut Idle), world.transmittances(rays, &mut answers)))
        })
    };
    Ok(Race::run(Simd::all().map(|simd| listing(simd.name, simd.world(&holed))), [listing("no holes", whole)]))
}

pub fn blinding() -> Result<Race> {
    let mut hunt = Manhunt::new(100)?;
    hunt.move_pursuers();
    hunt.world.update(0.0);
    let mut plain = EveryPair::new(&hunt.world, &hunt.pursuers);
    let pairs =
        hunt.world.screens().flat_map(|screen| screen.blinded().iter().map(|&entity| (screen.entity(), entity)));
    ensure!(plain.test() > 0 && pairs.eq(plain.blinded.iter().copied()), "the index blinds others than a scan");

    let ours = Simd::all().map(|simd| {
        let mut hunt = hunt.clone();
        hunt.world = simd.world(&hunt.world);
        Runner::timing_itself(simd.name, move || {
            hunt.move_pursuers();
            // In no time the smoke stands still, and blinding is the work that is left.
            time(|| hunt.world.update(0.0))
        })
    });
    Ok(Race::run(ours, [Runner::new("testing every puff", || plain.test())]))
}

/// Every puff against every pursuer, from tight arrays that are ready beforehand.
struct EveryPair {
    /// Each screen's entity, squared radius and puffs.
    screens: Vec<(u64, f32, Vec<Vec2>)>,
    pursuers: Vec<(u64, Vec2)>,
    blinded: Vec<(u64, u64)>,
}

impl EveryPair {
    fn new(world: &World, pursuers: &[(u64, Vec3)]) -> Self {
        let flat = |point: Vec3| Vec2::new(point.x, point.z);
        let screens = world.screens().map(|screen| {
            let puffs = screen.puffs().map(|puff| flat(puff.position)).collect();
            (screen.entity(), screen.recipe().blind_radius.powi(2), puffs)
        });
        let pursuers = pursuers.iter().map(|&(entity, at)| (entity, flat(at))).collect();
        Self { screens: screens.collect(), pursuers, blinded: Vec::new() }
    }

    fn test(&mut self) -> usize {
        self.blinded.clear();
        for (screen, squared, puffs) in &self.screens {
            let covers = |at: Vec2| puffs.iter().any(|puff| puff.distance_squared(at) <= *squared);
            self.blinded
                .extend(self.pursuers.iter().filter(|(_, at)| covers(*at)).map(|&(entity, _)| (*screen, entity)));
        }
        self.blinded.len()
    }
}
