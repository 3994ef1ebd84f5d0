attribute vec2 corner;
attribute vec4 in_a;
attribute vec4 in_b;
attribute vec4 in_c;

varying vec2 varying_clip;
varying vec4 varying_a;
varying vec4 varying_b;
varying vec4 varying_c;

#include <smoke>

void main() {
#include <details>
    varying_clip = smoke_vertex(corner, in_a, in_b, in_c);
    varying_a = in_a;
    varying_b = in_b;
    varying_c = in_c;
    gl_Position = vec4(varying_clip, 0.0, 1.0);
}
