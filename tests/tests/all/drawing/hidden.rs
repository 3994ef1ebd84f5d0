//! Under a 3D camera everything shows by the transmittance in front of it, and nothing pops.

use smoke_raster::{Beam, ClipDepth};

use super::*;

const SIZE: [u32; 2] = [96, 72];

/// Sprites of about one colour, within `reach` of a point.
fn cloud(rng: &mut Rng, count: u64, center: Vec3, reach: f32, color: Vec3) -> Vec<Ball> {
    let mut balls = random_balls(rng, count, reach);
    for ball in &mut balls {
        (ball.layer, ball.center, ball.radius) = (Layer::Sprite, ball.center + center, rng.between(0.5, 0.8) * reach);
        (ball.color, ball.heat, ball.age) = ((color + within(rng, 0.05)).into(), 0.0, 0.3 * ball.age);
        ball.order = 1 + rng.below(1 << 30) as u64;
    }
    balls
}

/// The share of the background that smoke shows at each pixel, in front of a depth.
fn shown_before(smoke: &Balls, view: View, depth: f32) -> Vec<f32> {
    let depth = vec![depth; (SIZE[0] * SIZE[1]) as usize];
    let pixels = picture(view, [0; 4], Some(&depth), |canvas| CpuPainter::new().draw(smoke, canvas));
    pixels.chunks(4).map(|pixel| 1.0 - f32::from(pixel[3]) / 255.0).collect()
}

#[test]
fn a_thing_behind_or_inside_smoke_changes_the_picture_by_no_more_than_the_smoke_lets_through() {
    let view = View::look_at(SIZE, Vec3::Z * 14.0, Vec3::ZERO, 0.5).unwrap();
    let (mut hidden_pixels, mut seen_pixels) = (0, 0);
    for seed in 0..80 {
        let (rng, look) = (&mut Rng(seed), LOOKS[seed as usize % 2]);
        let (count, color) = (30 + rng.below(500) as u64, within(rng, 0.4) + 0.5);
        let smoke = Balls(look, cloud(rng, count, Vec3::ZERO, 2.0, color));
        let (place, kind) = (within(rng, 1.0).with_z(rng.between(-9.0, 0.0)), seed / 2 % 5);
        let (mut thing, mut beams, mut depth) = (vec![], vec![], vec![f32::INFINITY; (SIZE[0] * SIZE[1]) as usize]);
        match kind {
            0 => thing = cloud(rng, 30, place - Vec3::Z, 0.55, Vec3::new(0.1, 0.2, 1.0)),
            1 | 2 => {
                thing = cloud(rng, if kind == 1 { 30 } else { 1 }, place - Vec3::Z, 0.55, Vec3::ONE);
                let layer = if kind == 1 { Layer::Bottom } else { Layer::Flash };
                thing.iter_mut().for_each(|ball| (ball.layer, ball.heat) = (layer, 2.0));
            }
            3 => beams.push(Beam::new(place - Vec3::new(9.0, 2.0, 0.5), place + Vec3::new(9.0, 2.0, -0.5))),
            _ => (20..50).for_each(|y| depth[y * 96 + 40..][..12].fill(14.0 - place.z)),
        }
        let pools = [&smoke, &Balls(look, thing)];
        let with = picture(view, SKY, Some(&depth), |canvas| {
            let bodies = canvas.pixels_mut().chunks_mut(4).zip(&depth).filter(|(_, depth)| depth.is_finite());
            bodies.for_each(|(pixel, _)| pixel.copy_from_slice(&[0, 255, 0, 255]));
            CpuPainter::new().draw_with_beams(&pools, beams, canvas);
        });
        // A ball is ordered as a whole, so smoke that is less than a radius before the thing may count as beside it.
        let before = shown_before(&smoke, view, 14.0 - place.z - 1.0);
        for ((with, without), shown) in with.chunks(4).zip(paint(&smoke, view).chunks(4)).zip(before) {
            let change = largest_difference(with, without);
            assert!(f32::from(change) <= 255.0 * shown + 4.0, "{change} behind {shown}, with the seed {seed}");
            (hidden_pixels, seen_pixels) =
                (hidden_pixels + u32::from(shown == 0.0), seen_pixels + u32::from(change > 20));
        }
    }
    assert!(hidden_pixels > 20_000 && seen_pixels > 2_000, "{hidden_pixels} and {seen_pixels} prove too little");
}

#[test]
fn a_beam_shows_in_front_of_smoke_and_not_behind_it() {
    let lens = glam::Mat4::orthographic_rh_gl(-4.0, 4.0, -3.0, 3.0, -14.0, 50.0).to_cols_array();
    let views = [
        View::look_at(SIZE, Vec3::Z * 14.0, Vec3::ZERO, 0.5),
        View::from_matrix_3d_with_depth(SIZE, lens, ClipDepth::MinusOneToOne),
    ];
    for (look, view) in LOOKS.into_iter().flat_map(|look| views.iter().flatten().map(move |&view| (look, view))) {
        let smoke = Balls(look, cloud(&mut Rng(1), 900, Vec3::ZERO, 2.0, Vec3::splat(0.2)));
        let (near, far) = (Vec3::new(-1.0, 0.0, 6.0), Vec3::new(1.0, 0.0, -6.0));
        let with = picture(view, SKY, None, |canvas| {
            CpuPainter::new().draw_with_beams(&smoke, [Beam::new(far, near)], canvas)
        });
        let change = |along: f32| {
            let pixel = view.project(near.lerp(far, along)).unwrap().as_uvec2();
            let at = 4 * (pixel.y * SIZE[0] + pixel.x) as usize;
            largest_difference(&with[at..at + 4], &paint(&smoke, view)[at..at + 4])
        };
        assert!(change(0.1) > 100 && change(0.9) <= 1, "{look:?}: {} and {}", change(0.1), change(0.9));
    }
}

#[test]
fn under_a_3d_camera_the_bottom_and_then_the_top_give_the_picture_of_one_call() {
    let view = View::look_at(SIZE, Vec3::Z * 9.0, Vec3::ZERO, 0.9).unwrap();
    for smoke in LOOKS.map(|look| Balls(look, random_balls(&mut Rng(2), 60, 4.0))) {
        let in_two = picture(view, SKY, None, |canvas| {
            let mut painter = CpuPainter::new();
            painter.draw_bottom(&smoke, canvas);
            painter.draw_top(&smoke, canvas);
        });
        assert!(in_two == paint(&smoke, view));
    }
}

/// The largest change of a pixel between two frames in a row, and between two of 16 that are put in that step. Smooth
/// motion shrinks with the step, and a pop does not.
pub(super) fn largest_steps(steps: u32, frame: impl Fn(f32) -> Vec<u8>) -> [u8; 2] {
    let changes = |start: f32, step: f32, steps: u32| {
        let frames: Vec<_> = (0..=steps).map(|index| frame(start + step * index as f32)).collect();
        Vec::from_iter(frames.windows(2).map(|pair| largest_difference(&pair[0], &pair[1])))
    };
    assert!(changes(0.0, 1.0, 1)[0] > 60, "too little happens to prove anything");
    let step = 1.0 / steps as f32;
    let mut coarse = Vec::from_iter(changes(0.0, step, steps).into_iter().zip(0_u16..));
    coarse.sort_unstable_by(|a, b| b.cmp(a));
    let fine = coarse[..4].iter().flat_map(|&(_, index)| changes(step * f32::from(index), step / 16.0, 16));
    [coarse[0].0, fine.max().unwrap()]
}

#[track_caller]
fn assert_smooth([coarse, fine]: [u8; 2]) {
    println!("{coarse} in a step, and {fine} in a sixteenth of one");
    assert!(coarse <= 24 && fine <= 4);
}

fn red_and_blue(rng: &mut Rng) -> [Vec<Ball>; 2] {
    [Vec3::new(0.9, 0.1, 0.1), Vec3::new(0.1, 0.1, 0.9)].map(|color| cloud(rng, 40, Vec3::ZERO, 2.0, color))
}

#[test]
fn nothing_pops_as_the_camera_goes_round_a_cloud_or_turns() {
    for (look, is_lit) in [(Look::Classic, false), (Look::Billow, false), (Look::Billow, true)] {
        let smoke = Balls(look, red_and_blue(&mut Rng(3)).concat());
        let frame = |eye: Vec3, target: Vec3| {
            let mut painter = CpuPainter::new();
            if is_lit {
                *painter.lights_mut() = tests::lights_around(Vec3::ZERO, 4.0);
            }
            picture(View::look_at(SIZE, eye, target, 0.7).unwrap(), SKY, None, |canvas| painter.draw(&smoke, canvas))
        };
        assert_smooth(largest_steps(200, |share| {
            frame(Vec3::new((0.3 * share).sin(), 0.2, (0.3 * share).cos()) * 10.0, Vec3::ZERO)
        }));
        assert_smooth(largest_steps(200, |share| frame(Vec3::Z * 10.0, Vec3::X * 0.8 * share)));
    }
}

#[test]
fn nothing_pops_as_two_clouds_pass_through_each_other() {
    let view = View::look_at(SIZE, Vec3::Z * 20.0, Vec3::ZERO, 0.35).unwrap();
    for look in LOOKS {
        let steps = largest_steps(400, |share| {
            let [red, mut blue] = red_and_blue(&mut Rng(4));
            blue.iter_mut().for_each(|ball| ball.center.z += 4.0 * share - 2.0);
            paint(&[Balls(look, red), Balls(look, blue)], view)
        });
        assert_smooth(steps);
    }
}
