//! Effects and textures for the tests that compare back ends.

use smoke_core::{Play, Stock, Vec3, World};

/// Plays an effect of the library at a point, about 6 m across, and runs the world until it has the most to show.
pub fn play_at_its_best(world: &mut World, stock: Stock, at: Vec3) {
    let (size, seconds) = match stock {
        Stock::MuzzleFlash => (5.0, 0.025),
        Stock::BulletImpact => (4.0, 0.09),
        Stock::FragGrenade | Stock::Flashbang => (0.7, 0.15),
        Stock::FuelExplosion | Stock::PlasmaBlast | Stock::CelExplosion => (0.5, 0.3),
        Stock::Firework => (0.25, 1.5),
        Stock::Campfire | Stock::Rocket => (2.0, 0.6),
        Stock::Rain => (2.5, 1.2),
        Stock::GroundFog => (0.3, 0.2),
        Stock::Flamethrower => (0.5, 1.2),
        _ => (0.7, 1.2),
    };
    world.play_at(at, Play::new(stock).with_size(size).with_facing(Vec3::X)).expect("the library plays anywhere");
    (0..20).for_each(|_| _ = world.update(seconds / 20.0));
}

/// A PNG file of two cells side by side, each 4 by 4 pixels of one colour.
pub fn sprite_sheet(left: [u8; 4], right: [u8; 4]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 8, 4);
    encoder.set_color(png::ColorType::Rgba);
    let pixels = [left.repeat(4), right.repeat(4)].concat().repeat(4);
    encoder.write_header().and_then(|mut image| image.write_image_data(&pixels)).expect("the pixels fit the size");
    file
}

/// The text of an effect that lasts for a second, with a part for each of these images.
pub fn effect_with_images([first, second]: [&str; 2]) -> String {
    let part = |name: &str, image: &str| format!("{{ name: '{name}', emitter: {{ image: '{image}', duration: 1 }} }}");
    format!("{{ version: 1, parts: [{}, {}] }}", part("first", first), part("second", second))
}
