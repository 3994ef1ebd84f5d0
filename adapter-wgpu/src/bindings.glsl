// The uniforms come before these, and the scratch targets after them.
layout(set = 0, binding = 1) uniform sampler smoke_filter;
layout(set = 0, binding = 2) uniform texture2D smoke_depth_buffer;
layout(set = 0, binding = 3) uniform texture2D smoke_atlas;
layout(set = 0, binding = 4) uniform texture2D smoke_image;
layout(set = 0, binding = 5) uniform texture2D smoke_sheet;

// Browsers refuse a plain `texture` after an early return.
#define SMOKE_READ(name, uv) textureLod(sampler2D(name, smoke_filter), uv, 0.0)

// What was drawn has its top row first.
vec2 smoke_flipped(vec2 uv) { return vec2(uv.x, 1.0 - uv.y); }

vec4 smoke_read_atlas(vec2 uv) { return SMOKE_READ(smoke_atlas, uv); }
vec4 smoke_read_image(vec2 uv) { return SMOKE_READ(smoke_image, uv); }
vec4 smoke_read_sheet(vec2 uv) { return SMOKE_READ(smoke_sheet, uv); }

float smoke_read_depth(vec2 uv) {
    vec2 size = vec2(textureSize(smoke_depth_buffer, 0));
    return texelFetch(smoke_depth_buffer, ivec2(clamp(smoke_flipped(uv) * size, vec2(0.0), size - 1.0)), 0).r;
}
