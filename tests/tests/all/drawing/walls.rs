//! Cuts and narrow holes, in the picture and in sight.

use smoke_core::optics::Hole;
use tests::{Plane, Walled};

use super::*;

const SIZE: [u32; 2] = [120, 90];
const CLEAR: [u8; 4] = [0; 4];

fn random_walls_and_holes(rng: &mut Rng, look: Look, is_3d: bool) -> Walled<Balls> {
    let flatten = Vec3::new(1.0, 1.0, f32::from(is_3d));
    let mut balls = random_balls(rng, 40, 4.0);
    balls.iter_mut().for_each(|ball| (ball.center, ball.radius) = (ball.center * flatten, ball.radius + 0.6));
    let wall = |rng: &mut Rng| Plane {
        normal: (within(rng, 1.0) * flatten).normalize(),
        offset: rng.between(1.5, 3.5),
        feather: *rng.pick(&[0.0, 0.5]),
    };
    let hole =
        |rng: &mut Rng| Hole::new(within(rng, 6.0) * flatten, within(rng, 6.0) * flatten, rng.between(0.05, 0.5));
    let walls = (0..4).map(|_| wall(rng)).collect();
    Walled { smoke: Balls(look, balls), walls, holes: (0..12).map(|_| hole(rng)).collect() }
}

#[derive(Default)]
struct Holes(Vec<Hole>);

impl Sink for Holes {
    fn take(&mut self, _: &[Ball]) {}

    fn next_world(&mut self, _: Optics, holes: &[Hole]) {
        self.0.extend(holes);
    }
}

/// For each pixel, how far the share of the background that it shows is from what is `seen` between the ends of its
/// ray. In 2D those are one point, and a pixel that a hole's edge runs through is a blend of both sides, so it is left out.
pub(super) fn gaps(
    smoke: &impl Source,
    view: View,
    depth: Option<&[f32]>,
    seen: impl Fn([Vec3; 2]) -> f32,
) -> Vec<f32> {
    let pixels = picture(view, CLEAR, depth, |canvas| CpuPainter::new().draw(smoke, canvas));
    let gap = |(index, pixel): (usize, [f32; 2])| {
        let end = depth.map_or(f32::INFINITY, |depth| depth[index]).clamp(view.near(), 60.0);
        1.0 - f32::from(pixels[index * 4 + 3]) / 255.0
            - seen([view.near(), end].map(|depth| view.unproject(pixel, depth)))
    };
    let mut holes = Holes::default();
    smoke.visit(&mut holes);
    let is_on_an_edge = |pixel: [f32; 2]| {
        let is_inside = |hole: &Hole, pixels: f32| {
            let radius = hole.radius + pixels / view.zoom_at(0.0);
            Hole::new(hole.from, hole.to, radius.max(0.0)).stretch(view.unproject(pixel, 0.0), Vec3::ZERO).is_some()
        };
        !view.is_3d() && holes.0.iter().any(|hole| is_inside(hole, 0.5) && !is_inside(hole, -0.5))
    };
    centers(&view).enumerate().filter(|&(_, pixel)| !is_on_an_edge(pixel)).map(gap).collect()
}

/// A ray that grazes a hard edge may fall on either side of it, so one pixel in a thousand is let off.
pub(super) fn largest_but_a_few(gaps: impl IntoIterator<Item = f32>) -> f32 {
    let mut gaps: Vec<f32> = gaps.into_iter().map(f32::abs).collect();
    gaps.sort_by(|a, b| b.total_cmp(a));
    gaps[gaps.len() / 1000]
}

#[test]
fn a_ray_agrees_with_its_pixel_to_a_hundredth_among_cuts_and_holes() {
    for seed in 0..18 {
        let (rng, is_3d) = (&mut Rng(seed), seed % 3 > 0);
        let smoke = random_walls_and_holes(rng, Look::Classic, is_3d);
        let view = match seed % 3 {
            0 => View::flat(SIZE, [0.0; 2], 11.0),
            1 => View::look_at(SIZE, within(rng, 1.0).normalize() * 11.0, Vec3::ZERO, 0.8),
            _ => View::look_at(SIZE, smoke.holes[0].from, smoke.holes[0].to, 1.2),
        };
        let view = view.unwrap();
        let depth = ground_and_wall(&view, -7.0, view.to_view(Vec3::ZERO).z.max(1.0));
        let seen = |[from, to]: [Vec3; 2]| match is_3d {
            true => smoke_core::transmittance(&smoke, from, to),
            false if smoke.holes.iter().any(|hole| hole.stretch(from, Vec3::ZERO).is_some()) => 1.0,
            false => smoke_core::transmittance(&smoke, from - Vec3::Z * 9.0, to + Vec3::Z * 9.0),
        };
        let gap = largest_but_a_few(gaps(&smoke, view, (is_3d && seed % 2 == 0).then_some(&depth), seen));
        assert!(gap < 0.01, "{gap} with the seed {seed}");
    }
}

#[test]
fn nothing_is_drawn_beyond_a_cut_and_there_is_no_gap_before_it() {
    let views = [View::flat(SIZE, [0.0; 2], 20.0), View::look_at(SIZE, Vec3::Z * 6.0, Vec3::ZERO, 0.7)];
    for (look, layer) in LOOKS.into_iter().flat_map(|look| Layer::ALL.map(|layer| (look, layer))) {
        let smoke = Balls(look, vec![Ball::new(layer, Vec3::NEG_X * 0.2, 2.0, 1.0); 4]);
        let smoke = Walled { smoke, walls: vec![Plane { normal: Vec3::X, offset: 0.0, feather: 0.0 }], holes: vec![] };
        for (view, (resolution, divisor)) in
            views.iter().flatten().flat_map(|&view| RESOLUTIONS.into_iter().zip([1, 2, 4]).map(move |it| (view, it)))
        {
            let pixels = picture(view, CLEAR, None, |canvas| painter_at(resolution).draw(&smoke, canvas));
            let shows = |x: usize, y: usize| pixels[(y * 120 + x) * 4..][..4].iter().any(|&level| level > 0);
            // With no depth to keep it sharp, a 3D camera's smaller layer spreads by half of one of its pixels.
            let first_clear = if view.is_3d() { 60 + divisor / 2 } else { 60 };
            assert!((first_clear..120).all(|x| (0..90).all(|y| !shows(x, y))), "{look:?} {layer:?} {resolution:?}");
            assert!(shows(60 - divisor, 45), "{look:?} {layer:?} {resolution:?}");
        }
    }
}

#[test]
fn in_2d_a_hole_is_clear_over_its_whole_width_but_for_flashes() {
    let view = View::flat(SIZE, [0.0; 2], 1.0).unwrap();
    for (look, layer) in LOOKS.into_iter().flat_map(|look| Layer::ALL.map(|layer| (look, layer))) {
        let holes = vec![Hole::new(Vec3::NEG_X * 90.0, Vec3::X * 10.0, 3.0)];
        let smoke =
            Walled { smoke: Balls(look, vec![Ball::new(layer, Vec3::ZERO, 80.0, 1.0); 4]), walls: vec![], holes };
        let pixels = picture(view, CLEAR, None, |canvas| CpuPainter::new().draw(&smoke, canvas));
        let clear_rows = |x: usize| (30..60).filter(|y| pixels[(y * 120 + x) * 4..][..4] == CLEAR).count();
        // A billow's edge is ragged outwards.
        let rows = match (look, layer) {
            (_, Layer::Flash) => 0..=0,
            (Look::Billow, _) => 6..=8,
            _ => 6..=6,
        };
        assert!(rows.contains(&clear_rows(60)) && clear_rows(75) == 0, "{look:?} {layer:?}: {}", clear_rows(60));
    }
}

#[test]
fn holes_that_miss_the_smoke_change_nothing() {
    for (look, view) in
        LOOKS.into_iter().zip([View::flat(SIZE, [0.0; 2], 5.0), View::look_at(SIZE, Vec3::Z * 20.0, Vec3::ZERO, 0.9)])
    {
        let smoke = || Balls(look, random_balls(&mut Rng(1), 40, 3.0));
        let holes =
            (0..150).map(|row| Hole::new(Vec3::new(-9.0, 6.0, row as f32), Vec3::new(9.0, 7.0, 0.0), 0.2)).collect();
        let view = view.unwrap();
        assert!(paint(&Walled { smoke: smoke(), walls: vec![], holes }, view) == paint(&smoke(), view));
    }
}

#[test]
fn worlds_in_different_looks_each_hide_what_their_own_rays_say() {
    let worlds = LOOKS.map(|look| {
        let mut world = World::with_settings(Space::ThreeD, WorldSettings::default().with_look(look)).unwrap();
        world.smoke_cloud(Vec3::X * if look == Look::Classic { -1.0 } else { 1.0 });
        world.update(0.6);
        world
    });
    for view in
        [View::flat(SIZE, [0.0; 2], 9.0), View::look_at(SIZE, Vec3::Z * 12.0, Vec3::ZERO, 0.8)].map(Result::unwrap)
    {
        let shown = |smoke: &dyn Source| {
            let pixels = picture(view, CLEAR, None, |canvas| CpuPainter::new().draw(smoke, canvas));
            Vec::from_iter(pixels.chunks(4).map(|pixel| 1.0 - f32::from(pixel[3]) / 255.0))
        };
        let (classic, billow, both) = (shown(&worlds[0]), shown(&worlds[1]), shown(&worlds));
        assert!(classic.iter().zip(&billow).any(|(classic, billow)| classic.max(*billow) < 0.5));
        assert!((0..both.len()).all(|index| (both[index] - classic[index] * billow[index]).abs() < 0.015));
    }
}

#[test]
fn in_2d_the_edge_of_a_slanting_hole_has_no_steps() {
    let view = View::flat(SIZE, [0.0; 2], 20.0).unwrap();
    for look in LOOKS {
        let holes = vec![Hole::new(Vec3::new(-9.0, -0.9, 0.0), Vec3::new(9.0, 0.9, 0.0), 0.16)];
        let smoke =
            Walled { smoke: Balls(look, vec![Ball::new(Layer::Sprite, Vec3::ZERO, 20.0, 0.5)]), walls: vec![], holes };
        let pixels = picture(view, CLEAR, None, |canvas| painter_at(Resolution::Full).draw(&smoke, canvas));
        let alpha = |x: usize, y: usize| pixels[(y * 120 + x) * 4 + 3];
        let step = (30..60).flat_map(|y| (40..80).map(move |x| alpha(x, y).abs_diff(alpha(x + 1, y)))).max().unwrap();
        assert!(alpha(60, 30) > 60 && alpha(60, 45) == 0 && step < alpha(60, 30) / 2, "{look:?}: {step}");
    }
}
