//! Each effect of the library, at eye height and in 2D.

use anyhow::Result;
use serde_json::json;
use smoke_core::scene::{Playback, Scene};
use smoke_core::{Look, Space, Stock, Vec3, WallSettings, World, WorldSettings};
use smoke_raster::stage::Stage;
use smoke_raster::{Canvas, CpuPainter, PixelArt, View};

use super::side_by_side;

const PANEL: [u32; 2] = [216, 168];
pub const SIZE: [u32; 2] = [6 * PANEL[0], PANEL[1]];
const FIELD_OF_VIEW: f32 = 0.7;

/// How one effect is best seen.
struct Setting {
    /// From the bottom of a panel to its top, in metres.
    height: f32,
    /// Where it is played, and in metres a second how fast its entity then goes along x.
    start: Vec3,
    speed: f32,
    /// How far the 3D camera looks down, in radians.
    pitch: f32,
    /// Early, at its best, and late.
    moments: [f64; 3],
}

fn setting(stock: Stock) -> Setting {
    let still = |height, moments| Setting { height, start: Vec3::ZERO, speed: 0.0, pitch: 0.03, moments };
    match stock {
        Stock::FragGrenade => still(8.0, [0.05, 0.16, 0.9]),
        Stock::Flashbang => still(7.0, [0.06, 0.3, 0.9]),
        Stock::PlasmaBlast => still(11.0, [0.07, 0.28, 1.0]),
        Stock::MuzzleFlash => Setting { start: Vec3::new(-0.5, 0.5, 0.0), ..still(1.2, [0.01, 0.025, 0.25]) },
        Stock::BulletImpact => Setting { start: Vec3::new(-0.6, 0.7, 0.0), ..still(1.5, [0.025, 0.09, 0.4]) },
        Stock::SmokeGrenade => still(9.0, [0.08, 0.6, 3.0]),
        Stock::TearGas => still(8.0, [0.4, 2.0, 6.0]),
        Stock::Molotov => still(7.0, [0.2, 1.2, 4.0]),
        Stock::Campfire => still(2.6, [0.3, 1.0, 2.0]),
        Stock::Rocket => Setting { start: Vec3::new(-9.0, 3.0, 0.0), speed: 20.0, ..still(8.0, [0.4, 0.62, 1.4]) },
        Stock::TyreSmoke => Setting { start: Vec3::new(-3.0, 0.0, 0.0), speed: 3.0, ..still(6.0, [0.6, 1.8, 3.0]) },
        Stock::Firework => still(24.0, [1.25, 1.8, 2.5]),
        Stock::Vortex => Setting { pitch: 0.5, ..still(8.0, [0.6, 3.0, 7.55]) },
        Stock::GroundFog => still(7.0, [0.1, 3.0, 8.0]),
        Stock::CelExplosion => still(9.0, [0.08, 0.35, 0.9]),
        Stock::Rain => still(3.5, [0.2, 1.0, 2.0]),
        Stock::Flamethrower => Setting { start: Vec3::new(-4.2, 1.2, 0.0), ..still(7.0, [0.3, 1.5, 2.5]) },
        _ => still(14.0, [0.12, 0.5, 1.8]),
    }
}

pub fn code(stock: Stock) -> String {
    let call = if setting(stock).speed > 0.0 || matches!(stock, Stock::Rain | Stock::Flamethrower) {
        "play(entity"
    } else {
        "play_at(point"
    };
    format!("world.{call}, Stock::{stock:?})?")
}

pub fn picture(stock: Stock) -> Result<Vec<u8>> {
    let [early, best, late] = setting(stock).moments;
    let panels = [
        in_3d(stock, early, false)?,
        in_3d(stock, best, false)?,
        in_3d(stock, late, false)?,
        in_3d(stock, best, true)?,
        in_2d(stock, best, None)?,
        in_2d(stock, best, Some(3.0))?,
    ];
    Ok(side_by_side(PANEL[0], &panels))
}

fn in_3d(stock: Stock, seconds: f64, is_night: bool) -> Result<Vec<u8>> {
    let Setting { height, start, speed, pitch, .. } = setting(stock);
    let distance = 0.5 * height / (0.5 * FIELD_OF_VIEW).tan();
    let light = if is_night {
        json!({ "kind": "ambient", "intensity": 0.06, "color": "#a8c0ff" })
    } else {
        json!({ "kind": "ambient", "intensity": 0.4, "color": "#cfdcff" })
    };
    let camera = json!({ "lookAt": [0.0, 0.35 * height, 0.0], "yaw": std::f32::consts::PI, "pitch": pitch, "distance": distance, "fov": FIELD_OF_VIEW });
    let sun = json!({ "kind": "sun", "intensity": if is_night { 0.06 } else { 1.0 }, "direction": [0.7, -0.6, -0.4] });
    let scene = json!({
        "Director": { "components": { "Smoke": { "look": "billow" }, "Camera": camera, "Light": light } },
        "Sun": { "components": { "Light": sun, "Level": { "tiles": ["."] } } },
    });
    let mut playback = Playback::new(&Scene::load(scene.to_string().as_bytes(), stock.name())?)?;
    playback.world_mut().place(1, start, Vec3::X);
    playback.world_mut().play(1, stock)?;
    for frame in 1..=FRAMES {
        playback.world_mut().place(
            1,
            start + Vec3::X * (speed * seconds as f32 * frame as f32 / FRAMES as f32),
            Vec3::X,
        );
        playback.advance(seconds / f64::from(FRAMES));
    }
    Ok(Stage::default().draw(&playback, PANEL, &mut CpuPainter::new())?.to_vec())
}

const FRAMES: u32 = 60;

/// From the side in a world with the default look, or with a size of pixels from above in the billow look.
fn in_2d(stock: Stock, seconds: f64, pixel: Option<f32>) -> Result<Vec<u8>> {
    let Setting { height, start, speed, .. } = setting(stock);
    let (metre, is_from_above) = (PANEL[1] as f32 / height, pixel.is_some() && stock != Stock::Firework);
    let look = if pixel.is_some() { Look::Billow } else { Look::Classic };
    let settings = WorldSettings::default().with_scale(metre / 20.0).with_look(look).with_top_down(is_from_above);
    let mut world = World::with_settings(Space::YDown, settings)?;
    let place =
        |time: f32| [(start.x + speed * time) * metre, if is_from_above { 0.0 } else { -(start.y + 0.01) * metre }];
    if !is_from_above {
        world.add_wall(2, WallSettings::cuboid([1e4, 100.0]))?;
        world.place(2, [0.0, 50.0], 0.0);
    }
    world.place(1, place(0.0), 0.0);
    world.play(1, stock)?;
    for frame in 1..=FRAMES {
        world.place(1, place(seconds as f32 * frame as f32 / FRAMES as f32), 0.0);
        world.update(seconds / f64::from(FRAMES));
    }
    let view = View::flat(PANEL, [0.0, if is_from_above { 0.0 } else { -0.35 * PANEL[1] as f32 }], 1.0)?;
    let mut pixels = if is_from_above { [0x3b, 0x5d, 0x4a, 0xff] } else { [0x3c, 0x4c, 0x68, 0xff] }
        .repeat((PANEL[0] * PANEL[1]) as usize);
    let mut painter = CpuPainter::new();
    painter.style_mut().pixel_art = pixel.map(PixelArt::new);
    painter.draw(&world, &mut Canvas::new(&mut pixels, view)?);
    Ok(pixels)
}
