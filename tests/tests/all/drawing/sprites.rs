//! Pictures, ribbons, rings and an effect's own colours.

use allocation_counter::measure;
use smoke_core::__private::simd;
use smoke_core::{GasSettings, Level, Play, Stock};
use smoke_raster::gpu::{Backend, Device, Draw, Renderer};
use smoke_raster::{Light, Texture};

use super::*;
use crate::effects::effect;

pub const BLACK: [u8; 4] = [0, 0, 0, 255];
pub const SIZE: [u32; 2] = [128, 128];
/// One white picture, 2 m wide, that stands still for 9 seconds.
pub const STILL: &str =
    "shape: 'point', rise: 0, drag: 0, maxSpeed: 0, fadeIn: 0, fadeOut: 0, duration: 0, bursts: [{ at: 0, count: 1 }],
    minLifeTime: 9, maxLifeTime: 9, color: '#ffffff', minSize: 2, maxSize: 2";

pub fn playing(space: Space, look: Look, parts: &str, seconds: f64) -> World {
    let mut world = World::with_settings(space, WorldSettings::default().with_look(look)).unwrap();
    world.play_at([0.0; 3], effect(parts)).unwrap();
    world.update(seconds);
    world
}

pub fn flat() -> View {
    View::flat(SIZE, [0.0; 2], 1.0).unwrap()
}

fn ahead() -> View {
    View::look_at(SIZE, [0.0, 0.0, 10.0], [0.0; 3], 0.7).unwrap()
}

pub fn on_black(painter: &mut CpuPainter, world: &World, view: View) -> Vec<u8> {
    picture(view, BLACK, None, |canvas| painter.draw(world, canvas))
}

pub fn at(pixels: &[u8], [x, y]: [f32; 2]) -> [u8; 3] {
    *pixels[4 * (y as usize * SIZE[0] as usize + x as usize)..].first_chunk().unwrap()
}

fn with_plain_white() -> CpuPainter {
    let mut painter = CpuPainter::new();
    painter.textures_mut().insert("white", Texture::from_rgba([1, 1], &[255; 4]).unwrap());
    painter
}

/// The width and height of what is not black.
fn extent(pixels: &[u8]) -> [u32; 2] {
    let lit = || centers(&flat()).filter(|&pixel| at(pixels, pixel) != [0; 3]);
    [0, 1]
        .map(|axis| lit().map(|it| it[axis] as u32).max().unwrap() + 1 - lit().map(|it| it[axis] as u32).min().unwrap())
}

#[test]
fn a_picture_is_upright_in_every_space_and_keeps_its_shape() {
    let mut painter = CpuPainter::new();
    let quarters = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255; 4]];
    let texels = [0, 0, 1, 1, 2, 2, 3, 3].map(|quarter| quarters[quarter]);
    painter.textures_mut().insert("flag", Texture::from_rgba([4, 2], texels.as_flattened()).unwrap());
    let part =
        format!("{{ name: 'flag', emitter: {{ {STILL}, image: 'flag', nearest: true, orientation: 'upright' }} }}");
    for (space, view) in [(Space::YDown, flat()), (Space::YUp, flat().upside_down()), (Space::ThreeD, ahead())] {
        let pixels = on_black(&mut painter, &playing(space, Look::Classic, &part, 1.0), view);
        let seen = [[62.0, 62.0], [66.0, 62.0], [62.0, 66.0], [66.0, 66.0]].map(|pixel| at(&pixels, pixel));
        assert_eq!(seen, quarters.map(|[rgb @ .., _]| rgb), "{space:?}");
        assert_eq!(extent(&pixels), if space.is_2d() { [40, 20] } else { [36, 18] });
    }
}

#[test]
fn a_spark_lies_along_its_velocity_and_is_stretched_behind_it() {
    let thrown = STILL.replace("maxSpeed: 0", "minSpeed: 2, maxSpeed: 2, spread: 0").replace("Size: 2", "Size: 0.2");
    let part =
        format!("{{ name: 'spark', emitter: {{ {thrown}, image: 'white', orientation: 'velocity', stretch: 0.5 }} }}");
    let pixels = on_black(&mut with_plain_white(), &playing(Space::YDown, Look::Classic, &part, 1.0), flat());
    assert_eq!((extent(&pixels), at(&pixels, [64.0, 23.0]), at(&pixels, [64.0, 45.0])), ([4, 24], [255; 3], [255; 3]));
}

#[test]
fn a_flat_picture_lies_on_the_ground_and_a_wall_in_front_hides_it() {
    let big = STILL.replace("Size: 2", "Size: 4");
    let world = playing(
        Space::ThreeD,
        Look::Classic,
        &format!("{{ name: 'mat', emitter: {{ {big}, image: 'white', orientation: 'flat' }} }}"),
        1.0,
    );
    let view = View::look_at(SIZE, [0.0, 1.6, 6.0], [0.0; 3], 0.9).unwrap();
    for resolution in RESOLUTIONS {
        let (mut painter, depth) = (with_plain_white(), ground_and_wall(&view, 0.0, 2.0));
        painter.style_mut().resolution = resolution;
        let pixels = picture(view, BLACK, Some(&depth), |canvas| painter.draw(&world, canvas));
        let [width, height] = extent(&pixels);
        assert!(
            width > 2 * height && at(&pixels, [60.0, 64.0]) == [255; 3] && at(&pixels, [90.0, 64.0]) == [0; 3],
            "{resolution:?}"
        );
    }
}

#[test]
fn a_ring_and_a_ribbon_have_no_gap_and_no_overlap() {
    let ring = "{ name: 'ring', ring: { startRadius: 2, radius: 2, width: 0.5, fadeOut: 0, image: 'white', color: '#ffffff80', plane: 'PLANE' } }";
    let mut worlds = vec![
        (playing(Space::YDown, Look::Classic, &ring.replace("PLANE", "ground"), 0.1), flat()),
        (playing(Space::ThreeD, Look::Classic, &ring.replace("PLANE", "facing"), 0.1), ahead()),
    ];
    for (space, view, radius) in [(Space::YDown, flat(), 40.0), (Space::ThreeD, ahead(), 2.0)] {
        let flow = STILL
            .replace("duration: 0, bursts: [{ at: 0, count: 1 }]", "emitRate: 23, emitPerUnit: 1")
            .replace("Size: 2", "Size: 0.5");
        let ribbon = format!(
            "{{ name: 'ribbon', emitter: {{ {}, image: 'white', additive: true, orientation: 'ribbon' }} }}",
            flow.replace("#ffffff", "#ffffff80")
        );
        let mut world = World::new(space);
        world.play(1, effect(&ribbon)).unwrap();
        for frame in -4..=150 {
            world.place(1, Space::YUp.heading(frame as f32 / 30.0) * radius, 0.0);
            world.update(1.0 / 60.0);
        }
        worlds.push((world, view));
    }
    for (index, (world, view)) in worlds.into_iter().enumerate() {
        let pixels = on_black(&mut with_plain_white(), &world, view);
        let radius = if view.is_3d() { 2.0 } else { 40.0 };
        for (step, aside) in
            (0..if index < 2 { 630 } else { 470 }).flat_map(|step| [0.95, 1.0, 1.05].map(|aside| (step, aside)))
        {
            let level =
                at(&pixels, view.project(Space::YUp.heading(step as f32 / 100.0) * radius * aside).unwrap().into())[0];
            assert!((126..=129).contains(&level), "{index}: {level} at {step}");
        }
    }
}

#[test]
fn nothing_of_an_effect_shows_beyond_a_wall() {
    for &stock in Stock::ALL {
        let mut world = World::with_settings(Space::YDown, WorldSettings::default().with_top_down(true)).unwrap();
        let room = [[-30.0, -20.0], [14.0, -20.0], [14.0, 25.0], [-30.0, 25.0], [-30.0, -20.0]];
        world
            .add_level(room.windows(2).fold(Level::new(), |level, side| level.with_segment(side[0], side[1])))
            .unwrap();
        tests::play_at_its_best(&mut world, stock, Vec3::ZERO);
        let pixels = picture(flat(), SKY, None, |canvas| CpuPainter::new().draw(&world, canvas));
        let changed: Vec<_> = centers(&flat()).filter(|&pixel| at(&pixels, pixel) != SKY[..3]).collect();
        let leak = changed.iter().find(|[x, y]| !((33.0..79.0).contains(x) && (43.0..90.0).contains(y)));
        assert!(leak.is_none() && changed.len() > 50, "{stock:?}: {leak:?}");
    }
}

#[test]
fn smoke_hides_a_picture_behind_it_and_not_one_in_front() {
    for (look, additive) in LOOKS.into_iter().flat_map(|look| [(look, false), (look, true)]) {
        let [bare, behind, in_front] = [None, Some(-6.0), Some(6.0)].map(|z| {
            let mut world = World::with_settings(Space::ThreeD, WorldSettings::default().with_look(look)).unwrap();
            world.add_gas_at([0.0; 3], GasSettings::default().with_color([0.2, 0.2, 0.2, 1.0])).unwrap();
            let part = format!("{{ name: 'card', emitter: {{ {STILL}, image: 'white', additive: {additive} }} }}");
            z.into_iter().for_each(|z| _ = world.play_at([0.0, 0.0, z], effect(&part)).unwrap());
            world.update(2.0);
            at(&on_black(&mut with_plain_white(), &world, ahead()), [64.0, 64.0])
        });
        assert!(
            largest_difference(&bare, &behind) <= 1 && in_front == [255; 3],
            "{look:?}: {bare:?} {behind:?} {in_front:?}"
        );
    }
}

#[test]
fn lights_shade_a_lit_picture_and_leave_a_glowing_one() {
    for (space, view) in [(Space::YDown, flat()), (Space::ThreeD, ahead())] {
        let level = |lit: bool, lamp: &str| {
            let mut painter = with_plain_white();
            painter.lights_mut().add(Light::ambient().with_intensity(0.04));
            let parts = format!("{{ name: 'card', emitter: {{ {STILL}, image: 'white', lit: {lit} }} }}, {lamp}");
            at(&on_black(&mut painter, &playing(space, Look::Billow, &parts, 1.0), view), [64.0, 64.0])
        };
        let red_lamp = "{ name: 'lamp', light: { color: 'red', seconds: 1e9, offset: [0, 2, 0] } }";
        assert_eq!([level(false, ""), level(true, ""), level(true, red_lamp)], [[255; 3], [51; 3], [255, 51, 51]]);
    }
}

#[test]
fn each_part_burns_and_flashes_in_its_own_colours_beside_the_usual_ones() {
    let blast = "burst: { kind: 'explosion', radius: 1 }";
    let blue = "fireColors: [{ at: 0, value: 'black' }, { at: 1, value: '#2060ff' }], flashColor: '#0040ff'";
    for (look, (space, view)) in
        LOOKS.into_iter().flat_map(|look| [(Space::YDown, flat()), (Space::ThreeD, ahead())].map(|it| (look, it)))
    {
        let mut world = World::with_settings(space, WorldSettings::default().with_look(look)).unwrap();
        let [left, right] = [-1.8, 1.8].map(|x| Vec3::X * x * 20.0 * space.default_scale());
        world.play_at(left, effect(&format!("{{ name: 'blue', {blue}, {blast} }}"))).unwrap();
        world.play_at(right, effect(&format!("{{ name: 'usual', {blast} }}"))).unwrap();
        world.update(0.15);
        let mut painter = CpuPainter::new();
        painter.lights_mut().add(Light::ambient().with_intensity(0.01));
        let pixels = on_black(&mut painter, &world, view);
        let warmth = |half: f32| -> i32 {
            let pixels = centers(&view).filter(|[x, _]| (x - 64.0) * half > 0.0).map(|pixel| at(&pixels, pixel));
            pixels.map(|[red, _, blue]| i32::from(red) - i32::from(blue)).sum()
        };
        assert!(warmth(-1.0) < -20_000 && warmth(1.0) > 20_000, "{look:?} {space:?}: {} {}", warmth(-1.0), warmth(1.0));
    }
}

#[test]
fn blue_fire_gives_blue_light() {
    let mut world = World::with_settings(Space::ThreeD, WorldSettings::default().with_look(Look::Billow)).unwrap();
    tests::play_at_its_best(&mut world, Stock::PlasmaBlast, Vec3::ZERO);
    let mut painter = CpuPainter::new();
    painter.lights_mut().add(Light::ambient());
    on_black(&mut painter, &world, ahead());
    assert!(
        painter.glows().len() >= 2 && painter.glows().iter().all(|glow| glow.color[2] > 2.0 * glow.color[0]),
        "{:?}",
        painter.glows()
    );
}

#[derive(Default)]
struct Counter(usize);

impl Backend for Counter {
    fn device(&mut self) -> Device {
        Device::new()
    }

    fn run(&mut self, _: &Draw) {
        self.0 += 1;
    }
}

#[test]
fn draws_do_not_grow_with_effects_and_a_steady_frame_allocates_nothing() {
    for (space, view) in [(Space::YDown, flat()), (Space::ThreeD, ahead())] {
        let [few, many] = [1, 6].map(|copies| {
            let mut world = World::with_settings(space, WorldSettings::default().with_look(Look::Billow)).unwrap();
            Stock::ALL
                .repeat(copies)
                .into_iter()
                .for_each(|stock| _ = world.play_at([0.0; 3], Play::new(stock)).unwrap());
            world.update(0.05);
            let (mut renderer, mut counter) = (Renderer::new(), Counter::default());
            renderer.lights_mut().add(Light::ambient());
            (0..2).for_each(|_| renderer.draw(&world, [], &view, &mut counter));
            assert_eq!(measure(|| renderer.draw(&world, [], &view, &mut counter)).count_total, 0);
            counter.0 / 3
        });
        assert!(many <= few && few < 24, "{few} {many}");
    }
}

#[test]
fn the_library_is_drawn_alike_at_every_simd_level() {
    let mut world = World::new(Space::ThreeD);
    [Stock::Molotov, Stock::PlasmaBlast]
        .into_iter()
        .for_each(|stock| tests::play_at_its_best(&mut world, stock, Vec3::ZERO));
    let pictures: Vec<_> =
        simd::levels().map(|(_, level)| on_black(&mut CpuPainter::new().with_simd(level), &world, ahead())).collect();
    assert!(pictures.iter().all(|picture| *picture == pictures[0]) && extent(&pictures[0])[0] > 100);
}
