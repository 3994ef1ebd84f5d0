//! Steer with the mouse, and lose the police with Space.

use adapter_macroquad as smoke;
use macroquad::prelude::*;

const CAR: u64 = 100;

#[macroquad::main("Smoke screen")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut car = vec2(400.0, 300.0);
    let mut cops = [vec2(0.0, 0.0), vec2(0.0, 600.0), vec2(-200.0, 300.0)];
    let mut blind = [false; 3];

    let mut world = smoke::World::new(smoke::Space::YDown);
    let mut painter = smoke::Painter::new()?;
    world.add_screen(CAR, smoke::ScreenSettings::default().with_max_charges(3))?;
    for id in 0..cops.len() as u64 {
        world.tag(id, "enemy");
    }
    let mut heading = Vec2::X;
    loop {
        let dt = get_frame_time();
        let way = Vec2::from(mouse_position()) - car;
        heading = way.try_normalize().unwrap_or(heading);
        car += way.clamp_length_max(220.0 * dt);
        world.place(CAR, car, heading);
        for (id, cop) in cops.iter_mut().enumerate() {
            // The police see through the same smoke as the player.
            if !blind[id] && world.transmittance(*cop, car) > 0.3 {
                *cop += (car - *cop).clamp_length_max((80.0 + 20.0 * id as f32) * dt);
            }
            world.place(id as u64, *cop, car - *cop);
        }
        smoke::read_keys(&mut world);
        world.update(dt);
        for event in world.events() {
            match *event {
                smoke::Event::Blinded { entity, .. } => blind[entity as usize] = true,
                smoke::Event::Cleared { entity, .. } => blind[entity as usize] = false,
                _ => {}
            }
        }

        clear_background(Color::from_hex(0x37414f));
        painter.draw_bottom(&world);
        draw_poly(car.x, car.y, 3, 18.0, heading.to_angle().to_degrees(), GOLD);
        for (cop, blind) in cops.iter().zip(blind) {
            draw_circle(cop.x, cop.y, 14.0, if blind { DARKBLUE } else { RED });
        }
        painter.draw_top(&world);
        let charges = world.screen(CAR).map_or(0, smoke::Screen::charges);
        draw_text(format!("Mouse steers. Space lays smoke: {charges} left"), 16.0, 32.0, 32.0, WHITE);
        next_frame().await;
    }
}
