//! The endless ground at y = 0: large paving with joints, which shows speed, scale and perspective.

use glam::{Vec2, Vec3};

use super::to_bytes;
use crate::{Rgb, View, rgb};

/// The colour above the horizon, into which the ground fades.
pub const SKY: Rgb = rgb(0x8fa6c4);
/// The ground's pattern repeats after this many metres.
pub const GROUND_TILE: f32 = 2.0 * SLAB;

const SLAB: f32 = 10.0;
const LIGHT_SLAB: Rgb = rgb(0x4a5d75);
const DARK_SLAB: Rgb = rgb(0x44566d);
const JOINT: Rgb = rgb(0x677d99);
const JOINT_WIDTH: f32 = 0.16;
/// Haze is half way at this many times the eye's height, so that it shows only near the horizon.
const HAZE_REACH: f32 = 14.0;

/// The ground's colour at a place, averaged over a pixel that is `blur` metres wide there.
pub fn ground_color(x: f32, z: f32, blur: f32) -> Rgb {
    color(Vec2::new(x, z), Vec2::splat(blur)).into()
}

/// One [`GROUND_TILE`] as RGBA, `side` pixels square, with x across and z down. Repeat it over the plane y = 0.
pub fn ground_texture(side: u32) -> Vec<u8> {
    let texel = GROUND_TILE / side as f32;
    let centers = move || (0..side).map(move |index| (index as f32 + 0.5) * texel);
    centers().flat_map(|z| centers().flat_map(move |x| to_bytes(ground_color(x, z, texel)))).collect()
}

/// How much of the ground's colour shows through the haze, by the sine of the ray's dip. The rest is [`SKY`].
pub fn clearness(dip: f32) -> f32 {
    let clear = (HAZE_REACH * dip).powi(2);
    clear / (1.0 + clear)
}

fn color(place: Vec2, blur: Vec2) -> Vec3 {
    let [(joint_x, side_x), (joint_z, side_z)] = [across(place.x, blur.x), across(place.y, blur.y)];
    let slab = Vec3::from(DARK_SLAB).lerp(LIGHT_SLAB.into(), 0.5 + 0.5 * side_x * side_z);
    slab.lerp(JOINT.into(), joint_x.max(joint_z))
}

/// Along one axis: how much of a pixel a joint covers, and which row of slabs it is in, from -1 to 1.
fn across(place: f32, blur: f32) -> (f32, f32) {
    let blur = blur.clamp(1e-4, SLAB);
    let nearest = (place / SLAB + 0.5_f32.copysign(place)) as i64;
    let offset = place - nearest as f32 * SLAB;
    let joint = (((JOINT_WIDTH + blur) / 2.0 - offset.abs()) / blur).clamp(0.0, (JOINT_WIDTH / blur).min(1.0));
    let side = (2.0 * offset / blur).clamp(-1.0, 1.0) * (1.0 - blur / SLAB);
    (joint, if nearest % 2 == 0 { side } else { -side })
}

/// Paints the sky, and the ground at a `height`. `shade` lights a colour at a point.
pub(super) fn paint(
    view: &View,
    height: f32,
    sky: Rgb,
    shade: impl Fn(Rgb, Vec3) -> Rgb,
    pixels: &mut [u8],
    depth: &mut [f32],
) {
    // A pixel's point at a depth is `start + depth * ray`, and both change evenly across the picture.
    let at = |x: f32, y: f32| {
        let start = view.unproject([x + 0.5, y + 0.5], 0.0);
        (start, (view.unproject([x + 0.5, y + 0.5], FAR) - start) / FAR)
    };
    /// Rays are measured out this far, so that a distant eye does not round them away.
    const FAR: f32 = 1024.0;
    let width = view.size()[0] as usize;
    let rows = pixels.as_chunks_mut::<4>().0.chunks_mut(width).zip(depth.chunks_mut(width));
    for (y, (pixels, depth)) in rows.enumerate() {
        let [(start, ray), (last_start, last_ray), (_, ray_below)] =
            [at(0.0, y as f32), at(width as f32, y as f32), at(0.0, y as f32 + 1.0)];
        let [start_step, ray_step] = [last_start - start, last_ray - ray].map(|step| step / width as f32);
        let ray_down = ray_below - ray;
        for (x, (pixel, depth)) in pixels.iter_mut().zip(depth).enumerate() {
            let (start, ray) = (start + start_step * x as f32, ray + ray_step * x as f32);
            let reach = (height - start.y) / ray.y;
            if !(reach > 0.0 && reach.is_finite()) {
                (*pixel, *depth) = (to_bytes(sky), f32::INFINITY);
                continue;
            }
            let slip = |step: Vec3| (step - ray * (step.y / ray.y)).abs() * reach;
            let blur = slip(ray_step).max(slip(ray_down)).max(start_step.abs());
            let hit = start + ray * reach;
            let ground = shade(color(Vec2::new(hit.x, hit.z), Vec2::new(blur.x, blur.z)).into(), hit).into();
            (*pixel, *depth) =
                (to_bytes(Vec3::from(sky).lerp(ground, clearness(ray.y * ray.length_recip())).into()), reach);
        }
    }
}
