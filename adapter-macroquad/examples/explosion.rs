//! Click for an explosion.

use adapter_macroquad as smoke;
use macroquad::prelude::*;

#[macroquad::main("Explosion")]
async fn main() -> Result<(), smoke::GraphicsError> {
    let mut world = smoke::World::new(smoke::Space::YDown);
    let mut painter = smoke::Painter::new()?;
    loop {
        if is_mouse_button_pressed(MouseButton::Left) {
            world.explosion(mouse_position(), 60.0);
        }
        world.update(get_frame_time());

        clear_background(Color::from_hex(0x546b87));
        painter.draw_bottom(&world);
        draw_poly(400.0, 300.0, 3, 24.0, -90.0, GOLD); // The game's own drawing goes between the layers.
        painter.draw_top(&world);
        next_frame().await;
    }
}
