//! The preview's camera, which is dragged about.

use macroquad::prelude::*;

use super::staging::Projection;
use super::timeline::Extent;
use crate::gui::egui::{PointerButton, Response};

const FIELD_OF_VIEW: f32 = 0.7;
const RADIANS_PER_POINT: f32 = 0.008;

pub struct Orbit {
    /// In metres, with y up.
    pub target: Vec3,
    /// Half of what the view's shorter side spans there.
    pub reach: f32,
    yaw: f32,
    pitch: f32,
}

impl Orbit {
    pub fn around(Extent { radius, top, .. }: Extent) -> Self {
        let reach = if radius > 0.0 { (1.15 * radius).max(0.65 * top).clamp(1.0, 60.0) } else { 4.0 };
        Self { target: Vec3::Y * (0.45 * top).max(0.3 * reach), reach, yaw: -0.45, pitch: 0.3 }
    }

    pub fn steer(&mut self, view: &Response, projection: Projection) {
        let drag = vec2(view.drag_delta().x, view.drag_delta().y);
        if projection == Projection::ThreeD && view.dragged_by(PointerButton::Primary) {
            self.yaw -= RADIANS_PER_POINT * drag.x;
            self.pitch = (self.pitch + RADIANS_PER_POINT * drag.y).clamp(0.0, 1.5);
        } else {
            let [right, down] = match projection {
                Projection::ThreeD => [vec3(self.yaw.cos(), 0.0, -self.yaw.sin()), Vec3::NEG_Y],
                Projection::Side => [Vec3::X, Vec3::NEG_Y],
                Projection::Top => [Vec3::X, Vec3::Z],
            };
            self.target -= (right * drag.x + down * drag.y) * 2.0 * self.reach / view.rect.size().min_elem().max(1.0);
            self.target.y = self.target.y.max(0.1);
        }
        if view.hovered() {
            let wheel = view.ctx.input(|input| input.smooth_scroll_delta.y);
            self.reach = (self.reach * (-0.002 * wheel).exp()).clamp(0.2, 100.0);
        }
    }

    /// Sets macroquad's camera.
    pub fn look(&self, projection: Projection, target: &RenderTarget) {
        let (size, render_target) = (target.texture.size(), Some(target.clone()));
        let half = self.reach * size / size.min_element();
        if projection != Projection::ThreeD {
            let (target, zoom) = (projection.place(self.target).xy(), (half * projection.metre()).recip());
            return set_camera(&Camera2D { target, zoom, render_target, ..Default::default() });
        }
        let distance = half.y / (FIELD_OF_VIEW / 2.0).tan();
        let back = Quat::from_rotation_y(self.yaw) * Quat::from_rotation_x(-self.pitch) * Vec3::Z;
        set_camera(&Camera3D {
            position: self.target + back * distance,
            target: self.target,
            up: Vec3::Y,
            fovy: FIELD_OF_VIEW,
            aspect: Some(size.x / size.y),
            render_target,
            z_near: distance / 10.0,
            z_far: distance * 10.0 + 100.0,
            ..Default::default()
        });
    }
}
