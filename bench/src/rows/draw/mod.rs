//! Whole repaints of a still: the background, projection, layers, ships, beams and flashes.

mod peer;
mod skia;
mod vello;

use anyhow::Result;
use bench::race::{Race, Runner};
use bench::work::Balls;
use bench::{Simd, pictures};
use peer::{Peer, Sampling};
use skia::Skia;
use smoke_core::Look;
use smoke_raster::{Canvas, CpuPainter, Resolution, Still};
use vello::Vello;

pub fn classic(still: &Still) -> Result<Race> {
    Ok(Race::run(at_each_level(still, Ok)?, peers(still)?))
}

pub fn threads(still: &Still) -> Result<Race> {
    let two = at_each_level(still, |painter| Ok(painter.with_threads(2)?))?;
    Ok(Race::run(two, [ours("our one thread", still, CpuPainter::new())?]))
}

pub fn billow(classic: &Still) -> Result<Race> {
    let mut billow = classic.clone();
    billow.look = Look::Billow;
    let halved = |mut painter: CpuPainter| {
        painter.style_mut().resolution = Resolution::Half;
        Ok(painter)
    };
    Ok(Race::run(at_each_level(&billow, halved)?, peers(classic)?))
}

fn at_each_level(still: &Still, set_up: impl Fn(CpuPainter) -> Result<CpuPainter>) -> Result<Vec<Runner<'_>>> {
    Simd::all().map(|simd| ours(simd.name, still, set_up(simd.painter())?)).collect()
}

fn ours<'a>(name: &str, still: &'a Still, mut painter: CpuPainter) -> Result<Runner<'a>> {
    let mut pixels = picture(still, &mut painter)?;
    let view = still.view()?;
    Ok(Runner::new(name, move || {
        Canvas::new(&mut pixels, view).map(|mut canvas| still.paint(&mut painter, &mut canvas))
    }))
}

fn picture(still: &Still, painter: &mut CpuPainter) -> Result<Vec<u8>> {
    let mut pixels = vec![0; (still.width * still.height * 4) as usize];
    still.paint(painter, &mut Canvas::new(&mut pixels, still.view()?)?);
    Ok(pixels)
}

/// Each peer with each way of sampling its stamps, once its picture has been found to match ours.
fn peers(still: &Still) -> Result<Vec<Runner<'_>>> {
    let (ours, view) = (picture(still, &mut CpuPainter::new())?, still.view()?);
    let mut runners = Vec::new();
    for (sampling, way) in [(Sampling::Nearest, "nearest"), (Sampling::Bilinear, "bilinear")] {
        let peers: [(&str, Box<dyn Peer>); 2] = [
            ("vello_cpu", Box::new(Vello::new(view.size(), sampling))),
            ("tiny-skia", Box::new(Skia::new(view.size(), sampling)?)),
        ];
        for (name, mut peer) in peers {
            let (name, mut balls) = (format!("{name}, {way}"), Balls::default());
            let theirs = peer::paint(&mut *peer, still, &view, &mut balls);
            pictures::check(&name, still.width as usize, &ours, theirs)?;
            runners.push(Runner::new(name, move || peer::paint(&mut *peer, still, &view, &mut balls).len()));
        }
    }
    Ok(runners)
}
