//! One frozen moment, drawn straight into the window: a red post and a green pane stand in front of lit gas.

use adapter_macroquad as smoke;
use macroquad::prelude::*;

#[macroquad::main("Smoke")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut world, mut painter) = (smoke::World::new(smoke::Space::ThreeD), smoke::Painter::new()?);
    painter.lights_mut().extend([smoke::Light::ambient(), smoke::Light::sun([0.4, -0.5, -0.7])]);
    world.add_gas_at(Vec3::ZERO, smoke::GasSettings::default())?;
    world.update(3.0);
    let [red, green] = [Color::new(1.0, 0.0, 0.0, 1.0), Color::new(0.0, 1.0, 0.0, 0.5)];
    loop {
        clear_background(Color::new(0.0, 0.0, 0.3, 1.0));
        set_camera(&Camera3D { position: Vec3::Z * 14.0, up: Vec3::Y, ..Default::default() });
        draw_cube(Vec3::Z * 7.0, vec3(0.6, 9.0, 0.6), None, red);
        draw_cube(vec3(-1.2, 0.0, -7.0), vec3(3.0, 1.0, 0.1), None, red);
        let pane = || draw_affine_parallelogram(vec3(0.5, -3.0, 7.0), Vec3::X * 0.6, Vec3::Y * 6.0, None, green);
        painter.draw_among(&world, [], pane);
        next_frame().await;
        info!("a frame is drawn");
    }
}
