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

fn smoke_quad_corner(corner_4: vec2<f32>, from_2: vec3<f32>, to_2: vec3<f32>) -> vec2<f32> {
    var corner_5: vec2<f32>;
    var from_3: vec3<f32>;
    var to_3: vec3<f32>;
    var sides: vec4<f32> = vec4<f32>(-1f, 1f, -1f, 1f);
    var x: vec4<f32>;
    var y: vec4<f32>;
    var z: vec4<f32>;
    var run_1: vec2<f32>;
    var local_3: vec2<f32>;
    var way: vec2<f32>;
    var along_1: vec4<f32>;
    var aside: vec4<f32>;
    var reach_2: vec2<f32>;

    corner_5 = corner_4;
    from_3 = from_2;
    to_3 = to_2;
    let _e15 = from_3;
    let _e16 = _e15.xx;
    let _e17 = to_3;
    let _e18 = _e17.xx;
    let _e24 = sides;
    let _e26 = smoke_details[1];
    let _e27 = _e26.xx;
    let _e29 = smoke_details[7];
    let _e30 = _e29.xx;
    x = (vec4<f32>(_e16.x, _e16.y, _e18.x, _e18.y) + (_e24 * vec4<f32>(_e27.x, _e27.y, _e30.x, _e30.y)));
    let _e39 = from_3;
    let _e40 = _e39.yy;
    let _e41 = to_3;
    let _e42 = _e41.yy;
    let _e48 = sides;
    let _e50 = smoke_details[1];
    let _e51 = _e50.yy;
    let _e53 = smoke_details[7];
    let _e54 = _e53.yy;
    y = (vec4<f32>(_e40.x, _e40.y, _e42.x, _e42.y) + (_e48 * vec4<f32>(_e51.x, _e51.y, _e54.x, _e54.y)));
    let _e63 = from_3;
    let _e64 = _e63.zz;
    let _e65 = to_3;
    let _e66 = _e65.zz;
    let _e72 = sides;
    let _e74 = smoke_details[1];
    let _e75 = _e74.zz;
    let _e77 = smoke_details[7];
    let _e78 = _e77.zz;
    z = (vec4<f32>(_e64.x, _e64.y, _e66.x, _e66.y) + (_e72 * vec4<f32>(_e75.x, _e75.y, _e78.x, _e78.y)));
    let _e88 = global.smoke_uniforms[1];
    if (_e88.x > 0.5f) {
        {
            let _e92 = z;
            let _e94 = z;
            let _e97 = z;
            let _e99 = z;
            let _e104 = global.smoke_uniforms[1];
            if (min(min(_e92.x, _e94.y), min(_e97.z, _e99.w)) < _e104.y) {
                let _e107 = corner_5;
                return _e107;
            }
            let _e108 = x;
            let _e109 = z;
            x = (_e108 / _e109);
            let _e111 = y;
            let _e112 = z;
            y = (_e111 / _e112);
        }
    }
    let _e114 = x;
    let _e116 = x;
    let _e119 = x;
    let _e122 = x;
    let _e125 = y;
    let _e127 = y;
    let _e130 = y;
    let _e133 = y;
    run_1 = vec2<f32>((((_e114.z + _e116.w) - _e119.x) - _e122.y), (((_e125.z + _e127.w) - _e130.x) - _e133.y));
    let _e138 = run_1;
    let _e141 = smoke_pixel();
    if (length(_e138) > (0.01f * _e141)) {
        let _e144 = run_1;
        local_3 = normalize(_e144);
    } else {
        local_3 = vec2<f32>(1f, 0f);
    }
    let _e150 = local_3;
    way = _e150;
    let _e152 = x;
    let _e153 = way;
    let _e156 = y;
    let _e157 = way;
    let _e161 = corner_5;
    along_1 = (((_e152 * _e153.x) + (_e156 * _e157.y)) * _e161.x);
    let _e165 = y;
    let _e166 = way;
    let _e169 = x;
    let _e170 = way;
    let _e174 = corner_5;
    aside = (((_e165 * _e166.x) - (_e169 * _e170.y)) * _e174.y);
    let _e178 = along_1;
    let _e180 = along_1;
    let _e183 = along_1;
    let _e185 = along_1;
    let _e189 = aside;
    let _e191 = aside;
    let _e194 = aside;
    let _e196 = aside;
    let _e201 = smoke_pixel();
    let _e204 = corner_5;
    reach_2 = ((vec2<f32>(max(max(_e178.x, _e180.y), max(_e183.z, _e185.w)), max(max(_e189.x, _e191.y), max(_e194.z, _e196.w))) + vec2(_e201)) * _e204);
    let _e207 = way;
    let _e208 = reach_2;
    let _e211 = way;
    let _e214 = way;
    let _e217 = reach_2;
    let _e221 = smoke_clip(((_e207 * _e208.x) + (vec2<f32>(-(_e211.y), _e214.x) * _e217.y)));
    return _e221;
}

fn smoke_vertex(corner_6: vec2<f32>, a: vec4<f32>, b: vec4<f32>, c: vec4<f32>) -> vec2<f32> {
    var corner_7: vec2<f32>;
    var a_1: vec4<f32>;
    var b_1: vec4<f32>;
    var c_1: vec4<f32>;

    corner_7 = corner_6;
    a_1 = a;
    b_1 = b;
    c_1 = c;
    let _e12 = smoke_details[0];
    if ((_e12.z + 0.5f) > 8f) {
        let _e17 = corner_7;
        let _e18 = a_1;
        let _e20 = c_1;
        let _e22 = smoke_quad_corner(_e17, _e18.xyz, _e20.xyz);
        return _e22;
    }
    let _e24 = smoke_details[0];
    if ((_e24.z + 0.5f) > 7f) {
        {
            let _e29 = corner_7;
            let _e30 = a_1;
            let _e32 = c_1;
            let _e35 = smoke_details[0];
            let _e39 = a_1;
            let _e41 = c_1;
            let _e44 = smoke_details[0];
            let _e48 = a_1;
            let _e50 = smoke_stroke_corner(_e29, mix(_e30.xyz, _e32.xyz, vec3(_e35.x)), mix(_e39.xyz, _e41.xyz, vec3(_e44.y)), _e48.w);
            return _e50;
        }
    }
    let _e51 = corner_7;
    let _e52 = a_1;
    let _e54 = a_1;
    let _e56 = smoke_corner(_e51, _e52.xyz, _e54.w);
    let _e57 = smoke_clip(_e56);
    return clamp(_e57, vec2(-1f), vec2(1f));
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
