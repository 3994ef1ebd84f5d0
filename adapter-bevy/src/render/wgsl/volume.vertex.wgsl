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
    @builtin(position) gl_Position: vec4<f32>,
}

@group(0) @binding(0) 
var<uniform> global: SmokeUniforms;
var<private> smoke_details: array<vec4<f32>, 2>;
var<private> in0_1: vec4<f32>;
var<private> in1_1: vec4<f32>;
var<private> in2_1: vec4<f32>;
var<private> in3_1: vec4<f32>;
var<private> in4_1: vec4<f32>;
var<private> clip: vec2<f32>;
var<private> out0_: vec4<f32>;
var<private> out1_: vec4<f32>;
var<private> out2_: vec4<f32>;
var<private> out3_: vec4<f32>;
var<private> out4_: vec4<f32>;
var<private> gl_VertexIndex_1: u32;
var<private> gl_Position: vec4<f32>;

fn smoke_pixel() -> f32 {
    var size: vec2<f32>;

    let _e4 = global.smoke_uniforms[0];
    let _e9 = global.smoke_uniforms[3];
    size = ((2f * abs(_e4.xy)) / _e9.xy);
    let _e13 = size;
    let _e15 = size;
    return min(_e13.x, _e15.y);
}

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

fn smoke_stroke_corner(corner_2: vec2<f32>, from_: vec3<f32>, to: vec3<f32>, radius_4: f32) -> vec2<f32> {
    var corner_3: vec2<f32>;
    var from_1: vec3<f32>;
    var to_1: vec3<f32>;
    var radius_5: f32;
    var first: vec4<f32>;
    var last: vec4<f32>;
    var reach_1: f32;
    var start: vec2<f32>;
    var end: vec2<f32>;
    var local_1: vec2<f32>;
    var along: vec2<f32>;
    var local_2: vec2<f32>;

    corner_3 = corner_2;
    from_1 = from_;
    to_1 = to;
    radius_5 = radius_4;
    let _e12 = from_1;
    let _e13 = radius_5;
    let _e14 = smoke_corner(vec2(-1f), _e12, _e13);
    let _e17 = from_1;
    let _e18 = radius_5;
    let _e19 = smoke_corner(vec2(1f), _e17, _e18);
    first = vec4<f32>(_e14.x, _e14.y, _e19.x, _e19.y);
    let _e28 = to_1;
    let _e29 = radius_5;
    let _e30 = smoke_corner(vec2(-1f), _e28, _e29);
    let _e33 = to_1;
    let _e34 = radius_5;
    let _e35 = smoke_corner(vec2(1f), _e33, _e34);
    last = vec4<f32>(_e30.x, _e30.y, _e35.x, _e35.y);
    let _e43 = first;
    let _e45 = first;
    let _e48 = last;
    let _e50 = last;
    let _e56 = smoke_pixel();
    reach_1 = ((0.5f * max(distance(_e43.xy, _e45.zw), distance(_e48.xy, _e50.zw))) + (2f * _e56));
    let _e60 = reach_1;
    let _e62 = global.smoke_uniforms[0];
    if (_e60 > length(_e62.xy)) {
        let _e66 = corner_3;
        return _e66;
    }
    let _e68 = first;
    let _e70 = first;
    start = (0.5f * (_e68.xy + _e70.zw));
    let _e76 = last;
    let _e78 = last;
    end = (0.5f * (_e76.xy + _e78.zw));
    let _e83 = start;
    let _e84 = end;
    let _e87 = smoke_pixel();
    if (distance(_e83, _e84) > (0.01f * _e87)) {
        let _e90 = end;
        let _e91 = start;
        local_1 = normalize((_e90 - _e91));
    } else {
        local_1 = vec2<f32>(1f, 0f);
    }
    let _e98 = local_1;
    along = _e98;
    let _e100 = corner_3;
    if (_e100.x < 0f) {
        let _e104 = start;
        local_2 = _e104;
    } else {
        let _e105 = end;
        local_2 = _e105;
    }
    let _e107 = local_2;
    let _e108 = reach_1;
    let _e109 = corner_3;
    let _e111 = along;
    let _e113 = corner_3;
    let _e115 = along;
    let _e118 = along;
    let _e125 = smoke_clip((_e107 + (_e108 * ((_e109.x * _e111) + (_e113.y * vec2<f32>(-(_e115.y), _e118.x))))));
    return _e125;
}

fn smoke_vertex(corner_4: vec2<f32>, a: vec4<f32>, b: vec4<f32>, c: vec4<f32>) -> vec2<f32> {
    var corner_5: vec2<f32>;
    var a_1: vec4<f32>;
    var b_1: vec4<f32>;
    var c_1: vec4<f32>;

    corner_5 = corner_4;
    a_1 = a;
    b_1 = b;
    c_1 = c;
    let _e11 = smoke_details[0];
    if ((_e11.z + 0.5f) > 7f) {
        {
            let _e16 = corner_5;
            let _e17 = a_1;
            let _e19 = c_1;
            let _e22 = smoke_details[0];
            let _e26 = a_1;
            let _e28 = c_1;
            let _e31 = smoke_details[0];
            let _e35 = a_1;
            let _e37 = smoke_stroke_corner(_e16, mix(_e17.xyz, _e19.xyz, vec3(_e22.x)), mix(_e26.xyz, _e28.xyz, vec3(_e31.y)), _e35.w);
            return _e37;
        }
    }
    let _e38 = corner_5;
    let _e39 = a_1;
    let _e41 = a_1;
    let _e43 = smoke_corner(_e38, _e39.xyz, _e41.w);
    let _e44 = smoke_clip(_e43);
    return clamp(_e44, vec2(-1f), vec2(1f));
}

fn main_1() {
    var corners: array<vec2<f32>, 6> = array<vec2<f32>, 6>(vec2<f32>(-1f, -1f), vec2<f32>(1f, -1f), vec2<f32>(1f, 1f), vec2<f32>(-1f, -1f), vec2<f32>(1f, 1f), vec2<f32>(-1f, 1f));

    let _e14 = in3_1;
    smoke_details[0i] = _e14;
    let _e17 = in4_1;
    smoke_details[1i] = _e17;
    let _e39 = gl_VertexIndex_1;
    let _e41 = corners[_e39];
    let _e42 = in0_1;
    let _e43 = in1_1;
    let _e44 = in2_1;
    let _e45 = smoke_vertex(_e41, _e42, _e43, _e44);
    clip = _e45;
    let _e47 = clip;
    gl_Position = vec4<f32>(_e47.x, _e47.y, 0f, 1f);
    let _e53 = in0_1;
    out0_ = _e53;
    let _e54 = in1_1;
    out1_ = _e54;
    let _e55 = in2_1;
    out2_ = _e55;
    let _e56 = in3_1;
    out3_ = _e56;
    let _e57 = in4_1;
    out4_ = _e57;
    return;
}

@vertex 
fn main(@location(0) in0_: vec4<f32>, @location(1) in1_: vec4<f32>, @location(2) in2_: vec4<f32>, @location(3) in3_: vec4<f32>, @location(4) in4_: vec4<f32>, @builtin(vertex_index) gl_VertexIndex: u32) -> VertexOutput {
    in0_1 = in0_;
    in1_1 = in1_;
    in2_1 = in2_;
    in3_1 = in3_;
    in4_1 = in4_;
    gl_VertexIndex_1 = gl_VertexIndex;
    main_1();
    let _e13 = clip;
    let _e15 = out0_;
    let _e17 = out1_;
    let _e19 = out2_;
    let _e21 = out3_;
    let _e23 = out4_;
    let _e25 = gl_Position;
    return VertexOutput(_e13, _e15, _e17, _e19, _e21, _e23, _e25);
}
