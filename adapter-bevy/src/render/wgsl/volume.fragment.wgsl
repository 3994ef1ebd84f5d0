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
var<private> smoke_details: array<vec4<f32>, 2>;
var<private> clip_17: vec2<f32>;
var<private> in0_1: vec4<f32>;
var<private> in1_1: vec4<f32>;
var<private> in2_1: vec4<f32>;
var<private> in3_1: vec4<f32>;
var<private> in4_1: vec4<f32>;
var<private> color_3: vec4<f32>;
@group(0) @binding(1) 
var smoke_filter: sampler;
@group(0) @binding(2) 
var smoke_depth_buffer: texture_2d<f32>;
@group(0) @binding(3) 
var smoke_atlas: texture_2d<f32>;
@group(0) @binding(4) 
var smoke_image: texture_2d<f32>;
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

fn smoke_read_atlas(uv_4: vec2<f32>) -> vec4<f32> {
    var uv_5: vec2<f32>;

    uv_5 = uv_4;
    let _e4 = uv_5;
    let _e6 = textureSampleLevel(smoke_atlas, smoke_filter, _e4, 0f);
    return _e6;
}

fn smoke_read_image(uv_6: vec2<f32>) -> vec4<f32> {
    var uv_7: vec2<f32>;

    uv_7 = uv_6;
    let _e4 = uv_7;
    let _e6 = textureSampleLevel(smoke_image, smoke_filter, _e4, 0f);
    return _e6;
}

fn smoke_read_depth(uv_8: vec2<f32>) -> f32 {
    var uv_9: vec2<f32>;
    var size: vec2<f32>;

    uv_9 = uv_8;
    let _e4 = textureDimensions(smoke_depth_buffer, 0i);
    size = vec2<f32>(vec2<i32>(_e4));
    let _e8 = uv_9;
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

fn smoke_depth(uv_10: vec2<f32>) -> f32 {
    var uv_11: vec2<f32>;
    var value: f32;
    var decoding: vec4<f32>;
    var is_reversed: bool;
    var local_1: bool;

    uv_11 = uv_10;
    let _e6 = global.smoke_uniforms[1];
    if (_e6.w < 0.5f) {
        return 1000000000000000000f;
    }
    let _e10 = uv_11;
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

fn smoke_block_center(uv_12: vec2<f32>) -> vec2<f32> {
    var uv_13: vec2<f32>;

    uv_13 = uv_12;
    let _e4 = uv_13;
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

fn smoke_layer_depth(uv_14: vec2<f32>) -> f32 {
    var uv_15: vec2<f32>;
    var center_2: vec2<f32>;

    uv_15 = uv_14;
    let _e5 = global.smoke_uniforms[16];
    let _e8 = global.smoke_uniforms[1];
    if ((_e5.x * _e8.w) > 1.5f) {
        {
            let _e13 = uv_15;
            let _e14 = smoke_block_center(_e13);
            center_2 = _e14;
            let _e16 = center_2;
            let _e17 = center_2;
            let _e18 = smoke_read_scratch3_(_e17);
            let _e26 = smoke_depth_in_block(_e16, floor(((_e18.xy * 3f) + vec2(0.5f))));
            return _e26;
        }
    }
    let _e27 = uv_15;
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

fn smoke_flat_light(clip_7: vec2<f32>, hit: SmokeHit) -> vec3<f32> {
    var clip_8: vec2<f32>;
    var hit_1: SmokeHit;

    clip_8 = clip_7;
    hit_1 = hit;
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

fn smoke_burn(color: vec4<f32>, own: f32, heat: f32, light_2: f32) -> vec4<f32> {
    var color_1: vec4<f32>;
    var own_1: f32;
    var heat_1: f32;
    var light_3: f32;
    var glow_2: f32;
    var fire: vec3<f32>;
    var smoke: vec3<f32>;

    color_1 = color;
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
    let _e37 = color_1;
    let _e41 = glow_2;
    smoke = (((vec3(1f) - _e34) * _e37.xyz) * max((1f - (_e41 * 1.8f)), 0f));
    let _e48 = fire;
    let _e50 = global.smoke_uniforms[16];
    let _e52 = glow_2;
    let _e53 = glow_2;
    let _e56 = own_1;
    let _e59 = color_1;
    let _e64 = smoke;
    let _e65 = ((_e48 * (_e50.y * mix((((_e52 * _e53) * 0.55f) * _e56), 1f, _e59.w))) + _e64);
    let _e66 = color_1;
    return vec4<f32>(_e65.x, _e65.y, _e65.z, _e66.w);
}

fn smoke_stroke(clip_9: vec2<f32>, a_2: vec4<f32>, b: vec4<f32>, c_2: vec4<f32>, scene: f32) -> vec2<f32> {
    var clip_10: vec2<f32>;
    var a_3: vec4<f32>;
    var b_1: vec4<f32>;
    var c_3: vec4<f32>;
    var scene_1: f32;
    var ray_1: vec2<f32>;
    var start: vec2<f32>;
    var run: vec2<f32>;
    var along: f32;
    var depth_2: f32;
    var pixel_2: f32;
    var offset: f32;
    var coverage: f32;

    clip_10 = clip_9;
    a_3 = a_2;
    b_1 = b;
    c_3 = c_2;
    scene_1 = scene;
    let _e12 = clip_10;
    let _e13 = smoke_ray(_e12);
    ray_1 = _e13;
    let _e15 = a_3;
    let _e17 = ray_1;
    let _e18 = a_3;
    let _e20 = smoke_spread(_e18.z);
    start = (_e15.xy - (_e17 * _e20));
    let _e24 = c_3;
    let _e26 = a_3;
    let _e29 = ray_1;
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
    depth_2 = mix(_e56.z, _e58.z, _e60);
    let _e63 = depth_2;
    let _e64 = a_3;
    let _e67 = scene_1;
    if ((_e63 - _e64.w) > _e67) {
        let _e69 = along;
        return vec2<f32>(_e69, 0f);
    }
    let _e72 = smoke_pixel();
    let _e73 = depth_2;
    let _e74 = smoke_spread(_e73);
    pixel_2 = (_e72 * _e74);
    let _e77 = start;
    let _e78 = run;
    let _e79 = along;
    offset = length((_e77 + (_e78 * _e79)));
    let _e84 = a_3;
    let _e86 = offset;
    let _e88 = pixel_2;
    let _e92 = a_3;
    let _e94 = offset;
    let _e96 = pixel_2;
    coverage = (min(((_e84.w - _e86) / _e88), 0.5f) + min(((_e92.w + _e94) / _e96), 0.5f));
    let _e102 = along;
    let _e103 = b_1;
    let _e105 = coverage;
    return vec2<f32>(_e102, (_e103.w * max(_e105, 0f)));
}

fn smoke_by_layer(bottom: vec4<f32>, sprite: vec4<f32>, top: vec4<f32>) -> vec3<f32> {
    var bottom_1: vec4<f32>;
    var sprite_1: vec4<f32>;
    var top_1: vec4<f32>;
    var local_2: vec3<f32>;
    var local_3: vec3<f32>;

    bottom_1 = bottom;
    sprite_1 = sprite;
    top_1 = top;
    let _e10 = smoke_details[0];
    if ((_e10.z + 0.5f) < 5f) {
        let _e15 = bottom_1;
        local_3 = _e15.xyz;
    } else {
        let _e18 = smoke_details[0];
        if ((_e18.z + 0.5f) < 6f) {
            let _e23 = sprite_1;
            local_2 = _e23.xyz;
        } else {
            let _e25 = top_1;
            local_2 = _e25.xyz;
        }
        let _e28 = local_2;
        local_3 = _e28;
    }
    let _e30 = local_3;
    return _e30;
}

fn smoke_billow(clip_11: vec2<f32>, hit_4: SmokeHit, a_4: vec4<f32>, b_2: vec4<f32>, c_4: vec4<f32>) -> vec4<f32> {
    var clip_12: vec2<f32>;
    var hit_5: SmokeHit;
    var a_5: vec4<f32>;
    var b_3: vec4<f32>;
    var c_5: vec4<f32>;
    var texel_3: SmokeTexel;
    var alpha: f32;
    var shaded: vec3<f32>;
    var lit: vec3<f32>;
    var relief_2: f32;
    var color_2: vec3<f32>;
    var smoke_1: vec4<f32>;
    var own_2: f32;
    var aside: vec2<f32>;
    var near: f32;
    var heat_2: f32;

    clip_12 = clip_11;
    hit_5 = hit_4;
    a_5 = a_4;
    b_3 = b_2;
    c_5 = c_4;
    let _e15 = hit_5;
    let _e16 = a_5;
    let _e17 = c_5;
    let _e18 = smoke_texel(_e15, _e16, _e17);
    texel_3 = _e18;
    let _e21 = texel_3;
    let _e24 = hit_5;
    let _e27 = b_3;
    alpha = (1f - exp(((-(_e21.thickness) * _e24.share) * _e27.w)));
    let _e34 = global.smoke_uniforms[20];
    let _e36 = global.smoke_uniforms[22];
    let _e38 = global.smoke_uniforms[24];
    let _e39 = smoke_by_layer(_e34, _e36, _e38);
    let _e40 = b_3;
    shaded = (_e39 * _e40.xyz);
    let _e45 = global.smoke_uniforms[21];
    let _e47 = global.smoke_uniforms[23];
    let _e49 = global.smoke_uniforms[25];
    let _e50 = smoke_by_layer(_e45, _e47, _e49);
    let _e51 = b_3;
    lit = (_e50 * _e51.xyz);
    let _e55 = texel_3;
    let _e56 = hit_5;
    let _e59 = global.smoke_uniforms[9];
    let _e61 = smoke_facing(_e55, _e56.spot, _e59.xy);
    let _e62 = texel_3;
    let _e65 = smoke_relief_light((_e61 * _e62.thickness), 0.35f);
    relief_2 = _e65;
    let _e67 = shaded;
    let _e68 = lit;
    let _e69 = relief_2;
    color_2 = mix(_e67, _e68, vec3(_e69));
    let _e73 = color_2;
    let _e78 = clamp(_e73, vec3(0f), vec3(1f));
    let _e84 = alpha;
    smoke_1 = (vec4<f32>(_e78.x, _e78.y, _e78.z, 1f) * _e84);
    let _e87 = c_5;
    if (_e87.w <= 0f) {
        let _e91 = smoke_1;
        return _e91;
    }
    let _e92 = texel_3;
    let _e94 = texel_3;
    let _e97 = c_5;
    own_2 = ((_e92.thickness * _e94.thickness) * _e97.w);
    let _e101 = hit_5;
    let _e104 = smoke_details[1];
    aside = (_e101.spot - _e104.xy);
    let _e109 = aside;
    let _e110 = aside;
    let _e113 = smoke_details[1];
    near = max((1f - (dot(_e109, _e110) * _e113.z)), 0f);
    let _e120 = own_2;
    let _e122 = texel_3;
    let _e125 = near;
    let _e127 = near;
    let _e129 = near;
    let _e131 = near;
    let _e134 = smoke_details[1];
    heat_2 = (_e120 + (((((mix(0.6f, 1f, _e122.thickness) * _e125) * _e127) * _e129) * _e131) * _e134.w));
    let _e139 = smoke_1;
    let _e140 = own_2;
    let _e141 = hit_5;
    let _e144 = heat_2;
    let _e148 = heat_2;
    let _e149 = texel_3;
    let _e152 = relief_2;
    let _e153 = smoke_burn(_e139, ((_e140 * _e141.share) / max(_e144, 0.000000001f)), (_e148 * _e149.hollowness), _e152);
    return _e153;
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

fn smoke_stamp(clip_13: vec2<f32>, a_6: vec4<f32>, b_4: vec4<f32>, c_6: vec4<f32>) -> vec4<f32> {
    var clip_14: vec2<f32>;
    var a_7: vec4<f32>;
    var b_5: vec4<f32>;
    var c_7: vec4<f32>;
    var material: f32;
    var is_tight: bool;
    var local_4: vec4<f32>;
    var hit_6: SmokeHit;
    var local_5: f32;
    var alpha_1: f32;

    clip_14 = clip_13;
    a_7 = a_6;
    b_5 = b_4;
    c_7 = c_6;
    let _e15 = smoke_details[0];
    material = (_e15.z + 0.5f);
    let _e20 = material;
    let _e22 = material;
    is_tight = ((_e20 > 1f) && (_e22 < 4f));
    let _e26 = clip_14;
    let _e27 = a_7;
    let _e28 = is_tight;
    if _e28 {
        let _e30 = global.smoke_uniforms[18];
        local_4 = _e30.xyzw;
    } else {
        let _e33 = global.smoke_uniforms[4];
        local_4 = _e33.xyzw;
    }
    let _e36 = local_4;
    let _e37 = smoke_hit(_e26, _e27, _e36);
    hit_6 = _e37;
    let _e39 = hit_6;
    let _e41 = hit_6;
    if ((_e39.q * _e41.share) <= 0f) {
        return vec4(0f);
    }
    let _e48 = material;
    if (_e48 > 4f) {
        let _e50 = clip_14;
        let _e51 = hit_6;
        let _e52 = a_7;
        let _e53 = b_5;
        let _e54 = c_7;
        let _e55 = smoke_billow(_e50, _e51, _e52, _e53, _e54);
        return _e55;
    }
    let _e56 = b_5;
    let _e58 = hit_6;
    let _e61 = hit_6;
    let _e64 = is_tight;
    if _e64 {
        let _e65 = hit_6;
        local_5 = _e65.q;
    } else {
        local_5 = 1f;
    }
    let _e69 = local_5;
    let _e71 = hit_6;
    alpha_1 = ((((_e56.w * _e58.q) * _e61.q) * _e69) * _e71.share);
    let _e75 = material;
    if (_e75 > 3f) {
        let _e77 = hit_6;
        let _e79 = smoke_own_flash(_e77.q);
        let _e85 = alpha_1;
        return (vec4<f32>(_e79.x, _e79.y, _e79.z, 0f) * _e85);
    }
    let _e87 = b_5;
    let _e89 = clip_14;
    let _e90 = hit_6;
    let _e91 = smoke_flat_light(_e89, _e90);
    let _e95 = min((_e87.xyz * _e91), vec3(1f));
    let _e101 = alpha_1;
    return (vec4<f32>(_e95.x, _e95.y, _e95.z, 1f) * _e101);
}

fn smoke_fragment(clip_15: vec2<f32>, a_8: vec4<f32>, b_6: vec4<f32>, c_8: vec4<f32>) -> vec4<f32> {
    var clip_16: vec2<f32>;
    var a_9: vec4<f32>;
    var b_7: vec4<f32>;
    var c_9: vec4<f32>;
    var material_1: f32;
    var span: vec2<f32>;
    var whole: vec4<f32>;
    var stroke: vec2<f32>;
    var is_here: bool;
    var local_6: f32;
    var part: vec4<f32>;

    clip_16 = clip_15;
    a_9 = a_8;
    b_7 = b_6;
    c_9 = c_8;
    let _e13 = smoke_details[0];
    material_1 = (_e13.z + 0.5f);
    let _e19 = smoke_details[0];
    span = _e19.xy;
    let _e23 = material_1;
    if (_e23 > 7f) {
        {
            let _e25 = clip_16;
            let _e26 = a_9;
            let _e27 = b_7;
            let _e28 = c_9;
            let _e29 = clip_16;
            let _e35 = smoke_layer_depth(((_e29 * 0.5f) + vec2(0.5f)));
            let _e36 = smoke_stroke(_e25, _e26, _e27, _e28, _e35);
            stroke = _e36;
            let _e38 = stroke;
            let _e40 = span;
            let _e43 = stroke;
            let _e45 = span;
            let _e48 = span;
            is_here = ((_e38.x >= _e40.x) && ((_e43.x < _e45.y) || (_e48.y > 0.999999f)));
            let _e55 = b_7;
            let _e58 = global.smoke_uniforms[16];
            let _e60 = (_e55.xyz * _e58.y);
            let _e66 = is_here;
            if _e66 {
                let _e67 = stroke;
                local_6 = _e67.y;
            } else {
                local_6 = 0f;
            }
            let _e71 = local_6;
            whole = (vec4<f32>(_e60.x, _e60.y, _e60.z, 1f) * _e71);
            span = vec2<f32>(0f, 1f);
        }
    } else {
        {
            let _e76 = clip_16;
            let _e77 = a_9;
            let _e78 = b_7;
            let _e79 = c_9;
            let _e80 = smoke_stamp(_e76, _e77, _e78, _e79);
            whole = _e80;
        }
    }
    let _e81 = whole;
    let _e82 = span;
    let _e84 = span;
    let _e88 = whole;
    let _e90 = span;
    part = (_e81 * ((_e82.y - _e84.x) / max((1f - (_e88.w * _e90.x)), 0.000001f)));
    let _e99 = part;
    return _e99;
}

fn main_1() {
    let _e10 = in3_1;
    smoke_details[0i] = _e10;
    let _e13 = in4_1;
    smoke_details[1i] = _e13;
    let _e14 = clip_17;
    let _e15 = in0_1;
    let _e16 = in1_1;
    let _e17 = in2_1;
    let _e18 = smoke_fragment(_e14, _e15, _e16, _e17);
    color_3 = _e18;
    return;
}

@fragment 
fn main(@location(0) clip: vec2<f32>, @location(1) in0_: vec4<f32>, @location(2) in1_: vec4<f32>, @location(3) in2_: vec4<f32>, @location(4) in3_: vec4<f32>, @location(5) in4_: vec4<f32>) -> FragmentOutput {
    clip_17 = clip;
    in0_1 = in0_;
    in1_1 = in1_;
    in2_1 = in2_;
    in3_1 = in3_;
    in4_1 = in4_;
    main_1();
    let _e13 = color_3;
    return FragmentOutput(_e13);
}
