//! Each effect's line of code, and its picture in 2D and 3D, in both looks.

use anyhow::Result;
use serde_json::json;
use smoke_core::scene::{Playback, Scene};
use smoke_core::{Error, Look, Preset, ScreenSettings, Space, Vec3, World, WorldSettings};
use smoke_raster::stage::Stage;
use smoke_raster::{Canvas, CpuPainter, View};

const PANEL: [u32; 2] = [216, 200];
/// A picture is a row of four panels.
pub const SIZE: [u32; 2] = [4 * PANEL[0], PANEL[1]];
const PANELS: [(Space, Look); 4] = [
    (Space::YDown, Look::Classic),
    (Space::YDown, Look::Billow),
    (Space::ThreeD, Look::Classic),
    (Space::ThreeD, Look::Billow),
];
const SKY: [u8; 4] = [0x54, 0x6b, 0x87, 0xff];
const BODY: [u8; 4] = [0xe8, 0xb2, 0x3a, 0xff];
const SOURCE: u64 = 1;

/// One effect, and how to show it. Lengths are in metres, with y up.
pub struct Exhibit {
    /// Its picture's file name, without the ending.
    pub name: &'static str,
    /// The line that makes it.
    pub code: &'static str,
    make: fn(&mut World, u64, Vec3) -> Result<(), Error>,
    seconds: f32,
    /// Where the source is at the end, and its speed along x before that.
    end: [f32; 2],
    speed: f32,
    wind: f32,
    /// The length and height of the body that the source is on.
    body: [f32; 2],
    /// How high the picture reaches.
    height: f32,
}

/// An exhibit whose `code` is the very text that runs.
macro_rules! exhibit {
    ($name:literal, |$world:ident, $entity:tt, $point:tt| $code:expr $(=> $then:expr)?, $($field:ident: $value:expr),*) => {
        Exhibit {
            name: $name,
            code: stringify!($code),
            make: |$world, $entity, $point| {
                $code;
                $($then;)?
                Ok(())
            },
            $($field: $value,)*
            ..Exhibit::STILL
        }
    };
}

/// Every exhibit.
#[rustfmt::skip]
pub const EXHIBITS: &[Exhibit] = &[
    exhibit!("explosion", |world, _, point| world.explosion(point, 60.0 * world.recipe().scale),
        seconds: 0.25, end: [0.0, 5.3], height: 12.0),
    exhibit!("screen", |world, car, _| world.add_screen(car, ScreenSettings::default())? => world.deploy(car),
        seconds: 1.7, end: [12.5, 0.5], speed: 13.0, body: [4.0, 1.0], height: 34.0),
    exhibit!("exhaust", |world, car, _| world.add_emitter(car, Preset::Exhaust)?,
        seconds: 2.0, end: [1.6, 0.5], speed: 2.0, body: [2.0, 1.0], height: 7.0),
    exhibit!("chimney", |world, _, point| world.add_emitter_at(point, Preset::Chimney)?,
        seconds: 0.1, end: [-3.0, 3.0], wind: 1.1, body: [1.0, 3.0], height: 16.0),
    exhibit!("fire", |world, _, point| world.add_emitter_at(point, Preset::Fire)?,
        seconds: 4.0, end: [0.0, 0.5], wind: 0.3, height: 9.0),
    exhibit!("steam", |world, _, point| world.add_emitter_at(point, Preset::Steam)?,
        seconds: 3.0, end: [0.0, 1.0], body: [0.4, 1.0], height: 9.0),
    exhibit!("dust", |world, car, _| world.add_emitter(car, Preset::Dust)?,
        seconds: 3.0, end: [4.5, 0.5], speed: 6.0, body: [3.0, 1.0], height: 16.0),
    exhibit!("missile-trail", |world, missile, _| world.add_emitter(missile, Preset::MissileTrail)?,
        seconds: 2.0, end: [6.0, 5.0], speed: 12.0, body: [1.8, 0.4], height: 16.0),
    exhibit!("coloured-smoke", |world, _, point| world.add_emitter_at(point, Preset::SmokeGrenade)?,
        seconds: 4.0, end: [-1.5, 0.3], wind: 0.7, body: [0.3, 0.3], height: 12.0),
];

impl Exhibit {
    const STILL: Self = Self {
        name: "",
        code: "",
        make: |_, _, _| Ok(()),
        seconds: 0.0,
        end: [0.0; 2],
        speed: 0.0,
        wind: 0.0,
        body: [0.0; 2],
        height: 0.0,
    };

    /// RGBA pixels of [`SIZE`]: 2D classic, 2D billow, 3D classic, 3D billow.
    pub fn picture(&self) -> Result<Vec<u8>> {
        let panels = PANELS.map(|(space, look)| self.panel(&self.play(space, look)?));
        Ok(super::side_by_side(PANEL[0], &panels.into_iter().collect::<Result<Vec<_>>>()?))
    }

    fn play(&self, space: Space, look: Look) -> Result<World> {
        const FRAMES: u16 = 120;
        let settings = WorldSettings::default().with_look(look).with_wind(in_space(space, [self.wind, 0.0]));
        let mut world = World::with_settings(space, settings)?;
        let at = |left: f32| in_space(space, [self.end[0] - self.speed * left, self.end[1]]);
        world.place(SOURCE, at(self.seconds), Vec3::X);
        (self.make)(&mut world, SOURCE, at(self.seconds))?;
        let dt = self.seconds / f32::from(FRAMES);
        for left in (0..FRAMES).rev() {
            world.place(SOURCE, at(f32::from(left) * dt), Vec3::X);
            world.update(dt);
        }
        Ok(world)
    }

    /// A moving body has the source at its tail, and a standing one on its top.
    fn body_center(&self) -> [f32; 2] {
        let ([x, y], [length, height]) = (self.end, self.body);
        if self.speed > 0.0 { [x + length / 2.0, y] } else { [x, y - height / 2.0] }
    }

    fn panel(&self, world: &World) -> Result<Vec<u8>> {
        let (mut painter, mut stage) = (CpuPainter::new(), Stage::default());
        let ([x, y], [length, height]) = (self.body_center(), self.body);
        // What stays low is shown in the middle, and what rises from the bottom.
        let middle = if self.speed > 0.0 { y + 0.1 * self.height } else { 0.44 * self.height };
        if world.space().is_2d() {
            let zoom = PANEL[1] as f32 / in_space(Space::YDown, [self.height, 0.0]).x;
            let view = View::flat(PANEL, in_space(Space::YDown, [0.0, middle]).truncate(), zoom)?;
            let corner = view.to_pixel(view.to_view(in_space(Space::YDown, [x - length / 2.0, y + height / 2.0])));
            let size = in_space(Space::YDown, self.body).abs() * zoom;
            let mut pixels = SKY.repeat((PANEL[0] * PANEL[1]) as usize);
            let mut canvas = Canvas::new(&mut pixels, view)?;
            canvas.fill_rect([corner.x, corner.y, size.x, size.y], BODY);
            painter.draw(world, &mut canvas);
            return Ok(pixels);
        }
        let depth = length.min(1.5 * height);
        let body = json!({ "width": length, "height": height, "depth": depth, "position": [x, y, 0] });
        let scene =
            if length > 0.0 { json!({ "Body": { "components": { "MeshPrimitive": body } } }) } else { json!({}) };
        let playback = Playback::new(&Scene::load(scene.to_string().as_bytes(), self.name)?)?;
        let target = Vec3::Y * middle;
        let view = View::look_at(PANEL, target + Vec3::new(0.45, 0.5, 1.45) * self.height, target, 0.62)?;
        let (pixels, depth) = stage.paint(&playback, &view);
        let mut pixels = pixels.to_vec();
        painter.draw(world, &mut Canvas::new(&mut pixels, view)?.with_depth(depth)?);
        Ok(pixels)
    }
}

/// Metres to the right and up, in the units and axes of a space.
fn in_space(space: Space, [right, up]: [f32; 2]) -> Vec3 {
    (Vec3::X * right + space.up() * up) * (space.default_scale() / Space::ThreeD.default_scale())
}
