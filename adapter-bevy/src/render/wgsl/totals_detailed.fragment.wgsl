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

struct SmokeTexel {
    thickness: f32,
    shape: vec3<f32>,
    hollowness: f32,
}

struct FragmentOutput {
    @location(0) color: vec4<f32>,
}

@group(0) @binding(0) 
var<uniform> global: SmokeUniforms;
var<private> smoke_details: array<vec4<f32>, 10>;
var<private> clip_25: vec2<f32>;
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
var<private> color_6: vec4<f32>;
@group(0) @binding(1) 
var smoke_filter: sampler;
@group(0) @binding(2) 
var smoke_depth_buffer: texture_2d<f32>;
@group(0) @binding(3) 
var smoke_atlas: texture_2d<f32>;
@group(0) @binding(4) 
var smoke_image: texture_2d<f32>;
@group(0) @binding(7) 
var smoke_third: texture_2d<f32>;
@group(0) @binding(8) 
var smoke_fourth: texture_2d<f32>;
@group(0) @binding(9) 
var smoke_sheet: texture_2d<f32>;

fn smoke_flipped(uv: vec2<f32>) -> vec2<f32> {
    var uv_1: vec2<f32>;

    uv_1 = uv;
    let _e2 = uv_1;
    let _e5 = uv_1;
    return vec2<f32>(_e2.x, (1f - _e5.y));
}

fn smoke_read_scratch2_(uv_2: vec2<f32>) -> vec4<f32> {
    var uv_3: vec2<f32>;

    uv_3 = uv_2;
    let _e4 = uv_3;
    let _e5 = smoke_flipped(_e4);
    let _e7 = textureSampleLevel(smoke_third, smoke_filter, _e5, 0f);
    return _e7;
}

fn smoke_read_scratch3_(uv_4: vec2<f32>) -> vec4<f32> {
    var uv_5: vec2<f32>;

    uv_5 = uv_4;
    let _e4 = uv_5;
    let _e5 = smoke_flipped(_e4);
    let _e7 = textureSampleLevel(smoke_fourth, smoke_filter, _e5, 0f);
    return _e7;
}

fn smoke_read_atlas(uv_6: vec2<f32>) -> vec4<f32> {
    var uv_7: vec2<f32>;

    uv_7 = uv_6;
    let _e4 = uv_7;
    let _e6 = textureSampleLevel(smoke_atlas, smoke_filter, _e4, 0f);
    return _e6;
}

fn smoke_read_image(uv_8: vec2<f32>) -> vec4<f32> {
    var uv_9: vec2<f32>;

    uv_9 = uv_8;
    let _e4 = uv_9;
    let _e6 = textureSampleLevel(smoke_image, smoke_filter, _e4, 0f);
    return _e6;
}

fn smoke_read_sheet(uv_10: vec2<f32>) -> vec4<f32> {
    var uv_11: vec2<f32>;

    uv_11 = uv_10;
    let _e4 = uv_11;
    let _e6 = textureSampleLevel(smoke_sheet, smoke_filter, _e4, 0f);
    return _e6;
}

fn smoke_read_depth(uv_12: vec2<f32>) -> f32 {
    var uv_13: vec2<f32>;
    var size: vec2<f32>;

    uv_13 = uv_12;
    let _e4 = textureDimensions(smoke_depth_buffer, 0i);
    size = vec2<f32>(vec2<i32>(_e4));
    let _e8 = uv_13;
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

fn smoke_pixel() -> f32 {
    var size_1: vec2<f32>;

    let _e4 = global.smoke_uniforms[0];
    let _e9 = global.smoke_uniforms[3];
    size_1 = ((2f * abs(_e4.xy)) / _e9.xy);
    let _e13 = size_1;
    let _e15 = size_1;
    return min(_e13.x, _e15.y);
}

fn smoke_smooth(share: f32) -> f32 {
    var share_1: f32;

    share_1 = share;
    let _e4 = share_1;
    return smoothstep(0f, 1f, _e4);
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

fn smoke_depth(uv_14: vec2<f32>) -> f32 {
    var uv_15: vec2<f32>;
    var value: f32;
    var decoding: vec4<f32>;
    var is_reversed: bool;
    var local_1: bool;

    uv_15 = uv_14;
    let _e6 = global.smoke_uniforms[1];
    if (_e6.w < 0.5f) {
        return 1000000000000000000f;
    }
    let _e10 = uv_15;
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

fn smoke_block_center(uv_16: vec2<f32>) -> vec2<f32> {
    var uv_17: vec2<f32>;

    uv_17 = uv_16;
    let _e4 = uv_17;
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

fn smoke_layer_depth(uv_18: vec2<f32>) -> f32 {
    var uv_19: vec2<f32>;
    var center_2: vec2<f32>;

    uv_19 = uv_18;
    let _e5 = global.smoke_uniforms[16];
    let _e8 = global.smoke_uniforms[1];
    if ((_e5.x * _e8.w) > 1.5f) {
        {
            let _e13 = uv_19;
            let _e14 = smoke_block_center(_e13);
            center_2 = _e14;
            let _e16 = center_2;
            let _e17 = center_2;
            let _e18 = smoke_read_scratch3_(_e17);
            let _e26 = smoke_depth_in_block(_e16, floor(((_e18.xy * 3f) + vec2(0.5f))));
            return _e26;
        }
    }
    let _e27 = uv_19;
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

fn smoke_across_cuts(vector: vec3<f32>) -> vec4<f32> {
    var vector_1: vec3<f32>;

    vector_1 = vector;
    let _e3 = vector_1;
    let _e5 = smoke_details[2];
    let _e8 = vector_1;
    let _e10 = smoke_details[3];
    let _e13 = vector_1;
    let _e15 = smoke_details[4];
    let _e18 = vector_1;
    let _e20 = smoke_details[5];
    return vec4<f32>(dot(_e3, _e5.xyz), dot(_e8, _e10.xyz), dot(_e13, _e15.xyz), dot(_e18, _e20.xyz));
}

fn smoke_kept(gaps: vec4<f32>) -> f32 {
    var gaps_1: vec4<f32>;
    var kept: vec4<f32>;

    gaps_1 = gaps;
    let _e7 = gaps_1;
    let _e9 = smoke_details[2];
    let _e12 = smoke_details[3];
    let _e15 = smoke_details[4];
    let _e18 = smoke_details[5];
    kept = smoothstep(vec4(0f), vec4(1f), (_e7 * vec4<f32>(_e9.w, _e12.w, _e15.w, _e18.w)));
    let _e24 = kept;
    let _e26 = kept;
    let _e29 = kept;
    let _e32 = kept;
    return (((_e24.x * _e26.y) * _e29.z) * _e32.w);
}

fn smoke_holes(clip_3: vec2<f32>) -> vec3<f32> {
    var clip_4: vec2<f32>;

    clip_4 = clip_3;
    let _e6 = global.smoke_uniforms[16];
    let _e11 = smoke_details[0];
    let _e16 = smoke_details[0];
    if ((_e6.w < 0.5f) || !(((_e11.w - (2f * floor(((0.5f * _e16.w) + 0.25f)))) > 0.5f))) {
        return vec3(0f);
    }
    let _e30 = clip_4;
    let _e36 = smoke_read_scratch2_(((_e30 * 0.5f) + vec2(0.5f)));
    return _e36.xyz;
}

fn smoke_flat_hit(clip_5: vec2<f32>, spot: vec2<f32>) -> SmokeHit {
    var clip_6: vec2<f32>;
    var spot_1: vec2<f32>;
    var share_2: f32 = 1f;
    var local_2: f32;

    clip_6 = clip_5;
    spot_1 = spot;
    let _e6 = clip_6;
    let _e7 = smoke_holes(_e6);
    if (_e7.x > 0.5f) {
        local_2 = 0f;
    } else {
        let _e13 = spot_1;
        let _e18 = smoke_across_cuts(vec3<f32>(_e13.x, _e13.y, 0f));
        let _e21 = smoke_kept((vec4(1f) - _e18));
        local_2 = _e21;
    }
    let _e23 = local_2;
    share_2 = _e23;
    let _e24 = spot_1;
    let _e26 = spot_1;
    let _e27 = spot_1;
    let _e32 = share_2;
    return SmokeHit(_e24, max((1f - dot(_e26, _e27)), 0f), _e32, vec2(0f));
}

fn smoke_hit(clip_7: vec2<f32>, ball: vec4<f32>, profile_2: vec4<f32>) -> SmokeHit {
    var clip_8: vec2<f32>;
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
    var paces: vec4<f32>;
    var gaps_2: vec4<f32>;
    var approaches: vec4<f32>;
    var reaches: vec4<f32>;
    var is_ahead: vec4<f32>;
    var fars: vec4<f32>;
    var nears: vec4<f32>;
    var share_3: f32;
    var holes: vec3<f32>;
    var stretch: vec2<f32>;

    clip_8 = clip_7;
    ball_1 = ball;
    profile_3 = profile_2;
    let _e8 = clip_8;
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
        let _e29 = clip_8;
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
    let _e106 = lean;
    let _e111 = secant;
    let _e114 = smoke_across_cuts((vec3<f32>(_e106.x, _e106.y, 1f) / vec3(_e111)));
    paces = _e114;
    let _e117 = level;
    let _e122 = smoke_across_cuts(vec3<f32>(_e117.x, _e117.y, 0f));
    let _e125 = past;
    let _e126 = paces;
    gaps_2 = ((vec4(1f) - _e122) + (_e125 * _e126));
    let _e130 = paces;
    let _e131 = half_chord;
    approaches = (_e130 * _e131);
    let _e134 = gaps_2;
    let _e135 = approaches;
    reaches = clamp((_e134 / max(abs(_e135), vec4(0.000000000001f))), vec4(-2f), vec4(2f));
    let _e148 = approaches;
    is_ahead = step(vec4(0f), _e148);
    let _e154 = reaches;
    let _e155 = is_ahead;
    fars = mix(vec4(1f), _e154, _e155);
    let _e158 = reaches;
    let _e162 = is_ahead;
    nears = mix(-(_e158), vec4(-1f), _e162);
    let _e166 = nears;
    let _e168 = nears;
    let _e171 = nears;
    let _e173 = nears;
    ends.x = max(max(max(_e166.x, _e168.y), max(_e171.z, _e173.w)), -1f);
    let _e180 = fars;
    let _e182 = fars;
    let _e185 = fars;
    let _e187 = fars;
    ends.y = min(min(min(_e180.x, _e182.y), min(_e185.z, _e187.w)), 1f);
    let _e193 = gaps_2;
    let _e194 = approaches;
    let _e196 = ends;
    let _e198 = ends;
    let _e204 = smoke_kept((_e193 - (_e194 * (0.5f * (_e196.x + _e198.y)))));
    weight = _e204;
    let _e206 = ends;
    let _e209 = global.smoke_uniforms[1];
    let _e211 = middle;
    let _e213 = depth_per_half;
    ends.x = min(max(_e206.x, ((_e209.y - _e211) / _e213)), 1f);
    let _e219 = ends;
    let _e221 = clip_8;
    let _e227 = smoke_layer_depth(((_e221 * 0.5f) + vec2(0.5f)));
    let _e228 = middle;
    let _e230 = depth_per_half;
    let _e233 = ends;
    ends.y = max(min(_e219.y, ((_e227 - _e228) / _e230)), _e233.x);
    let _e236 = profile_3;
    let _e237 = ends;
    let _e238 = smoke_share(_e236, _e237);
    share_3 = _e238;
    let _e240 = clip_8;
    let _e241 = smoke_holes(_e240);
    holes = _e241;
    let _e243 = holes;
    if (_e243.x > 0f) {
        {
            let _e248 = global.smoke_uniforms[17];
            let _e251 = global.smoke_uniforms[17];
            let _e254 = global.smoke_uniforms[17];
            let _e257 = holes;
            let _e260 = holes;
            stretch = (vec2(_e248.x) + (((_e251.y - _e254.x) * _e257.yz) / vec2(_e260.x)));
            let _e267 = share_3;
            let _e268 = profile_3;
            let _e269 = stretch;
            let _e270 = middle;
            let _e273 = depth_per_half;
            let _e276 = ends;
            let _e278 = ends;
            let _e283 = smoke_share(_e268, clamp(((_e269 - vec2(_e270)) / vec2(_e273)), vec2(_e276.x), vec2(_e278.y)));
            share_3 = (_e267 - _e283);
        }
    }
    let _e285 = spot_2;
    let _e286 = q_2;
    let _e287 = share_3;
    let _e288 = weight;
    let _e292 = middle;
    let _e293 = ends;
    let _e294 = depth_per_half;
    return SmokeHit(_e285, _e286, max((_e287 * _e288), 0f), (vec2(_e292) + (_e293 * _e294)));
}

fn smoke_spot_at(point: vec3<f32>, normal: vec3<f32>, place: vec4<f32>, cone: vec4<f32>, sharpness: f32) -> f32 {
    var point_1: vec3<f32>;
    var normal_1: vec3<f32>;
    var place_1: vec4<f32>;
    var cone_1: vec4<f32>;
    var sharpness_1: f32;
    var offset: vec3<f32>;
    var square_2: f32;
    var way: vec3<f32>;
    var fade: f32;
    var within: f32;

    point_1 = point;
    normal_1 = normal;
    place_1 = place;
    cone_1 = cone;
    sharpness_1 = sharpness;
    let _e12 = point_1;
    let _e13 = place_1;
    offset = (_e12 - _e13.xyz);
    let _e17 = offset;
    let _e18 = offset;
    square_2 = dot(_e17, _e18);
    let _e21 = offset;
    let _e22 = square_2;
    way = (_e21 * inverseSqrt(max(_e22, 0.000000000001f)));
    let _e29 = square_2;
    let _e30 = place_1;
    fade = max((1f - (_e29 * _e30.w)), 0f);
    let _e37 = way;
    let _e38 = cone_1;
    let _e41 = cone_1;
    let _e44 = sharpness_1;
    let _e46 = smoke_smooth(((dot(_e37, _e38.xyz) - _e41.w) * _e44));
    within = _e46;
    let _e48 = fade;
    let _e49 = fade;
    let _e51 = within;
    let _e53 = within;
    let _e55 = way;
    let _e56 = normal_1;
    return ((((_e48 * _e49) * _e51) * _e53) * (0.75f - (dot(_e55, _e56) * 0.75f)));
}

fn smoke_spot(share_4: f32, middle_1: vec3<f32>, spread: vec3<f32>, normal_2: vec3<f32>, place_2: vec4<f32>, cone_2: vec4<f32>, color: vec4<f32>) -> vec3<f32> {
    var share_5: f32;
    var middle_2: vec3<f32>;
    var spread_1: vec3<f32>;
    var normal_3: vec3<f32>;
    var place_3: vec4<f32>;
    var cone_3: vec4<f32>;
    var color_1: vec4<f32>;
    var taken: f32;

    share_5 = share_4;
    middle_2 = middle_1;
    spread_1 = spread;
    normal_3 = normal_2;
    place_3 = place_2;
    cone_3 = cone_2;
    color_1 = color;
    let _e14 = share_5;
    if (_e14 <= 0f) {
        return vec3(0f);
    }
    let _e19 = middle_2;
    let _e20 = spread_1;
    let _e22 = normal_3;
    let _e23 = place_3;
    let _e24 = cone_3;
    let _e25 = color_1;
    let _e27 = smoke_spot_at((_e19 - _e20), _e22, _e23, _e24, _e25.w);
    let _e28 = middle_2;
    let _e29 = normal_3;
    let _e30 = place_3;
    let _e31 = cone_3;
    let _e32 = color_1;
    let _e34 = smoke_spot_at(_e28, _e29, _e30, _e31, _e32.w);
    let _e36 = middle_2;
    let _e37 = spread_1;
    let _e39 = normal_3;
    let _e40 = place_3;
    let _e41 = cone_3;
    let _e42 = color_1;
    let _e44 = smoke_spot_at((_e36 + _e37), _e39, _e40, _e41, _e42.w);
    taken = ((_e27 + _e34) + _e44);
    let _e47 = color_1;
    let _e49 = taken;
    let _e50 = share_5;
    return (_e47.xyz * ((_e49 * _e50) / 3f));
}

fn smoke_spots(clip_9: vec2<f32>, ends_1: vec2<f32>, normal_4: vec3<f32>) -> vec3<f32> {
    var clip_10: vec2<f32>;
    var ends_2: vec2<f32>;
    var normal_5: vec3<f32>;
    var ray_1: vec2<f32>;
    var depth_2: f32;
    var middle_3: vec3<f32>;
    var spread_2: vec3<f32>;

    clip_10 = clip_9;
    ends_2 = ends_1;
    normal_5 = normal_4;
    let _e10 = clip_10;
    let _e11 = smoke_ray(_e10);
    ray_1 = _e11;
    let _e14 = ends_2;
    let _e16 = ends_2;
    depth_2 = (0.5f * (_e14.x + _e16.y));
    let _e21 = ray_1;
    let _e22 = depth_2;
    let _e23 = smoke_spread(_e22);
    let _e24 = (_e21 * _e23);
    let _e25 = depth_2;
    middle_3 = vec3<f32>(_e24.x, _e24.y, _e25);
    let _e30 = ray_1;
    let _e32 = global.smoke_uniforms[1];
    let _e34 = (_e30 * _e32.x);
    let _e39 = ends_2;
    let _e41 = ends_2;
    spread_2 = (vec3<f32>(_e34.x, _e34.y, 1f) * ((_e39.y - _e41.x) * 0.25f));
    let _e48 = smoke_details[9];
    let _e50 = middle_3;
    let _e51 = spread_2;
    let _e52 = normal_5;
    let _e54 = global.smoke_uniforms[26];
    let _e56 = global.smoke_uniforms[27];
    let _e58 = global.smoke_uniforms[28];
    let _e59 = smoke_spot(_e48.x, _e50, _e51, _e52, _e54, _e56, _e58);
    let _e61 = smoke_details[9];
    let _e63 = middle_3;
    let _e64 = spread_2;
    let _e65 = normal_5;
    let _e67 = global.smoke_uniforms[29];
    let _e69 = global.smoke_uniforms[30];
    let _e71 = global.smoke_uniforms[31];
    let _e72 = smoke_spot(_e61.y, _e63, _e64, _e65, _e67, _e69, _e71);
    let _e75 = smoke_details[9];
    let _e77 = middle_3;
    let _e78 = spread_2;
    let _e79 = normal_5;
    let _e81 = global.smoke_uniforms[32];
    let _e83 = global.smoke_uniforms[33];
    let _e85 = global.smoke_uniforms[34];
    let _e86 = smoke_spot(_e75.z, _e77, _e78, _e79, _e81, _e83, _e85);
    let _e89 = smoke_details[9];
    let _e91 = middle_3;
    let _e92 = spread_2;
    let _e93 = normal_5;
    let _e95 = global.smoke_uniforms[35];
    let _e97 = global.smoke_uniforms[36];
    let _e99 = global.smoke_uniforms[37];
    let _e100 = smoke_spot(_e89.w, _e91, _e92, _e93, _e95, _e97, _e99);
    return (((_e59 + _e72) + _e86) + _e100);
}

fn smoke_flat_light(clip_11: vec2<f32>, hit: SmokeHit) -> vec3<f32> {
    var clip_12: vec2<f32>;
    var hit_1: SmokeHit;

    clip_12 = clip_11;
    hit_1 = hit;
    let _e8 = global.smoke_uniforms[16];
    if (_e8.z > 0.5f) {
        let _e13 = smoke_details[6];
        let _e15 = clip_12;
        let _e16 = hit_1;
        let _e20 = smoke_spots(_e15, _e16.ends, vec3(0f));
        return sqrt((_e13.xyz + _e20));
    }
    return vec3(1f);
}

fn smoke_texel(hit_2: SmokeHit, a: vec4<f32>, c: vec4<f32>) -> SmokeTexel {
    var hit_3: SmokeHit;
    var a_1: vec4<f32>;
    var c_1: vec4<f32>;
    var angle: f32;
    var turn: mat2x2<f32>;
    var cells: vec2<f32> = vec2<f32>(4f, 4f);
    var variant: f32;
    var row: f32;
    var cell: vec2<f32>;
    var texel: vec4<f32>;
    var age: f32;
    var radius: f32;
    var grain: f32;
    var thickness: f32;
    var shape: vec3<f32>;

    hit_3 = hit_2;
    a_1 = a;
    c_1 = c;
    let _e14 = c_1;
    angle = (6.2831855f * fract(_e14.x));
    let _e19 = angle;
    let _e21 = angle;
    let _e23 = angle;
    let _e26 = angle;
    let _e32 = global.smoke_uniforms[10];
    let _e33 = _e32.xy;
    let _e35 = global.smoke_uniforms[10];
    let _e36 = _e35.zw;
    turn = (mat2x2<f32>(vec2<f32>(cos(_e19), sin(_e21)), vec2<f32>(-(sin(_e23)), cos(_e26))) * mat2x2<f32>(vec2<f32>(_e33.x, _e33.y), vec2<f32>(_e36.x, _e36.y)));
    let _e50 = c_1;
    variant = floor((_e50.y + 0.5f));
    let _e56 = variant;
    let _e59 = cells;
    row = floor(((_e56 + 0.5f) / _e59.x));
    let _e64 = variant;
    let _e65 = row;
    let _e66 = cells;
    let _e70 = row;
    cell = vec2<f32>((_e64 - (_e65 * _e66.x)), _e70);
    let _e73 = cell;
    let _e74 = turn;
    let _e75 = hit_3;
    let _e89 = cells;
    let _e91 = smoke_read_atlas((((_e73 + (clamp((_e74 * _e75.spot), vec2(-1f), vec2(1f)) * 0.5f)) + vec2(0.5f)) / _e89));
    texel = _e91;
    let _e93 = c_1;
    age = clamp(_e93.z, 0f, 1f);
    let _e99 = a_1;
    let _e101 = smoke_pixel();
    let _e102 = a_1;
    let _e105 = global.smoke_uniforms[1];
    let _e108 = smoke_spread(max(_e102.z, _e105.y));
    radius = (_e99.w / (_e101 * _e108));
    let _e112 = radius;
    grain = clamp(((_e112 - 2f) / 8f), 0f, 1f);
    let _e120 = hit_3;
    let _e123 = hit_3;
    let _e126 = texel;
    let _e128 = grain;
    let _e130 = age;
    let _e132 = age;
    thickness = max((mix(((0.85f * _e120.q) * _e123.q), _e126.x, _e128) - ((0.35f * _e130) * _e132)), 0f);
    let _e138 = texel;
    let _e143 = turn;
    let _e144 = ((_e138.yz - vec2(0.5f)) * _e143);
    let _e145 = texel;
    let _e152 = grain;
    shape = (vec3<f32>(_e144.x, _e144.y, (_e145.w - 0.5f)) * _e152);
    let _e155 = thickness;
    let _e156 = shape;
    let _e158 = age;
    let _e163 = shape;
    return SmokeTexel(_e155, (_e156 * (1f - (0.4f * _e158))), (1f - (_e163.z * 1.3f)));
}

fn smoke_facing(texel_1: SmokeTexel, spot_3: vec2<f32>, light: vec2<f32>) -> f32 {
    var texel_2: SmokeTexel;
    var spot_4: vec2<f32>;
    var light_1: vec2<f32>;

    texel_2 = texel_1;
    spot_4 = spot_3;
    light_1 = light;
    let _e8 = texel_2;
    let _e10 = light_1;
    let _e12 = (_e10 * 2f);
    let _e17 = spot_4;
    let _e18 = light_1;
    return (dot(_e8.shape, vec3<f32>(_e12.x, _e12.y, 0.6f)) + (0.3f * dot(_e17, _e18)));
}

fn smoke_relief_light(relief: f32, density: f32) -> f32 {
    var relief_1: f32;
    var density_1: f32;
    var deepened: f32;

    relief_1 = relief;
    density_1 = density;
    let _e7 = relief_1;
    deepened = (_e7 * 3f);
    let _e11 = deepened;
    let _e13 = deepened;
    let _e14 = deepened;
    let _e16 = density_1;
    return (0.53f + ((0.5f * _e11) * inverseSqrt((((_e13 * _e14) + _e16) + 0.05f))));
}

fn smoke_own(column: f32) -> vec3<f32> {
    var column_1: f32;

    column_1 = column;
    let _e5 = column_1;
    let _e12 = smoke_details[0];
    let _e21 = global.smoke_uniforms[19];
    let _e25 = smoke_read_image(vec2<f32>(((_e5 + 0.5f) / 8f), ((floor(((0.5f * _e12.w) + 0.25f)) - 0.5f) / _e21.w)));
    return _e25.xyz;
}

fn smoke_fire(glow: f32) -> vec3<f32> {
    var glow_1: f32;
    var steps: vec4<f32>;
    var warm: vec3<f32>;

    glow_1 = glow;
    let _e7 = smoke_details[0];
    if (floor(((0.5f * _e7.w) + 0.25f)) > 0.5f) {
        let _e16 = glow_1;
        let _e18 = smoke_own((4f * _e16));
        return _e18;
    }
    let _e19 = glow_1;
    steps = clamp((vec4((_e19 * 4f)) - vec4<f32>(0f, 1f, 2f, 3f)), vec4(0f), vec4(1f));
    let _e36 = global.smoke_uniforms[11];
    let _e39 = global.smoke_uniforms[12];
    let _e41 = steps;
    let _e46 = global.smoke_uniforms[13];
    let _e48 = steps;
    warm = mix(mix(_e36.xyz, _e39.xyz, vec3(_e41.x)), _e46.xyz, vec3(_e48.y));
    let _e53 = warm;
    let _e55 = global.smoke_uniforms[14];
    let _e57 = steps;
    let _e62 = global.smoke_uniforms[15];
    let _e64 = steps;
    return mix(mix(_e53, _e55.xyz, vec3(_e57.z)), _e62.xyz, vec3(_e64.w));
}

fn smoke_burn(color_2: vec4<f32>, own: f32, heat: f32, light_2: f32) -> vec4<f32> {
    var color_3: vec4<f32>;
    var own_1: f32;
    var heat_1: f32;
    var light_3: f32;
    var glow_2: f32;
    var fire: vec3<f32>;
    var smoke: vec3<f32>;

    color_3 = color_2;
    own_1 = own;
    heat_1 = heat;
    light_3 = light_2;
    let _e16 = heat_1;
    let _e18 = light_3;
    let _e23 = light_3;
    glow_2 = min(((1f - exp((-(_e16) * (0.4f + _e18)))) * (0.64f + (0.54f * _e23))), 1f);
    let _e30 = glow_2;
    let _e31 = smoke_fire(_e30);
    fire = _e31;
    let _e34 = fire;
    let _e37 = color_3;
    let _e41 = glow_2;
    smoke = (((vec3(1f) - _e34) * _e37.xyz) * max((1f - (_e41 * 1.8f)), 0f));
    let _e48 = fire;
    let _e50 = global.smoke_uniforms[16];
    let _e52 = glow_2;
    let _e53 = glow_2;
    let _e56 = own_1;
    let _e59 = color_3;
    let _e64 = smoke;
    let _e65 = ((_e48 * (_e50.y * mix((((_e52 * _e53) * 0.55f) * _e56), 1f, _e59.w))) + _e64);
    let _e66 = color_3;
    return vec4<f32>(_e65.x, _e65.y, _e65.z, _e66.w);
}

fn smoke_stroke(clip_13: vec2<f32>, a_2: vec4<f32>, b: vec4<f32>, c_2: vec4<f32>, scene: f32) -> vec2<f32> {
    var clip_14: vec2<f32>;
    var a_3: vec4<f32>;
    var b_1: vec4<f32>;
    var c_3: vec4<f32>;
    var scene_1: f32;
    var ray_2: vec2<f32>;
    var start: vec2<f32>;
    var run: vec2<f32>;
    var along: f32;
    var depth_3: f32;
    var pixel_2: f32;
    var offset_1: f32;
    var coverage: f32;

    clip_14 = clip_13;
    a_3 = a_2;
    b_1 = b;
    c_3 = c_2;
    scene_1 = scene;
    let _e12 = clip_14;
    let _e13 = smoke_ray(_e12);
    ray_2 = _e13;
    let _e15 = a_3;
    let _e17 = ray_2;
    let _e18 = a_3;
    let _e20 = smoke_spread(_e18.z);
    start = (_e15.xy - (_e17 * _e20));
    let _e24 = c_3;
    let _e26 = a_3;
    let _e29 = ray_2;
    let _e31 = global.smoke_uniforms[1];
    let _e33 = c_3;
    let _e35 = a_3;
    run = ((_e24.xy - _e26.xy) - (_e29 * (_e31.x * (_e33.z - _e35.z))));
    let _e42 = start;
    let _e43 = run;
    let _e46 = run;
    let _e47 = run;
    along = clamp((-(dot(_e42, _e43)) / max(dot(_e46, _e47), 0.00000000000000000001f)), 0f, 1f);
    let _e56 = a_3;
    let _e58 = c_3;
    let _e60 = along;
    depth_3 = mix(_e56.z, _e58.z, _e60);
    let _e63 = depth_3;
    let _e64 = a_3;
    let _e67 = scene_1;
    if ((_e63 - _e64.w) > _e67) {
        let _e69 = along;
        return vec2<f32>(_e69, 0f);
    }
    let _e72 = smoke_pixel();
    let _e73 = depth_3;
    let _e74 = smoke_spread(_e73);
    pixel_2 = (_e72 * _e74);
    let _e77 = start;
    let _e78 = run;
    let _e79 = along;
    offset_1 = length((_e77 + (_e78 * _e79)));
    let _e84 = a_3;
    let _e86 = offset_1;
    let _e88 = pixel_2;
    let _e92 = a_3;
    let _e94 = offset_1;
    let _e96 = pixel_2;
    coverage = (min(((_e84.w - _e86) / _e88), 0.5f) + min(((_e92.w + _e94) / _e96), 0.5f));
    let _e102 = along;
    let _e103 = b_1;
    let _e105 = coverage;
    return vec2<f32>(_e102, (_e103.w * max(_e105, 0f)));
}

fn smoke_end(ray_3: vec2<f32>, middle_4: vec3<f32>, across: vec3<f32>) -> vec4<f32> {
    var ray_4: vec2<f32>;
    var middle_5: vec3<f32>;
    var across_1: vec3<f32>;

    ray_4 = ray_3;
    middle_5 = middle_4;
    across_1 = across;
    let _e8 = ray_4;
    let _e9 = middle_5;
    let _e11 = smoke_spread(_e9.z);
    let _e13 = middle_5;
    let _e15 = ((_e8 * _e11) - _e13.xy);
    let _e16 = across_1;
    let _e18 = ray_4;
    let _e20 = global.smoke_uniforms[1];
    let _e22 = across_1;
    let _e26 = (_e16.xy - (_e18 * (_e20.x * _e22.z)));
    return vec4<f32>(_e15.x, _e15.y, _e26.x, _e26.y);
}

fn smoke_quad(clip_15: vec2<f32>, a_4: vec4<f32>, b_2: vec4<f32>, c_4: vec4<f32>) -> vec4<f32> {
    var clip_16: vec2<f32>;
    var a_5: vec4<f32>;
    var b_3: vec4<f32>;
    var c_5: vec4<f32>;
    var ray_5: vec2<f32>;
    var first: vec4<f32>;
    var last: vec4<f32>;
    var before: f32;
    var after: f32;
    var along_1: f32;
    var line: vec4<f32>;
    var across_2: f32;
    var depth_4: f32;
    var gaps_3: vec4<f32>;
    var kept_1: vec4<f32>;
    var room: f32;
    var share_6: f32;
    var texel_3: vec2<f32>;
    var color_4: vec4<f32>;
    var local_3: f32;

    clip_16 = clip_15;
    a_5 = a_4;
    b_3 = b_2;
    c_5 = c_4;
    let _e11 = clip_16;
    let _e17 = smoke_block_center(((_e11 * 0.5f) + vec2(0.5f)));
    let _e23 = smoke_ray(((_e17 * 2f) - vec2(1f)));
    ray_5 = _e23;
    let _e25 = ray_5;
    let _e26 = a_5;
    let _e29 = smoke_details[1];
    let _e31 = smoke_end(_e25, _e26.xyz, _e29.xyz);
    first = _e31;
    let _e33 = ray_5;
    let _e34 = c_5;
    let _e37 = smoke_details[7];
    let _e39 = smoke_end(_e33, _e34.xyz, _e37.xyz);
    last = _e39;
    let _e41 = first;
    let _e43 = first;
    let _e46 = first;
    let _e48 = first;
    before = ((_e41.x * _e43.w) - (_e46.y * _e48.z));
    let _e53 = last;
    let _e55 = last;
    let _e58 = last;
    let _e60 = last;
    after = ((_e53.x * _e55.w) - (_e58.y * _e60.z));
    let _e65 = before;
    let _e68 = after;
    if ((_e65 >= 0f) == (_e68 >= 0f)) {
        return vec4(0f);
    }
    let _e74 = before;
    let _e75 = before;
    let _e76 = after;
    along_1 = (_e74 / (_e75 - _e76));
    let _e80 = first;
    let _e81 = last;
    let _e82 = along_1;
    line = mix(_e80, _e81, vec4(_e82));
    let _e86 = line;
    let _e88 = line;
    let _e91 = line;
    let _e93 = line;
    across_2 = (dot(_e86.xy, _e88.zw) / max(dot(_e91.zw, _e93.zw), 0.000000000000000000000000000001f));
    let _e100 = a_5;
    let _e102 = c_5;
    let _e104 = along_1;
    let _e106 = across_2;
    let _e108 = smoke_details[1];
    let _e111 = smoke_details[7];
    let _e113 = along_1;
    depth_4 = (mix(_e100.z, _e102.z, _e104) + (_e106 * mix(_e108.z, _e111.z, _e113)));
    let _e118 = across_2;
    let _e123 = global.smoke_uniforms[1];
    let _e127 = depth_4;
    let _e129 = global.smoke_uniforms[1];
    if ((abs(_e118) >= 1f) || ((_e123.z > 0.5f) && (_e127 < _e129.y))) {
        return vec4(0f);
    }
    let _e137 = smoke_details[2];
    let _e140 = smoke_details[3];
    let _e143 = smoke_details[4];
    let _e146 = smoke_details[5];
    let _e149 = ray_5;
    let _e150 = depth_4;
    let _e151 = smoke_spread(_e150);
    let _e152 = (_e149 * _e151);
    let _e153 = depth_4;
    let _e157 = smoke_across_cuts(vec3<f32>(_e152.x, _e152.y, _e153));
    gaps_3 = (vec4<f32>(_e137.w, _e140.w, _e143.w, _e146.w) - _e157);
    let _e164 = gaps_3;
    kept_1 = smoothstep(vec4(0f), vec4(1f), _e164);
    let _e167 = clip_16;
    let _e173 = smoke_layer_depth(((_e167 * 0.5f) + vec2(0.5f)));
    let _e174 = depth_4;
    let _e177 = smoke_details[1];
    let _e181 = smoke_details[7];
    room = min(((_e173 - _e174) + _e177.w), _e181.w);
    let _e185 = kept_1;
    let _e187 = kept_1;
    let _e190 = kept_1;
    let _e193 = kept_1;
    let _e196 = room;
    let _e201 = smoke_details[7];
    share_6 = (((((_e185.x * _e187.y) * _e190.z) * _e193.w) * max(_e196, 0f)) / _e201.w);
    let _e206 = smoke_details[8];
    let _e209 = smoke_details[8];
    let _e211 = along_1;
    let _e213 = across_2;
    let _e220 = smoke_details[9];
    let _e223 = smoke_details[9];
    texel_3 = clamp(mix(_e206.xy, _e209.zw, vec2<f32>(_e211, ((0.5f * _e213) + 0.5f))), _e220.xy, _e223.zw);
    let _e227 = c_5;
    if (_e227.w > 0.5f) {
        let _e231 = texel_3;
        texel_3 = (floor(_e231) + vec2(0.5f));
    }
    let _e236 = texel_3;
    let _e238 = global.smoke_uniforms[19];
    let _e242 = smoke_read_sheet((_e236 / vec2(_e238.z)));
    let _e243 = b_3;
    let _e245 = smoke_details[6];
    let _e246 = along_1;
    let _e250 = share_6;
    color_4 = ((_e242 * mix(_e243, _e245, vec4(_e246))) * _e250);
    let _e253 = color_4;
    let _e255 = a_5;
    if (_e255.w > 0.5f) {
        let _e260 = global.smoke_uniforms[16];
        local_3 = _e260.y;
    } else {
        local_3 = 1f;
    }
    let _e264 = local_3;
    let _e265 = (_e253.xyz * _e264);
    let _e266 = color_4;
    return vec4<f32>(_e265.x, _e265.y, _e265.z, _e266.w);
}

fn smoke_billow_light(clip_17: vec2<f32>, hit_4: SmokeHit, texel_4: SmokeTexel, alpha: f32) -> vec3<f32> {
    var clip_18: vec2<f32>;
    var hit_5: SmokeHit;
    var texel_5: SmokeTexel;
    var alpha_1: f32;
    var bend: vec2<f32>;
    var normal_6: vec3<f32>;
    var wrapped: f32;
    var rim: f32;
    var direct: vec3<f32>;

    clip_18 = clip_17;
    hit_5 = hit_4;
    texel_5 = texel_4;
    alpha_1 = alpha;
    let _e14 = texel_5;
    let _e19 = hit_5;
    let _e24 = smoke_details[6];
    let _e27 = smoke_details[7];
    bend = (((_e14.shape.xy * 4.8f) + (_e19.spot * 0.5f)) + (vec2<f32>(_e24.w, _e27.w) * 0.6f));
    let _e33 = bend;
    normal_6 = normalize(vec3<f32>(_e33.x, _e33.y, -0.7f));
    let _e42 = normal_6;
    let _e44 = smoke_details[8];
    wrapped = (0.5f + (0.5f * dot(_e42, _e44.xyz)));
    let _e51 = alpha_1;
    let _e54 = smoke_details[8];
    rim = ((1f - _e51) * max(_e54.z, 0f));
    let _e61 = smoke_details[7];
    let _e63 = wrapped;
    let _e64 = wrapped;
    let _e67 = rim;
    let _e68 = rim;
    direct = (_e61.xyz * (((_e63 * _e64) * 1.25f) + ((_e67 * _e68) * 2.5f)));
    let _e75 = smoke_details[6];
    let _e77 = direct;
    let _e79 = clip_18;
    let _e80 = hit_5;
    let _e82 = normal_6;
    let _e84 = alpha_1;
    let _e89 = smoke_spots(_e79, _e80.ends, (_e82 * min((2f * _e84), 1f)));
    let _e92 = texel_5;
    return (((_e75.xyz + _e77) + _e89) * (1f + (_e92.shape.z * 1.4f)));
}

fn smoke_by_layer(bottom: vec4<f32>, sprite: vec4<f32>, top: vec4<f32>) -> vec3<f32> {
    var bottom_1: vec4<f32>;
    var sprite_1: vec4<f32>;
    var top_1: vec4<f32>;
    var local_4: vec3<f32>;
    var local_5: vec3<f32>;

    bottom_1 = bottom;
    sprite_1 = sprite;
    top_1 = top;
    let _e10 = smoke_details[0];
    if ((_e10.z + 0.5f) < 5f) {
        let _e15 = bottom_1;
        local_5 = _e15.xyz;
    } else {
        let _e18 = smoke_details[0];
        if ((_e18.z + 0.5f) < 6f) {
            let _e23 = sprite_1;
            local_4 = _e23.xyz;
        } else {
            let _e25 = top_1;
            local_4 = _e25.xyz;
        }
        let _e28 = local_4;
        local_5 = _e28;
    }
    let _e30 = local_5;
    return _e30;
}

fn smoke_billow(clip_19: vec2<f32>, hit_6: SmokeHit, a_6: vec4<f32>, b_4: vec4<f32>, c_6: vec4<f32>) -> vec4<f32> {
    var clip_20: vec2<f32>;
    var hit_7: SmokeHit;
    var a_7: vec4<f32>;
    var b_5: vec4<f32>;
    var c_7: vec4<f32>;
    var texel_6: SmokeTexel;
    var alpha_2: f32;
    var shaded: vec3<f32>;
    var lit: vec3<f32>;
    var relief_2: f32;
    var color_5: vec3<f32>;
    var smoke_1: vec4<f32>;
    var own_2: f32;
    var aside: vec2<f32>;
    var near: f32;
    var heat_2: f32;

    clip_20 = clip_19;
    hit_7 = hit_6;
    a_7 = a_6;
    b_5 = b_4;
    c_7 = c_6;
    let _e15 = hit_7;
    let _e16 = a_7;
    let _e17 = c_7;
    let _e18 = smoke_texel(_e15, _e16, _e17);
    texel_6 = _e18;
    let _e21 = texel_6;
    let _e24 = hit_7;
    let _e27 = b_5;
    alpha_2 = (1f - exp(((-(_e21.thickness) * _e24.share) * _e27.w)));
    let _e34 = global.smoke_uniforms[20];
    let _e36 = global.smoke_uniforms[22];
    let _e38 = global.smoke_uniforms[24];
    let _e39 = smoke_by_layer(_e34, _e36, _e38);
    let _e40 = b_5;
    shaded = (_e39 * _e40.xyz);
    let _e45 = global.smoke_uniforms[21];
    let _e47 = global.smoke_uniforms[23];
    let _e49 = global.smoke_uniforms[25];
    let _e50 = smoke_by_layer(_e45, _e47, _e49);
    let _e51 = b_5;
    lit = (_e50 * _e51.xyz);
    let _e55 = texel_6;
    let _e56 = hit_7;
    let _e59 = global.smoke_uniforms[9];
    let _e61 = smoke_facing(_e55, _e56.spot, _e59.xy);
    let _e62 = texel_6;
    let _e65 = smoke_relief_light((_e61 * _e62.thickness), 0.35f);
    relief_2 = _e65;
    let _e67 = shaded;
    let _e68 = lit;
    let _e69 = relief_2;
    color_5 = mix(_e67, _e68, vec3(_e69));
    let _e74 = global.smoke_uniforms[16];
    if (_e74.z > 0.5f) {
        let _e78 = shaded;
        let _e79 = lit;
        let _e83 = clip_20;
        let _e84 = hit_7;
        let _e85 = texel_6;
        let _e86 = alpha_2;
        let _e87 = smoke_billow_light(_e83, _e84, _e85, _e86);
        color_5 = (mix(_e78, _e79, vec3(0.8f)) * sqrt(max(_e87, vec3(0f))));
    }
    let _e93 = color_5;
    let _e98 = clamp(_e93, vec3(0f), vec3(1f));
    let _e104 = alpha_2;
    smoke_1 = (vec4<f32>(_e98.x, _e98.y, _e98.z, 1f) * _e104);
    let _e107 = c_7;
    if (_e107.w <= 0f) {
        let _e111 = smoke_1;
        return _e111;
    }
    let _e112 = texel_6;
    let _e114 = texel_6;
    let _e117 = c_7;
    own_2 = ((_e112.thickness * _e114.thickness) * _e117.w);
    let _e121 = hit_7;
    let _e124 = smoke_details[1];
    aside = (_e121.spot - _e124.xy);
    let _e129 = aside;
    let _e130 = aside;
    let _e133 = smoke_details[1];
    near = max((1f - (dot(_e129, _e130) * _e133.z)), 0f);
    let _e140 = own_2;
    let _e142 = texel_6;
    let _e145 = near;
    let _e147 = near;
    let _e149 = near;
    let _e151 = near;
    let _e154 = smoke_details[1];
    heat_2 = (_e140 + (((((mix(0.6f, 1f, _e142.thickness) * _e145) * _e147) * _e149) * _e151) * _e154.w));
    let _e159 = smoke_1;
    let _e160 = own_2;
    let _e161 = hit_7;
    let _e164 = heat_2;
    let _e168 = heat_2;
    let _e169 = texel_6;
    let _e172 = relief_2;
    let _e173 = smoke_burn(_e159, ((_e160 * _e161.share) / max(_e164, 0.000000001f)), (_e168 * _e169.hollowness), _e172);
    return _e173;
}

fn smoke_own_flash(q_3: f32) -> vec3<f32> {
    var q_4: f32;

    q_4 = q_3;
    let _e7 = smoke_details[0];
    if (floor(((0.5f * _e7.w) + 0.25f)) < 0.5f) {
        let _e15 = q_4;
        let _e16 = smoke_flash(_e15);
        return _e16;
    }
    let _e18 = smoke_own(5f);
    let _e19 = q_4;
    let _e20 = q_4;
    let _e23 = smoke_own(6f);
    let _e24 = q_4;
    let _e25 = q_4;
    let _e28 = smoke_own(7f);
    let _e34 = global.smoke_uniforms[16];
    return ((_e18 + ((_e19 * _e20) * (_e23 + ((_e24 * _e25) * _e28)))) * _e34.y);
}

fn smoke_stamp(clip_21: vec2<f32>, a_8: vec4<f32>, b_6: vec4<f32>, c_8: vec4<f32>) -> vec4<f32> {
    var clip_22: vec2<f32>;
    var a_9: vec4<f32>;
    var b_7: vec4<f32>;
    var c_9: vec4<f32>;
    var material: f32;
    var is_tight: bool;
    var local_6: vec4<f32>;
    var hit_8: SmokeHit;
    var local_7: f32;
    var alpha_3: f32;

    clip_22 = clip_21;
    a_9 = a_8;
    b_7 = b_6;
    c_9 = c_8;
    let _e15 = smoke_details[0];
    material = (_e15.z + 0.5f);
    let _e20 = material;
    let _e22 = material;
    is_tight = ((_e20 > 1f) && (_e22 < 4f));
    let _e26 = clip_22;
    let _e27 = a_9;
    let _e28 = is_tight;
    if _e28 {
        let _e30 = global.smoke_uniforms[18];
        local_6 = _e30.xyzw;
    } else {
        let _e33 = global.smoke_uniforms[4];
        local_6 = _e33.xyzw;
    }
    let _e36 = local_6;
    let _e37 = smoke_hit(_e26, _e27, _e36);
    hit_8 = _e37;
    let _e39 = hit_8;
    let _e41 = hit_8;
    if ((_e39.q * _e41.share) <= 0f) {
        return vec4(0f);
    }
    let _e48 = material;
    if (_e48 > 4f) {
        let _e50 = clip_22;
        let _e51 = hit_8;
        let _e52 = a_9;
        let _e53 = b_7;
        let _e54 = c_9;
        let _e55 = smoke_billow(_e50, _e51, _e52, _e53, _e54);
        return _e55;
    }
    let _e56 = b_7;
    let _e58 = hit_8;
    let _e61 = hit_8;
    let _e64 = is_tight;
    if _e64 {
        let _e65 = hit_8;
        local_7 = _e65.q;
    } else {
        local_7 = 1f;
    }
    let _e69 = local_7;
    let _e71 = hit_8;
    alpha_3 = ((((_e56.w * _e58.q) * _e61.q) * _e69) * _e71.share);
    let _e75 = material;
    if (_e75 > 3f) {
        let _e77 = hit_8;
        let _e79 = smoke_own_flash(_e77.q);
        let _e85 = alpha_3;
        return (vec4<f32>(_e79.x, _e79.y, _e79.z, 0f) * _e85);
    }
    let _e87 = b_7;
    let _e89 = clip_22;
    let _e90 = hit_8;
    let _e91 = smoke_flat_light(_e89, _e90);
    let _e95 = min((_e87.xyz * _e91), vec3(1f));
    let _e101 = alpha_3;
    return (vec4<f32>(_e95.x, _e95.y, _e95.z, 1f) * _e101);
}

fn smoke_fragment(clip_23: vec2<f32>, a_10: vec4<f32>, b_8: vec4<f32>, c_10: vec4<f32>) -> vec4<f32> {
    var clip_24: vec2<f32>;
    var a_11: vec4<f32>;
    var b_9: vec4<f32>;
    var c_11: vec4<f32>;
    var material_1: f32;
    var span: vec2<f32>;
    var whole: vec4<f32>;
    var stroke: vec2<f32>;
    var is_here: bool;
    var local_8: f32;
    var part: vec4<f32>;
    var added: f32;

    clip_24 = clip_23;
    a_11 = a_10;
    b_9 = b_8;
    c_11 = c_10;
    let _e17 = smoke_details[0];
    material_1 = (_e17.z + 0.5f);
    let _e23 = smoke_details[0];
    span = _e23.xy;
    let _e27 = material_1;
    if (_e27 > 8f) {
        {
            let _e29 = clip_24;
            let _e30 = a_11;
            let _e31 = b_9;
            let _e32 = c_11;
            let _e33 = smoke_quad(_e29, _e30, _e31, _e32);
            whole = _e33;
        }
    } else {
        let _e34 = material_1;
        if (_e34 > 7f) {
            {
                let _e36 = clip_24;
                let _e37 = a_11;
                let _e38 = b_9;
                let _e39 = c_11;
                let _e40 = clip_24;
                let _e46 = smoke_layer_depth(((_e40 * 0.5f) + vec2(0.5f)));
                let _e47 = smoke_stroke(_e36, _e37, _e38, _e39, _e46);
                stroke = _e47;
                let _e49 = stroke;
                let _e51 = span;
                let _e54 = stroke;
                let _e56 = span;
                let _e59 = span;
                is_here = ((_e49.x >= _e51.x) && ((_e54.x < _e56.y) || (_e59.y > 0.999999f)));
                let _e66 = b_9;
                let _e69 = global.smoke_uniforms[16];
                let _e71 = (_e66.xyz * _e69.y);
                let _e77 = is_here;
                if _e77 {
                    let _e78 = stroke;
                    local_8 = _e78.y;
                } else {
                    local_8 = 0f;
                }
                let _e82 = local_8;
                whole = (vec4<f32>(_e71.x, _e71.y, _e71.z, 1f) * _e82);
                span = vec2<f32>(0f, 1f);
            }
        } else {
            {
                let _e87 = clip_24;
                let _e88 = a_11;
                let _e89 = b_9;
                let _e90 = c_11;
                let _e91 = smoke_stamp(_e87, _e88, _e89, _e90);
                whole = _e91;
            }
        }
    }
    let _e92 = whole;
    let _e93 = span;
    let _e95 = span;
    let _e99 = whole;
    let _e101 = span;
    part = (_e92 * ((_e93.y - _e95.x) / max((1f - (_e99.w * _e101.x)), 0.000001f)));
    let _e110 = whole;
    let _e112 = span;
    let _e114 = span;
    added = (_e110.w * (_e112.y - _e114.x));
    let _e119 = material_1;
    if (_e119 < 1f) {
        let _e121 = added;
        return vec4<f32>(_e121, 0f, 0f, 0f);
    }
    let _e126 = material_1;
    let _e128 = material_1;
    if ((_e126 > 2f) && (_e128 < 3f)) {
        let _e132 = added;
        return vec4<f32>(0f, _e132, 0f, 0f);
    }
    let _e139 = part;
    let _e147 = global.smoke_uniforms[5];
    return vec4<f32>(0f, 0f, (-(log(max((1f - _e139.w), 0.0001f))) / _e147.w), 0f);
}

fn main_1() {
    let _e18 = in3_1;
    smoke_details[0i] = _e18;
    let _e21 = in4_1;
    smoke_details[1i] = _e21;
    let _e24 = in5_1;
    smoke_details[2i] = _e24;
    let _e27 = in6_1;
    smoke_details[3i] = _e27;
    let _e30 = in7_1;
    smoke_details[4i] = _e30;
    let _e33 = in8_1;
    smoke_details[5i] = _e33;
    let _e36 = in9_1;
    smoke_details[6i] = _e36;
    let _e39 = in10_1;
    smoke_details[7i] = _e39;
    let _e42 = in11_1;
    smoke_details[8i] = _e42;
    let _e45 = in12_1;
    smoke_details[9i] = _e45;
    let _e46 = clip_25;
    let _e47 = in0_1;
    let _e48 = in1_1;
    let _e49 = in2_1;
    let _e50 = smoke_fragment(_e46, _e47, _e48, _e49);
    color_6 = _e50;
    return;
}

@fragment 
fn main(@location(0) clip: vec2<f32>, @location(1) in0_: vec4<f32>, @location(2) in1_: vec4<f32>, @location(3) in2_: vec4<f32>, @location(4) in3_: vec4<f32>, @location(5) in4_: vec4<f32>, @location(6) in5_: vec4<f32>, @location(7) in6_: vec4<f32>, @location(8) in7_: vec4<f32>, @location(9) in8_: vec4<f32>, @location(10) in9_: vec4<f32>, @location(11) in10_: vec4<f32>, @location(12) in11_: vec4<f32>, @location(13) in12_: vec4<f32>) -> FragmentOutput {
    clip_25 = clip;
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
    main_1();
    let _e29 = color_6;
    return FragmentOutput(_e29);
}
