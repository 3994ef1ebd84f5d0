use glam::Mat4;

use super::*;

fn cloud() -> Balls {
    let mut balls = random_balls(&mut Rng(5), 60, 50.0);
    balls.iter_mut().for_each(|ball| ball.radius += 12.0);
    Balls(Look::Billow, balls)
}

fn flat(side: u32, center: [f32; 2], zoom: f32) -> View {
    View::flat([side; 2], center, zoom).unwrap()
}

/// A square picture made from another's pixels.
fn remap(side: usize, from: impl Fn(usize, usize, usize) -> u8) -> Vec<u8> {
    (0..side * side * 4).map(|index| from(index / 4 % side, index / 4 / side, index % 4)).collect()
}

#[test]
fn the_light_does_not_depend_on_the_resolution() {
    let (small, large) = (paint(&cloud(), flat(160, [0.0; 2], 1.0)), paint(&cloud(), flat(640, [0.0; 2], 4.0)));
    let shrunk = remap(160, |x, y, channel| {
        let block = (0..16).map(|at| u32::from(large[((4 * y + at / 4) * 640 + 4 * x + at % 4) * 4 + channel]));
        ((block.sum::<u32>() + 8) / 16) as u8
    });
    let distance = tests::distance([160; 2], &small, &shrunk);
    assert!(distance.mean < 0.8 && distance.block < 3.0, "{distance:?}");
}

#[test]
fn smoke_stays_on_the_map_when_the_camera_moves_even_at_the_edge_of_the_picture() {
    let (whole, corner) = (paint(&cloud(), flat(160, [0.0; 2], 1.0)), paint(&cloud(), flat(60, [13.0, -21.0], 1.0)));
    let cut_out = remap(60, |x, y, channel| whole[((y + 29) * 160 + x + 63) * 4 + channel]);
    assert!(largest_difference(&corner, &cut_out) <= 2);
}

#[test]
fn stamps_turn_with_a_2d_camera() {
    let [upright, turned] = [0.0, std::f32::consts::FRAC_PI_2].map(|angle| {
        let matrix = Mat4::from_scale(Vec3::splat(1.0 / 80.0)) * Mat4::from_rotation_z(angle);
        let view = View::from_matrix_2d([160; 2], matrix.to_cols_array()).unwrap();
        picture(view, [0; 4], None, |canvas| CpuPainter::new().draw(&cloud(), canvas))
    });
    let alphas = |pixels: Vec<u8>| Vec::from_iter(pixels.into_iter().skip(3).step_by(4));
    let turned_back = remap(160, |x, y, channel| turned[((159 - x) * 160 + y) * 4 + channel]);
    assert!(largest_difference(&alphas(upright), &alphas(turned_back)) <= 3);
}

#[test]
fn a_growing_stamp_never_pops() {
    let frames: Vec<_> = (50..2000)
        .step_by(2)
        .map(|step| {
            let ball = Ball::new(Layer::Sprite, Vec3::ZERO, step as f32 / 50.0, 1.0);
            paint(&Balls(Look::Billow, vec![ball]), flat(82, [0.0; 2], 1.0))
        })
        .collect();
    let largest = frames.windows(2).map(|pair| largest_difference(&pair[0], &pair[1])).max().unwrap();
    assert!(largest <= 16, "{largest}");
}

#[test]
fn the_side_towards_the_light_is_the_brighter_one() {
    let balls = (0..8).map(|variant| {
        let mut ball = Ball::new(Layer::Top, Vec3::ZERO, 40.0, 1.0);
        ball.variant = variant;
        ball
    });
    let smoke = Balls(Look::Billow, balls.collect());
    for side in [-1.0, 1.0] {
        let mut painter = CpuPainter::new();
        painter.style_mut().billow.light = [side, 0.0].into();
        let pixels = picture(flat(80, [0.0; 2], 1.0), [0; 4], None, |canvas| painter.draw(&smoke, canvas));
        let half = |start: usize| -> f32 {
            pixels.chunks(80 * 4).flat_map(|row| row[start * 4..][..40 * 4].chunks(4)).map(|p| f32::from(p[0])).sum()
        };
        assert!((half(40) / half(0)).powf(side) > 1.5);
    }
}

#[test]
fn heat_goes_from_smoke_through_red_to_white() {
    let [cold, warm, hot] = [0.0, 0.8, 30.0].map(|heat| {
        let mut ball = Ball::new(Layer::Bottom, Vec3::ZERO, 40.0, 1.0);
        ball.heat = heat;
        let pixels = paint(&Balls(Look::Billow, vec![ball]), flat(20, [0.0; 2], 1.0));
        [0, 1, 2].map(|channel| pixels[channel..].iter().step_by(4).map(|&level| u32::from(level)).sum::<u32>() / 400)
    });
    assert!(cold[0] < 100 && cold[0].abs_diff(cold[2]) < 12, "{cold:?}");
    assert!(warm[0] > 140 && warm[0] > 2 * warm[1], "{warm:?}");
    assert!(hot[0] > 250 && hot[1] > 200, "{hot:?}");
}
