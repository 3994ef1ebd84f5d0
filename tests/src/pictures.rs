//! Compares pictures by their pixels, not by their files' bytes.

use std::path::PathBuf;

use devkit::picture;
use insta::internals::SnapshotContents;
use insta::{Comparator, Settings, Snapshot};

/// The side of a block, in pixels.
const BLOCK: usize = 8;
/// A diff image shows each difference this many times as strong.
const DIFF_GAIN: u8 = 8;

/// How far two pictures are apart, or may be, in levels of 255.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerance {
    /// The mean difference of a colour channel.
    pub mean: f64,
    /// The largest difference between the means of two matching blocks of 8 by 8 pixels.
    pub block: f64,
}

impl Default for Tolerance {
    /// Room for another machine's rounding, and no more.
    fn default() -> Self {
        Self { mean: 0.1, block: 2.0 }
    }
}

impl Tolerance {
    /// Whether a [`distance`] is within this.
    pub fn admits(self, distance: Self) -> bool {
        distance.mean <= self.mean && distance.block <= self.block
    }
}

/// How far two RGBA pictures of one size are apart. Alpha is ignored.
pub fn distance([width, height]: [u32; 2], left: &[u8], right: &[u8]) -> Tolerance {
    let (width, height) = (width as usize, height as usize);
    assert_eq!([left.len(), right.len()], [width * height * 4; 2], "the pictures do not have this size");
    let columns = width.div_ceil(BLOCK);
    let (mut total, mut blocks) = (0.0, vec![[0.0_f64; 3]; columns * height.div_ceil(BLOCK)]);
    for (index, (left, right)) in left.chunks(4).zip(right.chunks(4)).enumerate() {
        let block = &mut blocks[index / width / BLOCK * columns + index % width / BLOCK];
        for (channel, sum) in block.iter_mut().enumerate() {
            let difference = f64::from(left[channel]) - f64::from(right[channel]);
            total += difference.abs();
            *sum += difference;
        }
    }
    let block = blocks.iter().flatten().fold(0.0, |largest, sum| sum.abs().max(largest));
    Tolerance { mean: total / (width * height * 3) as f64, block: block / (BLOCK * BLOCK) as f64 }
}

/// The pixels as a PNG file.
pub fn encode(size: [u32; 2], rgba: &[u8]) -> Vec<u8> {
    picture::encode(size, rgba).expect("the pixels should fit the size")
}

/// What makes insta compare pixels, and leave a diff image beside the snapshots of `test_file`.
pub fn settings(test_file: &str, name: &str, tolerance: Tolerance) -> Settings {
    let diff = devkit::workspace().join(test_file).with_file_name("snapshots").join(format!("{name}.diff.png"));
    let mut settings = Settings::clone_current();
    settings.set_prepend_module_to_snapshot(false);
    settings.set_comparator(Box::new(Pixels { tolerance, diff }));
    settings
}

#[derive(Clone)]
struct Pixels {
    tolerance: Tolerance,
    diff: PathBuf,
}

impl Comparator for Pixels {
    fn matches(&self, reference: &Snapshot, test: &Snapshot) -> bool {
        _ = std::fs::remove_file(&self.diff);
        let Some(((size, old), (new_size, new))) = decode(reference).zip(decode(test)) else { return false };
        if size != new_size {
            eprintln!("the picture is {new_size:?}, and the snapshot {size:?}");
            return false;
        }
        let distance = distance(size, &old, &new);
        if !self.tolerance.admits(distance) {
            let diff: Vec<u8> =
                old.iter().zip(new).map(|(old, new)| old.abs_diff(new).saturating_mul(DIFF_GAIN)).collect();
            picture::write_png(&self.diff, size, &diff).expect("the diff image should be written");
            eprintln!("the picture is off by {distance:?}, beyond {:?}: see {}", self.tolerance, self.diff.display());
        }
        self.tolerance.admits(distance)
    }

    fn dyn_clone(&self) -> Box<dyn Comparator> {
        Box::new(self.clone())
    }
}

fn decode(snapshot: &Snapshot) -> Option<([u32; 2], Vec<u8>)> {
    let SnapshotContents::Binary(Some(bytes)) = snapshot.contents() else { return None };
    picture::decode(bytes).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_spot_is_caught_by_its_block_though_the_mean_is_low() {
        let plain = vec![100; 64 * 64 * 4];
        let mut spotted = plain.clone();
        spotted[..8 * 4].fill(132);
        let distance = distance([64, 64], &plain, &spotted);
        assert_eq!(distance, Tolerance { mean: 0.0625, block: 4.0 });
        assert!(!Tolerance::default().admits(distance));
    }
}
