//! Smoke with cuts, holes and lights that are set by hand, for every back end to draw.

use smoke_core::Vec3;
use smoke_core::optics::{Ball, Cut, Cuts, Hole, Optics, Sink, Source};
use smoke_raster::{Light, Lights};

/// An endless wall: what lies beyond `normal.dot(point) = offset` is cut off.
#[derive(Clone, Copy, Debug)]
pub struct Plane {
    /// Of length 1.
    pub normal: Vec3,
    /// In world units.
    pub offset: f32,
    /// As for a [`Cut`].
    pub feather: f32,
}

/// Any smoke, between some walls and with holes in it.
pub struct Walled<S> {
    /// Its balls beyond a wall are left out.
    pub smoke: S,
    /// At most [`Cuts::MOST`].
    pub walls: Vec<Plane>,
    /// They go through all of it.
    pub holes: Vec<Hole>,
}

impl<S: Source> Source for Walled<S> {
    fn visit(&self, sink: &mut dyn Sink) {
        let mut balls = Vec::<Ball>::new();
        self.smoke.visit(&mut balls);
        sink.next_world(self.optics(), &self.holes);
        sink.next_pool();
        for ball in balls {
            let gaps = self.walls.iter().map(|wall| (wall, wall.offset - wall.normal.dot(ball.center)));
            let mut cuts = Cuts::default();
            for (wall, gap) in gaps.clone().filter(|&(_, gap)| gap < ball.radius) {
                cuts.push(Cut::new(wall.normal, gap, wall.feather));
            }
            match cuts.as_slice() {
                [] => sink.take(&[ball]),
                _ if gaps.clone().all(|(_, gap)| gap > 0.0) => sink.take_cut(&[ball], &[cuts]),
                _ => {}
            }
        }
    }

    fn optics(&self) -> Optics {
        self.smoke.optics()
    }
}

/// A light of each kind, around smoke that reaches about `size` from its `center`.
pub fn lights_around(center: Vec3, size: f32) -> Lights {
    let at = |x: f32, y: f32, z: f32| center + Vec3::new(x, y, z) * size;
    let mut lights = Lights::default();
    lights.drop_shadow = Some([0.1 * size, 0.15 * size].into());
    lights.extend([
        Light::ambient().with_intensity(0.12).with_color([0.7, 0.8, 1.0]),
        Light::sun([-0.5, -0.6, 0.6]).with_intensity(0.4),
        Light::point(at(0.8, 0.3, 0.3), size).with_color([1.0, 0.5, 0.2]).with_intensity(1.5),
        Light::spot(at(-1.1, 0.1, 0.2), [1.0, -0.1, -0.1], 2.5 * size, 0.3).with_intensity(2.0),
    ]);
    lights
}
