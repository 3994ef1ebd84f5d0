uniform vec4 smoke_windows[3];
uniform highp sampler2D smoke_scratch0;
uniform highp sampler2D smoke_scratch1;
uniform highp sampler2D smoke_depth_buffer;
uniform highp sampler2D smoke_atlas;

varying vec2 varying_clip;
varying vec4 varying_a;
varying vec4 varying_b;
varying vec4 varying_c;

// A scratch target's window is a scale and the centre of its last pixel; the depth buffer's, a scale and an offset.
vec4 smoke_read_scratch0(vec2 uv) {
    return texture2D(smoke_scratch0, min(uv * smoke_windows[0].xy, smoke_windows[0].zw));
}

vec4 smoke_read_scratch1(vec2 uv) {
    return texture2D(smoke_scratch1, min(uv * smoke_windows[1].xy, smoke_windows[1].zw));
}

float smoke_read_depth(vec2 uv) {
    return texture2D(smoke_depth_buffer, uv * smoke_windows[2].xy + smoke_windows[2].zw).r;
}

vec4 smoke_read_atlas(vec2 uv) {
    return texture2D(smoke_atlas, uv);
}

#include <smoke>

void main() {
    gl_FragColor = smoke_fragment(varying_clip, varying_a, varying_b, varying_c);
}
