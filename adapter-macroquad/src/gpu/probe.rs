//! Finds a depth buffer that cannot be read, as the window's cannot on the web and on phones, by testing against it.
//!
//! The picture is put aside. Each of four rounds then draws seven guesses at every pixel's depth, and counts in the
//! pixel's colour how many pass, which gives three more bits. Then the picture is put back.

use macroquad::miniquad::{FilterMode, TextureId};

use super::camera::Camera;
use super::gl::{self, Context};
use super::screens::{Job, Output, Screens, WHOLE_TEXTURE};
use super::stand_in::StandIn;

/// For each round, how many steps apart its guesses are, and what each that passes adds to red and green.
const ROUNDS: [(f32, [f32; 2]); 4] = [(512.0, [32.0, 0.0]), (64.0, [4.0, 0.0]), (8.0, [0.0, 32.0]), (1.0, [0.0, 4.0])];

pub(super) struct Probe {
    picture: TextureId,
    digits: TextureId,
    found: StandIn,
}

impl Probe {
    pub(super) fn new(context: &mut Context) -> Self {
        let [picture, digits] = [(); 2].map(|()| gl::new_texture(context, FilterMode::Nearest));
        Self { picture, digits, found: StandIn::new(context) }
    }

    /// The viewport's depth, to a 4096th of its logarithm's range.
    pub(super) fn find(&self, context: &mut Context, screens: &Screens, camera: &Camera) -> TextureId {
        let (view, Output { pass, viewport, .. }) = (&camera.view, camera.output);
        let (frame, [a, b, c, d]) = (Output { scissor: viewport, ..camera.output }, view.depth_decoding());
        let far = (a + b) / (c + d);
        let far = if far > 0.0 { far.min(view.near() * 1e7) } else { view.near() * 1e7 };
        let range = [view.near(), far, view.is_perspective().into(), 0.0];
        let [picture, digits] = [self.picture, self.digits].map(|texture| [(texture, WHOLE_TEXTURE)]);

        gl::copy_colors(context, pass, viewport, self.picture);
        screens.run(context, Job::CopyColors, &frame, &picture, &[[0.0; 4]]);
        gl::set_depth_mask(false);
        for (steps, [red, green]) in ROUNDS {
            gl::copy_colors(context, pass, viewport, self.digits);
            for guess in 1..8 {
                screens.run(
                    context,
                    Job::Probe,
                    &frame,
                    &digits,
                    &[range, [red / 255.0, green / 255.0, steps * guess as f32, 0.0]],
                );
            }
        }
        gl::set_depth_mask(true);
        gl::copy_colors(context, pass, viewport, self.digits);
        screens.run(context, Job::CopyColors, &frame, &picture, &[[1.0; 4]]);
        #[cfg(target_arch = "wasm32")]
        crate::page::smoke_end_frame_with_copy();

        self.found.fit(context, view.size());
        let whole = [0, 0, viewport[2], viewport[3]];
        screens.run(
            context,
            Job::Found,
            &Output { pass: Some(self.found.pass), viewport: whole, scissor: whole },
            &digits,
            &[range, [1.0 / viewport[2] as f32, 1.0 / viewport[3] as f32, 0.0, 0.0]],
        );
        self.found.depth
    }

    pub(super) fn delete(&self, context: &mut Context) {
        [self.picture, self.digits].into_iter().for_each(|texture| context.delete_texture(texture));
        self.found.delete(context);
    }
}
