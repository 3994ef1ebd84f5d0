//! Small things: particles under a pixel, sparks, and poles that are thinner than a smaller layer's pixel.

use super::*;

const CLEAR: [u8; 4] = [0; 4];

fn mean_alpha(pixels: &[u8]) -> f32 {
    pixels.chunks(4).map(|pixel| f32::from(pixel[3])).sum::<f32>() / 255.0 / (pixels.len() / 4) as f32
}

#[test]
fn particles_smaller_than_a_pixel_add_up_to_the_cloud_that_they_are() {
    for (look, layer) in LOOKS.into_iter().flat_map(|look| [Layer::Bottom, Layer::Sprite].map(|layer| (look, layer))) {
        let mut balls = random_balls(&mut Rng(1), 30_000, 10.0);
        balls.iter_mut().for_each(|ball| (ball.layer, ball.radius, ball.strength, ball.age) = (layer, 0.1, 0.5, 0.0));
        let smoke = Balls(look, balls);
        for is_3d in [false, true] {
            let [large, small, tiny] = [600, 60, 12].map(|side| {
                let view = match is_3d {
                    true => View::look_at([side; 2], Vec3::Z * 300.0, Vec3::ZERO, 0.06),
                    false => View::flat([side; 2], [0.0; 2], side as f32 / 18.0),
                };
                mean_alpha(&picture(view.unwrap(), CLEAR, None, |canvas| CpuPainter::new().draw(&smoke, canvas)))
            });
            let is_alike = |alpha: f32| (0.85..1.2).contains(&(alpha / large));
            assert!(
                large > 0.1 && is_alike(small) && is_alike(tiny),
                "{look:?} {layer:?} {is_3d}: {large} {small} {tiny}"
            );
        }
    }
}

#[test]
fn in_2d_a_billow_spark_over_white_smoke_stays_a_spark() {
    let mut balls = vec![Ball::new(Layer::Sprite, Vec3::ZERO, 40.0, 1.0); 20];
    let mut spark = Ball::new(Layer::Sprite, Vec3::ZERO, 4.0, 1.0);
    (spark.color, spark.order) = ([1.0, 0.3, 0.0], 1);
    balls.insert(7, spark);
    let pixels = paint(&Balls(Look::Billow, balls), View::flat([9, 9], [0.0; 2], 1.0).unwrap());
    let [red, _, blue, _] = pixels.as_chunks().0[40];
    assert!(red > 120 && blue < red / 3, "{red} {blue}");
}

#[test]
fn a_smaller_layer_leaves_no_smoke_on_a_thin_pole_and_no_hole_in_a_thin_gap() {
    let view = View::look_at([121, 70], Vec3::ZERO, Vec3::NEG_Z, 0.5).unwrap();
    let lines: [fn(u32, u32) -> bool; 5] = [
        |x, _| x % 13 == 0,
        |_, y| y % 13 == 4,
        |x, y| (x + y / 2) % 17 == 0,
        |x, y| (x + y) % 16 == 3,
        |x, y| (x * 7 + y * y) % 23 == 0,
    ];
    for (look, (line, is_pole)) in LOOKS
        .into_iter()
        .flat_map(|look| lines.into_iter().flat_map(|it| [(it, true), (it, false)]).map(move |it| (look, it)))
    {
        let smoke = Balls(look, vec![Ball::new(Layer::Sprite, Vec3::NEG_Z * 50.0, 45.0, 1.0); 9]);
        let depth =
            Vec::from_iter(centers(&view).map(|[x, y]| if line(x as u32, y as u32) == is_pole { 3.0 } else { 200.0 }));
        for resolution in RESOLUTIONS {
            let pixels = picture(view, CLEAR, Some(&depth), |canvas| painter_at(resolution).draw(&smoke, canvas));
            let is_wrong = |(pixel, &depth): (&[u8], &f32)| if depth == 3.0 { pixel[3] > 0 } else { pixel[3] < 240 };
            assert_eq!(
                pixels.chunks(4).zip(&depth).filter(|&it| is_wrong(it)).count(),
                0,
                "{look:?} {resolution:?} {is_pole}"
            );
        }
    }
}
