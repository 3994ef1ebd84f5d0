uniform vec4 smoke_scratch_windows[5];
uniform vec4 smoke_depth_window;
uniform highp sampler2D smoke_scratch0;
uniform highp sampler2D smoke_scratch1;
uniform highp sampler2D smoke_scratch2;
uniform highp sampler2D smoke_scratch3;
uniform highp sampler2D smoke_scratch4;
uniform highp sampler2D smoke_depth_buffer;
uniform highp sampler2D smoke_atlas;
uniform highp sampler2D smoke_image;
uniform highp sampler2D smoke_sheet;

varying vec2 varying_clip;
varying vec4 varying_a;
varying vec4 varying_b;
varying vec4 varying_c;

// A scratch target's window is a scale and the centre of its last pixel; the depth buffer's, a scale and an offset.
vec2 smoke_within(vec2 uv, vec4 window) { return min(uv * window.xy, window.zw); }
vec4 smoke_read_scratch0(vec2 uv) { return texture2D(smoke_scratch0, smoke_within(uv, smoke_scratch_windows[0])); }
vec4 smoke_read_scratch1(vec2 uv) { return texture2D(smoke_scratch1, smoke_within(uv, smoke_scratch_windows[1])); }
vec4 smoke_read_scratch2(vec2 uv) { return texture2D(smoke_scratch2, smoke_within(uv, smoke_scratch_windows[2])); }
vec4 smoke_read_scratch3(vec2 uv) { return texture2D(smoke_scratch3, smoke_within(uv, smoke_scratch_windows[3])); }
vec4 smoke_read_scratch4(vec2 uv) { return texture2D(smoke_scratch4, smoke_within(uv, smoke_scratch_windows[4])); }
float smoke_read_depth(vec2 uv) { return texture2D(smoke_depth_buffer, uv * smoke_depth_window.xy + smoke_depth_window.zw).r; }
vec4 smoke_read_atlas(vec2 uv) { return texture2D(smoke_atlas, uv); }
vec4 smoke_read_image(vec2 uv) { return texture2D(smoke_image, uv); }
vec4 smoke_read_sheet(vec2 uv) { return texture2D(smoke_sheet, uv); }

#include <smoke>

void main() {
    gl_FragColor = smoke_fragment(varying_clip, varying_a, varying_b, varying_c);
}
