//! The simulation, through its public API.

mod bursts;
mod calls;
mod colliders;
mod emitters;
mod frame_rate;
mod memory;
mod pool;
mod rollback;
mod saving;
mod screens;
mod settings;
mod sight;
mod support;
