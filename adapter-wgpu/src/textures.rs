//! The textures that draws read, and those that they fill.

use std::sync::Arc;

use smoke_raster::gpu::{Atlas, Sheet};
use wgpu::util::DeviceExt;
use wgpu::{Device, Extent3d, Queue, TextureDescriptor, TextureDimension, TextureFormat, TextureUsages, TextureView};

/// A texture of a [`Pool`], which is lent to no one else while this lives.
pub(crate) type Lease = Arc<TextureView>;

/// Targets that cameras share, and that are given back when none has needed them for a while.
#[derive(Debug, Default)]
pub(crate) struct Pool(Vec<Pooled>);

#[derive(Debug)]
struct Pooled {
    view: Lease,
    /// How many recordings have been drawn without it.
    idle: u32,
}

impl Pool {
    const LONGEST_IDLE: u32 = 256;
    /// Far less while new ones are being made, or a window that is dragged to a new size would fill the GPU's memory.
    const LONGEST_IDLE_WHILE_GROWING: u32 = 16;

    pub fn next_recording(&mut self) {
        self.0.iter_mut().for_each(|it| it.idle += 1);
        self.0.retain(|it| it.idle <= Self::LONGEST_IDLE);
    }

    /// It holds whatever was last drawn into it.
    pub fn lease(&mut self, device: &Device, size: [u32; 2], format: TextureFormat, samples: u32) -> Lease {
        let suits = |it: &&mut Pooled| {
            let texture = it.view.texture();
            Arc::strong_count(&it.view) == 1
                && ([texture.width(), texture.height()], texture.format(), texture.sample_count())
                    == (size, format, samples)
        };
        if let Some(free) = self.0.iter_mut().find(suits) {
            free.idle = 0;
            return free.view.clone();
        }
        self.0.retain(|it| it.idle <= Self::LONGEST_IDLE_WHILE_GROWING);
        let texture = device.create_texture(&TextureDescriptor {
            sample_count: samples,
            ..describe(size, format, TextureUsages::RENDER_ATTACHMENT)
        });
        let view = Arc::new(texture.create_view(&Default::default()));
        self.0.push(Pooled { view: view.clone(), idle: 0 });
        view
    }
}

/// What is uploaded once, when a draw first reads it.
#[derive(Debug, Default)]
pub(crate) struct Uploads {
    atlas: Option<TextureView>,
    sheet: Option<(Sheet, TextureView)>,
}

impl Uploads {
    pub fn atlas(&mut self, device: &Device, queue: &Queue) -> TextureView {
        self.atlas.get_or_insert_with(|| upload(device, queue, Atlas::SIZE, Atlas::get().rgba())).clone()
    }

    pub fn sheet(&mut self, device: &Device, queue: &Queue, sheet: &Sheet) -> TextureView {
        self.sheet.take_if(|(uploaded, _)| uploaded != sheet);
        self.sheet.get_or_insert_with(|| (sheet.clone(), upload(device, queue, sheet.size(), sheet.rgba()))).1.clone()
    }
}

pub(crate) fn upload(device: &Device, queue: &Queue, size: [u32; 2], rgba: &[u8]) -> TextureView {
    let descriptor = describe(size, TextureFormat::Rgba8Unorm, TextureUsages::COPY_DST);
    device.create_texture_with_data(queue, &descriptor, Default::default(), rgba).create_view(&Default::default())
}

fn describe([width, height]: [u32; 2], format: TextureFormat, filled_as: TextureUsages) -> TextureDescriptor<'static> {
    TextureDescriptor {
        label: Some("smoke"),
        size: Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: TextureDimension::D2,
        format,
        usage: filled_as | TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    }
}
