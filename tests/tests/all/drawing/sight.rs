//! The smoke that the player sees is the smoke that the AI sees.

use glam::Mat4;

use super::*;

const SIZE: [u32; 2] = [96, 72];
const WORLDS: u64 = 16;

/// For each pixel, the share of the background that the picture shows and the share that sight gives.
fn drawn_and_seen(world: &World, view: View, depth: Option<&[f32]>) -> Vec<[f32; 2]> {
    let pixels = picture(view, [0; 4], depth, |canvas| CpuPainter::new().draw(world, canvas));
    let seen = |index: usize, pixel: [f32; 2]| {
        if !view.is_3d() {
            return world.transmittance_from_above(view.unproject(pixel, 0.0));
        }
        let end = depth.map_or(f32::INFINITY, |depth| depth[index]).clamp(view.near(), 100.0);
        world.transmittance(view.unproject(pixel, view.near()), view.unproject(pixel, end))
    };
    let both = |(index, pixel)| [1.0 - f32::from(pixels[index * 4 + 3]) / 255.0, seen(index, pixel)];
    centers(&view).enumerate().map(both).collect()
}

/// The pixels of random worlds under random cameras. In 3D the cameras are outside, inside and orthographic in turn,
/// and every other one has a ground and a wall.
fn frames(space: Space, look: Look, scale: u32) -> Vec<Vec<[f32; 2]>> {
    let frame = |seed: u64| {
        let (dice, size) = (&mut Dice(seed), SIZE.map(|side| side * scale));
        let world = random_world(dice, space, look);
        if space != Space::ThreeD {
            let view = View::flat(size, within(dice, 40.0).truncate(), 0.45 * scale as f32).unwrap();
            return drawn_and_seen(&world, view, None);
        }
        let eye =
            (within(dice, 1.0).normalize() * if seed % 3 == 1 { 1.5 } else { 9.0 }).max(Vec3::splat(-9.0).with_y(-1.0));
        let view = if seed % 3 == 2 {
            let lens = Mat4::orthographic_rh_gl(-5.6, 5.6, -4.2, 4.2, 6.0, 50.0);
            View::from_matrix_3d(size, (lens * Mat4::look_at_rh(eye, Vec3::ZERO, Vec3::Y)).to_cols_array())
        } else {
            View::look_at(size, eye, within(dice, 0.5), between(dice, 0.6, 1.2))
        };
        let view = view.unwrap();
        let depth = ground_and_wall(&view, -3.0, view.to_view(Vec3::ZERO).z);
        drawn_and_seen(&world, view, seed.is_multiple_of(2).then_some(&depth))
    };
    let frames: Vec<_> = (0..WORLDS).map(frame).collect();
    let hazy = frames.iter().flatten().filter(|[_, seen]| (0.1..0.9).contains(seen)).count();
    assert!(hazy * 8 > frames.len() * frames[0].len(), "too little smoke is in view to prove anything");
    frames
}

fn largest_gap(shares: impl IntoIterator<Item = [f32; 2]>) -> f32 {
    let gap = shares.into_iter().map(|[drawn, seen]| (drawn - seen).abs()).fold(0.0, f32::max);
    println!("the largest gap is {gap}");
    gap
}

#[test]
fn a_ray_agrees_with_its_pixel_to_a_hundredth_in_2d() {
    assert!(largest_gap(frames(Space::YDown, Look::Classic, 2).concat()) < 0.01);
}

#[test]
fn a_ray_agrees_with_its_pixel_to_a_hundredth_in_3d_and_from_inside_the_smoke() {
    assert!(largest_gap(frames(Space::ThreeD, Look::Classic, 2).concat()) < 0.01);
}

#[test]
fn in_the_billow_look_rays_agree_with_a_stamp_sized_patch_to_a_tenth() {
    // A burst's stamp is about 60 units wide, which is this many pixels in 2D, and from outside in 3D.
    const PATCH: usize = 54;
    let [width, height] = SIZE.map(|side| side as usize * 2);
    for space in [Space::YDown, Space::ThreeD] {
        let frames = frames(space, Look::Billow, 2);
        let corners =
            (0..=height - PATCH).step_by(9).flat_map(|y| (0..=width - PATCH).step_by(9).map(move |x| y * width + x));
        let means = frames.iter().flat_map(|frame| {
            corners.clone().map(|corner| {
                let patch = frame[corner..].chunks(width).take(PATCH).flat_map(|row| &row[..PATCH]);
                patch.fold([0.0; 2], |sum, shares| [0, 1].map(|at| sum[at] + shares[at] / (PATCH * PATCH) as f32))
            })
        });
        assert!(largest_gap(means) < 0.1, "{space:?}");
    }
}
