//! By default, smoke is drawn with far fewer fragments than at full size, and nothing shows for it.

use smoke_core::__private::simd;
use smoke_raster::gpu::{Backend, Device, Draw, Renderer, Target};
use smoke_raster::{Beam, DrawCost, Light, Texture};
use tests::{daylight, flat_gas, grenades};

use super::sprites::STILL;
use super::*;
use crate::effects::effect;

/// The least that has layers of every size, and no multiple of any.
const SIZE: [u32; 2] = [963, 961];
const PIXELS: u64 = SIZE[0] as u64 * SIZE[1] as u64;
const EYE_HEIGHT: f32 = 1.6;

/// The target and the instances of each draw.
#[derive(Default)]
struct Draws(Vec<(Target, usize)>);

impl Backend for Draws {
    fn device(&mut self) -> Device {
        Device::new().with_depth(true)
    }

    fn run(&mut self, draw: &Draw) {
        self.0.push((draw.target, draw.count()));
    }
}

/// Looks along z at the first grenade, from this far before its middle.
fn from(distance: f32) -> View {
    View::look_at(SIZE, [0.0, EYE_HEIGHT, -distance], [0.0, EYE_HEIGHT - 0.01, 1.0 - distance], 1.2).unwrap()
}

fn floor(view: &View) -> Vec<f32> {
    let rows = (0..SIZE[1]).map(|y| {
        let fall = EYE_HEIGHT - view.unproject([0.0, y as f32 + 0.5], 1.0).y;
        if fall > 0.0 { EYE_HEIGHT / fall } else { f32::INFINITY }
    });
    rows.flat_map(|depth| [depth; SIZE[0] as usize]).collect()
}

fn lit_painter(resolution: Resolution) -> CpuPainter {
    let mut painter = painter_at(resolution);
    painter.lights_mut().extend(daylight());
    painter.textures_mut().insert("white", Texture::from_rgba([1, 1], &[255; 4]).unwrap());
    painter
}

fn drawn(painter: &mut CpuPainter, smoke: &impl Source, beams: &[Beam], view: View, depth: &[f32]) -> Vec<u8> {
    picture(view, SKY, Some(depth), |canvas| painter.draw_with_beams(smoke, beams.iter().copied(), canvas))
}

/// The default picture, and the one with no savings.
fn both(smoke: &impl Source, beams: &[Beam], view: View, depth: &[f32]) -> [Vec<u8>; 2] {
    [Resolution::default(), Resolution::Full].map(|size| drawn(&mut lit_painter(size), smoke, beams, view, depth))
}

fn listed(smoke: &impl Source, beams: &[Beam], view: &View, resolution: Resolution) -> (DrawCost, Draws) {
    let (mut renderer, mut draws) = (Renderer::new(), Draws::default());
    renderer.style_mut().resolution = resolution;
    renderer.lights_mut().extend(daylight().into_iter().filter(|_| view.is_3d()));
    renderer.draw(smoke, beams.iter().copied(), view, &mut draws);
    (renderer.cost(), draws)
}

/// For each pixel, by default and with no savings.
fn fragments(smoke: &impl Source, beams: &[Beam], view: &View) -> [f32; 2] {
    [Resolution::default(), Resolution::Full]
        .map(|size| listed(smoke, beams, view, size).0.fragments as f32 / PIXELS as f32)
}

/// The mean difference of a colour channel, and the largest.
fn differences([left, right]: &[Vec<u8>; 2]) -> (f32, u8) {
    let sum: u64 = left.iter().zip(right).map(|(left, right)| u64::from(left.abs_diff(*right))).sum();
    let found = (sum as f32 / (3 * PIXELS) as f32, largest_difference(left, right));
    println!("the pictures differ by {found:?}");
    found
}

#[test]
fn from_any_distance_a_grenade_takes_under_ten_fragments_a_pixel_and_differs_by_a_mean_of_under_a_level() {
    let cases = [(Look::Billow, 1, 15.0), (Look::Billow, 1, 7.0), (Look::Billow, 1, 4.5), (Look::Billow, 1, 1.0)];
    for (look, count, distance) in cases.into_iter().chain([(Look::Billow, 3, 4.5), (Look::Classic, 1, 5.5)]) {
        let (world, view) = (grenades(look, count), from(distance));
        let ([saving, full], (mean, most)) =
            (fragments(&world, &[], &view), differences(&both(&world, &[], view, &floor(&view))));
        assert!(saving < 10.0 && saving < 0.7 * full, "{saving} and {full} from {distance} m");
        assert!(mean < 1.0 && most > 0, "{mean} from {distance} m");
    }
}

#[test]
fn a_2d_screen_full_of_gas_takes_under_eleven_fragments_a_pixel() {
    let view = View::flat(SIZE, [8.0, 8.0], 60.0).unwrap();
    for (look, has_wall) in [(Look::Billow, false), (Look::Billow, true), (Look::Classic, false)] {
        let [saving, full] = fragments(&flat_gas(look, has_wall), &[], &view);
        assert!(saving < 11.0 && full > 14.0, "{look:?}: {saving} and {full}");
    }
}

#[test]
fn the_outline_of_a_pole_or_a_gap_one_pixel_wide_stays_sharp_before_smoke_and_inside_it() {
    let (world, view) = (grenades(Look::Billow, 1), from(4.8));
    let mut depth = floor(&view);
    for (depth, [x, y]) in depth.iter_mut().zip(centers(&view).map(|pixel| pixel.map(|it| it as u32))) {
        let (is_pole, is_body) = ((x + y / 7) % 101 == 0 || y == 333, (200..420).contains(&(x + y / 3)) && x % 50 != 0);
        if is_pole || is_body {
            *depth = depth.min(if y < 480 { 0.15 } else { 1.6 });
        }
    }
    let pictures @ [saving, full] = &both(&world, &[], view, &depth);
    let bare = paint(&Balls(Look::Billow, vec![]), view);
    let before = saving.chunks(4).zip(full.chunks(4)).zip(&depth).filter(|&(_, &depth)| depth == 0.15);
    assert!(before.map(|((saving, full), _)| largest_difference(saving, full)).max() <= Some(1));
    assert!(largest_difference(full, &bare) > 100 && (1..=12).contains(&differences(pictures).1));
}

#[test]
fn sparks_pictures_and_beams_stay_sharp_before_smoke_inside_it_and_behind_it() {
    let (mut world, view) = (grenades(Look::Billow, 1), from(5.0));
    let (depth, mut sparks, mut beams) = (floor(&view), Vec::new(), Vec::new());
    let without = drawn(&mut lit_painter(Resolution::Full), &world, &[], view, &depth);
    let small = STILL.replace("Size: 2", "Size: 0.03").replace("#ffffff", "#002000");
    for (ahead, x) in [(0.5, -0.1), (1.3, -0.05), (1.8, 0.0), (2.3, 0.05), (10.0, 0.1)] {
        let at = |y: f32| Vec3::new(x * ahead, EYE_HEIGHT + y * ahead, ahead - 5.0);
        sparks.push(Ball::new(Layer::Flash, at(0.0), 0.004 * ahead, 1.0));
        sparks.push(Ball::new(Layer::Sprite, at(0.03), 0.004 * ahead, 1.0));
        world.play_at(at(0.08), effect(&format!("{{ name: 'dot', emitter: {{ {small}, image: 'white' }} }}"))).unwrap();
        beams.push(Beam::new(at(-0.04), at(-0.15)).with_scale(0.0005 * ahead));
    }
    world.update(0.001);
    let smoke: [&dyn Source; 2] = [&world, &Balls(Look::Billow, sparks)];
    let (pictures, [saving, full]) = (both(&smoke, &beams, view, &depth), fragments(&smoke, &beams, &view));
    assert!(saving < 0.25 * full, "{saving} and {full}");
    assert!(largest_difference(&pictures[1], &without) > 100 && (1..=8).contains(&differences(&pictures).1));
}

#[test]
fn a_fire_that_is_brighter_than_white_shines_through_smoke_as_it_does_with_no_savings() {
    let (mut world, view) = (grenades(Look::Billow, 1), from(5.5));
    let without = drawn(&mut lit_painter(Resolution::Full), &world, &[], view, &floor(&view));
    world.play_at([0.8, 0.6, -3.3], smoke_core::Stock::Campfire).unwrap();
    (0..20).for_each(|_| _ = world.update(0.1));
    let (pictures, [saving, full]) = (both(&world, &[], view, &floor(&view)), fragments(&world, &[], &view));
    assert!(saving < 0.5 * full, "{saving} and {full}");
    assert!(largest_difference(&pictures[1], &without) > 60 && (1..=12).contains(&differences(&pictures).1));
}

fn pierced(look: Look) -> World {
    let mut world = grenades(look, 1);
    world.pierce([0.02, 1.58, -4.5], [0.0, 1.7, 12.0], 0.08, 2.0);
    world.pierce([0.1, 1.5, -4.5], [5.0, 3.0, 12.0], 0.15, 2.0);
    world.pierce([-6.0, 1.0, -3.0], [6.0, 2.0, -3.0], 0.1, 2.0);
    world.update(0.15);
    world
}

#[test]
fn a_bullet_hole_stays_sharp() {
    let (world, view) = (pierced(Look::Billow), from(5.0));
    let (pictures, [saving, full]) = (both(&world, &[], view, &floor(&view)), fragments(&world, &[], &view));
    let is_clear = |pixel: &&[u8]| largest_difference(pixel, &SKY) < 10;
    let middle =
        pictures[0].chunks(4 * SIZE[0] as usize).skip(440).take(80).flat_map(|row| row.chunks(4).skip(440).take(80));
    assert!(middle.filter(is_clear).count() > 30, "one cannot see through the hole");
    assert!(saving < 0.25 * full, "{saving} and {full}");
    assert!((1..=8).contains(&differences(&pictures).1));
}

#[test]
fn a_classic_ray_still_agrees_with_its_pixel_to_a_hundredth_and_at_the_border_of_the_picture_to_two() {
    let world = grenades(Look::Classic, 1);
    for distance in [10.0, 7.0, 5.5] {
        let (view, depth) = (from(distance), floor(&from(distance)));
        let pixels = picture(view, [0; 4], Some(&depth), |canvas| CpuPainter::new().draw(&world, canvas));
        let (mut hazy, mut largest) = (0, [0.0_f32; 2]);
        for (index, pixel) in centers(&view).enumerate().step_by(97) {
            let [near, far] = [view.near(), depth[index].min(100.0)].map(|depth| view.unproject(pixel, depth));
            let seen = world.transmittance(near, far);
            // Beyond the middles of a smaller layer's outermost pixels there is nothing to blend with.
            let is_at_border = (0..2).any(|axis| pixel[axis].min(SIZE[axis] as f32 - pixel[axis]) < 4.0);
            let largest = &mut largest[usize::from(is_at_border)];
            *largest = largest.max((1.0 - f32::from(pixels[4 * index + 3]) / 255.0 - seen).abs());
            hazy += u32::from((0.1..0.9).contains(&seen));
        }
        assert!(
            hazy > 50 && largest[0] < 0.01 && largest[1] < 0.02,
            "{largest:?} from {distance} m, with {hazy} hazy pixels"
        );
    }
}

/// Nothing pops with no savings, so a change of size can show no more than the two pictures differ from that one.
#[test]
fn as_a_cloud_comes_nearer_it_stays_within_four_levels_of_its_picture_with_no_savings() {
    let world = grenades(Look::Billow, 1);
    for distance in (0..12).map(|step| 20.0 * 0.85_f32.powi(step)) {
        let [saving, full] = both(&world, &[], from(distance), &floor(&from(distance)));
        let beyond = saving.iter().zip(&full).filter(|(saving, full)| saving.abs_diff(**full) > 4).count();
        let most = largest_difference(&saving, &full);
        assert!(beyond < 3 * PIXELS as usize / 1000 && most <= 16, "{beyond} channels, up to {most}, at {distance} m");
    }
}

#[test]
fn no_picture_depends_on_what_was_drawn_before_or_on_the_simd_level_and_a_steady_frame_allocates_nothing() {
    let (world, other, view) = (pierced(Look::Billow), grenades(Look::Classic, 3), from(5.5));
    let depth = ground_and_wall(&view, 0.0, 2.0);
    let fresh = drawn(&mut lit_painter(Resolution::Auto), &world, &[], view, &depth);
    for (name, level) in simd::levels() {
        let mut painter = lit_painter(Resolution::Auto).with_simd(level);
        drawn(&mut painter, &other, &[], from(3.0), &ground_and_wall(&from(3.0), 0.5, 1.0));
        assert!(drawn(&mut painter, &world, &[], view, &depth) == fresh, "{name}");
        picture(view, SKY, Some(&depth), |canvas| {
            assert_eq!(allocation_counter::measure(|| painter.draw(&world, canvas)).count_total, 0);
        });
    }
    let (mut renderer, mut draws) = (Renderer::new(), Draws::default());
    renderer.lights_mut().extend(daylight());
    renderer.draw(&other, [], &from(3.0), &mut Draws::default());
    renderer.draw(&world, [], &view, &mut draws);
    assert_eq!(std::mem::take(&mut draws.0), listed(&world, &[], &view, Resolution::Auto).1.0);
    draws.0.reserve(100);
    assert_eq!(allocation_counter::measure(|| renderer.draw(&world, [], &view, &mut draws)).count_total, 0);
}

#[test]
fn no_number_among_near_smoke_makes_the_painter_panic() {
    const WILD: [f32; 9] = [f32::NAN, f32::INFINITY, f32::MAX, f32::MIN, 1e17, -1e17, 1e-30, 0.0, -1.0];
    let (world, rng) = (pierced(Look::Billow), &mut Rng(5));
    let view = View::look_at([330, 250], [0.0, EYE_HEIGHT, -4.0], [0.0, EYE_HEIGHT, 0.0], 1.2).unwrap();
    let number = |rng: &mut Rng| if rng.below(5) == 0 { *rng.pick(&WILD) } else { rng.between(-3.0, 3.0) };
    let vector = |rng: &mut Rng| Vec3::from([(); 3].map(|()| number(rng)));
    for look in LOOKS.repeat(10) {
        let balls = (0..40).map(|_| Ball::new(*rng.pick(&Layer::ALL), vector(rng), number(rng), number(rng)));
        let smoke: [&dyn Source; 2] = [&world, &Balls(look, balls.collect())];
        let (beams, depth) =
            ([Beam::new(vector(rng), vector(rng))], Vec::from_iter(centers(&view).map(|_| number(rng))));
        let pixels = drawn(&mut lit_painter(Resolution::Auto), &smoke, &beams, view, &depth);
        assert!(
            pixels.chunks(4).all(|pixel| pixel[3] == 255)
                && listed(&smoke, &beams, &view, Resolution::Auto).0.draws > 0
        );
    }
}

#[test]
fn the_cost_counts_the_draws_instances_and_fragments_of_a_bottom_and_its_top() {
    let smoke = Balls(Look::Classic, [Layer::Bottom, Layer::Top].map(|it| Ball::new(it, Vec3::ZERO, 10.0, 1.0)).into());
    let (view, mut renderer) = (View::flat([200, 100], [0.0; 2], 1.0).unwrap(), Renderer::new());
    for _ in 0..2 {
        let mut draws = Draws::default();
        renderer.draw_bottom(&smoke, &view, &mut draws);
        renderer.draw_top(&smoke, [], &view, &mut draws);
        let DrawCost { fragments, draws: count, instances, .. } = renderer.cost();
        // Each stamp's square, and that with a margin to lay it on the frame.
        assert_eq!((fragments, count, instances, draws.0.len()), (2 * (20 * 20 + 24 * 24), 4, 4, 4));
    }
    renderer.draw_top(&Balls(Look::Classic, vec![]), [], &view, &mut Draws::default());
    let DrawCost { fragments, draws, instances, .. } = renderer.cost();
    assert_eq!((fragments, draws, instances), (0, 0, 0));
}

#[test]
fn the_cost_has_the_time_of_each_stage_by_the_clock_that_it_is_given() {
    let smoke = Balls(Look::Billow, vec![Ball::new(Layer::Sprite, Vec3::ZERO, 1.0, 1.0)]);
    let (view, mut renderer) = (View::look_at([200, 100], [0.0, 0.0, -5.0], [0.0; 3], 1.0).unwrap(), Renderer::new());
    renderer.lights_mut().add(Light::ambient());
    renderer.set_clock(|| {
        thread_local!(static READINGS: std::cell::Cell<f64> = const { std::cell::Cell::new(1.0) });
        READINGS.replace(2.0 * READINGS.get())
    });
    renderer.draw(&smoke, [], &view, &mut Draws::default());
    let cost = renderer.cost();
    assert_eq!(
        [cost.gather, cost.light, cost.sort, cost.submit, cost.total()].map(|it| it.as_secs()),
        [1, 2, 4, 8, 15]
    );
}
