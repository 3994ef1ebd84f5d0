attribute vec2 corner;
attribute vec4 instance_a;
attribute vec4 instance_b;
attribute vec4 instance_c;

varying vec2 varying_clip;
varying vec4 varying_a;
varying vec4 varying_b;
varying vec4 varying_c;

#include <smoke>

void main() {
    varying_clip = smoke_vertex(corner, instance_a, instance_b, instance_c);
    varying_a = instance_a;
    varying_b = instance_b;
    varying_c = instance_c;
    gl_Position = vec4(varying_clip, 0.0, 1.0);
}
