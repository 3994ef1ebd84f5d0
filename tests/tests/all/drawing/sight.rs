//! The smoke that the player sees is the smoke that the AI sees.

use glam::Mat4;
use smoke_raster::ClipDepth;

use super::*;

const SIZE: [u32; 2] = [192, 144];
const WORLDS: u64 = 24;

/// For each pixel, the share of the background that the picture shows and the share that sight gives.
fn drawn_and_seen(world: &World, view: View, depth: Option<&[f32]>, painter: &mut CpuPainter) -> Vec<[f32; 2]> {
    let pixels = picture(view, [0; 4], depth, |canvas| painter.draw(world, canvas));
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

struct Frame {
    shares: Vec<[f32; 2]>,
    /// In pixels: the width of the stamps in view, each counting by how much it hides.
    stamp: usize,
}

impl Frame {
    fn of(world: &World, view: View, depth: Option<&[f32]>, painter: &mut CpuPainter) -> Self {
        let mut balls = Vec::<Ball>::new();
        world.visit(&mut balls);
        let size = glam::UVec2::from(SIZE).as_vec2();
        let shown = balls.iter().filter(|ball| ball.layer != Layer::Flash).filter_map(|ball| {
            let center = view.to_view(ball.center);
            let radius = ball.radius * view.zoom_at(center.z.max(view.near()));
            let is_in_view = (view.project(ball.center)? - size / 2.0).abs().cmplt(size / 2.0 + radius).all();
            let width = (2.0 * radius).min(size.y);
            is_in_view.then_some([width, ball.strength * width * width])
        });
        let [sum, weights] =
            shown.fold([0.0; 2], |[sum, weights], [width, weight]| [sum + width * weight, weights + weight]);
        Self { shares: drawn_and_seen(world, view, depth, painter), stamp: (sum / weights) as usize }
    }

    fn patch_means(&self) -> impl Iterator<Item = [f32; 2]> {
        let ([width, height], side) = (SIZE.map(|side| side as usize), self.stamp);
        let corners =
            (0..=height - side).step_by(9).flat_map(move |y| (0..=width - side).step_by(9).map(move |x| y * width + x));
        corners.map(move |corner| {
            let patch = self.shares[corner..].chunks(width).take(side).flat_map(|row| &row[..side]);
            patch.fold([0.0; 2], |sum, shares| [0, 1].map(|at| sum[at] + shares[at] / (side * side) as f32))
        })
    }
}

/// Random worlds under random cameras. In 3D the cameras are outside, inside and orthographic in turn, and every other
/// one has a ground and a wall.
fn frames(space: Space, look: Look, mut painter: CpuPainter) -> Vec<Frame> {
    let frame = |seed: u64| {
        let rng = &mut Rng(seed);
        let world = random_world(rng, space, look);
        if space != Space::ThreeD {
            let view = View::flat(SIZE, within(rng, 40.0).truncate(), 0.9).unwrap();
            return Frame::of(&world, view, None, &mut painter);
        }
        let eye =
            (within(rng, 1.0).normalize() * if seed % 3 == 1 { 1.5 } else { 9.0 }).max(Vec3::splat(-9.0).with_y(-1.0));
        let view = if seed % 3 == 2 {
            let lens = Mat4::orthographic_rh_gl(-5.6, 5.6, -4.2, 4.2, 6.0, 50.0);
            View::from_matrix_3d_with_depth(
                SIZE,
                (lens * Mat4::look_at_rh(eye, Vec3::ZERO, Vec3::Y)).to_cols_array(),
                ClipDepth::MinusOneToOne,
            )
        } else {
            View::look_at(SIZE, eye, within(rng, 0.5), rng.between(0.6, 1.2))
        };
        let view = view.unwrap();
        let depth = ground_and_wall(&view, -3.0, view.to_view(Vec3::ZERO).z);
        Frame::of(&world, view, seed.is_multiple_of(2).then_some(&depth), &mut painter)
    };
    let frames: Vec<_> = (0..WORLDS).map(frame).collect();
    let hazy = frames.iter().flat_map(|frame| &frame.shares).filter(|[_, seen]| (0.1..0.9).contains(seen)).count();
    assert!(hazy * 8 > frames.len() * frames[0].shares.len(), "too little smoke is in view to prove anything");
    frames
}

fn largest_gap(shares: impl IntoIterator<Item = [f32; 2]>) -> f32 {
    let gap = shares.into_iter().map(|[drawn, seen]| (drawn - seen).abs()).fold(0.0, f32::max);
    println!("the largest gap is {gap}");
    gap
}

#[test]
fn a_ray_agrees_with_its_pixel_to_a_hundredth_in_2d() {
    assert!(
        largest_gap(frames(Space::YDown, Look::Classic, CpuPainter::new()).into_iter().flat_map(|frame| frame.shares))
            < 0.01
    );
}

#[test]
fn a_ray_agrees_with_its_pixel_to_a_hundredth_in_3d_and_from_inside_the_smoke() {
    assert!(
        largest_gap(frames(Space::ThreeD, Look::Classic, CpuPainter::new()).into_iter().flat_map(|frame| frame.shares))
            < 0.01
    );
}

#[test]
fn in_the_billow_look_rays_agree_with_a_stamp_sized_patch_to_a_tenth() {
    for space in [Space::YDown, Space::ThreeD] {
        assert!(
            largest_gap(frames(space, Look::Billow, CpuPainter::new()).iter().flat_map(Frame::patch_means)) < 0.1,
            "{space:?}"
        );
    }
}

#[test]
fn so_do_they_with_the_wispy_stamps_of_lit_smoke() {
    let mut painter = CpuPainter::new();
    painter.lights_mut().extend([smoke_raster::Light::ambient()]);
    assert!(largest_gap(frames(Space::ThreeD, Look::Billow, painter).iter().flat_map(Frame::patch_means)) < 0.1);
}

#[test]
fn at_half_and_quarter_size_rays_agree_with_a_stamp_sized_patch_to_a_tenth_and_in_the_classic_look_with_most_pixels() {
    for (resolution, bound) in [(Resolution::Half, 0.02), (Resolution::Quarter, 0.06)] {
        for (space, look) in [Space::YDown, Space::ThreeD].into_iter().flat_map(|space| LOOKS.map(|look| (space, look)))
        {
            let frames = frames(space, look, painter_at(resolution));
            assert!(largest_gap(frames.iter().flat_map(Frame::patch_means)) < 0.1, "{space:?} {look:?} {resolution:?}");
            let shares = Vec::from_iter(frames.iter().flat_map(|frame| &frame.shares));
            let beyond = shares.iter().filter(|[drawn, seen]| (drawn - seen).abs() > bound).count();
            println!(
                "{space:?} {look:?} {resolution:?}: {beyond} of {} pixels are off by more than {bound}",
                shares.len()
            );
            assert!(look == Look::Billow || beyond * 100 < shares.len(), "{space:?} {resolution:?}");
        }
    }
}
