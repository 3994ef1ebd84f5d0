// Written by `cargo xtask wgsl` from smoke-raster's GLSL. Do not edit.
struct SmokeUniforms {
    smoke_uniforms: array<vec4<f32>, 45>,
}

struct FragmentOutput {
    @location(0) color: vec4<f32>,
}

@group(0) @binding(0) 
var<uniform> global: SmokeUniforms;
var<private> clip_5: vec2<f32>;
var<private> in0_1: vec4<f32>;
var<private> in1_1: vec4<f32>;
var<private> in2_1: vec4<f32>;
var<private> color: vec4<f32>;

fn smoke_ray(clip_1: vec2<f32>) -> vec2<f32> {
    var clip_2: vec2<f32>;

    clip_2 = clip_1;
    let _e4 = clip_2;
    let _e6 = global.smoke_uniforms[0];
    let _e10 = global.smoke_uniforms[0];
    return ((_e4 * _e6.xy) + _e10.zw);
}

fn smoke_fragment(clip_3: vec2<f32>, a: vec4<f32>, b: vec4<f32>, c: vec4<f32>) -> vec4<f32> {
    var clip_4: vec2<f32>;
    var a_1: vec4<f32>;
    var b_1: vec4<f32>;
    var c_1: vec4<f32>;
    var ray: vec2<f32>;
    var len: f32;
    var axis: vec3<f32>;
    var offset: vec3<f32>;
    var direction: vec3<f32>;
    var along: f32;
    var pace: f32;
    var aside: vec3<f32>;
    var drift: vec3<f32>;
    var speed: f32;
    var nearest: f32;
    var gap: vec3<f32>;
    var reach: f32;
    var local: f32;
    var caps: vec2<f32>;
    var enters: f32;
    var leaves: f32;
    var share: f32;
    var local_1: f32;
    var weight: f32;
    var ends: vec2<f32>;

    clip_4 = clip_3;
    a_1 = a;
    b_1 = b;
    c_1 = c;
    let _e10 = clip_4;
    let _e11 = smoke_ray(_e10);
    ray = _e11;
    let _e13 = a_1;
    let _e15 = c_1;
    len = distance(_e13.xyz, _e15.xyz);
    let _e19 = c_1;
    let _e21 = a_1;
    let _e24 = len;
    axis = ((_e19.xyz - _e21.xyz) / vec3(_e24));
    let _e28 = ray;
    let _e31 = global.smoke_uniforms[1];
    let _e34 = (_e28 * (1f - _e31.x));
    let _e39 = a_1;
    offset = (vec3<f32>(_e34.x, _e34.y, 0f) - _e39.xyz);
    let _e43 = ray;
    let _e45 = global.smoke_uniforms[1];
    let _e47 = (_e43 * _e45.x);
    direction = vec3<f32>(_e47.x, _e47.y, 1f);
    let _e53 = offset;
    let _e54 = axis;
    along = dot(_e53, _e54);
    let _e57 = direction;
    let _e58 = axis;
    pace = dot(_e57, _e58);
    let _e61 = offset;
    let _e62 = axis;
    let _e63 = along;
    aside = (_e61 - (_e62 * _e63));
    let _e67 = direction;
    let _e68 = axis;
    let _e69 = pace;
    drift = (_e67 - (_e68 * _e69));
    let _e73 = drift;
    let _e74 = drift;
    speed = max(dot(_e73, _e74), 0.000000000001f);
    let _e79 = aside;
    let _e80 = drift;
    let _e83 = speed;
    nearest = (-(dot(_e79, _e80)) / _e83);
    let _e86 = aside;
    let _e87 = drift;
    let _e88 = nearest;
    gap = (_e86 + (_e87 * _e88));
    let _e92 = a_1;
    let _e94 = a_1;
    let _e97 = gap;
    let _e98 = gap;
    let _e103 = speed;
    reach = sqrt((max(((_e92.w * _e94.w) - dot(_e97, _e98)), 0f) / _e103));
    let _e107 = along;
    let _e109 = len;
    let _e110 = along;
    let _e113 = pace;
    if (abs(_e113) > 0.000000000001f) {
        let _e117 = pace;
        local = _e117;
    } else {
        local = 0.000000000001f;
    }
    let _e120 = local;
    caps = (vec2<f32>(-(_e107), (_e109 - _e110)) / vec2(_e120));
    let _e124 = nearest;
    let _e125 = reach;
    let _e127 = caps;
    let _e129 = caps;
    let _e134 = global.smoke_uniforms[17];
    enters = max(max((_e124 - _e125), min(_e127.x, _e129.y)), _e134.x);
    let _e138 = nearest;
    let _e139 = reach;
    let _e141 = caps;
    let _e143 = caps;
    let _e148 = global.smoke_uniforms[17];
    leaves = min(min((_e138 + _e139), max(_e141.x, _e143.y)), _e148.y);
    let _e152 = enters;
    let _e153 = leaves;
    if (_e152 >= _e153) {
        return vec4(0f);
    }
    let _e158 = global.smoke_uniforms[1];
    if (_e158.z < 0.5f) {
        return vec4(1f);
    }
    let _e164 = leaves;
    let _e165 = enters;
    let _e168 = global.smoke_uniforms[17];
    share = min(((_e164 - _e165) / _e168.z), 1f);
    let _e175 = global.smoke_uniforms[5];
    if (_e175.w > 1.5f) {
        let _e180 = share;
        local_1 = (0.5f * _e180);
    } else {
        let _e183 = share;
        let _e185 = share;
        let _e187 = share;
        local_1 = (((400f * _e183) * _e185) * _e187);
    }
    let _e190 = local_1;
    weight = _e190;
    let _e192 = enters;
    let _e193 = leaves;
    let _e196 = global.smoke_uniforms[17];
    let _e201 = global.smoke_uniforms[17];
    let _e204 = global.smoke_uniforms[17];
    ends = ((vec2<f32>(_e192, _e193) - vec2(_e196.x)) / vec2((_e201.y - _e204.x)));
    let _e211 = ends;
    let _e216 = weight;
    return (vec4<f32>(1f, _e211.x, _e211.y, 0f) * _e216);
}

fn main_1() {
    let _e5 = clip_5;
    let _e6 = in0_1;
    let _e7 = in1_1;
    let _e8 = in2_1;
    let _e9 = smoke_fragment(_e5, _e6, _e7, _e8);
    color = _e9;
    return;
}

@fragment 
fn main(@location(0) clip: vec2<f32>, @location(1) in0_: vec4<f32>, @location(2) in1_: vec4<f32>, @location(3) in2_: vec4<f32>) -> FragmentOutput {
    clip_5 = clip;
    in0_1 = in0_;
    in1_1 = in1_;
    in2_1 = in2_;
    main_1();
    let _e9 = color;
    return FragmentOutput(_e9);
}
