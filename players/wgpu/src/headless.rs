use std::sync::mpsc;

use adapter_wgpu::Painter;
use anyhow::{Context, Result};
use wgpu::*;

/// A device with no surface. `WGPU_BACKEND` and `WGPU_ADAPTER_NAME` choose it.
#[derive(Debug)]
pub struct Headless {
    /// The GPU, or the software that stands in for one.
    pub adapter: Adapter,
    /// It has WebGL 2's limits, but for sizes, and the features that measure passes.
    pub device: Device,
    /// The device's.
    pub queue: Queue,
}

impl Headless {
    /// Fails where there is no driver.
    pub fn new() -> Result<Self> {
        let instance = Instance::new(InstanceDescriptor::new_without_display_handle_from_env());
        let adapter = pollster::block_on(util::initialize_adapter_from_env_or_default(&instance, None))
            .context("wgpu finds no GPU; Debian's package mesa-vulkan-drivers has one in software")?;
        let (most, least) = (adapter.limits(), Limits::downlevel_webgl2_defaults());
        let (device, queue) = pollster::block_on(adapter.request_device(&DeviceDescriptor {
            required_features: adapter.features() & (Features::PIPELINE_STATISTICS_QUERY | Features::TIMESTAMP_QUERY),
            required_limits: Limits { max_buffer_size: most.max_buffer_size, ..least.using_resolution(most) },
            ..Default::default()
        }))?;
        Ok(Self { adapter, device, queue })
    }

    /// A new one.
    pub fn painter(&self) -> Painter {
        Painter::new(&self.adapter, &self.device, &self.queue)
    }

    /// A target or a depth buffer that shaders can read. So can [`read`](Self::read), if it has colours and one sample.
    pub fn texture(&self, size: [u32; 2], format: TextureFormat, samples: u32) -> TextureView {
        let mut usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        usage.set(TextureUsages::COPY_SRC, samples == 1 && format.has_color_aspect());
        let descriptor = TextureDescriptor { sample_count: samples, ..Self::describe(size, format, usage) };
        self.device.create_texture(&descriptor).create_view(&Default::default())
    }

    /// A plain 2D texture.
    pub fn describe(size: [u32; 2], format: TextureFormat, usage: TextureUsages) -> TextureDescriptor<'static> {
        TextureDescriptor {
            label: None,
            size: Extent3d { width: size[0], height: size[1], depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: TextureDimension::D2,
            format,
            usage,
            view_formats: &[],
        }
    }

    /// Submits what `encode` adds to a new encoder.
    pub fn submit<T>(&self, encode: impl FnOnce(&mut CommandEncoder) -> T) -> T {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let outcome = encode(&mut encoder);
        self.queue.submit([encoder.finish()]);
        outcome
    }

    /// Waits for a target's bytes, top row first.
    pub fn read(&self, target: &TextureView) -> Result<Vec<u8>> {
        let texture = target.texture();
        let row = texture.width() * texture.format().block_copy_size(None).context("it holds no colours")?;
        let stride = row.next_multiple_of(COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = &self.device.create_buffer(&BufferDescriptor {
            label: None,
            size: u64::from(stride) * u64::from(texture.height()),
            usage: BufferUsages::COPY_DST | BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
        let rows = TexelCopyBufferInfo { buffer, layout };
        self.submit(|encoder| encoder.copy_texture_to_buffer(texture.as_image_copy(), rows, texture.size()));
        let (sender, mapped) = mpsc::channel();
        buffer.map_async(MapMode::Read, .., move |outcome| _ = sender.send(outcome));
        self.device.poll(PollType::wait_indefinitely())?;
        mapped.recv()??;
        let bytes = buffer.get_mapped_range(..);
        Ok(bytes.chunks(stride as usize).map(|padded| &padded[..row as usize]).collect::<Vec<_>>().concat())
    }
}
