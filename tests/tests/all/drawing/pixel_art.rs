use std::collections::BTreeSet;

use smoke_core::Stock;
use smoke_raster::{PixelArt, PixelEdge, rgb};

use super::*;

fn battle(look: Look) -> World {
    let mut world = World::with_settings(Space::YDown, WorldSettings::default().with_look(look)).unwrap();
    world.add_emitter_at([-90.0, 70.0], Preset::Chimney).unwrap();
    world.explosion([80.0, 0.0], 50.0);
    tests::play_at_its_best(&mut world, Stock::FuelExplosion, Vec3::ZERO);
    world
}

fn drawn(world: &World, art: &PixelArt, view: View) -> Vec<[u8; 4]> {
    let mut painter = CpuPainter::new();
    painter.style_mut().pixel_art = Some(art.clone());
    picture(view, SKY, None, |canvas| painter.draw(world, canvas)).as_chunks().0.into()
}

#[test]
fn a_battle_at_320_by_180_has_few_colours_or_only_the_games() {
    let (view, palette) =
        (View::flat([320, 180], [0.0; 2], 1.0).unwrap(), [0x1a1c2c, 0x566c86, 0xf4f4f4, 0xb13e53, 0xef7d57, 0xffcd75]);
    for (look, edge) in LOOKS.into_iter().flat_map(|look| [(look, PixelEdge::Dither), (look, PixelEdge::Hard)]) {
        let colors = |art: PixelArt| BTreeSet::from_iter(drawn(&battle(look), &art.with_edge(edge), view));
        let tones = colors(PixelArt::new(1.0)).len();
        assert!((8..=48).contains(&tones), "{tones}");
        let given: BTreeSet<_> = palette.iter().map(|hex: &u32| (hex << 8 | 0xff).to_be_bytes()).chain([SKY]).collect();
        let used = colors(PixelArt::new(1.0).with_palette(palette.map(rgb)));
        assert!(used.is_subset(&given) && used.len() >= 6, "{used:?}");
    }
}

#[test]
fn pixels_are_whole_and_hold_still_under_a_moving_camera() {
    let (world, art) = (battle(Look::Billow), PixelArt::new(2.0));
    // Each of the game's pixels is 4 of the picture's.
    let seen_from = |x: f32, y: f32| drawn(&world, &art, View::flat([320, 192], [x, y], 2.0).unwrap());
    let first = seen_from(0.0, 0.0);
    assert!((0..320 * 192).all(|at| first[at] == first[at / (4 * 320) * (4 * 320) + at % 320 / 4 * 4]));
    for [x, y] in [[1, 0], [3, 2], [13, 7]] {
        let moved = seen_from(x as f32 / 2.0, y as f32 / 2.0);
        let changed = (4..170)
            .flat_map(|row| (4..290).map(move |column| row * 320 + column))
            .filter(|at| moved[*at] != first[at + y * 320 + x]);
        assert!(changed.count() < 50, "{x} {y}");
    }
}

#[test]
fn a_dither_hides_as_much_as_the_smoke_does() {
    for strength in [0.1, 0.4, 0.9] {
        let smoke = Balls(Look::Classic, vec![Ball::new(Layer::Sprite, Vec3::ZERO, 2000.0, strength)]);
        let mut painter = CpuPainter::new();
        painter.style_mut().pixel_art = Some(PixelArt::new(1.0));
        let pixels =
            picture(View::flat([64, 64], [0.0; 2], 1.0).unwrap(), SKY, None, |canvas| painter.draw(&smoke, canvas));
        let shown = pixels.chunks(4).filter(|pixel| *pixel == SKY).count() as f32 / 4096.0;
        assert!(
            (shown - smoke_core::transmittance(&smoke, [0.0, 0.0, -3000.0], [0.0, 0.0, 3000.0])).abs() < 0.04,
            "{strength}: {shown}"
        );
    }
}
