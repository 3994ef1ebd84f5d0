// Written by `cargo xtask wgsl` from smoke-raster's GLSL. Do not edit.
struct SmokeUniforms {
    smoke_uniforms: array<vec4<f32>, 45>,
}

struct SmokeHit {
    spot: vec2<f32>,
    q: f32,
    share: f32,
    ends: vec2<f32>,
}

struct FragmentOutput {
    @location(0) color: vec4<f32>,
}

@group(0) @binding(0) 
var<uniform> global: SmokeUniforms;
var<private> clip_9: vec2<f32>;
var<private> in0_1: vec4<f32>;
var<private> in1_1: vec4<f32>;
var<private> in2_1: vec4<f32>;
var<private> color: vec4<f32>;
@group(0) @binding(1) 
var smoke_filter: sampler;
@group(0) @binding(2) 
var smoke_depth_buffer: texture_2d<f32>;
@group(0) @binding(8) 
var smoke_fourth: texture_2d<f32>;

fn smoke_flipped(uv: vec2<f32>) -> vec2<f32> {
    var uv_1: vec2<f32>;

    uv_1 = uv;
    let _e2 = uv_1;
    let _e5 = uv_1;
    return vec2<f32>(_e2.x, (1f - _e5.y));
}

fn smoke_read_scratch3_(uv_2: vec2<f32>) -> vec4<f32> {
    var uv_3: vec2<f32>;

    uv_3 = uv_2;
    let _e4 = uv_3;
    let _e5 = smoke_flipped(_e4);
    let _e7 = textureSampleLevel(smoke_fourth, smoke_filter, _e5, 0f);
    return _e7;
}

fn smoke_read_depth(uv_4: vec2<f32>) -> f32 {
    var uv_5: vec2<f32>;
    var size: vec2<f32>;

    uv_5 = uv_4;
    let _e4 = textureDimensions(smoke_depth_buffer, 0i);
    size = vec2<f32>(vec2<i32>(_e4));
    let _e8 = uv_5;
    let _e9 = smoke_flipped(_e8);
    let _e10 = size;
    let _e14 = size;
    let _e21 = textureLoad(smoke_depth_buffer, vec2<i32>(clamp((_e9 * _e10), vec2(0f), (_e14 - vec2(1f)))), 0i);
    return _e21.x;
}

fn smoke_ray(clip_1: vec2<f32>) -> vec2<f32> {
    var clip_2: vec2<f32>;

    clip_2 = clip_1;
    let _e4 = clip_2;
    let _e6 = global.smoke_uniforms[0];
    let _e10 = global.smoke_uniforms[0];
    return ((_e4 * _e6.xy) + _e10.zw);
}

fn smoke_spread(depth: f32) -> f32 {
    var depth_1: f32;
    var local: f32;

    depth_1 = depth;
    let _e5 = global.smoke_uniforms[1];
    if (_e5.x > 0.5f) {
        let _e9 = depth_1;
        local = _e9;
    } else {
        local = 1f;
    }
    let _e12 = local;
    return _e12;
}

fn smoke_flash(q: f32) -> vec3<f32> {
    var q_1: f32;
    var square: f32;

    q_1 = q;
    let _e4 = q_1;
    let _e5 = q_1;
    square = (_e4 * _e5);
    let _e9 = global.smoke_uniforms[6];
    let _e11 = square;
    let _e13 = global.smoke_uniforms[7];
    let _e15 = square;
    let _e17 = global.smoke_uniforms[8];
    let _e24 = global.smoke_uniforms[16];
    return ((_e9.xyz + (_e11 * (_e13.xyz + (_e15 * _e17.xyz)))) * _e24.y);
}

fn smoke_depth(uv_6: vec2<f32>) -> f32 {
    var uv_7: vec2<f32>;
    var value: f32;
    var decoding: vec4<f32>;
    var is_reversed: bool;
    var local_1: bool;

    uv_7 = uv_6;
    let _e6 = global.smoke_uniforms[1];
    if (_e6.w < 0.5f) {
        return 1000000000000000000f;
    }
    let _e10 = uv_7;
    let _e13 = global.smoke_uniforms[3];
    let _e18 = smoke_read_depth((_e10 - (vec2(0.25f) / _e13.zw)));
    value = _e18;
    let _e21 = global.smoke_uniforms[2];
    decoding = _e21.xyzw;
    let _e24 = decoding;
    let _e26 = decoding;
    let _e29 = decoding;
    let _e31 = decoding;
    is_reversed = ((_e24.x * _e26.w) < (_e29.y * _e31.z));
    let _e36 = is_reversed;
    if _e36 {
        let _e37 = value;
        local_1 = (_e37 <= 0f);
    } else {
        let _e40 = value;
        local_1 = (_e40 >= 1f);
    }
    let _e44 = local_1;
    if _e44 {
        return 1000000000000000000f;
    }
    let _e45 = decoding;
    let _e47 = value;
    let _e49 = decoding;
    let _e52 = decoding;
    let _e54 = value;
    let _e56 = decoding;
    return (((_e45.x * _e47) + _e49.y) / ((_e52.z * _e54) + _e56.w));
}

fn smoke_block_center(uv_8: vec2<f32>) -> vec2<f32> {
    var uv_9: vec2<f32>;

    uv_9 = uv_8;
    let _e4 = uv_9;
    let _e6 = global.smoke_uniforms[3];
    let _e13 = global.smoke_uniforms[3];
    let _e23 = global.smoke_uniforms[3];
    return ((clamp(floor((_e4 * _e6.xy)), vec2(0f), (_e13.xy - vec2(1f))) + vec2(0.5f)) / _e23.xy);
}

fn smoke_depth_in_block(center: vec2<f32>, pixel: vec2<f32>) -> f32 {
    var center_1: vec2<f32>;
    var pixel_1: vec2<f32>;

    center_1 = center;
    pixel_1 = pixel;
    let _e6 = center_1;
    let _e7 = pixel_1;
    let _e13 = global.smoke_uniforms[16];
    let _e19 = global.smoke_uniforms[3];
    let _e23 = smoke_depth((_e6 + (((_e7 + vec2(0.5f)) - vec2((0.5f * _e13.x))) / _e19.zw)));
    return _e23;
}

fn smoke_layer_depth(uv_10: vec2<f32>) -> f32 {
    var uv_11: vec2<f32>;
    var center_2: vec2<f32>;

    uv_11 = uv_10;
    let _e5 = global.smoke_uniforms[16];
    let _e8 = global.smoke_uniforms[1];
    if ((_e5.x * _e8.w) > 1.5f) {
        {
            let _e13 = uv_11;
            let _e14 = smoke_block_center(_e13);
            center_2 = _e14;
            let _e16 = center_2;
            let _e17 = center_2;
            let _e18 = smoke_read_scratch3_(_e17);
            let _e26 = smoke_depth_in_block(_e16, floor(((_e18.xy * 3f) + vec2(0.5f))));
            return _e26;
        }
    }
    let _e27 = uv_11;
    let _e28 = smoke_depth(_e27);
    return _e28;
}

fn smoke_share(profile: vec4<f32>, places: vec2<f32>) -> f32 {
    var profile_1: vec4<f32>;
    var places_1: vec2<f32>;
    var square_1: vec2<f32>;
    var shares: vec2<f32>;

    profile_1 = profile;
    places_1 = places;
    let _e4 = places_1;
    let _e5 = places_1;
    square_1 = (_e4 * _e5);
    let _e8 = places_1;
    let _e9 = profile_1;
    let _e11 = square_1;
    let _e12 = profile_1;
    let _e14 = square_1;
    let _e15 = profile_1;
    let _e17 = square_1;
    let _e18 = profile_1;
    shares = (_e8 * (vec2(_e9.x) + (_e11 * (vec2(_e12.y) + (_e14 * (vec2(_e15.z) + (_e17 * _e18.w)))))));
    let _e31 = shares;
    let _e33 = shares;
    return (_e31.y - _e33.x);
}

fn smoke_flat_hit(clip_3: vec2<f32>, spot: vec2<f32>) -> SmokeHit {
    var clip_4: vec2<f32>;
    var spot_1: vec2<f32>;
    var share: f32 = 1f;

    clip_4 = clip_3;
    spot_1 = spot;
    let _e6 = spot_1;
    let _e8 = spot_1;
    let _e9 = spot_1;
    let _e14 = share;
    return SmokeHit(_e6, max((1f - dot(_e8, _e9)), 0f), _e14, vec2(0f));
}

fn smoke_hit(clip_5: vec2<f32>, ball: vec4<f32>, profile_2: vec4<f32>) -> SmokeHit {
    var clip_6: vec2<f32>;
    var ball_1: vec4<f32>;
    var profile_3: vec4<f32>;
    var ray: vec2<f32>;
    var level: vec2<f32>;
    var lean: vec2<f32>;
    var secant: f32;
    var past: f32;
    var spot_2: vec2<f32>;
    var q_2: f32;
    var middle: f32;
    var half_chord: f32;
    var depth_per_half: f32;
    var ends: vec2<f32> = vec2<f32>(-1f, 1f);
    var weight: f32 = 1f;
    var share_1: f32;

    clip_6 = clip_5;
    ball_1 = ball;
    profile_3 = profile_2;
    let _e8 = clip_6;
    let _e9 = smoke_ray(_e8);
    ray = _e9;
    let _e11 = ray;
    let _e12 = ball_1;
    let _e14 = smoke_spread(_e12.z);
    let _e16 = ball_1;
    let _e19 = ball_1;
    level = (((_e11 * _e14) - _e16.xy) / vec2(_e19.w));
    let _e25 = global.smoke_uniforms[1];
    if (_e25.z < 0.5f) {
        let _e29 = clip_6;
        let _e30 = level;
        let _e31 = smoke_flat_hit(_e29, _e30);
        return _e31;
    }
    let _e32 = ray;
    let _e34 = global.smoke_uniforms[1];
    lean = (_e32 * _e34.x);
    let _e39 = lean;
    let _e40 = lean;
    secant = sqrt((1f + dot(_e39, _e40)));
    let _e45 = level;
    let _e46 = lean;
    let _e48 = secant;
    past = (dot(_e45, _e46) / _e48);
    let _e51 = level;
    let _e52 = lean;
    let _e53 = past;
    let _e54 = secant;
    spot_2 = (_e51 - (_e52 * (_e53 / (_e54 + 1f))));
    let _e62 = spot_2;
    let _e63 = spot_2;
    q_2 = max((1f - dot(_e62, _e63)), 0f);
    let _e69 = q_2;
    if (_e69 <= 0f) {
        let _e72 = spot_2;
        return SmokeHit(_e72, 0f, 0f, vec2(0f));
    }
    let _e78 = ball_1;
    let _e80 = ball_1;
    let _e82 = past;
    let _e84 = secant;
    middle = (_e78.z - ((_e80.w * _e82) / _e84));
    let _e88 = q_2;
    half_chord = sqrt(max(_e88, 0.000000000001f));
    let _e93 = ball_1;
    let _e95 = half_chord;
    let _e97 = secant;
    depth_per_half = ((_e93.w * _e95) / _e97);
    let _e107 = ends;
    let _e110 = global.smoke_uniforms[1];
    let _e112 = middle;
    let _e114 = depth_per_half;
    ends.x = min(max(_e107.x, ((_e110.y - _e112) / _e114)), 1f);
    let _e120 = ends;
    let _e122 = clip_6;
    let _e128 = smoke_layer_depth(((_e122 * 0.5f) + vec2(0.5f)));
    let _e129 = middle;
    let _e131 = depth_per_half;
    let _e134 = ends;
    ends.y = max(min(_e120.y, ((_e128 - _e129) / _e131)), _e134.x);
    let _e137 = profile_3;
    let _e138 = ends;
    let _e139 = smoke_share(_e137, _e138);
    share_1 = _e139;
    let _e141 = spot_2;
    let _e142 = q_2;
    let _e143 = share_1;
    let _e144 = weight;
    let _e148 = middle;
    let _e149 = ends;
    let _e150 = depth_per_half;
    return SmokeHit(_e141, _e142, max((_e143 * _e144), 0f), (vec2(_e148) + (_e149 * _e150)));
}

fn smoke_fragment(clip_7: vec2<f32>, a: vec4<f32>, b: vec4<f32>, c: vec4<f32>) -> vec4<f32> {
    var clip_8: vec2<f32>;
    var a_1: vec4<f32>;
    var b_1: vec4<f32>;
    var c_1: vec4<f32>;
    var hit: SmokeHit;
    var local_2: f32;
    var alpha: f32;

    clip_8 = clip_7;
    a_1 = a;
    b_1 = b;
    c_1 = c;
    let _e10 = clip_8;
    let _e11 = a_1;
    let _e13 = global.smoke_uniforms[4];
    let _e15 = smoke_hit(_e10, _e11, _e13.xyzw);
    hit = _e15;
    let _e17 = b_1;
    let _e20 = global.smoke_uniforms[5];
    let _e23 = hit;
    let _e26 = hit;
    let _e30 = global.smoke_uniforms[5];
    if (_e30.y > 2.5f) {
        let _e34 = hit;
        local_2 = _e34.q;
    } else {
        local_2 = 1f;
    }
    let _e38 = local_2;
    let _e40 = hit;
    alpha = (((((_e17.w * _e20.x) * _e23.q) * _e26.q) * _e38) * _e40.share);
    let _e44 = hit;
    let _e46 = smoke_flash(_e44.q);
    let _e52 = alpha;
    return (vec4<f32>(_e46.x, _e46.y, _e46.z, 0f) * _e52);
}

fn main_1() {
    let _e5 = clip_9;
    let _e6 = in0_1;
    let _e7 = in1_1;
    let _e8 = in2_1;
    let _e9 = smoke_fragment(_e5, _e6, _e7, _e8);
    color = _e9;
    return;
}

@fragment 
fn main(@location(0) clip: vec2<f32>, @location(1) in0_: vec4<f32>, @location(2) in1_: vec4<f32>, @location(3) in2_: vec4<f32>) -> FragmentOutput {
    clip_9 = clip;
    in0_1 = in0_;
    in1_1 = in1_;
    in2_1 = in2_;
    main_1();
    let _e9 = color;
    return FragmentOutput(_e9);
}
