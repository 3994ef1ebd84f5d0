//! A copy of what there is to see of some smoke, for an engine that draws later, or on another thread.

use std::ops::Range;

use crate::Vec3;
use crate::optics::{
    Ball, BallColumns, Cuts, EffectLight, GasBody, Hole, Optics, Palette, Sink, Source, Sprite, SpriteMaterial,
    Surroundings,
};
use crate::simulation::geometry::{Aabb, BroadPhase};
use crate::simulation::simd::SimdLevel;

/// Records a [`Source`]'s calls, and makes them again. Its buffers are used over and over.
#[derive(Debug, Default)]
pub struct Snapshot {
    calls: Vec<Call>,
    balls: Vec<Ball>,
    columns: Vec<BallColumns>,
    cuts: Vec<Cuts>,
    holes: Vec<Hole>,
    sprites: Vec<Sprite>,
    /// The names of images, back to back.
    images: String,
    optics: Optics,
    surroundings: Option<Surroundings>,
    /// The walls that light meets.
    broad_phases: Vec<BroadPhase>,
}

#[derive(Clone, Debug)]
enum Call {
    NextWorld { optics: Optics, holes: Range<usize> },
    NextPool,
    DescribeGas(GasBody),
    Take { balls: Range<usize> },
    TakeColumns(SimdLevel, Range<usize>),
    TakeCut { balls: Range<usize>, cuts: Range<usize> },
    NextPalette(Palette),
    NextSprites { image: Range<usize>, material: SpriteMaterial },
    TakeSprites(Range<usize>),
    TakeLight(EffectLight),
}

impl Snapshot {
    /// Replaces what it holds.
    pub fn copy(&mut self, source: &(impl Source + ?Sized)) {
        self.calls.clear();
        self.balls.clear();
        self.columns.clear();
        self.cuts.clear();
        self.holes.clear();
        self.sprites.clear();
        self.images.clear();
        (self.optics, self.surroundings) = (source.optics(), source.surroundings());
        source.visit(self);
        let mut count = 0;
        source.each_broad_phase(&mut |broad_phase| {
            if broad_phase.geometry().has_walls() {
                count += 1;
                self.broad_phases.resize_with(self.broad_phases.len().max(count), BroadPhase::default);
                self.broad_phases[count - 1].clone_from(broad_phase);
            }
        });
        self.broad_phases.truncate(count);
    }
}

fn keep<T: Clone>(kept: &mut Vec<T>, items: &[T]) -> Range<usize> {
    kept.extend_from_slice(items);
    kept.len() - items.len()..kept.len()
}

impl Sink for Snapshot {
    fn next_world(&mut self, optics: Optics, holes: &[Hole]) {
        self.calls.push(Call::NextWorld { optics, holes: keep(&mut self.holes, holes) });
    }

    fn next_pool(&mut self) {
        self.calls.push(Call::NextPool);
    }

    fn describe_gas(&mut self, body: &GasBody) {
        self.calls.push(Call::DescribeGas(*body));
    }

    fn take(&mut self, balls: &[Ball]) {
        self.calls.push(Call::Take { balls: keep(&mut self.balls, balls) });
    }

    fn take_columns(&mut self, simd: SimdLevel, groups: &[BallColumns]) {
        self.calls.push(Call::TakeColumns(simd, keep(&mut self.columns, groups)));
    }

    fn take_cut(&mut self, balls: &[Ball], cuts: &[Cuts]) {
        self.calls.push(Call::TakeCut { balls: keep(&mut self.balls, balls), cuts: keep(&mut self.cuts, cuts) });
    }

    fn next_palette(&mut self, palette: &Palette) {
        self.calls.push(Call::NextPalette(*palette));
    }

    fn next_sprites(&mut self, image: &str, material: SpriteMaterial) {
        self.calls.push(Call::NextSprites { image: self.images.len()..self.images.len() + image.len(), material });
        self.images += image;
    }

    fn take_sprites(&mut self, sprites: &[Sprite]) {
        self.calls.push(Call::TakeSprites(keep(&mut self.sprites, sprites)));
    }

    fn take_light(&mut self, lamp: EffectLight) {
        self.calls.push(Call::TakeLight(lamp));
    }
}

impl Source for Snapshot {
    fn visit(&self, sink: &mut dyn Sink) {
        for call in self.calls.iter().cloned() {
            match call {
                Call::NextWorld { optics, holes } => sink.next_world(optics, &self.holes[holes]),
                Call::NextPool => sink.next_pool(),
                Call::DescribeGas(body) => sink.describe_gas(&body),
                Call::Take { balls } => sink.take(&self.balls[balls]),
                Call::TakeColumns(simd, groups) => sink.take_columns(simd, &self.columns[groups]),
                Call::TakeCut { balls, cuts } => sink.take_cut(&self.balls[balls], &self.cuts[cuts]),
                Call::NextPalette(palette) => sink.next_palette(&palette),
                Call::NextSprites { image, material } => sink.next_sprites(&self.images[image], material),
                Call::TakeSprites(sprites) => sink.take_sprites(&self.sprites[sprites]),
                Call::TakeLight(lamp) => sink.take_light(lamp),
            }
        }
    }

    fn optics(&self) -> Optics {
        self.optics
    }

    fn surroundings(&self) -> Option<Surroundings> {
        self.surroundings
    }

    fn clearance(&self, from: Vec3, to: Vec3) -> f32 {
        self.broad_phases.iter().map(|broad_phase| broad_phase.clearance(from, to)).fold(1.0, f32::min)
    }

    fn trace_movable(&self, lines: &[[Vec3; 2]], are_clear: &mut [bool]) {
        self.broad_phases.iter().for_each(|broad_phase| broad_phase.trace_movable(lines, are_clear));
    }

    fn has_movable_walls(&self, within: Aabb) -> bool {
        self.broad_phases.iter().any(|broad_phase| broad_phase.has_movable_walls(within))
    }

    fn each_broad_phase(&self, visit: &mut dyn FnMut(&BroadPhase)) {
        self.broad_phases.iter().for_each(visit);
    }
}
