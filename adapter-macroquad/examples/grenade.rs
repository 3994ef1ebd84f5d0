//! Click to drop a smoke grenade into some rooms.

use adapter_macroquad as smoke;
use macroquad::prelude::*;

#[macroquad::main("Grenade")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (map, tile) = (include_str!("rooms.txt"), 40.0);
    let settings = smoke::WorldSettings::default().with_top_down(true).with_look(smoke::Look::Billow).with_scale(2.0);
    let mut world = smoke::World::with_settings(smoke::Space::YDown, settings)?;
    world.add_level(smoke::Level::from_rows(map.lines(), tile))?;
    let mut painter = smoke::Painter::new()?;
    loop {
        if is_mouse_button_pressed(MouseButton::Left) {
            world.add_gas_at(mouse_position(), smoke::GasSettings::default())?;
        }
        world.update(get_frame_time());

        clear_background(Color::from_hex(0x546b87));
        for (y, row) in map.lines().enumerate() {
            row.match_indices('#')
                .for_each(|(x, _)| draw_rectangle(x as f32 * tile, y as f32 * tile, tile, tile, BLACK));
        }
        painter.draw(&world);
        next_frame().await;
    }
}
