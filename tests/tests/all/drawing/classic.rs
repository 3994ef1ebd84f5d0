use glam::Vec2;
use smoke_raster::{Still, rgb};

use super::*;

/// The classic look, one pixel and one ball at a time, with nothing rounded.
fn plainly(balls: &[Ball], view: &View, pixel: [f32; 2]) -> Vec3 {
    let point = view.unproject(pixel, 0.0).truncate();
    let hits = |layer: Layer| {
        let q =
            move |ball: &Ball| (1.0 - point.distance_squared(ball.center.truncate()) / ball.radius.powi(2)).max(0.0);
        balls.iter().filter(move |ball| ball.layer == layer).map(move |ball| (ball, q(ball)))
    };
    let size = Vec2::from(view.size().map(|side| side as f32));
    let tint =
        |from, to| Vec3::from(rgb(from)).lerp(rgb(to).into(), Vec2::from(pixel).dot(size) / size.length_squared());

    let mut color = Vec3::from_array([SKY[0], SKY[1], SKY[2]].map(f32::from)) / 255.0;
    let bottom: f32 = hits(Layer::Bottom).map(|(ball, q)| ball.strength * 0.7 * q * q).sum();
    color = color.lerp(tint(0x1c2029, 0x39414f), bottom.min(1.0) * 0.75);
    for (ball, q) in hits(Layer::Sprite) {
        color = color.lerp(ball.color.into(), ball.strength * q.powi(3));
    }
    let top: f32 = hits(Layer::Top).map(|(ball, q)| ball.strength * q.powi(3)).sum();
    color = color.lerp(tint(0xf4f6fa, 0xc9d0dc), top.min(1.0) * 0.4);
    for (ball, q) in hits(Layer::Flash) {
        color += Vec3::new(255.0, 100.0 + 120.0 * q * q, 20.0 + 140.0 * q.powi(4)) / 255.0 * ball.strength * q.powi(3);
    }
    color
}

#[test]
fn every_pixel_is_within_rounding_of_the_plain_formulas() {
    // The last two are crowded enough for tiles to saturate.
    let cases = [
        ([1, 1], 20, 50.0),
        ([7, 70], 40, 50.0),
        ([131, 77], 60, 80.0),
        ([96, 64], 500, 300.0),
        ([41, 33], 900, 600.0),
    ];
    for (seed, (size, count, reach)) in (0..).zip(cases) {
        let (view, balls) = (View::flat(size, [3.3, -1.7], 1.3).unwrap(), random_balls(&mut Rng(seed), count, reach));
        let levels =
            |pixel| plainly(&balls, &view, pixel).extend(1.0).to_array().map(|level| (level * 255.0).round() as u8);
        let expected: Vec<u8> = centers(&view).flat_map(levels).collect();
        let drawn = paint(&Balls(Look::Classic, balls), view);
        assert!(largest_difference(&drawn, &expected) <= 3, "{size:?}: {}", largest_difference(&drawn, &expected));
        assert!(drawn.chunks(4).all(|pixel| pixel[3] == 255));
    }
}

#[test]
fn a_smaller_layer_gives_nearly_the_same_picture() {
    let world = random_world(&mut Rng(4), Space::YDown, Look::Classic);
    let view = View::flat([403, 301], [0.0; 2], 2.0).unwrap();
    let [full, half, quarter] =
        RESOLUTIONS.map(|resolution| picture(view, SKY, None, |canvas| painter_at(resolution).draw(&world, canvas)));
    for (small, mean) in [(half, 0.3), (quarter, 0.6)] {
        let distance = tests::distance(view.size(), &full, &small);
        assert!(distance.mean < mean && distance.block < 4.0, "{distance:?}");
        assert!(small.chunks(4).all(|pixel| pixel[3] == 255));
    }
}

#[test]
fn a_style_changes_the_tint() {
    let smoke = Balls(Look::Classic, vec![Ball::new(Layer::Top, Vec3::ZERO, 1e4, 1.0); 2]);
    let mut painter = CpuPainter::new();
    painter.style_mut().top_tint = [rgb(0xff0000), rgb(0x0000ff)];
    let view = View::flat([400, 400], [0.0; 2], 1.0).unwrap();
    let pixels = picture(view, [0, 0, 0, 255], None, |canvas| painter.draw(&smoke, canvas));
    assert_eq!([&pixels[..4], &pixels[pixels.len() - 4..]], [[102, 0, 0, 255], [0, 0, 102, 255]]);
}

#[test]
fn a_still_paints_its_ships_over_the_bottom_layer_and_under_the_top_one() {
    let particle = |kind, x| {
        format!(r#"{{"kind":"{kind}","position":[{x},0],"size":8,"shrink":0,"alpha":1,"age":1,"lifetime":5}}"#)
    };
    let text = format!(
        r##"{{"width":60,"height":20,"background":"white","particles":[{},{}],"ships":[{{"color":"#f00","rect":[0,10,60,10]}}]}}"##,
        particle("bottom", -15),
        particle("top", 15),
    );
    let still: Still = serde_json::from_str(&text).unwrap();
    let pixels = picture(still.view().unwrap(), SKY, None, |canvas| still.paint(&mut CpuPainter::new(), canvas));
    let at = |x: usize, y: usize| &pixels[(y * 60 + x) * 4..][..3];
    assert_eq!([at(30, 0), at(15, 10)], [[255, 255, 255], [255, 0, 0]]);
    assert!(at(15, 9)[0] < 180 && at(45, 10)[1] > 60);

    let error = serde_json::from_str::<Still>(&text.replace("white", "wite")).unwrap_err();
    assert!(error.to_string().starts_with("\"wite\" is not a CSS colour"), "{error}");
}
