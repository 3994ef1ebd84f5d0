//! Real worlds in random levels: no smoke is drawn where it cannot have got to, and rays agree with pixels.

use glam::Mat4;
use smoke_core::{GasSettings, Level};
use smoke_raster::ClipDepth;

use super::walls::{gaps, largest_but_a_few};
use super::*;

const TILES: usize = 10;
const PIXELS_PER_TILE: usize = 12;
const SIZE: [u32; 2] = [(TILES * PIXELS_PER_TILE) as u32; 2];
const SOURCE: [usize; 2] = [4, 5];

/// A walled yard, and the tiles that can be walked to from the source.
fn random_level(rng: &mut Rng) -> [[[bool; TILES]; TILES]; 2] {
    let is_rim = |at: usize| at == 0 || at == TILES - 1;
    let solid: [[bool; TILES]; TILES] = std::array::from_fn(|y| {
        std::array::from_fn(|x| is_rim(x) || is_rim(y) || [x, y] != SOURCE && rng.below(100) < 35)
    });
    let (mut reached, mut open) = ([[false; TILES]; TILES], vec![SOURCE]);
    while let Some([x, y]) = open.pop() {
        if !solid[y][x] && !std::mem::replace(&mut reached[y][x], true) {
            open.extend([[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]]);
        }
    }
    [solid, reached]
}

/// Every kind of smoke from one tile, in metres, and a view of the level from straight above.
fn smoke_in(solid: &[[bool; TILES]; TILES], space: Space, look: Look, rng: &mut Rng) -> (World, View) {
    let settings = WorldSettings::default().with_look(look).with_scale(0.05).with_seed(rng.below(1 << 30) as u64);
    let mut world = World::with_settings(space, settings).unwrap();
    let level = Level::from_tiles([TILES as u32; 2], 1.0, |x, y| solid[y as usize][x as usize]);
    world.add_level(level.with_roof(true)).unwrap();
    let place = |x: f32, y: f32| if space == Space::ThreeD { Vec3::new(x, 1.0, y) } else { Vec3::new(x, y, 0.0) };
    let source = place(SOURCE[0] as f32 + rng.between(0.1, 0.9), SOURCE[1] as f32 + rng.between(0.1, 0.9));
    world.add_gas_at(source, GasSettings::default().with_volume(12.0).with_thickness(0.3)).unwrap();
    world.add_emitter_at(source, *rng.pick(Preset::ALL)).unwrap();
    world.smoke_cloud(source);
    (0..20).for_each(|_| _ = world.update(0.05));
    world.explosion(source, 1.5);
    (0..3).for_each(|_| _ = world.pierce(source, place(rng.between(0.0, 10.0), rng.between(0.0, 10.0)), 0.15, 2.0));
    world.update(0.1);
    let middle = TILES as f32 / 2.0;
    let lens = Mat4::orthographic_rh_gl(-middle, middle, -middle, middle, 0.0, 20.0);
    let above = lens * Mat4::look_at_rh(Vec3::new(middle, 9.0, middle), Vec3::new(middle, 0.0, middle), Vec3::NEG_Z);
    let view = match space {
        Space::ThreeD => View::from_matrix_3d_with_depth(SIZE, above.to_cols_array(), ClipDepth::MinusOneToOne),
        _ => View::flat(SIZE, [middle; 2], PIXELS_PER_TILE as f32),
    };
    (world, view.unwrap())
}

#[test]
fn nothing_is_drawn_in_a_part_of_a_level_that_is_closed_off_from_the_source() {
    for seed in 0..48 {
        let (rng, space, look) =
            (&mut Rng(seed), [Space::YDown, Space::ThreeD][seed as usize % 2], LOOKS[seed as usize / 2 % 2]);
        let [solid, reached] = random_level(rng);
        let (world, view) = smoke_in(&solid, space, look, rng);
        // Scaling a smaller layer up blurs it by half of one of its pixels.
        for (resolution, blur) in RESOLUTIONS.into_iter().zip([0.0, 1.0, 2.0]) {
            let pixels = picture(view, [0; 4], None, |canvas| painter_at(resolution).draw(&world, canvas));
            let shown = centers(&view).zip(pixels.chunks(4)).filter(|(_, pixel)| pixel.iter().any(|&level| level > 1));
            let places = Vec::from_iter(shown.map(|(center, _)| center));
            let is_reached = |x: f32, y: f32| reached[y as usize / PIXELS_PER_TILE][x as usize / PIXELS_PER_TILE];
            let is_near = |&[x, y]: &[f32; 2]| {
                [-blur, blur]
                    .iter()
                    .any(|dx| [-blur, blur].iter().any(|dy| is_reached((x + dx).min(119.0), (y + dy).min(119.0))))
            };
            let strays = places.iter().filter(|center| !is_near(center)).map(|&center| view.unproject(center, 0.0));
            let seen = Vec::from_iter(strays.map(|point| (point, world.transmittance_from_above(point))));
            assert!(places.len() > 50 && seen.is_empty(), "the seed {seed} at {resolution:?}: {seen:.3?}");
        }
    }
}

#[test]
fn in_a_level_a_ray_agrees_with_its_pixel_to_a_hundredth() {
    for seed in 0..16 {
        let (rng, space) = (&mut Rng(seed), [Space::YDown, Space::ThreeD][seed as usize % 2]);
        let (world, mut view) = smoke_in(&random_level(rng)[0], space, Look::Classic, rng);
        if seed % 4 == 1 {
            view = View::look_at(SIZE, within(rng, 3.0) + Vec3::new(5.0, 4.0, 5.0), [4.5, 1.0, 5.5], 1.1).unwrap();
        }
        let seen = |[from, to]: [Vec3; 2]| {
            if view.is_3d() { world.transmittance(from, to) } else { world.transmittance_from_above(from) }
        };
        let gap = largest_but_a_few(gaps(&world, view, None, seen));
        assert!(gap < 0.01, "{gap} with the seed {seed}");
    }
}
