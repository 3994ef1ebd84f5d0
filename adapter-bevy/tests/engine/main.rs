//! The adapter in the real engine. They are one program, as each would take long to link.

mod atmosphere;
mod cameras;
mod drawing;
mod effects;
mod entities;
mod indoors;
mod online;
mod player;
mod quick_starts;
mod reflection;
mod scenes;
mod set;
mod studio;
mod support;
mod transparency;
