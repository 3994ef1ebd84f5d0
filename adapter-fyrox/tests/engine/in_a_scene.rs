//! Smoke among glass and Fyrox's own particles, and which camera shows which smoke.

use std::any::TypeId;
use std::cell::RefCell;
use std::rc::Rc;

use adapter_fyrox::*;
use fyrox::core::algebra::{Matrix4, UnitQuaternion, Vector3};
use fyrox::core::color::Color;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::graphics::error::FrameworkError;
use fyrox::graphics::stats::RenderPassStatistics;
use fyrox::graphics::{BlendFactor, BlendFunc};
use fyrox::material::shader::{ShaderResource, ShaderResourceExtension};
use fyrox::material::{Material, MaterialResource};
use fyrox::renderer::{SceneRenderPass, SceneRenderPassContext};
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::camera::{PerspectiveProjection, Projection};
use fyrox::scene::collider::BitMask;
use fyrox::scene::mesh::surface::{SurfaceBuilder, SurfaceData, SurfaceResource};
use fyrox::scene::mesh::{MeshBuilder, RenderPath};
use fyrox::scene::node::Node;
use fyrox::scene::particle_system::{ParticleSystemBuilder, particle::Particle};
use tests::lineup::{self, Kind, Thing};

use crate::drawing::{picture, pixel, studio};
use crate::support::{Game, TICK};
use crate::window::alone_on_screen;

fn adding_shader() -> ShaderResource {
    let mut shader = ShaderResource::standard().data_ref().clone();
    shader.cache_index = Default::default();
    let forward = shader.definition.passes.iter_mut().find(|pass| pass.name == "Forward").unwrap();
    forward.draw_parameters.blend.as_mut().unwrap().func = BlendFunc::new(BlendFactor::One, BlendFactor::One);
    ShaderResource::new_embedded(shader)
}

fn add(game: &mut Game, thing: &Thing, adding: &ShaderResource) -> Handle<Node> {
    let (shader, path, grey, alpha) = match thing.kind {
        Kind::Opaque => (ShaderResource::standard(), RenderPath::Deferred, thing.grey, 1.0),
        Kind::Blended => (ShaderResource::standard(), RenderPath::Forward, thing.grey.powi(3), thing.alpha),
        _ => (adding.clone(), RenderPath::Forward, thing.grey, 1.0),
    };
    let (mut material, [grey, alpha]) = (Material::from_shader(shader), [grey, alpha].map(|it| (it * 255.0) as u8));
    material.set_property("diffuseColor", Color::from_rgba(grey, grey, grey, alpha));
    let slab = SurfaceData::make_cube(Matrix4::new_nonuniform_scaling(&[thing.side, thing.side, 0.001].into()));
    let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(slab));
    let surfaces = vec![surface.with_material(MaterialResource::new_embedded(material)).build()];
    let node = MeshBuilder::new(BaseBuilder::new()).with_surfaces(surfaces).with_render_path(path).build(game.graph());
    game.graph()[node].set_position(thing.center.to_array().into());
    node.to_base()
}

/// Fyrox gives a material no copy of the frame, so nothing there refracts.
#[test]
fn things_of_every_kind_show_by_the_transmittance_in_front_of_them() {
    alone_on_screen(|| {
        let ((mut game, camera), adding) = (studio(Space::ThreeD), adding_shader());
        let (camera, turn) = (&mut game.graph()[camera], UnitQuaternion::face_towards(&-Vector3::z(), &Vector3::y()));
        camera.set_projection(Projection::Perspective(PerspectiveProjection {
            fov: lineup::FOV_Y,
            ..Default::default()
        }));
        camera.local_transform_mut().set_position(lineup::EYE.to_array().into()).set_rotation(turn);
        game.rig.engine.scenes[game.rig.scene].set_skybox(None);
        for seed in 1..3 {
            lineup::check(&[Kind::Opaque, Kind::Blended, Kind::Additive], lineup::IN_LINEAR_LIGHT, seed, |shot| {
                let sky = (shot.sky.powi(3) * 255.0) as u8;
                game.rig.engine.scenes[game.rig.scene].rendering_options.clear_color = Some(Color::repeat_opaque(sky));
                game.smoke().draw(shot.smoke);
                let nodes: Vec<_> = shot.things.iter().map(|thing| add(&mut game, thing, &adding)).collect();
                let picture = picture(&mut game);
                nodes.into_iter().for_each(|node| game.graph().remove_node(node));
                picture
            });
        }
    });
}

#[test]
fn fyroxs_own_particles_show_before_smoke_and_are_hidden_behind_it() {
    alone_on_screen(|| {
        let (mut game, camera) = studio(Space::ThreeD);
        let spots = [[-0.4, 2.0, -6.0], [1.0, -2.0, 6.0]];
        let particles =
            spots.map(|at| Particle::default().with_position(at.into()).with_size(0.4).with_color(Color::RED));
        ParticleSystemBuilder::new(BaseBuilder::new().with_frustum_culling(false))
            .with_particles(particles.into())
            .with_playing(false)
            .build(game.graph());
        let are_red = |game: &mut Game| {
            let picture = picture(game);
            spots.map(|at| pixel(game, camera, &picture, at)).map(|[red, green, _]| red.saturating_sub(green) > 80)
        };
        assert_eq!(are_red(&mut game), [true, true]);
        game.smoke().world_mut().add_gas_at(Vec3::ZERO, GasSettings::default()).unwrap();
        game.play(3.0);
        assert_eq!(are_red(&mut game), [true, false]);
    });
}

/// A game's own render pass, which leaves the depth of a wall that fills the view from this far away.
struct WallPass(f32);

impl SceneRenderPass for WallPass {
    fn on_hdr_render(&mut self, ctx: SceneRenderPassContext) -> Result<RenderPassStatistics, FrameworkError> {
        let depth = ctx.observer.position.projection_matrix.transform_point(&[0.0, 0.0, -self.0].into()).z;
        ctx.framebuffer.clear(ctx.observer.viewport, None, Some(depth * 0.5 + 0.5), None);
        Ok(RenderPassStatistics::default())
    }

    fn source_type_id(&self) -> TypeId {
        TypeId::of::<Self>()
    }
}

#[test]
fn what_a_render_pass_draws_hides_smoke_around_and_through_forward_nodes() {
    alone_on_screen(|| {
        let (mut game, _) = studio(Space::ThreeD);
        let spark = Particle::default().with_position([0.0, 2.7, -8.0].into()).with_size(0.2).with_color(Color::RED);
        ParticleSystemBuilder::new(BaseBuilder::new().with_frustum_culling(false))
            .with_particles(vec![spark])
            .with_playing(false)
            .build(game.graph());
        let wall = Rc::new(RefCell::new(WallPass(2.0)));
        game.rig.renderer().add_render_pass(wall.clone());
        let bare = picture(&mut game);
        game.smoke().world_mut().add_gas_at(Vec3::ZERO, GasSettings::default()).unwrap();
        game.play(3.0);
        assert!(picture(&mut game) == bare);
        wall.borrow_mut().0 = 30.0;
        assert!(picture(&mut game) != bare);
    });
}

#[test]
fn a_nodes_smoke_goes_by_its_render_mask_and_is_hidden_with_it() {
    alone_on_screen(|| {
        let (mut game, camera) = studio(Space::ThreeD);
        *game.graph()[camera].render_mask = BitMask(1);
        let bare = picture(&mut game);
        let grenade = game.add(BaseBuilder::new().with_script(SmokeGas::default()), [0.0; 3]);
        let parent = game.add(BaseBuilder::new().with_child(grenade), [0.0; 3]);
        game.play(2.0);
        let shows = |game: &mut Game| {
            game.play(TICK);
            (picture(game) != bare, game.smoke().world().visibility(Vec3::Z * -9.0, Vec3::Z * 9.0) < 1.0)
        };
        assert_eq!(shows(&mut game), (true, true));
        for (mask, is_drawn) in [(2, false), (3, true)] {
            *game.graph()[grenade].render_mask = BitMask(mask);
            assert_eq!(shows(&mut game), (is_drawn, true));
        }
        for is_visible in [false, true] {
            game.graph()[parent].set_visibility(is_visible);
            assert_eq!(shows(&mut game), (is_visible, is_visible));
        }
    });
}

#[test]
fn a_kill_cam_shows_an_earlier_world_that_no_other_camera_does() {
    alone_on_screen(|| {
        let (mut game, camera) = studio(Space::ThreeD);
        game.smoke().world_mut().explosion(Vec3::ZERO, 2.0);
        game.play(0.2);
        let (then, earlier) = (picture(&mut game), game.smoke().world().clone());
        game.play(0.8);
        let (now, other) = (picture(&mut game), game.add(BaseBuilder::new(), [0.0; 3]));
        game.smoke().draw_for(other, &earlier);
        assert!(picture(&mut game) == now && now != then);
        game.smoke().draw_for(camera, &earlier);
        assert!(picture(&mut game) == then);
        game.smoke().stop_drawing_for(camera);
        assert!(picture(&mut game) == now);
    });
}
