//! The player with no engine.

use anyhow::Result;
use devkit::{Frame, Render, RenderOptions, Trace, TraceOptions};
use smoke_core::scene::Direct;
use smoke_raster::stage::Stage;
use smoke_raster::{Canvas, CpuPainter};

pub fn trace(options: &TraceOptions) -> Result<()> {
    Trace::run(options, &mut Direct)
}

pub fn render(options: &RenderOptions) -> Result<()> {
    let mut render = Render::open(options, &mut Direct)?;
    let size = render.size();
    let cores = || std::thread::available_parallelism().map_or(1, usize::from).min(256);
    let mut painter = CpuPainter::new().with_threads(options.threads.map_or_else(cores, usize::from))?;
    let (mut stage, mut pixels) = (Stage::default(), Vec::new());
    while let Some(frame) = render.next_frame(&mut Direct) {
        let picture = match frame {
            Frame::Scene(playback) => stage.draw(playback, size, &mut painter)?,
            Frame::Still(still) => {
                pixels.resize(size[0] as usize * size[1] as usize * 4, 0);
                still.paint(&mut painter, &mut Canvas::new(&mut pixels, still.view()?)?);
                &pixels
            }
        };
        render.submit(picture)?;
        painter.textures().take_warnings().iter().for_each(|it| devkit::say(format_args!("warning: {it}")));
    }
    render.finish()
}
