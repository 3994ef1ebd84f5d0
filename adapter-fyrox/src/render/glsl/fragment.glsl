in vec2 clip;
flat in vec4 a;
flat in vec4 b;
flat in vec4 c;

out vec4 pixel;

void main() {
    pixel = smoke_fragment(clip, a, b, c);
    if (block.uncovered > 1.0) pixel *= clamp(textureLod(mask, clip * 0.5 + 0.5, 0.0).a / block.uncovered, 0.0, 1.0);
}
