//! The simulation, through its public API.

mod bursts;
mod calls;
mod clocks;
mod colliders;
mod crowds;
mod emitters;
mod firefight;
mod frame_rate;
mod gas;
mod holes;
mod memory;
mod pool;
mod poses;
mod raycasts;
mod rollback;
mod rooms;
mod rounding;
mod saving;
mod screens;
mod settings;
mod sight;
mod support;
mod walls;
