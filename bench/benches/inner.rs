//! The inner loops, for daily work: `cargo bench --package bench [FILTER]`.

use bench::firefight::{self, BUSIEST};
use bench::work::{self, Balls, FRAME, Flow, Manhunt};
use criterion::Criterion;
use smoke_core::{Look, Preset, Space, Vec3, World};
use smoke_raster::{Canvas, CpuPainter};

fn main() -> anyhow::Result<()> {
    let mut criterion = Criterion::default().configure_from_args();
    simulation(&mut criterion)?;
    queries(&mut criterion)?;
    rollback(&mut criterion)?;
    drawing(&mut criterion)?;
    criterion.final_summary();
    Ok(())
}

fn simulation(criterion: &mut Criterion) -> anyhow::Result<()> {
    let mut fires = World::new(Space::ThreeD);
    (0..100).try_for_each(|place| fires.add_emitter_at(Vec3::X * place as f32, Preset::Fire).map(drop))?;
    let worlds = [
        ("update/churn", Flow::CHURN.world(Space::YDown)?),
        ("update/100k", Flow::of(100_000).world(Space::ThreeD)?),
        ("update/100-emitters", work::wrecks(100)?),
        ("update/turbulence", fires),
    ];
    for (name, mut world) in worlds {
        criterion.bench_function(name, |bencher| bencher.iter(|| world.update(FRAME)));
    }
    Ok(())
}

fn queries(criterion: &mut Criterion) -> anyhow::Result<()> {
    let (mut world, rays, mut balls) = (work::wrecks(100)?, work::rays(100), Balls::default());
    let mut answers = vec![0.0; rays.len()];
    criterion.bench_function("sight/balls", |bencher| bencher.iter(|| balls.gather(&world)));
    criterion.bench_function("sight/rays", |bencher| bencher.iter(|| world.transmittances(&rays, &mut answers)));
    criterion.bench_function("sight/index-and-rays", |bencher| {
        bencher.iter(|| (world.update(0.0), world.transmittances(&rays, &mut answers)));
    });
    let mut hunt = Manhunt::new(100)?;
    hunt.move_pursuers();
    criterion.bench_function("blinding", |bencher| bencher.iter(|| hunt.world.update(0.0)));
    Ok(())
}

fn rollback(criterion: &mut Criterion) -> anyhow::Result<()> {
    let world = firefight::world_at(BUSIEST)?;
    let mut copy = world.clone();
    criterion.bench_function("rollback/clone", |bencher| bencher.iter(|| copy.clone_from(&world)));
    criterion.bench_function("rollback/hash", |bencher| bencher.iter(|| world.hash()));
    criterion.bench_function("rollback/clone-and-update", |bencher| {
        bencher.iter(|| (copy.clone_from(&world), firefight::play(&mut copy, BUSIEST)));
    });
    Ok(())
}

fn drawing(criterion: &mut Criterion) -> anyhow::Result<()> {
    let mut billow = work::battle_400()?;
    billow.look = Look::Billow;
    for (name, still) in [("draw/400", work::battle_400()?), ("draw/10k", work::battle_10k()?), ("draw/billow", billow)]
    {
        let (mut painter, mut pixels) = (CpuPainter::new(), vec![0; (still.width * still.height * 4) as usize]);
        let mut canvas = Canvas::new(&mut pixels, still.view()?)?;
        criterion.bench_function(name, |bencher| bencher.iter(|| still.paint(&mut painter, &mut canvas)));
    }
    Ok(())
}
