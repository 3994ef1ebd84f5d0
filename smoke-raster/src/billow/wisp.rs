//! Makes one stamp for smoke under lights: a few large rolls, whose rim a swirling flow has drawn out into wisps.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::CELL;
use super::field::{Random, TexelField, noise, spot};

const ROLLS: u8 = 4;
/// The higher, the sharper the creases where two rolls meet.
const CREASE: f32 = 18.0;
/// The cells across the stamp of each octave of roughness, and how much it counts.
const OCTAVES: [(usize, f32); 4] = [(6, 1.0), (12, 0.55), (24, 0.3), (44, 0.15)];
/// The cells across the stamp of each octave of the flow's eddies, and how far it carries the smoke in a step.
const EDDIES: [(usize, f32); 2] = [(5, 0.03), (11, 0.008)];
const STEPS: usize = 4;
/// The share of the way that the relief goes with the smoke. More would look like marble.
const RELIEF_DRIFT: f32 = 0.25;
/// How much the roughness frays the density, and how much it raises the relief.
const FRAYING: f32 = 0.75;
const GRAIN: f32 = 0.1;
/// In texels: the density's detail that is finer than about this is kept.
const EVENING: f32 = 7.0;
/// Each variant's depth of relief. Only some stand out, so that thick smoke keeps large shapes.
const PROMINENCES: [f32; 8] = [1.0, 0.4, 0.7, 0.35, 1.0, 0.5, 0.8, 0.35];

/// The texels, row by row, as the atlas describes them.
pub(super) fn bake(variant: u32) -> Vec<[u8; 4]> {
    let random = &mut Random::new(variant + 100);
    let (rolls, roughness, flow) = (TexelField::of_balls(&rolls(random), CREASE), roughness(random), flow(random));
    // Where each texel's smoke has come from. The flow is fastest at the rim.
    let origins: Vec<Vec2> = (0..CELL * CELL)
        .map(spot)
        .map(|spot| {
            let speed = 0.1 + 1.7 * spot.length_squared().min(1.0);
            (0..STEPS).fold(spot, |place, _| place + Vec2::new(flow[0].at(place), flow[1].at(place)) * speed)
        })
        .collect();
    let body = TexelField::from_fn(|at, _| rolls.at(origins[at])).blurred(2.5);
    let density = TexelField::from_fn(|at, spot| {
        let (q, fray) = ((1.0 - spot.length_squared()).max(0.0), FRAYING * roughness.at(origins[at]));
        let frayed = (0.55 * body.0[at] + 0.45 * q) * (1.0 + fray * (1.6 - q)) + 0.25 * fray * (1.0 - q) - 0.1;
        frayed.max(0.0) * (q * 4.0 - 0.15).clamp(0.0, 1.0) * (0.45 + 0.55 * q)
    });
    // Sight takes a stamp to be round, so its smoke is evened out over all but the finest scales.
    let round = TexelField::from_fn(|_, spot| (1.0 - spot.length_squared() / 0.75).max(0.0).powf(1.3)).blurred(EVENING);
    let lumps = density.blurred(EVENING);
    let density = TexelField::from_fn(|at, _| density.0[at] * round.0[at] / (lumps.0[at] + 0.01));
    let height = TexelField::from_fn(|at, spot| {
        let place = spot.lerp(origins[at], RELIEF_DRIFT);
        rolls.at(place) + GRAIN * roughness.at(place)
    })
    .blurred(0.8);
    let (broad, gain, prominence) = (height.blurred(9.0), density.gain(), PROMINENCES[variant as usize]);
    let texel = |at: usize| {
        let slope = 0.5 + (height.normal(at) * 0.4 + broad.normal(at) * 0.6) * (prominence / 2.0);
        [density.0[at] * gain, slope.x, slope.y, 0.47 + (height.0[at] - broad.0[at]) * 2.5 * prominence]
    };
    (0..CELL * CELL).map(|at| texel(at).map(|value| (value * 255.0 + 0.5) as u8)).collect()
}

/// Centres and radii, with z towards the eye.
fn rolls(random: &mut Random) -> Vec<(Vec3, f32)> {
    let roll = |index: u8| {
        let (angle, z) =
            (f32::from(index) * TAU / f32::from(ROLLS) + random.between(-0.5, 0.5), random.between(0.1, 0.8));
        let outwards = (Vec2::from_angle(angle) * (1.0 - z * z).sqrt()).extend(z);
        (outwards * random.between(0.4, 0.52), random.between(0.36, 0.5))
    };
    (0..ROLLS).map(roll).chain([(Vec3::ZERO, 0.55)]).collect()
}

/// Puffy noise with sharp valleys, about 0 on average.
fn roughness(random: &mut Random) -> TexelField {
    let octaves = OCTAVES.map(|(cells, weight)| (noise(random, cells), weight));
    TexelField::from_fn(|at, _| octaves.iter().map(|(noise, weight)| noise.0[at].abs() * weight).sum::<f32>() - 0.75)
}

/// The x and y of a flow that runs along the contours of noise, and so neither gathers smoke nor thins it.
fn flow(random: &mut Random) -> [TexelField; 2] {
    let eddies = EDDIES.map(|(cells, pace)| (noise(random, cells), 2.0 * pace / cells as f32));
    let stream = TexelField::from_fn(|at, _| eddies.iter().map(|(noise, pace)| noise.0[at] * pace).sum()).blurred(1.5);
    [0, 1].map(|axis| TexelField::from_fn(|at, _| stream.fall(at).perp()[axis]))
}
