use wgpu::TextureFormat;

/// Why smoke cannot be drawn as it was asked for. Nothing has then been added to the encoder.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GraphicsError {
    /// The target cannot be drawn into.
    #[error("the target's texture needs the usage RENDER_ATTACHMENT")]
    NotAnAttachment,
    /// The target's format holds no colours that the device can blend.
    #[error("smoke cannot be blended into a target of the format {0:?}")]
    TargetFormat(TextureFormat),
    /// The view, put at the target's origin, reaches past the edge of the target or of the depth buffer.
    #[error("a view of {size:?} pixels at {origin:?} does not fit into the {texture} of {texture_size:?}")]
    Viewport {
        /// The view's top left corner.
        origin: [u32; 2],
        /// The view's width and height.
        size: [u32; 2],
        /// Which texture is too small.
        texture: &'static str,
        /// That texture's width and height.
        texture_size: [u32; 2],
    },
    /// Shaders may not read the depth buffer.
    #[error("the depth buffer's texture needs the usage TEXTURE_BINDING")]
    DepthUsage,
    /// The depth buffer's format holds no depths.
    #[error("a depth buffer needs a depth format or R32Float, not {0:?}")]
    DepthFormat(TextureFormat),
    /// See [`Abilities::can_read_depth`](crate::Abilities::can_read_depth).
    #[error("this GPU cannot read a depth buffer with a sample count of {0}: turn MSAA off, or give no depth buffer")]
    DepthSamples(u32),
    /// The frame's particles do not fit into one of the device's buffers.
    #[error("the smoke in view takes {bytes} bytes, and the device's max_buffer_size is {limit}")]
    TooMuchSmoke {
        /// What they take.
        bytes: u64,
        /// What a buffer holds at most.
        limit: u64,
    },
    /// The device did not give the figures of a measurement back.
    #[error("the passes' costs cannot be read back: {0}")]
    Readback(String),
}
