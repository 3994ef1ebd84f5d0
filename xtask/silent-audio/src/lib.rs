//! Takes the place of Fyrox's sound output when Linux type-checks for macOS. The real one reads headers that only a Mac has.

use std::error::Error;

pub struct OutputDevice;

pub struct OutputDeviceParameters {
    pub sample_rate: usize,
    pub channels_count: usize,
    pub channel_sample_count: usize,
}

pub fn run_output_device(_: OutputDeviceParameters, _: impl FnMut(&mut [f32])) -> Result<OutputDevice, Box<dyn Error>> {
    Err("this build has no sound".into())
}
