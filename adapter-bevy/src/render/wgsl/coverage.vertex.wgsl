// Written by `cargo xtask wgsl` from smoke-raster's GLSL. Do not edit.
struct SmokeUniforms {
    smoke_uniforms: array<vec4<f32>, 45>,
}

struct VertexOutput {
    @location(0) clip: vec2<f32>,
    @location(1) out0_: vec4<f32>,
    @location(2) out1_: vec4<f32>,
    @location(3) out2_: vec4<f32>,
    @builtin(position) gl_Position: vec4<f32>,
}

@group(0) @binding(0) 
var<uniform> global: SmokeUniforms;
var<private> in0_1: vec4<f32>;
var<private> in1_1: vec4<f32>;
var<private> in2_1: vec4<f32>;
var<private> clip: vec2<f32>;
var<private> out0_: vec4<f32>;
var<private> out1_: vec4<f32>;
var<private> out2_: vec4<f32>;
var<private> gl_VertexIndex_1: u32;
var<private> gl_Position: vec4<f32>;

fn smoke_tangent(across: f32, ahead: f32, radius: f32, side: f32) -> f32 {
    var across_1: f32;
    var ahead_1: f32;
    var radius_1: f32;
    var side_1: f32;
    var reach: f32;
    var run: f32;
    var local: f32;

    across_1 = across;
    ahead_1 = ahead;
    radius_1 = radius;
    side_1 = side;
    let _e9 = across_1;
    let _e10 = across_1;
    let _e12 = ahead_1;
    let _e13 = ahead_1;
    let _e16 = radius_1;
    let _e17 = radius_1;
    reach = sqrt(max((((_e9 * _e10) + (_e12 * _e13)) - (_e16 * _e17)), 0f));
    let _e24 = ahead_1;
    let _e25 = reach;
    let _e27 = across_1;
    let _e28 = side_1;
    let _e30 = radius_1;
    run = ((_e24 * _e25) - ((_e27 * _e28) * _e30));
    let _e34 = reach;
    let _e37 = run;
    if ((_e34 > 0f) && (_e37 > 0f)) {
        let _e41 = across_1;
        let _e42 = reach;
        let _e44 = ahead_1;
        let _e45 = side_1;
        let _e47 = radius_1;
        let _e50 = run;
        local = (((_e41 * _e42) + ((_e44 * _e45) * _e47)) / _e50);
    } else {
        let _e52 = side_1;
        local = (_e52 * 1000000000f);
    }
    let _e55 = local;
    return _e55;
}

fn smoke_corner(corner: vec2<f32>, center: vec3<f32>, radius_2: f32) -> vec2<f32> {
    var corner_1: vec2<f32>;
    var center_1: vec3<f32>;
    var radius_3: f32;

    corner_1 = corner;
    center_1 = center;
    radius_3 = radius_2;
    let _e9 = global.smoke_uniforms[1];
    if (_e9.x < 0.5f) {
        let _e13 = center_1;
        let _e15 = corner_1;
        let _e16 = radius_3;
        return (_e13.xy + (_e15 * _e16));
    }
    let _e19 = center_1;
    let _e21 = center_1;
    let _e23 = radius_3;
    let _e24 = corner_1;
    let _e26 = smoke_tangent(_e19.x, _e21.z, _e23, _e24.x);
    let _e27 = center_1;
    let _e29 = center_1;
    let _e31 = radius_3;
    let _e32 = corner_1;
    let _e34 = smoke_tangent(_e27.y, _e29.z, _e31, _e32.y);
    return vec2<f32>(_e26, _e34);
}

fn smoke_clip(ray: vec2<f32>) -> vec2<f32> {
    var ray_1: vec2<f32>;

    ray_1 = ray;
    let _e4 = ray_1;
    let _e6 = global.smoke_uniforms[0];
    let _e10 = global.smoke_uniforms[0];
    return ((_e4 - _e6.zw) / _e10.xy);
}

fn smoke_vertex(corner_2: vec2<f32>, a: vec4<f32>, b: vec4<f32>, c: vec4<f32>) -> vec2<f32> {
    var corner_3: vec2<f32>;
    var a_1: vec4<f32>;
    var b_1: vec4<f32>;
    var c_1: vec4<f32>;

    corner_3 = corner_2;
    a_1 = a;
    b_1 = b;
    c_1 = c;
    let _e8 = corner_3;
    let _e9 = a_1;
    let _e11 = a_1;
    let _e13 = smoke_corner(_e8, _e9.xyz, _e11.w);
    let _e14 = smoke_clip(_e13);
    return clamp(_e14, vec2(-1f), vec2(1f));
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
