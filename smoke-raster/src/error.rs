use crate::View;

/// Why something cannot be drawn.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum DrawError {
    /// A picture has no pixels, or too many.
    #[error("a picture cannot be {width}x{height} pixels: each side must be from 1 to {}", View::MAX_SIDE)]
    Size {
        /// In pixels.
        width: u32,
        /// In pixels.
        height: u32,
    },
    /// A camera shows nothing.
    #[error("the camera cannot be used: {0}")]
    Camera(&'static str),
    /// A buffer does not fit its view.
    #[error("the {name} buffer holds {found} values, but the view needs {needed}")]
    Buffer {
        /// `pixel` or `depth`.
        name: &'static str,
        /// Its length.
        found: usize,
        /// The length that the view's size calls for.
        needed: usize,
    },
    /// The threads could not be started.
    #[error("cannot paint on {threads} threads: {reason}")]
    Threads {
        /// How many were asked for.
        threads: usize,
        /// What stood in the way.
        reason: String,
    },
    /// A picture cannot be a texture, for this reason.
    #[error("the texture cannot be used: {0}")]
    Texture(String),
}
