//! For every crate's tests: snapshots of real pixels, and a process of their own for those that start an engine.
//!
//! A picture that differs leaves `NAME.snap.new.png` and `NAME.diff.png` beside the snapshot. Look at both; to accept
//! the new one, run the test again with `INSTA_UPDATE=always`.

mod effects;
mod examples;
mod grenade;
mod isolated;
pub mod lineup;
mod pictures;
mod random;
mod walled;

pub use effects::{effect_with_images, play_at_its_best, sprite_sheet};
pub use examples::Example;
pub use grenade::{daylight, flat_gas, grenades};
#[doc(hidden)]
pub use insta;
pub use isolated::{Finish, Isolated, xdotool};
pub use pictures::{Tolerance, distance};
#[doc(hidden)]
pub use pictures::{encode, settings};
pub use random::Rng;
pub use walled::{Plane, Walled, lights_around};

/// Compares RGBA pixels, top row first, with the PNG snapshot of this name in `snapshots/` beside the calling file.
///
/// The arguments are the name, `[width, height]`, the pixels and, if the default is too tight, a [`Tolerance`].
#[macro_export]
macro_rules! assert_picture {
    ($name:expr, $size:expr, $rgba:expr $(,)?) => {
        $crate::assert_picture!($name, $size, $rgba, $crate::Tolerance::default())
    };
    ($name:expr, $size:expr, $rgba:expr, $tolerance:expr $(,)?) => {{
        let (name, png) = ($name, $crate::encode($size, $rgba));
        $crate::settings(file!(), &name, $tolerance).bind(|| {
            $crate::insta::assert_binary_snapshot!(&*format!("{name}.png"), png, "pixels");
        });
    }};
}

/// The manual's code runs as doctests.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../docs/adapters.md")]
    mod adapters {}
    #[doc = include_str!("../../docs/air.md")]
    mod air {}
    #[doc = include_str!("../../docs/bursts.md")]
    mod bursts {}
    #[doc = include_str!("../../docs/effects.md")]
    mod effects {}
    #[doc = include_str!("../../docs/pictures.md")]
    mod pictures {}
    #[doc = include_str!("../../docs/emitters.md")]
    mod emitters {}
    #[doc = include_str!("../../docs/glass-and-fog.md")]
    mod glass_and_fog {}
    #[doc = include_str!("../../docs/level-files.md")]
    mod level_files {}
    #[doc = include_str!("../../docs/levels.md")]
    mod levels {}
    #[doc = include_str!("../../docs/light.md")]
    mod light {}
    #[doc = include_str!("../../docs/limits.md")]
    mod limits {}
    #[doc = include_str!("../../docs/looks.md")]
    mod looks {}
    #[doc = include_str!("../../docs/online.md")]
    mod online {}
    #[doc = include_str!("../../docs/saving.md")]
    mod saving {}
    #[doc = include_str!("../../docs/scenes.md")]
    mod scenes {}
    #[doc = include_str!("../../docs/screens.md")]
    mod screens {}
    #[doc = include_str!("../../docs/sight.md")]
    mod sight {}
    #[doc = include_str!("../../docs/world.md")]
    mod world {}
}
