//! Scenes as the CPU draws them.

use smoke_core::scene::Playback;
use smoke_core::{Key, Vec3};
use smoke_raster::CpuPainter;
use smoke_raster::stage::{self, Stage};
use tests::assert_picture;

use crate::support::{frames, play, scene_text, start};

const SIZE: [u32; 2] = [400, 225];

fn draw(playback: &Playback) -> Vec<u8> {
    Stage::default().draw(playback, SIZE, &mut CpuPainter::new()).unwrap().to_vec()
}

fn pixel_at(playback: &Playback, point: Vec3) -> Vec<u8> {
    let place = stage::view(playback, SIZE).unwrap().project(point).unwrap();
    draw(playback)[(place.y as usize * SIZE[0] as usize + place.x as usize) * 4..][..3].to_vec()
}

#[test]
fn a_screen_follows_the_bend_behind_the_car() {
    let mut playback = start(&scene_text("arcade-room"));
    for (key, from, until) in [(Key::KeyW, 0.0, 4.0), (Key::KeyD, 1.5, 3.0), (Key::Space, 1.0, 1.0)] {
        playback.press(key, from, until);
    }
    play(&mut playback, frames(3.5, 30.0));
    assert_picture!("scene-wall", SIZE, &draw(&playback));
}

#[test]
fn a_busy_scene_shows_every_kind_of_body_and_a_beam() {
    let mut playback = start(&scene_text("busy"));
    play(&mut playback, frames(2.3, 30.0));
    assert_picture!("scene-busy", SIZE, &draw(&playback));
}

#[test]
fn the_showcase_has_a_fireball_and_a_beam_through_the_wall() {
    let mut playback = start(&scene_text("showcase"));
    play(&mut playback, frames(4.75, 30.0));
    assert_picture!("scene-showcase", SIZE, &draw(&playback));
}

#[test]
fn a_body_hides_the_smoke_behind_it_and_not_the_smoke_before_it() {
    let wall_with_smoke_at = |z: i32| {
        let mut playback = start(&format!(
            "{{ Wall: {{ components: {{
                MeshPrimitive: {{ width: 6, height: 6, position: [0, 3, 0], color: 'red' }},
                Camera: {{ lookAt: [0, 3, 0], pitch: 0 }},
                Timeline: {{ entries: [{{ at: 0, event: 'smoke', position: [0, 3, {z}], count: 60, spread: 0.2 }}] }},
            }} }} }}"
        ));
        playback.advance(0.5);
        pixel_at(&playback, Vec3::new(0.0, 3.0, 0.0))
    };
    let clear = wall_with_smoke_at(-500);
    assert!(clear[0] > 150 && clear[1] == 0, "{clear:?} is not the red wall");
    assert_eq!(wall_with_smoke_at(6), clear);
    assert!(wall_with_smoke_at(-6)[0] < clear[0] - 50);
}

#[test]
fn the_camera_keeps_every_moving_body_in_view_at_any_shape_of_picture() {
    for name in ["chase", "slide", "pursuit"] {
        let mut playback = start(&scene_text(name));
        for seconds in frames(8.0, 20.0) {
            playback.advance(seconds);
            let movers = playback.bodies().filter(|body| body.velocity != Vec3::ZERO);
            for (body, size) in movers.flat_map(|body| [(body, [160, 90]), (body, [90, 160])]) {
                let place = stage::view(&playback, size).unwrap().project(body.pose.position).unwrap();
                let is_inside = place.min_element() > 0.0 && place.x < size[0] as f32 && place.y < size[1] as f32;
                assert!(is_inside, "{name} at {} s: {place} is outside {size:?}", playback.time());
            }
        }
    }
}

#[test]
fn a_rack_shows_one_lamp_fewer_once_a_charge_is_spent() {
    let mut playback = start(&scene_text("arcade-room"));
    let lit_area = |playback: &Playback| {
        let view = stage::view(playback, SIZE).unwrap();
        let lit = stage::rack_marks(playback, &view).filter(|mark| mark.color[2] == 255);
        lit.map(|mark| mark.rect[2] * mark.rect[3]).sum::<f32>()
    };
    let full = lit_area(&playback);
    playback.press(Key::Space, 0.0, 0.0);
    playback.advance(0.1);
    assert!(full > 0.0);
    assert_eq!(lit_area(&playback), full / 2.0);
}
