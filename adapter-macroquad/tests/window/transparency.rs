//! Glass and billboards in their place among the smoke, though they write depth.

use adapter_macroquad::{DepthTarget, Painter};
use macroquad::miniquad::{BlendFactor, BlendState, Equation};
use macroquad::prelude::*;
use tests::lineup::{self, Kind, Thing};

use crate::depth::read;
use crate::harness::{in_window, screenshot};

const VERTEX: &str = "#version 100
attribute vec3 position;
attribute vec4 color0;
uniform mat4 Projection;
varying lowp vec4 color;
varying highp vec4 clip;
void main() { clip = gl_Position = Projection * vec4(position, 1); color = color0 / 255.0; }";
const GLOW: &str = "#version 100
varying lowp vec4 color;
void main() { gl_FragColor = color; }";
const GLASS: &str = "#version 100
varying lowp vec4 color;
varying highp vec4 clip;
uniform sampler2D _ScreenTexture;
void main() { gl_FragColor = color * texture2D(_ScreenTexture, clip.xy / clip.w * 0.5 + 0.503); }";

pub fn window() -> Conf {
    Conf { window_width: lineup::SIZE[0] as i32, window_height: lineup::SIZE[1] as i32, ..Default::default() }
}

fn material(fragment: &str, color_blend: Option<BlendState>) -> Material {
    let pipeline_params =
        PipelineParams { depth_test: Comparison::LessOrEqual, depth_write: true, color_blend, ..Default::default() };
    let source = ShaderSource::Glsl { vertex: VERTEX, fragment };
    load_material(source, MaterialParams { pipeline_params, ..Default::default() }).unwrap()
}

pub fn check_lineup(seed: u64, target: Option<RenderTarget>) {
    let mut painter = Painter::new().unwrap();
    let glow = material(GLOW, Some(BlendState::new(Equation::Add, BlendFactor::One, BlendFactor::One)));
    let other_texture = Texture2D::from_rgba8(1, 1, &[0; 4]);
    let glass = material(GLASS, None);
    let draw = |&Thing { kind, center, side, grey, alpha }: &Thing| {
        // Reading the window binds a texture behind miniquad's back, and drawing with another puts that right.
        draw_cube(lineup::EYE * 2.0, Vec3::ONE, Some(&other_texture), WHITE);
        match kind {
            Kind::Additive => gl_use_material(&glow),
            Kind::Refractive => gl_use_material(&glass),
            Kind::Opaque | Kind::Blended => {}
        }
        let color = Color::new(grey, grey, grey, if kind == Kind::Blended { alpha } else { 1.0 });
        draw_affine_parallelogram(center - vec3(side, side, 0.0) / 2.0, Vec3::X * side, Vec3::Y * side, None, color);
        gl_use_default_material();
    };
    let (position, fovy, render_target) = (lineup::EYE, lineup::FOV_Y, target.clone());
    let camera = Camera3D { position, up: Vec3::Y, fovy, z_near: 0.5, render_target, ..Default::default() };
    let kinds = [Kind::Opaque, Kind::Blended, Kind::Additive, Kind::Refractive];
    lineup::check(&kinds, lineup::IN_SRGB, seed, |shot| {
        set_camera(&camera);
        clear_background(Color::new(shot.sky, shot.sky, shot.sky, 1.0));
        let (solid, clear): (Vec<_>, Vec<_>) = shot.things.iter().partition(|thing| thing.kind == Kind::Opaque);
        solid.into_iter().for_each(draw);
        painter.draw_among(shot.smoke, [], || clear.iter().copied().for_each(draw));
        target.as_ref().map_or_else(
            || screenshot().1,
            |target| {
                set_default_camera();
                read(target)
            },
        )
    });
}

#[test]
fn things_of_every_kind_show_by_the_transmittance_in_front_of_them() {
    in_window(window(), async {
        check_lineup(1, None);
        let ours = DepthTarget::new(lineup::SIZE[0], lineup::SIZE[1]).unwrap();
        check_lineup(2, Some(RenderTarget::clone(&ours)));
        check_lineup(
            3,
            Some(render_target_ex(
                lineup::SIZE[0],
                lineup::SIZE[1],
                RenderTargetParams { sample_count: 1, depth: true },
            )),
        );
    });
}
