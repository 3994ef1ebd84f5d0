//! Fog, and the light of a scene that has roofs, many torches and dark corners.

use smoke_core::{GasSettings, Level, Stock};
use smoke_raster::{Beam, Fog, Light, Lights};

use super::*;

const SIZE: [u32; 2] = [120, 90];

fn red_at(pixels: &[u8], view: &View, point: [f32; 3]) -> u8 {
    let [x, y] = view.project(point).unwrap().to_array().map(|at| at as usize);
    pixels[4 * (y * SIZE[0] as usize + x)]
}

#[test]
fn smoke_fire_and_beams_are_lost_where_fog_is_total_and_untouched_before_it_begins() {
    for look in LOOKS {
        let mut world = World::with_settings(Space::ThreeD, WorldSettings::default().with_look(look)).unwrap();
        world.explosion(Vec3::ZERO, 2.0);
        world.play_at([3.0, -1.0, 0.0], Stock::Campfire).unwrap();
        world.update(0.3);
        let view = View::look_at(SIZE, Vec3::Z * 18.0, Vec3::ZERO, 0.5).unwrap();
        let [clear, far, thin, total] = [None, Some([25.0, 30.0]), Some([5.0, 30.0]), Some([5.0, 14.0])].map(|span| {
            let (mut painter, [red, green, blue, _]) = (CpuPainter::new(), SKY.map(|it| f32::from(it) / 255.0));
            painter.style_mut().fog = span.map(|[start, end]| Fog::linear([red, green, blue], start, end));
            let beam = Beam::new([-4.0, 2.0, 0.0], [4.0, 2.5, 0.0]).with_scale(0.05);
            picture(view, SKY, None, |canvas| painter.draw_with_beams(&world, [beam], canvas))
        });
        let sky = SKY.repeat(clear.len() / 4);
        let [clear_off, thin_off] = [&clear, &thin].map(|it| tests::distance(SIZE, it, &sky).mean);
        assert!(largest_difference(&clear, &far) <= 1 && largest_difference(&total, &sky) <= 2, "{look:?}");
        assert!((0.3 * clear_off..0.8 * clear_off).contains(&thin_off), "{look:?}: {thin_off} of {clear_off}");
    }
}

#[test]
fn smoke_on_a_bridge_shades_the_bridge_and_not_the_floor_under_it() {
    let mut world = World::new(Space::ThreeD);
    world.add_level(Level::new().with_box([0.0, -0.5, 0.0], [99.0, 1.0, 99.0])).unwrap();
    let bridge = world.add_level(Level::new().with_box([0.0, 4.0, 0.0], [30.0, 0.4, 12.0])).unwrap();
    world.add_gas_at([0.0, 4.4, 0.0], GasSettings::default()).unwrap();
    world.update(4.0);
    let shade = |world: &World, eye: [f32; 3], ground: f32, spot: [f32; 3]| {
        let (view, mut painter) = (View::look_at(SIZE, eye, spot, 0.2).unwrap(), CpuPainter::new());
        painter.lights_mut().extend([Light::ambient().with_intensity(0.2), Light::sun([1.0, -0.5, 0.0])]);
        let depth = ground_and_wall(&view, ground, f32::INFINITY);
        200 - red_at(&picture(view, [200; 4], Some(&depth), |canvas| painter.draw(world, canvas)), &view, spot)
    };
    let below = |world: &World| shade(world, [14.0, 2.0, 5.0], 0.0, [12.0, 0.0, 0.0]);
    assert!(shade(&world, [9.0, 9.0, 5.0], 4.2, [5.5, 4.2, 0.0]) > 40);
    assert_eq!(below(&world), 0);
    world.remove_level(bridge);
    assert!(below(&world) > 40);
}

#[test]
fn a_fifth_torch_keeps_its_cone_while_four_others_point_at_the_floor() {
    let view = View::look_at(SIZE, Vec3::Z * 14.0, Vec3::ZERO, 0.62).unwrap();
    let smoke = Balls(Look::Classic, vec![Ball::new(Layer::Sprite, Vec3::ZERO, 6.0, 0.4)]);
    let torch = Light::spot([-8.0, 0.0, 0.0], Vec3::X, 40.0, 0.15).with_intensity(3.0);
    let idle = [-2.0, -1.0, 1.0, 2.0].map(|x| Light::spot([x, 0.0, 12.0], Vec3::NEG_Y, 40.0, 0.3).with_intensity(9.0));
    let [alone, fifth] = [&[][..], &idle].map(|others| {
        let mut painter = CpuPainter::new();
        painter.lights_mut().extend(others.iter().copied().chain([torch]));
        picture(view, [0, 0, 0, 255], None, |canvas| painter.draw(&smoke, canvas))
    });
    assert!(red_at(&alone, &view, [0.0; 3]) > 2 * red_at(&alone, &view, [0.0, 2.0, 0.0]));
    assert!(largest_difference(&alone, &fifth) <= 1);
}

#[test]
fn a_point_is_lit_past_smoke_and_by_fire_and_not_through_a_wall_or_a_roof() {
    let mut world = World::new(Space::ThreeD);
    let walls = Level::new().with_box([0.0, 2.0, -2.0], [20.0, 4.0, 0.2]).with_box([0.0, 4.0, 0.0], [30.0, 0.2, 30.0]);
    world.add_level(walls).unwrap();
    let mut lights = Lights::new();
    assert_eq!(lights.illumination(&world).brightness(Vec3::Y), 1.0);
    lights.extend([Light::sun(Vec3::NEG_Y), Light::point([0.0, 1.0, 0.0], 20.0)]);
    let [outside, in_view, round_the_corner] = [[40.0, 1.0, 0.0], [9.0, 1.0, 0.0], [0.0, 1.0, -4.0]];
    let ask = |world: &World, point: [f32; 3]| lights.illumination(world).brightness(point);
    let clear = ask(&world, in_view);
    assert!(ask(&world, outside) > 0.9 && clear > 0.5 && ask(&world, round_the_corner) == 0.0, "{clear}");

    world.add_gas_at([4.5, 1.0, 1.0], GasSettings::default()).unwrap();
    world.play_at([1.0, 0.0, -5.0], Stock::Campfire).unwrap();
    world.update(3.0);
    assert!((0.01..0.5 * clear).contains(&ask(&world, in_view)), "{} of {clear}", ask(&world, in_view));
    assert!(ask(&world, round_the_corner) > 0.2);
}

#[test]
fn hidden_smoke_is_out_of_the_picture_and_of_sight_and_stays_so_in_a_save() {
    let mut world = World::new(Space::ThreeD);
    let grenade = world.play_at(Vec3::ZERO, Stock::SmokeGrenade).unwrap();
    world.update(3.0);
    let view = View::look_at(SIZE, Vec3::Z * 14.0, Vec3::ZERO, 0.62).unwrap();
    let shows = |world: &World| {
        (paint(world, view).chunks(4).any(|pixel| pixel != SKY), world.transmittance(Vec3::Z * 14.0, Vec3::NEG_Z) < 1.0)
    };
    world.set_hidden(grenade, true);
    let mut loaded = World::load(&world.save()).unwrap();
    assert_eq!([shows(&world), shows(&loaded)], [(false, false); 2]);
    assert_eq!(loaded.hash(), world.hash());
    loaded.set_hidden(grenade, false);
    assert_eq!(shows(&loaded), (true, true));
}
