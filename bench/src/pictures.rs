//! Whether a peer drew what we drew.

use anyhow::{Result, ensure};

/// The most that two pictures may differ, in levels of 255: on average, and in the mean of any block. The peers
/// round every stamp to 8 bits, which adds up to 9 levels where many overlap.
const MEAN: f64 = 1.5;
const BLOCK_MEAN: f64 = 10.0;
const BLOCK: usize = 8;

/// Fails unless two RGBA pictures match.
pub fn check(peer: &str, width: usize, ours: &[u8], theirs: &[u8]) -> Result<()> {
    ensure!(ours.len() == theirs.len(), "{peer}'s picture has another size");
    let (mut total, mut worst) = (0, 0);
    for (ours, theirs) in ours.chunks(4 * width * BLOCK).zip(theirs.chunks(4 * width * BLOCK)) {
        let mut blocks = vec![[0_i32; 3]; width.div_ceil(BLOCK)];
        for (place, (ours, theirs)) in ours.chunks(4).zip(theirs.chunks(4)).enumerate() {
            for (channel, sum) in blocks[place % width / BLOCK].iter_mut().enumerate() {
                *sum += i32::from(ours[channel]) - i32::from(theirs[channel]);
                total += u64::from(ours[channel].abs_diff(theirs[channel]));
            }
        }
        worst = blocks.as_flattened().iter().fold(worst, |worst, sum| sum.abs().max(worst));
    }
    let (mean, worst) = (total as f64 / (ours.len() / 4 * 3) as f64, f64::from(worst) / (BLOCK * BLOCK) as f64);
    ensure!(
        mean <= MEAN && worst <= BLOCK_MEAN,
        "{peer} drew another picture: it differs by {mean:.2} levels on average, and by {worst:.1} in one block"
    );
    Ok(())
}

/// A square of RGBA texels, from a function of `q = 1 - r²` that gives channels from 0 to 1.
pub fn bake(side: u16, texel: impl Fn(f32) -> [f32; 4]) -> Vec<u8> {
    let along = (0..side).map(|index| (f32::from(index) + 0.5) / f32::from(side) * 2.0 - 1.0);
    let q = along.clone().flat_map(|y| along.clone().map(move |x| (1.0 - x * x - y * y).max(0.0)));
    q.flat_map(texel).map(|channel| (channel * 255.0).round() as u8).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_matches_and_one_missing_stamp_does_not() {
        let ours = vec![100; 64 * 64 * 4];
        let mut theirs = vec![101; ours.len()];
        assert!(check("it", 64, &ours, &theirs).is_ok());
        theirs.chunks_mut(64 * 4).take(8).for_each(|row| row[..8 * 4].fill(112));
        assert!(check("it", 64, &ours, &theirs).is_err());
    }
}
