//! Begins every pass, and so can ask the driver what each one cost.

use std::fmt::Display;
use std::sync::mpsc;
use std::time::Duration;

use wgpu::*;

use crate::GraphicsError;

/// What one pass cost the GPU.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PassCost {
    /// A [shader](crate::raster::gpu::Shader)'s name, or that of one of this adapter's own passes, such as `depth` for a copy
    /// of the depth buffer, and `overlay`.
    pub name: String,
    /// The width and height of what it drew into.
    pub size: [u32; 2],
    /// How many it shaded, if the device has the feature `PIPELINE_STATISTICS_QUERY`.
    pub fragments: Option<u64>,
    /// How long it took, if the device has the feature `TIMESTAMP_QUERY`.
    pub time: Option<Duration>,
}

#[derive(Debug)]
struct Queries {
    name: String,
    size: [u32; 2],
    fragments: Option<QuerySet>,
    times: Option<QuerySet>,
}

/// The passes so far, while it measures.
#[derive(Debug, Default)]
pub(crate) struct Meter(Option<Vec<Queries>>);

impl Meter {
    pub fn start(&mut self) {
        self.0 = Some(Vec::new());
    }

    pub fn pass(
        &mut self,
        device: &Device,
        encoder: &mut CommandEncoder,
        name: &dyn Display,
        color: Option<RenderPassColorAttachment>,
        depth: Option<RenderPassDepthStencilAttachment>,
        draw: impl FnOnce(&mut RenderPass),
    ) {
        let queries = self.0.as_mut().and_then(|passes| {
            let target = color.as_ref().map(|it| it.view).or(depth.as_ref().map(|it| it.view))?;
            passes.push(Queries::new(device, name.to_string(), target.texture()));
            passes.last()
        });
        let timestamp_writes = queries.and_then(|it| it.times.as_ref()).map(|query_set| RenderPassTimestampWrites {
            query_set,
            beginning_of_pass_write_index: Some(0),
            end_of_pass_write_index: Some(1),
        });
        let mut pass = encoder.begin_render_pass(&RenderPassDescriptor {
            label: Some("smoke"),
            color_attachments: color.map(Some).as_slice(),
            depth_stencil_attachment: depth,
            timestamp_writes,
            ..Default::default()
        });
        let Some(fragments) = queries.and_then(|it| it.fragments.as_ref()) else { return draw(&mut pass) };
        pass.begin_pipeline_statistics_query(fragments, 0);
        draw(&mut pass);
        pass.end_pipeline_statistics_query();
    }

    pub fn finish(&mut self, device: &Device, queue: &Queue) -> Result<Vec<PassCost>, GraphicsError> {
        let tick = f64::from(queue.get_timestamp_period()) * 1e-9;
        let cost = |Queries { name, size, fragments, times }| {
            let fragments = fragments.map(|set| read(device, queue, &set)).transpose()?.map(|[count]| count);
            let times = times.map(|set| read(device, queue, &set)).transpose()?;
            let time = times.map(|[start, end]| Duration::from_secs_f64(end.saturating_sub(start) as f64 * tick));
            Ok(PassCost { name, size, fragments, time })
        };
        self.0.take().into_iter().flatten().map(cost).collect()
    }
}

impl Queries {
    fn new(device: &Device, name: String, target: &Texture) -> Self {
        let set = |feature: Features, ty: QueryType, count: u32| {
            let descriptor = QuerySetDescriptor { label: Some("smoke"), ty, count };
            device.features().contains(feature).then(|| device.create_query_set(&descriptor))
        };
        let statistics = QueryType::PipelineStatistics(PipelineStatisticsTypes::FRAGMENT_SHADER_INVOCATIONS);
        Self {
            name,
            size: [target.width(), target.height()],
            fragments: set(Features::PIPELINE_STATISTICS_QUERY, statistics, 1),
            times: set(Features::TIMESTAMP_QUERY, QueryType::Timestamp, 2),
        }
    }
}

fn read<const N: usize>(device: &Device, queue: &Queue, set: &QuerySet) -> Result<[u64; N], GraphicsError> {
    let size = size_of::<[u64; N]>() as u64;
    let [resolved, readable] =
        [BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC, BufferUsages::MAP_READ | BufferUsages::COPY_DST].map(
            |usage| device.create_buffer(&BufferDescriptor { label: None, size, usage, mapped_at_creation: false }),
        );
    let mut encoder = device.create_command_encoder(&Default::default());
    encoder.resolve_query_set(set, 0..N as u32, &resolved, 0);
    encoder.copy_buffer_to_buffer(&resolved, 0, &readable, 0, size);
    queue.submit([encoder.finish()]);

    let failure = |error: &dyn Display| GraphicsError::Readback(error.to_string());
    let (sender, mapped) = mpsc::channel();
    readable.map_async(MapMode::Read, .., move |outcome| _ = sender.send(outcome));
    device.poll(PollType::wait_indefinitely()).map_err(|error| failure(&error))?;
    let outcome = mapped.try_recv().map_err(|_| failure(&"this platform cannot wait for its GPU"))?;
    outcome.map_err(|error| failure(&error))?;
    let bytes = readable.get_mapped_range(..);
    Ok(std::array::from_fn(|index| u64::from_ne_bytes(bytes.as_chunks().0[index])))
}
