use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::simulation::settings::rule::{self, between};
use crate::{Color, Effect, Error, Facing, Point, Pose, Space, Vec3};

const SIZE: rule::Rule<f32> = between!(1e-3, 1e3, "from 0.001 to 1000");

/// The handle of a playing effect in one world and its copies. That world never hands it out twice, so a stale one is
/// harmless.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct EffectId(pub(crate) u64);

/// An effect, and how it is to be played.
///
/// ```
/// # use smoke_core::*;
/// # let (mut world, effect, player) = (World::new(Space::ThreeD), Effect::default(), 1);
/// let shot = Play::new(&effect).with_facing([1.0, 0.0, 0.0]).with_size(2.0).with_owner(player);
/// world.play_at([0.0, 1.5, 0.0], shot)?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Play {
    /// What is played.
    pub effect: Effect,
    /// What multiplies all its lengths and speeds: 1 by default.
    pub size: f32,
    /// What multiplies its colours: white by default.
    pub tint: Color,
    /// Who is to blame for its gases, and is told when it has finished. By default, the entity that it is on.
    pub owner: Option<u64>,
    /// How it is turned in 2D, and in 3D.
    facing: [Pose; 2],
    pub(crate) normal: Vec3,
}

impl Play {
    /// Plays an [`Effect`], or one of the library's, as it is.
    pub fn new(effect: impl Into<Effect>) -> Self {
        Self {
            effect: effect.into(),
            size: 1.0,
            tint: Color::WHITE,
            owner: None,
            facing: Default::default(),
            normal: Vec3::ZERO,
        }
    }

    /// Says how it is turned, when it is played at a point. On an entity, it turns with that.
    #[must_use]
    pub fn with_facing<const N: usize>(self, facing: impl Facing<N> + Copy) -> Self {
        Self { facing: [Space::YUp, Space::ThreeD].map(|space| facing.into_pose(space).unwrap_or_default()), ..self }
    }

    /// Says that its point is on a surface with this normal, as a bullet's impact is. It faces away from there, and if
    /// the point has sunk in a little, it comes out on that side.
    #[must_use]
    pub fn on_surface<const N: usize>(self, normal: impl Point<N>) -> Self {
        let normal = normal.into_vec3();
        Self { normal, ..self.with_facing(normal) }
    }

    /// Sets [`size`](Self::size).
    #[must_use]
    pub fn with_size(self, size: f32) -> Self {
        Self { size, ..self }
    }

    /// Sets [`tint`](Self::tint).
    #[must_use]
    pub fn with_tint(self, tint: impl Into<[f32; 4]>) -> Self {
        Self { tint: tint.into().into(), ..self }
    }

    /// Sets [`owner`](Self::owner).
    #[must_use]
    pub fn with_owner(self, owner: u64) -> Self {
        Self { owner: Some(owner), ..self }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        SIZE.check_setting("size", &self.size).and(rule::COLOR.check_setting("tint", &self.tint))
    }

    pub(crate) fn pose(&self, space: Space, position: Vec3) -> Result<Pose, Error> {
        rule::VECTOR.check_setting("position", &position)?;
        rule::VECTOR.check_setting("normal", &self.normal)?;
        let pose = Pose { position: space.confine(position), ..self.facing[usize::from(!space.is_2d())] };
        if pose.is_valid() { Ok(pose) } else { Err(rule::broken("facing", &pose.yaw, "finite")) }
    }
}

/// Of an effect with no parts.
impl Default for Play {
    fn default() -> Self {
        static NOTHING: LazyLock<Effect> = LazyLock::new(Effect::default);
        Self::new(&*NOTHING)
    }
}

impl<T: Into<Effect>> From<T> for Play {
    fn from(effect: T) -> Self {
        Self::new(effect)
    }
}
