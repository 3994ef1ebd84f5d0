//! Parts that have a look of their own, and how light shows on any ground.

use std::collections::BTreeSet;

use smoke_core::{GasSettings, Level, Stock};
use smoke_raster::PixelArt;

use super::sprites::{BLACK, SIZE, STILL, at, flat, on_black, playing};
use super::*;
use crate::effects::effect;

const SPACES: [Space; 2] = [Space::YDown, Space::ThreeD];
const MIDDLE: [f32; 2] = [64.0; 2];

fn view_of(space: Space) -> View {
    if space.is_2d() { flat() } else { View::look_at(SIZE, [0.0, 0.0, 10.0], [0.0; 3], 0.62).unwrap() }
}

fn ball(part: &str, more: &str) -> String {
    format!("{{ name: 'ball', {part} emitter: {{ {}, {more} }} }}", STILL.replace("Size: 2", "Size: 5"))
}

fn hidden_above(world: &World, [x, y]: [f32; 2]) -> f32 {
    let point = Vec3::new(x, y, 0.0) * 20.0 * world.recipe().scale;
    match world.space().is_2d() {
        true => 1.0 - world.transmittance_from_above(point),
        false => 1.0 - world.transmittance(point - Vec3::Z * 9.0, point + Vec3::Z * 9.0),
    }
}

#[test]
fn a_part_that_burns_or_asks_for_it_is_a_billow_in_a_classic_world_for_the_eye_and_for_sight() {
    for space in SPACES {
        let seen = |look: Look, parts: &str| {
            let world = playing(space, look, parts, 0.5);
            (paint(&world, view_of(space)), hidden_above(&world, [1.0, 0.5]))
        };
        for (parts, is_billow) in [
            (ball("billow: true,", ""), true),
            (ball("", "heat: 2"), true),
            (ball("billow: false,", "heat: 2"), false),
            (ball("", ""), false),
        ] {
            let [classic, billow] = LOOKS.map(|look| seen(look, &parts));
            let is_same = largest_difference(&classic.0, &billow.0) <= 1 && (classic.1 - billow.1).abs() < 1e-4;
            assert_eq!(is_same, is_billow, "{space:?} {parts}");
        }
    }
}

#[test]
fn a_part_with_tones_has_a_hard_edge_and_flat_colours_and_hides_about_as_much_as_sight_says() {
    for space in SPACES {
        let [soft, hard] = ["billow: true,", "tones: 3,"].map(|part| {
            let world = playing(space, Look::Classic, &ball(part, ""), 0.5);
            picture(view_of(space), [0; 4], None, |canvas| CpuPainter::new().draw(&world, canvas))
        });
        let count =
            |pixels: &[u8], alphas: std::ops::Range<u8>| pixels.chunks(4).filter(|it| alphas.contains(&it[3])).count();
        assert!(count(&hard, 20..235) * 5 < count(&soft, 20..235), "{space:?}");

        let opaque = Vec::from_iter(hard.chunks(4).filter(|pixel| pixel[3] == 255));
        let mut areas = Vec::from_iter(
            BTreeSet::from_iter(&opaque).iter().map(|&tone| opaque.iter().filter(|&it| it == tone).count()),
        );
        areas.sort_unstable_by(|a, b| b.cmp(a));
        assert!(areas.len() > 1 && areas.iter().take(3).sum::<usize>() * 10 > opaque.len() * 8, "{space:?}: {areas:?}");

        let [soft, hard] = [soft, hard].map(|pixels| pixels.chunks(4).map(|it| f32::from(it[3]) / 255.0).sum::<f32>());
        assert!((soft - hard).abs() < 0.1 * 100.0 * 100.0, "{space:?}: {soft} and {hard}");
    }
}

#[test]
fn flat_smoke_is_as_wide_and_far_lower_for_the_eye_and_for_sight() {
    for (space, look) in SPACES.into_iter().flat_map(|space| LOOKS.map(|look| (space, look))) {
        for (flatness, is_tall) in [(0.0, true), (0.8, false)] {
            let world = playing(space, look, &ball("", &format!("flatness: {flatness}")), 0.5);
            let pixels = on_black(&mut CpuPainter::new(), &world, view_of(space));
            assert!(hidden_above(&world, [0.9, 0.0]) > 0.1 && at(&pixels, [82.0, 64.0])[0] > 10, "{space:?} {look:?}");
            for side in [-1.0, 1.0] {
                let shown =
                    [hidden_above(&world, [0.0, 0.9 * side]) > 0.0, at(&pixels, [64.0, 64.0 + 18.0 * side])[0] > 0];
                assert_eq!(shown, [is_tall; 2], "{space:?} {look:?} {flatness}");
            }
        }
    }
}

#[test]
fn coloured_light_keeps_its_colour_on_white_and_white_light_hides_nothing() {
    for space in SPACES {
        let on = |ground: [u8; 4], color: &str| {
            let world = playing(
                space,
                Look::Classic,
                &ball("", "image: 'disc', additive: true").replace("#ffffff", color),
                0.5,
            );
            at(&picture(view_of(space), ground, None, |canvas| CpuPainter::new().draw(&world, canvas)), MIDDLE)
        };
        let [red, _, blue] = on([255; 4], "#ff8000");
        assert!(red == 255 && blue < 80 && on(BLACK, "#ff8000") == [255, 128, 0], "{space:?}: {blue}");
        assert_eq!(on([100, 100, 100, 255], "#404040"), [164; 3], "{space:?}");
    }
}

#[test]
fn in_pixel_art_a_glow_leaves_no_stray_dots() {
    let world = playing(Space::YDown, Look::Classic, &ball("", "image: 'glow', additive: true, layer: 'flash'"), 0.5);
    let mut painter = CpuPainter::new();
    painter.style_mut().pixel_art = Some(PixelArt::new(1.0));
    let pixels = on_black(&mut painter, &world, flat());
    let is_lit = |[x, y]: [f32; 2]| at(&pixels, [x, y]) != [0; 3];
    let lit = Vec::from_iter(centers(&flat()).filter(|&pixel| is_lit(pixel)));
    let has_neighbour =
        |&[x, y]: &[f32; 2]| [[x - 1.0, y], [x + 1.0, y], [x, y - 1.0], [x, y + 1.0]].into_iter().any(is_lit);
    assert!(lit.len() > 200 && lit.iter().all(has_neighbour));
}

#[test]
fn from_the_side_a_scorch_mark_lies_on_the_ground_and_from_above_it_is_round() {
    for (is_from_above, heights) in [(false, 1..14), (true, 50..100)] {
        let mut world =
            World::with_settings(Space::YDown, WorldSettings::default().with_top_down(is_from_above)).unwrap();
        world.play_at([0.0; 2], effect(&ball("", "image: 'scorch', orientation: 'flat'"))).unwrap();
        world.update(0.5);
        let pixels = on_black(&mut CpuPainter::new(), &world, flat());
        let span = |place: fn(f32) -> [f32; 2]| (0..128).filter(|&it| at(&pixels, place(it as f32))[0] > 8).count();
        let [width, height] = [span(|x| [x, 64.0]), span(|y| [64.0, y])];
        assert!(width > 50 && heights.contains(&height), "{width} by {height}");
    }
}

#[test]
fn fire_whose_coldest_colour_is_not_black_cools_with_no_pop() {
    let part = "fireColors: [{ at: 0, value: '#701818' }, { at: 1, value: '#ffff80' }],";
    let parts = ball(part, "heat: 1, cooling: 0.5, spin: 0").replace("#ffffff", "#202020");
    for space in SPACES {
        let frames =
            Vec::from_iter((0..=100).map(|step| {
                paint(&playing(space, Look::Billow, &parts, 2.0 + 0.03 * f64::from(step)), view_of(space))
            }));
        let step = frames.windows(2).map(|pair| largest_difference(&pair[0], &pair[1])).max().unwrap();
        assert!(largest_difference(&frames[0], &frames[100]) > 60 && step < 12, "{space:?}: {step}");
    }
}

#[test]
fn in_2d_a_campfire_under_thick_gas_is_only_a_glow() {
    for look in LOOKS {
        let mut world =
            World::with_settings(Space::YDown, WorldSettings::default().with_look(look).with_top_down(true)).unwrap();
        world.add_gas_at([0.0; 2], GasSettings::default().with_color([0.3, 0.3, 0.3, 1.0])).unwrap();
        let mut clear = World::with_settings(Space::YDown, WorldSettings::default().with_top_down(true)).unwrap();
        let [veiled, bare] = [&mut world, &mut clear].map(|world| {
            world.play_at([0.0; 2], Stock::Campfire).unwrap();
            world.update(3.0);
            let pixels = on_black(&mut CpuPainter::new(), world, flat());
            let warmth = |pixel: [f32; 2]| at(&pixels, pixel)[0].saturating_sub(at(&pixels, pixel)[2]);
            let edges = (40..88).map(|x| warmth([x as f32, 64.0]).abs_diff(warmth([x as f32 + 1.0, 64.0])));
            (warmth(MIDDLE), edges.max().unwrap())
        });
        assert!(veiled.0 > 30 && veiled.1 * 2 < bare.1, "{look:?}: {veiled:?} and {bare:?}");
    }
}

#[test]
fn in_2d_thin_gas_has_no_seams_that_run_out_from_a_pillars_corners() {
    let mut world = World::with_settings(Space::YDown, WorldSettings::default().with_top_down(true)).unwrap();
    world.add_level(Level::new().with_box([0.0; 2], [32.0; 2])).unwrap();
    world.add_gas_at([30.0, 5.0], GasSettings::default().with_thickness(0.25)).unwrap();
    world.update(4.0);
    let pixels = on_black(&mut painter_at(Resolution::Full), &world, flat());
    let in_the_open =
        centers(&flat()).filter(|pixel| (20.0..40.0).contains(&(pixel[0] - 64.0).abs().max((pixel[1] - 64.0).abs())));
    let step = |[x, y]: [f32; 2]| {
        [[x + 1.0, y], [x, y + 1.0]].map(|next| at(&pixels, next)[0].abs_diff(at(&pixels, [x, y])[0]))
    };
    let largest = in_the_open.flat_map(step).max().unwrap();
    assert!(at(&pixels, [94.0, 64.0])[0] > 60 && largest < 32, "{largest}");
}

#[test]
fn from_the_side_ground_fog_is_a_low_veil_and_no_solid_bank() {
    let mut world = World::new(Space::YUp);
    world.play_at([0.0; 2], Stock::GroundFog).unwrap();
    world.update(1.0);
    let hidden_at = |y: f32| (-8..=8_i8).map(|x| hidden_above(&world, [x.into(), y])).sum::<f32>() / 17.0;
    assert!((0.25..0.85).contains(&hidden_at(0.3)) && hidden_at(2.0) == 0.0, "{}", hidden_at(0.3));
}
