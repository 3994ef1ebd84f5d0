layout(location = 0) in vec2 corner;
layout(location = 1) in vec4 instance_a;
layout(location = 2) in vec4 instance_b;
layout(location = 3) in vec4 instance_c;

out vec2 clip;
flat out vec4 a;
flat out vec4 b;
flat out vec4 c;

void main() {
#include <details>
    a = instance_a;
    b = instance_b;
    c = instance_c;
    clip = smoke_vertex(corner, a, b, c);
    gl_Position = vec4(clip, 0.0, 1.0);
}
