// Written by `cargo xtask wgsl` from smoke-raster's GLSL. Do not edit.
struct SmokeUniforms {
    smoke_uniforms: array<vec4<f32>, 45>,
}

struct FragmentOutput {
    @location(0) color: vec4<f32>,
}

@group(0) @binding(0) 
var<uniform> global: SmokeUniforms;
var<private> clip_3: vec2<f32>;
var<private> in0_1: vec4<f32>;
var<private> in1_1: vec4<f32>;
var<private> in2_1: vec4<f32>;
var<private> color: vec4<f32>;
@group(0) @binding(2) 
var smoke_depth_buffer: texture_2d<f32>;

fn smoke_flipped(uv: vec2<f32>) -> vec2<f32> {
    var uv_1: vec2<f32>;

    uv_1 = uv;
    let _e2 = uv_1;
    let _e5 = uv_1;
    return vec2<f32>(_e2.x, (1f - _e5.y));
}

fn smoke_read_depth(uv_2: vec2<f32>) -> f32 {
    var uv_3: vec2<f32>;
    var size: vec2<f32>;

    uv_3 = uv_2;
    let _e4 = textureDimensions(smoke_depth_buffer, 0i);
    size = vec2<f32>(vec2<i32>(_e4));
    let _e8 = uv_3;
    let _e9 = smoke_flipped(_e8);
    let _e10 = size;
    let _e14 = size;
    let _e21 = textureLoad(smoke_depth_buffer, vec2<i32>(clamp((_e9 * _e10), vec2(0f), (_e14 - vec2(1f)))), 0i);
    return _e21.x;
}

fn smoke_depth(uv_4: vec2<f32>) -> f32 {
    var uv_5: vec2<f32>;
    var value: f32;
    var decoding: vec4<f32>;
    var is_reversed: bool;
    var local: bool;

    uv_5 = uv_4;
    let _e6 = global.smoke_uniforms[1];
    if (_e6.w < 0.5f) {
        return 1000000000000000000f;
    }
    let _e10 = uv_5;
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
        local = (_e37 <= 0f);
    } else {
        let _e40 = value;
        local = (_e40 >= 1f);
    }
    let _e44 = local;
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

fn smoke_block_center(uv_6: vec2<f32>) -> vec2<f32> {
    var uv_7: vec2<f32>;

    uv_7 = uv_6;
    let _e4 = uv_7;
    let _e6 = global.smoke_uniforms[3];
    let _e13 = global.smoke_uniforms[3];
    let _e23 = global.smoke_uniforms[3];
    return ((clamp(floor((_e4 * _e6.xy)), vec2(0f), (_e13.xy - vec2(1f))) + vec2(0.5f)) / _e23.xy);
}

fn smoke_beside(side: i32) -> vec2<f32> {
    var side_1: i32;
    var local_1: vec2<f32>;

    side_1 = side;
    let _e4 = side_1;
    if (_e4 < 2i) {
        let _e8 = side_1;
        local_1 = vec2<f32>(f32(((2i * _e8) - 1i)), 0f);
    } else {
        let _e17 = side_1;
        local_1 = vec2<f32>(0f, f32(((2i * _e17) - 5i)));
    }
    let _e24 = local_1;
    let _e26 = global.smoke_uniforms[3];
    return (_e24 / _e26.xy);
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

fn smoke_nth_pixel(index: i32) -> vec2<f32> {
    var index_1: i32;
    var row: f32;

    index_1 = index;
    let _e4 = index_1;
    let _e9 = global.smoke_uniforms[16];
    row = floor(((f32(_e4) + 0.5f) / _e9.x));
    let _e14 = index_1;
    let _e16 = row;
    let _e18 = global.smoke_uniforms[16];
    let _e22 = row;
    return vec2<f32>((f32(_e14) - (_e16 * _e18.x)), _e22);
}

fn smoke_fragment(clip_1: vec2<f32>, a: vec4<f32>, b: vec4<f32>, c: vec4<f32>) -> vec4<f32> {
    var clip_2: vec2<f32>;
    var a_1: vec4<f32>;
    var b_1: vec4<f32>;
    var c_1: vec4<f32>;
    var center_2: vec2<f32>;
    var nearest: vec3<f32> = vec3<f32>(0f, 0f, 1000000000000000000f);
    var farthest: vec3<f32> = vec3<f32>(0f, 0f, -1000000000000000000f);
    var index_2: i32 = 0i;
    var pixel_2: vec2<f32>;
    var depth: f32;
    var edge: f32;
    var place: vec2<f32>;
    var takes_nearest: bool;
    var has_other: bool = false;
    var side_2: i32 = 0i;
    var other: vec2<f32>;
    var index_3: i32;
    var pixel_3: vec2<f32>;
    var local_2: vec2<f32>;

    clip_2 = clip_1;
    a_1 = a;
    b_1 = b;
    c_1 = c;
    let _e11 = clip_2;
    let _e17 = smoke_block_center(((_e11 * 0.5f) + vec2(0.5f)));
    center_2 = _e17;
    loop {
        let _e31 = index_2;
        if !((_e31 < 16i)) {
            break;
        }
        {
            let _e38 = index_2;
            let _e39 = smoke_nth_pixel(_e38);
            pixel_2 = _e39;
            let _e41 = pixel_2;
            let _e44 = global.smoke_uniforms[16];
            if (_e41.y > (_e44.x - 0.5f)) {
                break;
            }
            let _e49 = center_2;
            let _e50 = pixel_2;
            let _e51 = smoke_depth_in_block(_e49, _e50);
            depth = _e51;
            let _e53 = depth;
            let _e54 = nearest;
            if (_e53 < _e54.z) {
                let _e57 = pixel_2;
                let _e58 = depth;
                nearest = vec3<f32>(_e57.x, _e57.y, _e58);
            }
            let _e62 = depth;
            let _e63 = farthest;
            if (_e62 > _e63.z) {
                let _e66 = pixel_2;
                let _e67 = depth;
                farthest = vec3<f32>(_e66.x, _e66.y, _e67);
            }
        }
        continuing {
            let _e35 = index_2;
            index_2 = (_e35 + 1i);
        }
    }
    let _e71 = nearest;
    edge = (0.04f * abs(_e71.z));
    let _e76 = farthest;
    let _e78 = nearest;
    let _e81 = edge;
    if ((_e76.z - _e78.z) <= _e81) {
        let _e85 = global.smoke_uniforms[16];
        let _e93 = (vec2(((0.5f * _e85.x) - 1f)) / vec2(3f));
        return vec4<f32>(_e93.x, _e93.y, 0f, 0f);
    }
    let _e99 = center_2;
    let _e101 = global.smoke_uniforms[3];
    place = floor((_e99 * _e101.xy));
    let _e106 = place;
    let _e108 = place;
    let _e112 = ((_e106.x + _e108.y) + 0.5f);
    takes_nearest = ((_e112 - (floor((_e112 / 2f)) * 2f)) < 1f);
    loop {
        let _e125 = side_2;
        if !((_e125 < 4i)) {
            break;
        }
        {
            let _e132 = center_2;
            let _e133 = side_2;
            let _e134 = smoke_beside(_e133);
            other = (_e132 + _e134);
            let _e137 = other;
            let _e139 = other;
            let _e144 = other;
            let _e146 = other;
            if ((min(_e137.x, _e139.y) < 0f) || (max(_e144.x, _e146.y) > 1f)) {
                continue;
            }
            index_3 = 0i;
            loop {
                let _e154 = index_3;
                if !((_e154 < 16i)) {
                    break;
                }
                {
                    let _e161 = index_3;
                    let _e162 = smoke_nth_pixel(_e161);
                    pixel_3 = _e162;
                    let _e164 = has_other;
                    let _e165 = pixel_3;
                    let _e168 = global.smoke_uniforms[16];
                    if (_e164 || (_e165.y > (_e168.x - 0.5f))) {
                        break;
                    }
                    let _e174 = other;
                    let _e175 = pixel_3;
                    let _e176 = smoke_depth_in_block(_e174, _e175);
                    let _e177 = nearest;
                    let _e181 = edge;
                    let _e183 = takes_nearest;
                    has_other = ((abs((_e176 - _e177.z)) > _e181) == _e183);
                }
                continuing {
                    let _e158 = index_3;
                    index_3 = (_e158 + 1i);
                }
            }
        }
        continuing {
            let _e129 = side_2;
            side_2 = (_e129 + 1i);
        }
    }
    let _e185 = takes_nearest;
    let _e186 = has_other;
    if (_e185 == _e186) {
        let _e188 = nearest;
        local_2 = _e188.xy;
    } else {
        let _e190 = farthest;
        local_2 = _e190.xy;
    }
    let _e193 = local_2;
    let _e196 = (_e193 / vec2(3f));
    return vec4<f32>(_e196.x, _e196.y, 0f, 0f);
}

fn main_1() {
    let _e5 = clip_3;
    let _e6 = in0_1;
    let _e7 = in1_1;
    let _e8 = in2_1;
    let _e9 = smoke_fragment(_e5, _e6, _e7, _e8);
    color = _e9;
    return;
}

@fragment 
fn main(@location(0) clip: vec2<f32>, @location(1) in0_: vec4<f32>, @location(2) in1_: vec4<f32>, @location(3) in2_: vec4<f32>) -> FragmentOutput {
    clip_3 = clip;
    in0_1 = in0_;
    in1_1 = in1_;
    in2_1 = in2_;
    main_1();
    let _e9 = color;
    return FragmentOutput(_e9);
}
