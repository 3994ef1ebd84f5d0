//! Builds today's benchmark programs with the libraries of an earlier commit.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use devkit::workspace;

use crate::rows::engines::cargo;

/// A copy of a commit's files, under `target`, with a package of our programs beside it.
pub struct Commit {
    /// As it was given.
    pub name: String,
    manifest: PathBuf,
}

impl Commit {
    pub fn check_out(name: &str) -> Result<Self> {
        let found =
            git(&["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{name}^{{commit}}")]).output()?;
        ensure!(found.status.success(), "git does not know the commit {name:?}");
        let hash = String::from_utf8(found.stdout)?;
        let folder = workspace().join("target/against").join(hash.trim());
        let (files, manifest) = (folder.join("files"), folder.join("programs/Cargo.toml"));
        if !manifest.exists() {
            fs::create_dir_all(&files)?;
            let mut archive = git(&["archive", hash.trim()]).stdout(Stdio::piped()).spawn()?;
            let mut tar = Command::new("tar");
            tar.arg("-xC").arg(&files).stdin(archive.stdout.take().context("git has no output")?);
            ensure!(
                tar.status().context("cannot run tar")?.success() & archive.wait()?.success(),
                "cannot unpack {name}"
            );
            fs::create_dir_all(folder.join("programs"))?;
            fs::copy(files.join("Cargo.lock"), manifest.with_extension("lock"))?;
        }
        fs::write(&manifest, manifest_text(&workspace().join("bench"))?)?;
        Ok(Self { name: name.into(), manifest })
    }

    /// Cargo, ready to run one of the programs. The arguments that follow are the program's.
    pub fn run(&self, program: &str) -> Command {
        let mut cargo = cargo();
        cargo.args(["run", "--release", "--bin", program, "--manifest-path"]).arg(&self.manifest);
        cargo.arg("--target-dir").arg(self.manifest.with_file_name("target"));
        cargo.args((program == "gpu").then_some("--features=gpu")).arg("--");
        cargo
    }
}

fn git(arguments: &[&str]) -> Command {
    let mut git = Command::new("git");
    git.current_dir(workspace()).args(arguments);
    git
}

fn manifest_text(bench: &Path) -> Result<String> {
    // A JSON string is a TOML string too.
    let path = |file: &str| serde_json::to_string(&bench.join(file));
    let (library, frame, gpu) =
        (path("frame/src/lib.rs")?, path("frame/src/main.rs")?, path("macroquad/src/bin/gpu.rs")?);
    Ok(format!(
        r#"
lib = {{ path = {library} }}
bin = [{{ name = "bench-frame", path = {frame} }}, {{ name = "gpu", path = {gpu}, required-features = ["gpu"] }}]
package = {{ name = "bench-frame", edition = "2024" }}
features = {{ gpu = ["dep:adapter-macroquad", "dep:macroquad"] }}
workspace = {{}}

[dependencies]
anyhow = "1"
macroquad = {{ version = "0.4", optional = true }}
adapter-macroquad = {{ path = "../files/adapter-macroquad", optional = true }}
smoke-core = {{ path = "../files/smoke-core", features = ["text", "obj", "gltf"] }}
smoke-raster = {{ path = "../files/smoke-raster" }}
"#
    ))
}
