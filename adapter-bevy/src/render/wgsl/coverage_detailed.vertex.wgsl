// Written by `cargo xtask wgsl` from smoke-raster's GLSL. Do not edit.
struct SmokeUniforms {
    smoke_uniforms: array<vec4<f32>, 45>,
}

struct VertexOutput {
    @location(0) clip: vec2<f32>,
    @location(1) out0_: vec4<f32>,
    @location(2) out1_: vec4<f32>,
    @location(3) out2_: vec4<f32>,
    @location(4) out3_: vec4<f32>,
    @location(5) out4_: vec4<f32>,
    @location(6) out5_: vec4<f32>,
    @location(7) out6_: vec4<f32>,
    @location(8) out7_: vec4<f32>,
    @location(9) out8_: vec4<f32>,
    @location(10) out9_: vec4<f32>,
    @location(11) out10_: vec4<f32>,
    @location(12) out11_: vec4<f32>,
    @location(13) out12_: vec4<f32>,
    @builtin(position) gl_Position: vec4<f32>,
}

@group(0) @binding(0) 
var<uniform> global: SmokeUniforms;
var<private> smoke_details: array<vec4<f32>, 10>;
var<private> in0_1: vec4<f32>;
var<private> in1_1: vec4<f32>;
var<private> in2_1: vec4<f32>;
var<private> in3_1: vec4<f32>;
var<private> in4_1: vec4<f32>;
var<private> in5_1: vec4<f32>;
var<private> in6_1: vec4<f32>;
var<private> in7_1: vec4<f32>;
var<private> in8_1: vec4<f32>;
var<private> in9_1: vec4<f32>;
var<private> in10_1: vec4<f32>;
var<private> in11_1: vec4<f32>;
var<private> in12_1: vec4<f32>;
var<private> clip: vec2<f32>;
var<private> out0_: vec4<f32>;
var<private> out1_: vec4<f32>;
var<private> out2_: vec4<f32>;
var<private> out3_: vec4<f32>;
var<private> out4_: vec4<f32>;
var<private> out5_: vec4<f32>;
var<private> out6_: vec4<f32>;
var<private> out7_: vec4<f32>;
var<private> out8_: vec4<f32>;
var<private> out9_: vec4<f32>;
var<private> out10_: vec4<f32>;
var<private> out11_: vec4<f32>;
var<private> out12_: vec4<f32>;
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

    let _e30 = in3_1;
    smoke_details[0i] = _e30;
    let _e33 = in4_1;
    smoke_details[1i] = _e33;
    let _e36 = in5_1;
    smoke_details[2i] = _e36;
    let _e39 = in6_1;
    smoke_details[3i] = _e39;
    let _e42 = in7_1;
    smoke_details[4i] = _e42;
    let _e45 = in8_1;
    smoke_details[5i] = _e45;
    let _e48 = in9_1;
    smoke_details[6i] = _e48;
    let _e51 = in10_1;
    smoke_details[7i] = _e51;
    let _e54 = in11_1;
    smoke_details[8i] = _e54;
    let _e57 = in12_1;
    smoke_details[9i] = _e57;
    let _e79 = gl_VertexIndex_1;
    let _e81 = corners[_e79];
    let _e82 = in0_1;
    let _e83 = in1_1;
    let _e84 = in2_1;
    let _e85 = smoke_vertex(_e81, _e82, _e83, _e84);
    clip = _e85;
    let _e87 = clip;
    gl_Position = vec4<f32>(_e87.x, _e87.y, 0f, 1f);
    let _e93 = in0_1;
    out0_ = _e93;
    let _e94 = in1_1;
    out1_ = _e94;
    let _e95 = in2_1;
    out2_ = _e95;
    let _e96 = in3_1;
    out3_ = _e96;
    let _e97 = in4_1;
    out4_ = _e97;
    let _e98 = in5_1;
    out5_ = _e98;
    let _e99 = in6_1;
    out6_ = _e99;
    let _e100 = in7_1;
    out7_ = _e100;
    let _e101 = in8_1;
    out8_ = _e101;
    let _e102 = in9_1;
    out9_ = _e102;
    let _e103 = in10_1;
    out10_ = _e103;
    let _e104 = in11_1;
    out11_ = _e104;
    let _e105 = in12_1;
    out12_ = _e105;
    return;
}

@vertex 
fn main(@location(0) in0_: vec4<f32>, @location(1) in1_: vec4<f32>, @location(2) in2_: vec4<f32>, @location(3) in3_: vec4<f32>, @location(4) in4_: vec4<f32>, @location(5) in5_: vec4<f32>, @location(6) in6_: vec4<f32>, @location(7) in7_: vec4<f32>, @location(8) in8_: vec4<f32>, @location(9) in9_: vec4<f32>, @location(10) in10_: vec4<f32>, @location(11) in11_: vec4<f32>, @location(12) in12_: vec4<f32>, @builtin(vertex_index) gl_VertexIndex: u32) -> VertexOutput {
    in0_1 = in0_;
    in1_1 = in1_;
    in2_1 = in2_;
    in3_1 = in3_;
    in4_1 = in4_;
    in5_1 = in5_;
    in6_1 = in6_;
    in7_1 = in7_;
    in8_1 = in8_;
    in9_1 = in9_;
    in10_1 = in10_;
    in11_1 = in11_;
    in12_1 = in12_;
    gl_VertexIndex_1 = gl_VertexIndex;
    main_1();
    let _e29 = clip;
    let _e31 = out0_;
    let _e33 = out1_;
    let _e35 = out2_;
    let _e37 = out3_;
    let _e39 = out4_;
    let _e41 = out5_;
    let _e43 = out6_;
    let _e45 = out7_;
    let _e47 = out8_;
    let _e49 = out9_;
    let _e51 = out10_;
    let _e53 = out11_;
    let _e55 = out12_;
    let _e57 = gl_Position;
    return VertexOutput(_e29, _e31, _e33, _e35, _e37, _e39, _e41, _e43, _e45, _e47, _e49, _e51, _e53, _e55, _e57);
}
