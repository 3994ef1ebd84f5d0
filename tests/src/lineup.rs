//! Random things before, inside and behind a bank of smoke, for an adapter to draw in its engine.
//!
//! The picture is a grid, and each cell has up to three things, one behind the other. The smoke has the colour of the sky,
//! so what lies behind a thing looks the same with smoke and without, and no engine's tone mapper matters.

use smoke_core::{EmitterSettings, Space, Vec2, Vec3, World};
use smoke_raster::View;

use crate::Rng;

/// The picture's.
pub const SIZE: [u32; 2] = [320, 200];
/// Where the camera stands. It looks at the origin, with y up.
pub const EYE: Vec3 = Vec3::new(0.0, 0.0, 10.0);
/// Its vertical field of view, in radians.
pub const FOV_Y: f32 = std::f32::consts::FRAC_PI_4;

/// The manual's bounds on how far the share of a thing that shows may be from the transmittance in front of it.
pub const IN_SRGB: f32 = 0.02;
/// See [`IN_SRGB`].
pub const IN_LINEAR_LIGHT: f32 = 0.1;

/// In levels of 255.
const ROUNDING: f32 = 1.5;
/// A tone curve shows a small change up to this much more strongly than a large one.
const CURVE: f32 = 1.3;
/// In pixels.
const CELL: u32 = 40;
/// No smoke lies further from the plane z = 0.
const BANK: f32 = 4.0;

/// How a thing is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// It hides all that is behind it.
    Opaque,
    /// By its alpha.
    Blended,
    /// Its grey is added, in whatever the engine's target holds.
    Additive,
    /// It reads a copy of the frame, and multiplies that by its grey.
    Refractive,
}

/// An unlit square that faces +z.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "their names say all")]
pub struct Thing {
    pub kind: Kind,
    pub center: Vec3,
    pub side: f32,
    pub grey: f32,
    pub alpha: f32,
}

/// One picture to be drawn.
pub struct Shot<'a> {
    /// With default settings, and no lights.
    pub smoke: &'a World,
    /// The grey that the picture is cleared to.
    pub sky: f32,
    /// The farthest first.
    pub things: Vec<Thing>,
}

struct Cell {
    corner: [u32; 2],
    /// The nearest first.
    things: Vec<Thing>,
}

/// Has `draw` make RGBA pictures, top row first, and checks that:
///
/// - the nearest thing in each cell changes the picture by the transmittance in front of it;
/// - what lies behind the smoke changes it by no more than the smoke lets through;
/// - a thing by itself has the colour that it would have between the smoke's two parts.
pub fn check(kinds: &[Kind], bound: f32, seed: u64, mut draw: impl FnMut(&Shot) -> Vec<u8>) {
    let (mut rng, clear) = (Rng(seed), World::new(Space::ThreeD));
    let view = View::look_at(SIZE, EYE, Vec3::ZERO, FOV_Y).unwrap();
    let corners = (0..SIZE[1] / CELL).flat_map(|y| (0..SIZE[0] / CELL).map(move |x| [x * CELL, y * CELL]));
    let cells: Vec<_> = corners.map(|corner| Cell::random(corner, kinds, &view, &mut rng)).collect();
    let mut levels = |smoke: &World, sky: f32, paint: &dyn Fn(usize, Thing) -> Option<Thing>| -> Vec<f32> {
        let all = cells.iter().flat_map(|cell| cell.things.iter().copied().enumerate());
        let mut things: Vec<_> = all.filter_map(|(rank, thing)| paint(rank, thing)).collect();
        things.sort_by(|a, b| a.center.z.total_cmp(&b.center.z));
        let picture = draw(&Shot { smoke, sky, things });
        cells.iter().map(|cell| cell.mean(|[x, y]| picture[4 * (y * SIZE[0] + x) as usize + 1].into())).collect()
    };

    let sky = levels(&clear, 0.5, &|_, _| None)[0];
    let smoke = bank(sky / 255.0, &mut rng);
    let nearest_at =
        |share: f32| move |rank: usize, thing: Thing| Some(if rank == 0 { thing.at(share) } else { thing });
    let [dark, light] = [0.0, 1.0].map(|share| [&clear, &smoke].map(|it| levels(it, 0.5, &nearest_at(share))));
    let lit_from_behind = |_, thing: Thing| Some(if thing.center.z < -BANK { thing.at(1.0) } else { thing });
    let plain = [&clear, &smoke].map(|it| levels(it, 0.5, &|_, thing| Some(thing)));
    let backlit = [&clear, &smoke].map(|it| levels(it, 0.7, &lit_from_behind));

    let (mut faults, mut worst, mut within) = (Vec::new(), 0.0_f32, 0);
    for (at, cell) in cells.iter().enumerate() {
        let through = |z: f32| {
            cell.mean(|[x, y]| smoke.transmittance(EYE, view.unproject([x as f32 + 0.5, y as f32 + 0.5], EYE.z - z)))
        };
        let (front, whole) = (through(cell.things[0].center.z), through(-BANK));
        let contrast = light[0][at] - dark[0][at];
        assert!(contrast > 20.0, "with no smoke, {:?} changes the picture by only {contrast}", cell.things);
        let shown = (light[1][at] - dark[1][at]) / contrast;
        let things: Vec<_> = cell.things.iter().map(|thing| (thing.kind, thing.center.z)).collect();
        let mut expect = |is_right: bool, fault: String| {
            faults.extend((!is_right).then(|| format!("{fault}, at {:?}: {things:.1?}", cell.corner)));
        };
        expect((shown - front).abs() <= bound, format!("{shown:.3} shows through {front:.3}"));
        let [open, leak] = [0, 1].map(|it| (backlit[it][at] - plain[it][at]).abs());
        expect(
            leak <= CURVE * whole * open + ROUNDING,
            format!("{leak:.1} of {open:.1} levels get through {whole:.3}"),
        );
        if cell.things.len() == 1 {
            let off = light[1][at] - (sky + front * (light[0][at] - sky));
            expect(off.abs() <= bound * contrast + ROUNDING, format!("the colour is off by {off:.1} levels"));
        }
        worst = worst.max((shown - front).abs());
        within += u32::from(front < 0.9 && front > whole + 0.1);
    }
    println!("the share that shows is off by at most {worst:.3}, and {within} things are within the smoke");
    assert!(faults.is_empty() && within >= 4, "{within} are within the smoke\n{}", faults.join("\n"));
}

/// Thick on the left, and thin on the right.
fn bank(grey: f32, rng: &mut Rng) -> World {
    let mut world = World::new(Space::ThreeD);
    for [column, row] in (-3..=3_i8).flat_map(|column| (-2..=2_i8).map(move |row| [column, row].map(f32::from))) {
        let color = [grey, grey, grey, rng.between(0.5, 1.0) * 0.25 * 0.7_f32.powf(column)];
        let puffs = EmitterSettings::default().with_color(color).with_end_color(color).with_rise(0.0).with_fade_in(0.0);
        let puffs = puffs.with_emit_rate(20.0).with_emit_radius(1.5).with_min_size(3.0).with_max_size(4.0);
        world.add_emitter_at([2.0 * column, 2.0 * row, 0.0], puffs).unwrap();
    }
    world.update(0.5);
    world
}

impl Cell {
    fn random(corner: [u32; 2], kinds: &[Kind], view: &View, rng: &mut Rng) -> Self {
        let middle = Vec2::from(corner.map(|at| (at + CELL / 2) as f32));
        let [least, most] = *rng.pick(&[[2.0, 6.0], [8.0, 10.5], [8.0, 10.5], [10.0, 16.0]]);
        let mut depth = rng.between(least, most);
        let things = (0..=rng.below(3)).map(|_| {
            let (kind, center) = (*rng.pick(kinds), view.unproject(middle, depth));
            let side = 0.9 * CELL as f32 / view.zoom_at(depth);
            depth += rng.between(0.2, 6.0);
            // As near as each kind comes to looking like the sky.
            let grey = match kind {
                Kind::Opaque | Kind::Blended => 0.5,
                Kind::Additive => 0.005,
                Kind::Refractive => 1.0,
            };
            Thing { kind, center, side, grey, alpha: rng.between(0.5, 0.9) }
        });
        Self { corner, things: things.collect() }
    }

    /// Over its middle, away from the things' edges.
    fn mean(&self, of: impl Fn([u32; 2]) -> f32) -> f32 {
        let span = |axis: usize| (self.corner[axis] + CELL / 4..self.corner[axis] + CELL * 3 / 4).step_by(2);
        span(1).flat_map(|y| span(0).map(move |x| [x, y])).map(of).sum::<f32>() / (CELL / 4).pow(2) as f32
    }
}

impl Thing {
    /// At its darkest for 0, and at its lightest for 1.
    fn at(self, share: f32) -> Self {
        let [dark, light] = match self.kind {
            Kind::Opaque | Kind::Blended => [0.3, 0.75],
            Kind::Additive => [0.0, 0.25],
            Kind::Refractive => [0.5, 1.0],
        };
        Self { grey: dark + (light - dark) * share, ..self }
    }
}
