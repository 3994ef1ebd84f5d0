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
var<private> smoke_details: array<vec4<f32>, 10>;
var<private> clip_15: vec2<f32>;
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
var<private> color_2: vec4<f32>;
@group(0) @binding(1) 
var smoke_filter: sampler;
@group(0) @binding(2) 
var smoke_depth_buffer: texture_2d<f32>;
@group(0) @binding(7) 
var smoke_third: texture_2d<f32>;
@group(0) @binding(8) 
var smoke_fourth: texture_2d<f32>;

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

fn smoke_read_depth(uv_6: vec2<f32>) -> f32 {
    var uv_7: vec2<f32>;
    var size: vec2<f32>;

    uv_7 = uv_6;
    let _e4 = textureDimensions(smoke_depth_buffer, 0i);
    size = vec2<f32>(vec2<i32>(_e4));
    let _e8 = uv_7;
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

fn smoke_smooth(share: f32) -> f32 {
    var share_1: f32;

    share_1 = share;
    let _e4 = share_1;
    return smoothstep(0f, 1f, _e4);
}

fn smoke_depth(uv_8: vec2<f32>) -> f32 {
    var uv_9: vec2<f32>;
    var value: f32;
    var decoding: vec4<f32>;
    var is_reversed: bool;
    var local_1: bool;

    uv_9 = uv_8;
    let _e6 = global.smoke_uniforms[1];
    if (_e6.w < 0.5f) {
        return 1000000000000000000f;
    }
    let _e10 = uv_9;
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

fn smoke_block_center(uv_10: vec2<f32>) -> vec2<f32> {
    var uv_11: vec2<f32>;

    uv_11 = uv_10;
    let _e4 = uv_11;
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

fn smoke_layer_depth(uv_12: vec2<f32>) -> f32 {
    var uv_13: vec2<f32>;
    var center_2: vec2<f32>;

    uv_13 = uv_12;
    let _e5 = global.smoke_uniforms[16];
    let _e8 = global.smoke_uniforms[1];
    if ((_e5.x * _e8.w) > 1.5f) {
        {
            let _e13 = uv_13;
            let _e14 = smoke_block_center(_e13);
            center_2 = _e14;
            let _e16 = center_2;
            let _e17 = center_2;
            let _e18 = smoke_read_scratch3_(_e17);
            let _e26 = smoke_depth_in_block(_e16, floor(((_e18.xy * 3f) + vec2(0.5f))));
            return _e26;
        }
    }
    let _e27 = uv_13;
    let _e28 = smoke_depth(_e27);
    return _e28;
}

fn smoke_share(profile: vec4<f32>, places: vec2<f32>) -> f32 {
    var profile_1: vec4<f32>;
    var places_1: vec2<f32>;
    var square: vec2<f32>;
    var shares: vec2<f32>;

    profile_1 = profile;
    places_1 = places;
    let _e4 = places_1;
    let _e5 = places_1;
    square = (_e4 * _e5);
    let _e8 = places_1;
    let _e9 = profile_1;
    let _e11 = square;
    let _e12 = profile_1;
    let _e14 = square;
    let _e15 = profile_1;
    let _e17 = square;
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
    var q: f32;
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
    q = max((1f - dot(_e62, _e63)), 0f);
    let _e69 = q;
    if (_e69 <= 0f) {
        let _e72 = spot_2;
        return SmokeHit(_e72, 0f, 0f, vec2(0f));
    }
    let _e78 = ball_1;
    let _e80 = ball_1;
    let _e82 = past;
    let _e84 = secant;
    middle = (_e78.z - ((_e80.w * _e82) / _e84));
    let _e88 = q;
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
    let _e286 = q;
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
    var square_1: f32;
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
    square_1 = dot(_e17, _e18);
    let _e21 = offset;
    let _e22 = square_1;
    way = (_e21 * inverseSqrt(max(_e22, 0.000000000001f)));
    let _e29 = square_1;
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

fn smoke_fragment(clip_13: vec2<f32>, a: vec4<f32>, b: vec4<f32>, c: vec4<f32>) -> vec4<f32> {
    var clip_14: vec2<f32>;
    var a_1: vec4<f32>;
    var b_1: vec4<f32>;
    var c_1: vec4<f32>;
    var hit_2: SmokeHit;
    var local_3: f32;
    var alpha: f32;

    clip_14 = clip_13;
    a_1 = a;
    b_1 = b;
    c_1 = c;
    let _e10 = clip_14;
    let _e11 = a_1;
    let _e13 = global.smoke_uniforms[4];
    let _e15 = smoke_hit(_e10, _e11, _e13.xyzw);
    hit_2 = _e15;
    let _e17 = b_1;
    let _e20 = global.smoke_uniforms[5];
    let _e23 = hit_2;
    let _e26 = hit_2;
    let _e30 = global.smoke_uniforms[5];
    if (_e30.y > 2.5f) {
        let _e34 = hit_2;
        local_3 = _e34.q;
    } else {
        local_3 = 1f;
    }
    let _e38 = local_3;
    let _e40 = hit_2;
    alpha = (((((_e17.w * _e20.x) * _e23.q) * _e26.q) * _e38) * _e40.share);
    let _e44 = b_1;
    let _e46 = clip_14;
    let _e47 = hit_2;
    let _e48 = smoke_flat_light(_e46, _e47);
    let _e49 = (_e44.xyz * _e48);
    let _e55 = alpha;
    return (vec4<f32>(_e49.x, _e49.y, _e49.z, 1f) * _e55);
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
    let _e46 = clip_15;
    let _e47 = in0_1;
    let _e48 = in1_1;
    let _e49 = in2_1;
    let _e50 = smoke_fragment(_e46, _e47, _e48, _e49);
    color_2 = _e50;
    return;
}

@fragment 
fn main(@location(0) clip: vec2<f32>, @location(1) in0_: vec4<f32>, @location(2) in1_: vec4<f32>, @location(3) in2_: vec4<f32>, @location(4) in3_: vec4<f32>, @location(5) in4_: vec4<f32>, @location(6) in5_: vec4<f32>, @location(7) in6_: vec4<f32>, @location(8) in7_: vec4<f32>, @location(9) in8_: vec4<f32>, @location(10) in9_: vec4<f32>, @location(11) in10_: vec4<f32>, @location(12) in11_: vec4<f32>, @location(13) in12_: vec4<f32>) -> FragmentOutput {
    clip_15 = clip;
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
    let _e29 = color_2;
    return FragmentOutput(_e29);
}
