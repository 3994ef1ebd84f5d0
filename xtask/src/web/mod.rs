//! `cargo xtask web`: the macroquad games and the editor, as a folder of static files.

mod server;

pub use server::Server;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use devkit::{files, say, workspace};
use serde::Deserialize;

/// The options of `cargo xtask web`.
#[derive(clap::Args, Debug)]
pub struct Options {
    /// The folder to fill [default: target/web]
    #[arg(short, long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Then serve it on localhost, at this port
    #[arg(long, value_name = "PORT", num_args = 0..=1, default_missing_value = "8000")]
    serve: Option<u16>,
}

/// Builds the site, and serves it if asked.
pub fn run(options: &Options) -> Result<()> {
    let folder = options.out.clone().unwrap_or_else(|| workspace().join("target/web"));
    build_site(&folder)?;
    say(format_args!("Wrote the games and the editor to {}", folder.display()));
    if let Some(port) = options.serve {
        let server = Server::bind(&folder, port)?;
        say(format_args!("Serving them at {} (Ctrl+C stops)", server.url()));
        server.run();
    }
    Ok(())
}

/// Fills `folder` with the pages, and the scripts and WebAssembly that they share.
pub fn build_site(folder: &Path) -> Result<()> {
    let build = Build::run(&["--package", "player-macroquad"], Simd::On)?;
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let pages =
        ["index.html", "break-in.html", "getaway.html", "editor.html", "page.css", "page.js", "touch.js", "typing.js"];
    let pages = pages.map(|name| (workspace().join("players/macroquad/web").join(name), name));
    let program = [
        (build.wasm("player-macroquad")?, "player.wasm"),
        // The loader must be the one that came with the crate.
        (build.package_folder("miniquad")?.join("js/gl.js"), "gl.js"),
        (workspace().join("adapter-macroquad/js/smoke.js"), "smoke.js"),
    ];
    for (source, name) in program.into_iter().chain(pages) {
        let content = fs::read(&source).with_context(|| format!("cannot read {}", source.display()))?;
        files::replace(&folder.join(name), &content)?;
    }
    Ok(())
}

/// The browser that the tests drive: `CHROMIUM`, or else any Chrome that runs.
pub fn chrome() -> Option<OsString> {
    const NAMES: [&str; 6] = [
        "chromium",
        "chromium-browser",
        "google-chrome",
        "google-chrome-stable",
        "chrome",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    ];
    // Ubuntu has a `chromium-browser` that only says to install the snap.
    let runs = |name: &&str| Command::new(name).arg("--version").output().is_ok_and(|it| it.status.success());
    env::var_os("CHROMIUM").or_else(|| NAMES.into_iter().find(runs).map(Into::into))
}

/// Whether a build uses WebAssembly's `simd128`, which is chosen when compiling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Simd {
    /// For browsers from before 2023.
    Off,
    /// For all others.
    On,
}

/// What an optimized build for WebAssembly made.
pub struct Build(Vec<Artifact>);

#[derive(Deserialize)]
struct Artifact {
    manifest_path: PathBuf,
    target: Target,
    filenames: Vec<PathBuf>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
}

impl Build {
    /// Runs `cargo build` with `arguments`, after fetching the target if it is missing.
    pub fn run(arguments: &[&str], simd: Simd) -> Result<Self> {
        let cache = workspace().join("target/wasm");
        let (flags, folder) = match simd {
            Simd::Off => ("-Ctarget-feature=-simd128", "plain"),
            Simd::On => ("-Ctarget-feature=+simd128", "simd"),
        };
        let output = crate::toolchain::cargo_for("wasm32-unknown-unknown")?
            .args(["build", "--release", "--message-format=json-render-diagnostics"])
            .args(arguments)
            .arg("--target-dir")
            .arg(cache.join(folder))
            // egui-macroquad's imports do not say that they are imports, which later compilers ask for.
            .env("CARGO_ENCODED_RUSTFLAGS", format!("{flags}\x1f-Clink-arg=--allow-undefined"))
            .env("CARGO_PROFILE_RELEASE_STRIP", "true")
            .stderr(Stdio::inherit())
            .output()
            .context("cannot start cargo")?;
        ensure!(output.status.success(), "the build for the web failed");
        let messages = output.stdout.split(|&byte| byte == b'\n');
        Ok(Self(messages.filter_map(|message| serde_json::from_slice(message).ok()).collect()))
    }

    /// The module of the library or the program with this name.
    pub fn wasm(&self, name: &str) -> Result<PathBuf> {
        let mut files =
            self.0.iter().filter(|artifact| artifact.target.name == name).flat_map(|artifact| &artifact.filenames);
        files.rfind(|file| file.extension() == Some("wasm".as_ref())).cloned().context("the build made no .wasm file")
    }

    fn package_folder(&self, name: &str) -> Result<&Path> {
        let artifact = self.0.iter().find(|artifact| artifact.target.name == name);
        artifact.and_then(|found| found.manifest_path.parent()).with_context(|| format!("{name} was not built"))
    }
}
