// Written by `cargo xtask wgsl` from smoke-raster's GLSL. Do not edit.
struct VertexOutput {
    @location(0) clip: vec2<f32>,
    @location(1) out0_: vec4<f32>,
    @location(2) out1_: vec4<f32>,
    @location(3) out2_: vec4<f32>,
    @builtin(position) gl_Position: vec4<f32>,
}

var<private> in0_1: vec4<f32>;
var<private> in1_1: vec4<f32>;
var<private> in2_1: vec4<f32>;
var<private> clip: vec2<f32>;
var<private> out0_: vec4<f32>;
var<private> out1_: vec4<f32>;
var<private> out2_: vec4<f32>;
var<private> gl_VertexIndex_1: u32;
var<private> gl_Position: vec4<f32>;

fn smoke_vertex(corner: vec2<f32>, a: vec4<f32>, b: vec4<f32>, c: vec4<f32>) -> vec2<f32> {
    var corner_1: vec2<f32>;
    var a_1: vec4<f32>;
    var b_1: vec4<f32>;
    var c_1: vec4<f32>;

    corner_1 = corner;
    a_1 = a;
    b_1 = b;
    c_1 = c;
    let _e8 = corner_1;
    return _e8;
}

fn main_1() {
    var corners: array<vec2<f32>, 6> = array<vec2<f32>, 6>(vec2<f32>(-1f, -1f), vec2<f32>(1f, -1f), vec2<f32>(1f, 1f), vec2<f32>(-1f, -1f), vec2<f32>(1f, 1f), vec2<f32>(-1f, 1f));

    let _e28 = gl_VertexIndex_1;
    let _e30 = corners[_e28];
    let _e31 = in0_1;
    let _e32 = in1_1;
    let _e33 = in2_1;
    let _e34 = smoke_vertex(_e30, _e31, _e32, _e33);
    clip = _e34;
    let _e36 = clip;
    gl_Position = vec4<f32>(_e36.x, _e36.y, 0f, 1f);
    let _e42 = in0_1;
    out0_ = _e42;
    let _e43 = in1_1;
    out1_ = _e43;
    let _e44 = in2_1;
    out2_ = _e44;
    return;
}

@vertex 
fn main(@location(0) in0_: vec4<f32>, @location(1) in1_: vec4<f32>, @location(2) in2_: vec4<f32>, @builtin(vertex_index) gl_VertexIndex: u32) -> VertexOutput {
    in0_1 = in0_;
    in1_1 = in1_;
    in2_1 = in2_;
    gl_VertexIndex_1 = gl_VertexIndex;
    main_1();
    let _e9 = clip;
    let _e11 = out0_;
    let _e13 = out1_;
    let _e15 = out2_;
    let _e17 = gl_Position;
    return VertexOutput(_e9, _e11, _e13, _e15, _e17);
}
