//! Smoke so near that it fills the picture many times, which is where a painter saves.

use smoke_core::{Color, GasSettings, Level, Look, Space, Vec3, World, WorldSettings};
use smoke_raster::Light;

/// Default grenades that have settled on a floor at y = 0, in a row along z from the origin.
pub fn grenades(look: Look, count: u8) -> World {
    let mut world = World::with_settings(Space::ThreeD, WorldSettings::default().with_look(look)).unwrap();
    world.add_level(Level::new().with_box([0.0, -0.5, 0.0], [120.0, 1.0, 120.0])).unwrap();
    for place in 0..count {
        world.add_gas_at(Vec3::new(0.0, 0.2, 3.0 * f32::from(place)), GasSettings::default()).unwrap();
    }
    (0..60).for_each(|_| _ = world.update(0.1));
    world
}

/// Gas over all of 16 by 16 m from the origin, as seen from above, with a wall through it if asked.
pub fn flat_gas(look: Look, has_wall: bool) -> World {
    let settings = WorldSettings::default().with_look(look).with_scale(0.05).with_top_down(true);
    let mut world = World::with_settings(Space::YDown, settings).unwrap();
    if has_wall {
        world.add_level(Level::new().with_box([8.03, 8.0], [0.3, 10.0])).unwrap();
    }
    for place in 0..16_u8 {
        let color = Color::from_hex(if place % 4 < 2 { 0xe8d8c8 } else { 0xd0d0e0 }, 1.0);
        let at = [2.0 + 4.0 * f32::from(place % 4), 2.0 + 4.0 * f32::from(place / 4)];
        world.add_gas_at(at, GasSettings::default().with_color(color)).unwrap();
    }
    (0..60).for_each(|_| _ = world.update(0.1));
    world
}

/// A sky, and a sun that casts a shadow.
pub fn daylight() -> [Light; 2] {
    [Light::ambient().with_intensity(0.3), Light::sun([-1.0, -2.0, 0.5])]
}
