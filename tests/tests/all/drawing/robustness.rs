use smoke_core::__private::simd;
use smoke_core::optics::Hole;
use smoke_raster::{Beam, BeamStyle, DrawError, Light, Stroke};

use super::*;

/// A 2D view and a 3D one from inside the smoke, neither a whole number of tiles.
fn views() -> [View; 2] {
    [View::flat([150, 131], [0.0; 2], 12.0), View::look_at([150, 131], [1.0, 2.0, 4.0], Vec3::ZERO, 1.2)]
        .map(Result::unwrap)
}

fn frame(painter: &mut CpuPainter, smoke: &impl Source, canvas: &mut Canvas) {
    painter.clear(SKY, canvas);
    painter.draw_bottom(smoke, canvas);
    painter.draw_beam(&Beam::new([-4.0, -5.0, -1.0], [3.0, 4.0, 1.0]).with_scale(0.05), canvas);
    painter.draw_top(smoke, canvas);
}

#[test]
fn every_simd_level_and_thread_count_gives_the_same_bytes() {
    let levels = simd::levels().map(|(name, level)| (name.to_owned(), CpuPainter::new().with_simd(level)));
    let threads =
        [2, 5].map(|threads| (format!("{threads} threads"), CpuPainter::new().with_threads(threads).unwrap()));
    let mut painters: Vec<_> = levels.chain(threads).collect();
    for (look, view) in LOOKS.into_iter().flat_map(|look| views().map(|view| (look, view))) {
        let (smoke, depth) = (Balls(look, random_balls(&mut Rng(6), 80, 8.0)), ground_and_wall(&view, -2.0, 4.0));
        for resolution in RESOLUTIONS {
            let expected =
                picture(view, SKY, Some(&depth), |canvas| frame(&mut painter_at(resolution), &smoke, canvas));
            for (name, painter) in &mut painters {
                painter.style_mut().resolution = resolution;
                let drawn = picture(view, SKY, Some(&depth), |canvas| frame(painter, &smoke, canvas));
                assert!(drawn == expected, "{name}, {look:?}, {resolution:?}, 3D: {}", view.is_3d());
            }
        }
    }
}

/// It has cuts, holes and every kind of light.
fn eventful(look: Look, view: &View, painter: &mut CpuPainter) -> World {
    let space = if view.is_3d() { Space::ThreeD } else { Space::YDown };
    let mut world = World::with_settings(space, WorldSettings::default().with_look(look).with_scale(0.05)).unwrap();
    world.add_level(smoke_core::Level::new().with_box([2.0, 0.0, 0.0], [0.3, 9.0, 9.0])).unwrap();
    world.smoke_cloud(Vec3::ZERO);
    world.add_emitter_at(Vec3::NEG_X, Preset::Fire).unwrap();
    world.update(0.6);
    world.pierce([-5.0, 1.0, 0.0], [1.5, -1.0, 0.0], 0.3, 2.0);
    world.explosion(Vec3::Y, 2.0);
    world.update(0.1);
    *painter.lights_mut() = tests::lights_around(Vec3::ZERO, 4.0);
    world
}

#[test]
fn with_cuts_holes_and_lights_too_every_simd_level_gives_the_same_bytes_and_a_steady_frame_allocates_nothing() {
    for (look, view) in LOOKS.into_iter().flat_map(|look| views().map(|view| (look, view))) {
        let pictures = simd::levels().map(|(_, level)| {
            let mut painter = painter_at(Resolution::Half).with_simd(level);
            let (world, beam) = (eventful(look, &view, &mut painter), Beam::new([-4.0, -5.0, -1.0], [3.0, 4.0, 1.0]));
            picture(view, SKY, Some(&ground_and_wall(&view, -2.0, 4.0)), |canvas| {
                (0..2).for_each(|_| painter.draw_with_beams(&world, [beam], canvas));
                assert_eq!(
                    allocation_counter::measure(|| painter.draw_with_beams(&world, [beam], canvas)).count_total,
                    0
                );
            })
        });
        assert!(Vec::from_iter(pictures).windows(2).all(|pair| pair[0] == pair[1]), "{look:?}, 3D: {}", view.is_3d());
    }
}

#[test]
fn a_steady_frame_allocates_nothing() {
    for (look, view) in LOOKS.into_iter().flat_map(|look| views().map(|view| (look, view))) {
        let world = random_world(&mut Rng(7), Space::ThreeD, look);
        let crowd = Balls(look, random_balls(&mut Rng(7), 2500, 1.0));
        for mut painter in RESOLUTIONS.map(painter_at) {
            picture(view, SKY, Some(&ground_and_wall(&view, -2.0, 4.0)), |canvas| {
                let smoke: [&dyn Source; 2] = [&world, &crowd];
                frame(&mut painter, &smoke, canvas);
                assert_eq!(allocation_counter::measure(|| frame(&mut painter, &smoke, canvas)).count_total, 0);
            });
        }
    }
}

#[test]
fn no_number_makes_the_painter_panic_or_spoils_its_next_frame() {
    const WILD: [f32; 12] =
        [f32::NAN, f32::INFINITY, -f32::INFINITY, f32::MAX, f32::MIN, 1e17, -1e17, 1e9, 1e-30, 0.0, -1.0, 300.0];
    let rng = &mut Rng(8);
    let number = |rng: &mut Rng| if rng.below(5) == 0 { *rng.pick(&WILD) } else { rng.between(0.0, 3.0) };
    let vector = |rng: &mut Rng| Vec3::from([(); 3].map(|()| number(rng)));
    let (mut painter, tame) = (CpuPainter::new(), Balls(Look::Billow, random_balls(rng, 30, 5.0)));
    for _ in 0..600 {
        let size = [1 + rng.below(40) as u32, 1 + rng.below(40) as u32];
        let views = [
            View::flat(size, vector(rng).truncate(), number(rng)),
            View::look_at(size, vector(rng), vector(rng), number(rng)),
        ];
        let mut balls = random_balls(rng, 24, 1.0);
        for ball in &mut balls {
            (ball.center, ball.color, ball.variant) = (vector(rng), vector(rng).into(), rng.below(256) as u8);
            [ball.radius, ball.strength, ball.turn, ball.age, ball.heat] = [(); 5].map(|()| number(rng));
        }
        let (smoke, depth) =
            (Balls(*rng.pick(&LOOKS), balls), Vec::from_iter((0..size[0] * size[1]).map(|_| number(rng))));
        let strokes = [Stroke::new(vector(rng).into(), number(rng), number(rng))];
        let beam = Beam::new(vector(rng), vector(rng)).with_style(BeamStyle::new(&strokes, strokes[0]));
        let style = painter.style_mut();
        (style.resolution, style.top_tint[0], style.flash.rim) =
            (*rng.pick(&RESOLUTIONS), vector(rng).into(), vector(rng).into());
        (style.billow.light, style.billow.fire[2]) = (vector(rng).truncate(), vector(rng).into());
        let walls = vec![tests::Plane { normal: vector(rng), offset: number(rng), feather: number(rng) }];
        let smoke = tests::Walled { smoke, walls, holes: vec![Hole::new(vector(rng), vector(rng), number(rng))] };
        painter.lights_mut().clear();
        let lights = [Light::sun(vector(rng)), Light::spot(vector(rng), vector(rng), number(rng), number(rng))];
        painter.lights_mut().extend(lights.into_iter().take(rng.below(3)));
        for view in views.into_iter().flatten() {
            picture(view, SKY, Some(&depth), |canvas| {
                painter.draw_with_beams(&smoke, [beam], canvas);
                painter.draw_beam(&beam.with_scale(number(rng)), canvas);
                canvas.fill_rect([(); 4].map(|()| number(rng)), [9, 9, 9, 99]);
            });
        }
    }
    *painter.style_mut() = Default::default();
    painter.lights_mut().clear();
    assert!(picture(views()[0], SKY, None, |canvas| painter.draw(&tame, canvas)) == paint(&tame, views()[0]));
}

#[test]
fn a_ball_with_a_nan_in_it_leaves_its_neighbours_alone() {
    for (look, view) in LOOKS.into_iter().flat_map(|look| views().map(|view| (look, view))) {
        let balls = random_balls(&mut Rng(9), 30, 4.0);
        let spoilers: [fn(&mut Ball); 4] = [
            |ball| ball.center.x = f32::NAN,
            |ball| ball.center.y = f32::INFINITY,
            |ball| ball.radius = f32::NAN,
            |ball| ball.strength = f32::NAN,
        ];
        let mut spoilt = balls.clone();
        spoilt.iter_mut().zip(spoilers.iter().cycle()).for_each(|(ball, spoil)| spoil(ball));
        spoilt.extend(&balls);
        assert!(paint(&Balls(look, spoilt), view) == paint(&Balls(look, balls), view));
    }
}

#[test]
fn the_longest_pictures_are_painted_to_their_ends() {
    let smoke = Balls(Look::Classic, vec![Ball::new(Layer::Bottom, Vec3::ZERO, 1e5, 1.0)]);
    for (size, resolution) in [[View::MAX_SIDE, 1], [1, View::MAX_SIDE]].into_iter().zip(RESOLUTIONS) {
        let view = View::flat(size, [0.0; 2], 1.0).unwrap();
        let pixels = picture(view, [0; 4], None, |canvas| painter_at(resolution).draw(&smoke, canvas));
        assert!(pixels.chunks(4).all(|pixel| (130..=135).contains(&pixel[3])));
    }
}

#[test]
fn smoke_that_reaches_past_the_edges_fills_a_picture_of_any_size() {
    for (side, look) in (1..=70).zip(LOOKS.into_iter().cycle()) {
        let smoke = Balls(look, Layer::ALL.map(|layer| Ball::new(layer, Vec3::ZERO, 500.0, 1.0)).into());
        let size = [71 - side, side];
        let views = [View::flat(size, [0.0; 2], 1.0), View::look_at(size, Vec3::Z * 9.0, Vec3::ZERO, 0.01)];
        for (view, resolution) in views.into_iter().flat_map(|view| RESOLUTIONS.map(|it| (view.clone().unwrap(), it))) {
            let pixels = picture(view, [0; 4], None, |canvas| painter_at(resolution).draw(&smoke, canvas));
            assert!(pixels.chunks(4).all(|pixel| pixel[3] > 100), "{size:?} at {resolution:?}");
        }
    }
}

#[test]
fn an_impossible_number_of_threads_is_refused() {
    for threads in [0, 257, usize::MAX] {
        assert!(matches!(CpuPainter::new().with_threads(threads), Err(DrawError::Threads { .. })));
    }
}
