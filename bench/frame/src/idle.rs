use std::hint::black_box;

use smoke_raster::gpu::{Backend, Device, Draw};

/// A GPU that draws nothing, which leaves all the work that comes before one.
#[derive(Debug)]
pub struct Idle;

impl Backend for Idle {
    fn device(&mut self) -> Device {
        Device::new().with_depth(true)
    }

    fn run(&mut self, draw: &Draw) {
        black_box(draw);
    }
}
