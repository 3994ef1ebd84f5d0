//! Turns smoke-raster's GLSL into WGSL. Each shader is translated when it is first drawn with.
//!
//! Its functions get a `main` and [bindings](BINDINGS) as GLSL 450, which naga reads. There `&&` does not short-circuit.

use naga::back::wgsl::{WriterFlags, write_string};
use naga::compact::{KeepUnused, compact};
use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{ShaderStage, front};
use smoke_raster::gpu::{CORNERS, Draw, Shader};

/// The textures of the fragment stage, and the functions that read them.
const BINDINGS: &str = include_str!("bindings.glsl");
/// The first that [`BINDINGS`] leaves free.
pub(crate) const FIRST_SCRATCH_BINDING: usize = 6;
const SUN: &str = include_str!("sun.glsl");

/// The vertex stage and the fragment stage.
pub(crate) fn stages(shader: Shader) -> [String; 2] {
    [(ShaderStage::Vertex, vertex(shader)), (ShaderStage::Fragment, fragment(shader))].map(|(stage, glsl)| {
        translate(&glsl, stage).unwrap_or_else(|error| panic!("the {stage:?} stage of {shader} is faulty: {error}"))
    })
}

/// Some functions that read no uniforms, for WGSL of our own to call.
pub(crate) fn functions(glsl: &str) -> String {
    let glsl = format!("#version 450\n{glsl}\nvoid main() {{}}\n");
    let parsed = front::glsl::Frontend::default().parse(&ShaderStage::Fragment.into(), &glsl);
    let mut module = parsed.unwrap_or_else(|error| panic!("{}", error.emit_to_string(&glsl)));
    module.entry_points.clear();
    let info = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).expect("it is our own");
    write_string(&module, &info, WriterFlags::empty()).expect("it is valid")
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
    write_string(&module, &info, WriterFlags::empty()).map_err(|error| error.to_string())
}

fn vertex(shader: Shader) -> String {
    let corners = CORNERS.map(|[x, y]| format!("vec2({x:?}, {y:?})")).join(", ");
    let count = CORNERS.len();
    let attributes = each(shader, |index| format!("layout(location = {index}) in vec4 in{index}_;\n"));
    let first_detail = shader.attributes() - shader.details();
    let passed_on = each(shader, |index| match index.checked_sub(first_detail) {
        Some(detail) => format!("out{index}_ = smoke_details[{detail}];\n"),
        None => format!("out{index}_ = in{index}_;\n"),
    });
    let main = format!(
        "vec2 corners[{count}] = vec2[{count}]({corners});\n\
         clip = smoke_vertex(corners[gl_VertexIndex], in0_, in1_, in2_);\n\
         gl_Position = vec4(clip, 0.0, 1.0);\n{passed_on}"
    );
    program(shader, &(attributes + &varyings(shader, "out")), &shader.vertex_glsl(), &main)
}

fn fragment(shader: Shader) -> String {
    let scratch: String = (0..Draw::SCRATCH_TARGETS).map(scratch_target).collect();
    let declarations = varyings(shader, "in") + "layout(location = 0) out vec4 color;\n" + BINDINGS + &scratch;
    program(shader, &declarations, &shader.fragment_glsl(), "color = smoke_fragment(clip, in0_, in1_, in2_);")
}

fn scratch_target(index: usize) -> String {
    let binding = FIRST_SCRATCH_BINDING + index;
    format!(
        "layout(set = 0, binding = {binding}) uniform texture2D smoke_scratch{index}_;\n\
         vec4 smoke_read_scratch{index}(vec2 uv) {{ return SMOKE_READ(smoke_scratch{index}_, smoke_flipped(uv)); }}\n"
    )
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
         {declarations}\n{SUN}\n{functions}\nvoid main() {{\n{fill}{main}\n}}\n"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shader_translates_into_wgsl_for_both_its_stages() {
        for &shader in Shader::ALL {
            let [vertex, fragment] = stages(shader);
            assert!(vertex.contains("@vertex") && fragment.contains("@fragment"), "{shader}");
        }
    }
}
