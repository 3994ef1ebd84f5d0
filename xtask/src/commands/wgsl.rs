//! `wgsl`: Bevy's shaders. The translator is a package of its own, so that no other command waits for it to build.

use anyhow::Result;

pub fn run() -> Result<()> {
    super::run(super::cargo().args(["run", "--package", "wgsl"]))
}
