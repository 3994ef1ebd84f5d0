//! Tests across the crates, in one program so that they link once. Each topic is a module.

mod caches;
mod drawing;
mod driving;
mod effects;
mod frames;
mod import;
mod indoors;
mod kept_saves;
mod layering;
mod loading;
mod loading_fuzz;
mod manual;
mod playing;
mod resuming;
mod support;
mod traces;
mod watching;
