//! The scene player behind `cargo xtask render`, `trace` and `demo`. On the web it is the demo alone.

#[cfg(not(target_arch = "wasm32"))]
mod commands;
mod demo;

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    devkit::exit(commands::run(devkit::Play::from_args()))
}

#[cfg(target_arch = "wasm32")]
fn main() {
    macroquad::Window::from_config(demo::window(), async {
        if let Err(error) = demo::play(demo::BuiltIn).await {
            macroquad::logging::error!("{}", error);
        }
    });
}
