//! The noise that gives a gas its lobes and wisps under a 3D camera.
//!
//! A pixel sees several of a gas's stamps at once, so their own relief averages out to fur, and they are drawn too small to
//! hold any that is fine. So they are drawn plain, and the detail is worked out once for each pixel, from noise that is fixed
//! in the gas, where the pixel's ray meets the gas's [surface](crate::frame::Surface). It then multiplies their colour and their
//! optical depth. `cpu/lobes.rs` and `glsl/lobes.glsl` do that.
//!
//! A lobe is a cell of a body-centred cubic lattice, which needs no texture and no hash. The lattices of four sizes are turned
//! against each other, and each drifts at its own pace, so the small lobes roll over the large ones. Wisps are waves that
//! bend each other.

use glam::{DVec3, Mat3, Vec3, Vec3Swizzles};

use crate::View;
use crate::constants::*;

/// The lattices of lobes, and then the octaves of wisps.
pub(crate) const LOBE_SIZES: [f32; 4] = [LARGEST_LOBE, LARGE_LOBE, SMALL_LOBE, SMALLEST_LOBE];
pub(crate) const OCTAVES: usize = LOBE_SIZES.len() + WISP_OCTAVES as usize;

/// In metres a second, in the world's axes.
const DRIFTS: [[f64; 3]; OCTAVES] = [
    [0.02, 0.11, -0.03],
    [-0.07, 0.22, 0.05],
    [0.1, 0.27, 0.04],
    [-0.03, 0.31, -0.11],
    [0.09, 0.1, 0.06],
    [-0.06, 0.13, 0.03],
    [0.02, 0.14, -0.06],
    [0.05, 0.1, 0.02],
    [-0.03, 0.11, 0.03],
];

/// From one lattice's axes to the next one's. No axis keeps its place, however often this is done.
fn turned(point: DVec3) -> DVec3 {
    let [same, next, last] = [TURN_SAME, TURN_NEXT, TURN_LAST].map(f64::from);
    (point * same + point.yzx() * next + point.zxy() * last) * DVec3::new(1.0, 1.0, -1.0)
}

/// A direction of the world in the first lattice's axes.
#[inline]
pub(crate) fn on_lattice(direction: Vec3) -> Vec3 {
    (direction * TURN_SAME + direction.yzx() * TURN_NEXT + direction.zxy() * TURN_LAST) * Vec3::new(1.0, 1.0, -1.0)
}

/// From view space to the first lattice's axes.
pub(crate) fn view_to_lattice(view: &View) -> Mat3 {
    let axes = view.to_world().matrix3;
    Mat3::from_cols(on_lattice(axes.x_axis.into()), on_lattice(axes.y_axis.into()), on_lattice(axes.z_axis.into()))
}

/// Where a point, in metres, lies in its cell of each octave at a time. The rest is then measured from that point, which
/// keeps the digits that a far place or a late hour would lose.
pub(crate) fn phases(point: DVec3, seconds: f64) -> [Vec3; OCTAVES] {
    std::array::from_fn(|octave| {
        let (turns, size) = match octave.checked_sub(LOBE_SIZES.len()) {
            None => (octave, LOBE_SIZES[octave]),
            Some(wisp) => (wisp, LARGEST_WISP / (1 << wisp) as f32),
        };
        let place = (0..=turns).fold(point - DVec3::from(DRIFTS[octave]) * seconds, |place, _| turned(place));
        (place / f64::from(size)).fract_gl().as_vec3()
    })
}
