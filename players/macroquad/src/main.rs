//! The player behind `cargo xtask render`, `trace`, `demo` and `edit`. On the web it is the demo and the editor.

#[cfg(not(target_arch = "wasm32"))]
mod commands;
mod demo;
mod editor;
mod gui;
mod host;

#[cfg(not(target_arch = "wasm32"))]
fn main() -> std::process::ExitCode {
    devkit::exit(commands::run(clap::Parser::parse()))
}

#[cfg(target_arch = "wasm32")]
fn main() {
    macroquad::Window::from_config(demo::window(), async {
        let outcome = if host::is_editor_page() {
            editor::run(editor::Start::default()).await.map_err(Into::into)
        } else {
            demo::play(demo::BuiltIn).await
        };
        if let Err(error) = outcome {
            host::fail(&error.to_string());
        }
    });
}
