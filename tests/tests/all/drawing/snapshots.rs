//! These are made of balls and not of worlds, so that they change with the looks alone.

use smoke_raster::Beam;
use tests::assert_picture;

use super::*;

const SIZE: [u32; 2] = [240, 135];

/// A fireball with a flash, and a trail of sprites that leads away from it.
fn fireball_and_trail(look: Look) -> Balls {
    let rng = &mut Rng(10);
    let mut balls = random_balls(rng, 90, 1.0);
    for (index, ball) in balls.iter_mut().enumerate() {
        if index < 30 {
            ball.layer = [Layer::Bottom, Layer::Top, Layer::Bottom, Layer::Bottom, Layer::Flash][index % 5];
            ball.heat = 1.5 * (1.0 - ball.center.length() / 1.7).powi(2);
            (ball.center, ball.radius) = (ball.center * 2.0 - Vec3::X * 4.5, rng.between(1.2, 2.0));
            (ball.strength, ball.age) = (0.4, 0.2);
        } else {
            let age = (index - 30) as f32 / 60.0;
            (ball.layer, ball.color, ball.heat, ball.age) =
                (Layer::Sprite, [0.9, 0.9 - 0.3 * age, 0.9 - 0.6 * age], 0.0, age);
            ball.center = ball.center * 0.5 + Vec3::new(9.0 * age - 1.0, (5.0 * age).sin() * 1.5, 0.0);
            (ball.radius, ball.strength) = (0.8 + 1.2 * age, 0.7 * (1.0 - age));
        }
    }
    Balls(look, balls)
}

fn beam() -> Beam<'static> {
    Beam::new([-7.0, 3.0, 4.0], [9.0, -2.0, -3.0]).with_scale(0.05)
}

#[test]
fn both_looks_sandwich_a_ship_and_a_beam() {
    for (look, name) in LOOKS.into_iter().zip(["classic-2d", "billow-2d"]) {
        let (mut painter, smoke) = (CpuPainter::new(), fireball_and_trail(look));
        let pixels = picture(View::flat(SIZE, [0.0; 2], 14.0).unwrap(), SKY, None, |canvas| {
            painter.draw_bottom(&smoke, canvas);
            canvas.fill_rect([70.0, 75.0, 90.0, 16.0], [232, 178, 58, 255]);
            painter.draw_beam(&beam(), canvas);
            painter.draw_top(&smoke, canvas);
        });
        assert_picture!(name, SIZE, &pixels);
    }
}

#[test]
fn both_looks_meet_the_ground_softly_and_go_behind_a_wall() {
    let view = View::look_at(SIZE, [-2.0, 4.0, 11.0], Vec3::NEG_X, 0.8).unwrap();
    let depth = ground_and_wall(&view, -1.0, 12.0);
    for (look, name) in LOOKS.into_iter().zip(["classic-3d", "billow-3d"]) {
        let pixels = picture(view, SKY, Some(&depth), |canvas| {
            for (pixel, &depth) in canvas.pixels_mut().chunks_mut(4).zip(&depth).filter(|(_, depth)| depth.is_finite())
            {
                pixel.copy_from_slice(if depth == 12.0 { &[150, 90, 70, 255] } else { &[70, 95, 75, 255] });
            }
            let mut painter = painter_at(Resolution::Half);
            painter.draw_beam(&beam(), canvas);
            painter.draw(&fireball_and_trail(look), canvas);
        });
        assert_picture!(name, SIZE, &pixels);
    }
}
