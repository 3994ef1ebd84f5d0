/// What the graphics back end lacks. The simulation runs without it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GraphicsError {
    /// The window was opened with Metal.
    #[error(
        "smoke is drawn with GLSL, which Metal does not take: set `apple_gfx_api` to `OpenGl` in the window's Conf"
    )]
    NoGlsl,
    /// The driver refused every shader. One that refuses only some draws without them, and that is logged.
    #[error("the driver refused a smoke shader: {log}")]
    Shader {
        /// The driver's words.
        log: String,
    },
    /// The driver cannot make a [`DepthTarget`](crate::DepthTarget): it has no depth textures, or none of that size.
    #[error("the driver cannot draw into a depth texture of {width}x{height} pixels")]
    NoDepthTexture {
        /// In pixels.
        width: u32,
        /// In pixels.
        height: u32,
    },
}
