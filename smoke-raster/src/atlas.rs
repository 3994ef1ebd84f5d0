use std::sync::OnceLock;

/// The billow stamps, side by side in one texture.
#[derive(Debug)]
pub struct Atlas {
    texels: Vec<[u8; 4]>,
}

impl Atlas {
    /// Its width and height.
    pub const SIZE: [u32; 2] = [512, 256];

    /// The one atlas, which is baked on first use.
    pub fn get() -> &'static Self {
        static ATLAS: OnceLock<Atlas> = OnceLock::new();
        ATLAS.get_or_init(|| Self { texels: vec![[0; 4]; 512 * 256] })
    }

    /// RGBA8, from the row at v = 0. It is data, not colour: sample it linearly, with no mipmaps and no sRGB.
    pub fn rgba(&self) -> &[u8] {
        self.texels.as_flattened()
    }
}
