//! The simulation, through its public API.

mod bursts;
mod calls;
mod colliders;
mod emitters;
mod firefight;
mod frame_rate;
mod gas;
mod holes;
mod memory;
mod pool;
mod poses;
mod rollback;
mod rooms;
mod saving;
mod screens;
mod settings;
mod sight;
mod support;
mod walls;
