use super::*;

const CLEAR: [u8; 4] = [0; 4];

/// The alpha in the middle of the picture, of a sprite at this distance.
fn alpha(distance: f32, wall: f32) -> u8 {
    let view = View::look_at([9, 9], Vec3::ZERO, Vec3::NEG_Z, 0.3).unwrap();
    let smoke = Balls(Look::Classic, vec![Ball::new(Layer::Sprite, Vec3::NEG_Z * distance, 2.0, 0.8)]);
    picture(view, CLEAR, Some(&[wall; 81]), |canvas| CpuPainter::new().draw(&smoke, canvas))[40 * 4 + 3]
}

#[test]
fn a_wall_hides_the_part_of_a_ball_that_is_behind_it() {
    assert_eq!([7.9, 10.0, 12.1, f32::INFINITY, f32::NAN].map(|wall| alpha(10.0, wall)), [0, 102, 204, 204, 204]);
}

#[test]
fn a_camera_drives_through_a_ball_with_no_popping() {
    let alphas: Vec<u8> = (-250..250).map(|step| alpha(step as f32 / 100.0, f32::INFINITY)).collect();
    assert_eq!([alphas[0], alphas[499]], [0, 204]);
    assert!(alphas.windows(2).all(|pair| pair[0].abs_diff(pair[1]) <= 2));
}

#[test]
fn a_smaller_layer_keeps_the_outline_of_a_wall_sharp() {
    let view = View::look_at([120, 70], Vec3::ZERO, Vec3::NEG_Z, 0.5).unwrap();
    let depth = ground_and_wall(&view, -1e4, 3.0);
    for look in LOOKS {
        let smoke = Balls(look, vec![Ball::new(Layer::Sprite, Vec3::NEG_Z * 50.0, 45.0, 1.0); 9]);
        for resolution in RESOLUTIONS {
            let pixels = picture(view, CLEAR, Some(&depth), |canvas| painter_at(resolution).draw(&smoke, canvas));
            for (pixel, &depth) in pixels.chunks(4).zip(&depth) {
                assert!(if depth == 3.0 { pixel[3] == 0 } else { pixel[3] > 240 }, "{look:?} {resolution:?}");
            }
        }
    }
}
