use smoke_raster::{Beam, BeamStyle, Stroke, rgb};

use super::*;

const BLACK: [u8; 4] = [0, 0, 0, 255];
const NO_MUZZLE: Stroke = Stroke::new(rgb(0), 0.0, 0.0);
const GREY: BeamStyle = BeamStyle::new(&[Stroke::new(rgb(0xffffff), 6.0, 0.5)], NO_MUZZLE);

fn reds(beam: Beam, view: View, depth: Option<&[f32]>) -> Vec<u8> {
    picture(view, BLACK, depth, |canvas| CpuPainter::new().draw_beam(&beam, canvas)).into_iter().step_by(4).collect()
}

fn flat(zoom: f32) -> View {
    View::flat([99, 99], [0.0; 2], zoom).unwrap()
}

#[test]
fn a_stroke_covers_its_area_once_at_any_angle_and_zoom() {
    for (angle, zoom, length) in
        [(0.0, 1.0, 60.0), (0.5, 1.0, 60.0), (1.57, 2.0, 30.0), (2.4, 0.1, 600.0), (0.0, 3.0, 0.0)]
    {
        let end = glam::Vec2::from_angle(angle) * length / 2.0;
        let levels = reds(Beam::new(-end, end).with_style(GREY), flat(zoom), None);
        let area = levels.iter().map(|&level| f32::from(level) / 127.5).sum::<f32>() / (zoom * zoom);
        assert!((area / (6.0 * length + 9.0 * std::f32::consts::PI) - 1.0).abs() < 0.02, "{area} at {angle}");
        assert!(levels.iter().all(|&level| level <= 128), "the cap blends over the shaft");
    }
}

#[test]
fn the_droid_beam_has_a_white_thread_and_a_muzzle_at_its_start() {
    let pixels = picture(flat(1.0), BLACK, None, |canvas| {
        CpuPainter::new().draw_beam(&Beam::new([-30.0, 0.0], [30.0, 0.0]), canvas)
    });
    let at = |x: usize, y: usize| &pixels[(y * 99 + x) * 4..][..3];
    assert_eq!([at(49, 49), at(49, 43), at(49, 40)], [[255, 255, 255], [20, 4, 24], [0, 0, 0]]);
    assert!(at(19, 46)[0] > 180 && at(79, 46)[0] < 90);
}

#[test]
fn fade_multiplies_the_alpha() {
    let beam = Beam::new([-30.0, 0.0], [30.0, 0.0]).with_style(GREY);
    let brightest =
        [1.0, 0.5, 0.0, 7.0, f32::NAN].map(|fade| reds(beam.with_fade(fade), flat(1.0), None).into_iter().max());
    assert_eq!(brightest, [128, 64, 0, 128, 0].map(Some));
}

#[test]
fn in_3d_a_beam_narrows_with_distance_is_cut_at_the_near_plane_and_goes_behind_walls() {
    let view = View::look_at([99, 99], Vec3::ZERO, Vec3::NEG_Z, 1.0).unwrap();
    let beam = Beam::new([0.0, -1.0, 50.0], [0.0, -1.0, -50.0]).with_style(GREY);
    let width = |levels: &[u8], row: usize| levels[row * 99..][..99].iter().filter(|&&level| level > 64).count();
    let (open, walled) = (reds(beam, view, None), reds(beam, view, Some(&[4.0; 99 * 99])));
    assert_eq!([20, 59, 94].map(|row| width(&open, row)), [0, 3, 13]);
    assert_eq!([20, 59, 94].map(|row| width(&walled, row)), [0, 0, 13]);
}
