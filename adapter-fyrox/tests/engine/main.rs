//! The adapter in the real engine. These are one program, because each program links all of Fyrox.

mod drawing;
mod executor;
mod lifetime;
mod nodes;
mod player;
mod quick_starts;
mod saving;
mod support;
