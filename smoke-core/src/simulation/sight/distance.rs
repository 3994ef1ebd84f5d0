//! How far along a ray can one see?

use super::query::{Hiding, Ray};
use super::{Medium, Segment};

const BINS: usize = 16;
/// Enough to narrow the longest ray down to the resolution of its numbers.
const MOST_ROUNDS: usize = 12;

/// The distance at which the transmittance from the segment's start falls below `threshold`, or else its length.
///
/// One search sorts the ray's smoke into bins. The bin in which it passes the threshold is then searched alone, which
/// meets few balls, until it is no longer than `precision`.
pub(crate) fn distance<'a>(
    medium: Medium<'a>,
    segment: Segment,
    threshold: f32,
    precision: f32,
    mut gather: impl FnMut(&mut Ray<'a, BINS>),
) -> f32 {
    let (mut ray, mut before) = (Ray::new(medium, segment), Hiding::default());
    let mut end = segment.ends[1];
    for _ in 0..MOST_ROUNDS {
        gather(&mut ray);
        let crossing = ray.bins.iter().position(|&bin| {
            let hides = before.plus(bin).transmittance(&medium.optics) < threshold;
            before = if hides { before } else { before.plus(bin) };
            hides
        });
        let Some(bin) = crossing else { break };
        let [from, to] = [bin, bin + 1].map(|edge| ray.edge(edge));
        if to - from <= precision {
            let [clear, hidden] = [before, before.plus(ray.bins[bin])].map(|it| it.transmittance(&medium.optics));
            return from + (to - from) * ((clear - threshold) / (clear - hidden)).max(0.0);
        }
        (ray, end) = (ray.between([from, to]), to);
    }
    end
}
