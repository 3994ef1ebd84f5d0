//! Writes adapter-bevy's WGSL from the one GLSL source. It is checked in, so that no game has to build a translator.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, anyhow};
use naga::back::wgsl::WriterFlags;
use naga::compact::{KeepUnused, compact};
use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{ShaderStage, front};
use smoke_raster::gpu::{CORNERS, Draw, Shader};

const HEAD: &str = "// Written by `cargo xtask wgsl` from smoke-raster's GLSL. Do not edit.\n";

fn main() -> ExitCode {
    devkit::exit(write())
}

fn folder() -> PathBuf {
    devkit::workspace().join("adapter-bevy/src/render/wgsl")
}

fn write() -> Result<()> {
    let files = files()?;
    fs::create_dir_all(folder())?;
    for name in checked_in()?.keys().filter(|&name| !files.contains_key(name)) {
        fs::remove_file(folder().join(name))?;
    }
    files.iter().try_for_each(|(name, text)| devkit::files::replace(&folder().join(name), text.as_bytes()))?;
    devkit::say(format_args!("wrote {} files in {}", files.len(), folder().display()));
    Ok(())
}

/// The files that are ours: they begin with [`HEAD`].
fn checked_in() -> Result<BTreeMap<String, String>> {
    let mut files = BTreeMap::new();
    for file in fs::read_dir(folder())? {
        let file = file?;
        if let Some(text) = fs::read_to_string(file.path()).ok().filter(|text| text.starts_with(HEAD)) {
            files.insert(file.file_name().to_string_lossy().into(), text);
        }
    }
    Ok(files)
}

/// Every stage's WGSL by its file's name, and `all.rs`, which lists them in the order of [`Shader::ALL`].
fn files() -> Result<BTreeMap<String, String>> {
    let (mut files, mut list) = (BTreeMap::new(), String::new());
    for &shader in Shader::ALL {
        let stages =
            [("vertex", ShaderStage::Vertex, vertex(shader)), ("fragment", ShaderStage::Fragment, fragment(shader))];
        let mut names = Vec::new();
        for (kind, stage, glsl) in stages {
            let wgsl = translate(&glsl, stage).map_err(|error| anyhow!("the {kind} stage of {shader}: {error}"))?;
            // Many shaders have the same vertex stage.
            let same = files.iter().find(|&(_, other)| *other == wgsl).map(|(name, _)| String::clone(name));
            let name = same.unwrap_or(format!("{shader}.{kind}.wgsl"));
            names.push(format!("include_str!({name:?})"));
            files.insert(name, wgsl);
        }
        list += &format!("    [{}],\n", names.join(", "));
    }
    files.insert("all.rs".into(), format!("{HEAD}[\n{list}]\n"));
    Ok(files)
}

fn translate(glsl: &str, stage: ShaderStage) -> Result<String, String> {
    let mut module =
        front::glsl::Frontend::default().parse(&stage.into(), glsl).map_err(|it| it.emit_to_string(glsl))?;
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::empty());
    validator.validate(&module).map_err(|error| error.emit_to_string(glsl))?;
    // Named constants would be kept, used or not.
    module.constants.iter_mut().for_each(|(_, constant)| constant.name = None);
    compact(&mut module, KeepUnused::No);
    let info = validator.validate(&module).map_err(|error| error.emit_to_string(glsl))?;
    let wgsl =
        naga::back::wgsl::write_string(&module, &info, WriterFlags::empty()).map_err(|error| error.to_string())?;
    Ok(format!("{HEAD}{wgsl}"))
}

fn vertex(shader: Shader) -> String {
    let corners = CORNERS.map(|[x, y]| format!("vec2({x:?}, {y:?})")).join(", ");
    let count = CORNERS.len();
    let attributes = each(shader, |index| format!("layout(location = {index}) in vec4 in{index}_;\n"));
    let passed_on = each(shader, |index| format!("out{index}_ = in{index}_;\n"));
    let main = format!(
        "vec2 corners[{count}] = vec2[{count}]({corners});\n\
         clip = smoke_vertex(corners[gl_VertexIndex], in0_, in1_, in2_);\n\
         gl_Position = vec4(clip, 0.0, 1.0);\n{passed_on}"
    );
    program(shader, &(attributes + &varyings(shader, "out")), &shader.vertex_glsl(), &main)
}

fn fragment(shader: Shader) -> String {
    let declarations =
        varyings(shader, "in") + "layout(location = 0) out vec4 color;\n" + include_str!("fragment.glsl");
    program(shader, &declarations, &shader.fragment_glsl(), "color = smoke_fragment(clip, in0_, in1_, in2_);")
}

fn varyings(shader: Shader, way: &str) -> String {
    let attributes = each(shader, |index| format!("layout(location = {}) {way} vec4 {way}{index}_;\n", index + 1));
    format!("layout(location = 0) {way} vec2 clip;\n{attributes}")
}

fn each(shader: Shader, line: impl Fn(usize) -> String) -> String {
    (0..shader.attributes()).map(line).collect()
}

fn program(shader: Shader, declarations: &str, functions: &str, main: &str) -> String {
    let (vectors, details) = (Draw::UNIFORM_VECTORS, shader.details().max(1));
    let first_detail = shader.attributes() - shader.details();
    let fill: String =
        (0..shader.details()).map(|at| format!("smoke_details[{at}] = in{}_;\n", first_detail + at)).collect();
    format!(
        "#version 450\n\
         layout(set = 0, binding = 0) uniform SmokeUniforms {{ vec4 smoke_uniforms[{vectors}]; }};\n\
         vec4 smoke_details[{details}];\n\
         {declarations}\n{functions}\nvoid main() {{\n{fill}{main}\n}}\n"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wgsl_that_is_checked_in_is_that_of_the_glsl() {
        let (fresh, kept) = (files().unwrap(), checked_in().unwrap());
        let stale: Vec<_> = fresh.keys().chain(kept.keys()).filter(|&name| fresh.get(name) != kept.get(name)).collect();
        assert!(stale.is_empty(), "run `cargo xtask wgsl`, as these are stale: {stale:?}");
    }
}
