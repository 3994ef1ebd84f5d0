use smoke_raster::{Batch, Beam, Capsule, Compositor, DrawList, Stamp};

use super::*;

#[derive(Default)]
struct Recorder {
    calls: Vec<String>,
    sprites: Vec<Stamp>,
}

impl Compositor for Recorder {
    fn layer(&mut self, batch: &Batch) {
        self.calls.push(format!("{:?} {}", batch.layer, batch.stamps.len()));
        if batch.layer == Layer::Sprite {
            self.sprites = batch.stamps.to_vec();
        }
    }

    fn beam(&mut self, _: &View, strokes: &[Capsule]) {
        self.calls.push(format!("Beam {}", strokes.len()));
    }
}

fn flat() -> View {
    View::flat([200, 100], [0.0; 2], 1.0).unwrap()
}

fn ahead() -> View {
    View::look_at([200, 100], Vec3::ZERO, Vec3::NEG_Z, 1.0).unwrap()
}

fn record(smoke: &impl Source, view: View) -> Recorder {
    let mut recorder = Recorder::default();
    DrawList::new().draw(smoke, &view, &mut recorder);
    recorder
}

/// A sprite whose radius tells which it is.
fn sprite(name: u64, order: u64, z: f32) -> Ball {
    let mut ball = Ball::new(Layer::Sprite, Vec3::Z * z, 10.0 + name as f32, 1.0);
    ball.order = order;
    ball
}

fn names(recorder: &Recorder) -> Vec<u64> {
    recorder.sprites.iter().map(|sprite| sprite.radius as u64 - 10).collect()
}

#[test]
fn the_game_is_sandwiched_between_the_bottom_layer_and_the_rest() {
    for look in LOOKS {
        let balls = Layer::ALL.into_iter().rev().map(|layer| Ball::new(layer, Vec3::ZERO, 9.0, 1.0));
        let (smoke, mut list, mut recorder) = (Balls(look, balls.collect()), DrawList::new(), Recorder::default());
        list.draw_bottom(&smoke, &flat(), &mut recorder);
        list.draw_beam(&Beam::new([0.0, 0.0], [9.0, 0.0]), &flat(), &mut recorder);
        list.draw_top(&smoke, &flat(), &mut recorder);
        assert_eq!(recorder.calls, ["Bottom 1", "Beam 5", "Sprite 1", "Top 1", "Flash 1"]);
        assert_eq!(record(&smoke, flat()).calls, ["Bottom 1", "Sprite 1", "Top 1", "Flash 1"]);
    }
}

#[test]
fn what_is_too_small_too_faint_or_out_of_view_never_reaches_the_compositor() {
    let drawn = |view: View, center: [f32; 3], radius: f32, strength: f32| {
        !record(&Balls(Look::Classic, vec![Ball::new(Layer::Top, center.into(), radius, strength)]), view)
            .calls
            .is_empty()
    };
    assert!(drawn(flat(), [0.0; 3], 0.5, 0.01));
    assert!(!drawn(flat(), [0.0; 3], 0.49, 1.0));
    assert!(!drawn(flat(), [0.0; 3], 9.0, 0.009));
    assert!(drawn(flat(), [108.0, 0.0, 0.0], 9.0, 1.0));
    assert!(!drawn(flat(), [110.0, 0.0, 0.0], 9.0, 1.0));
    assert!(drawn(ahead(), [0.0, 0.0, 1.0], 2.0, 1.0));
    assert!(!drawn(ahead(), [0.0, 0.0, 3.0], 2.0, 1.0));
    assert!(!drawn(ahead(), [0.0, 0.0, -400.0], 2.0, 1.0));
}

#[test]
fn in_2d_sprites_go_by_pool_and_then_by_birth_wherever_they_are_stored() {
    let rng = &mut Rng(2);
    // Enough for the radix sort, and with births too far apart for its keys.
    for (count, step) in [(5, 1), (3000, 1), (3000, 1 << 40)] {
        let pools = [0, count].map(|first| {
            let mut balls: Vec<_> = (0..count).map(|birth| sprite(first + birth, birth * step, 0.0)).collect();
            (1..balls.len()).for_each(|last| balls.swap(last, rng.below(last + 1)));
            Balls(Look::Classic, balls)
        });
        assert_eq!(names(&record(&pools, flat())), Vec::from_iter(0..2 * count));
    }
}

#[test]
fn in_3d_sprites_go_back_to_front_and_birth_settles_a_tie() {
    let balls = vec![sprite(3, 0, 2.0), sprite(2, 9, -5.0), sprite(0, 7, -20.0), sprite(1, 8, -5.0)];
    assert_eq!(names(&record(&Balls(Look::Classic, balls), ahead())), [0, 1, 2, 3]);

    let rng = &mut Rng(3);
    let many = (0..3000).map(|birth| sprite(0, birth, between(rng, -90.0, 4.0))).collect();
    let sprites = record(&Balls(Look::Classic, many), ahead()).sprites;
    assert_eq!(sprites.len(), 3000);
    assert!(sprites.is_sorted_by(|a, b| a.center.z >= b.center.z));
}
