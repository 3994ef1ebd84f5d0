in vec2 clip;
flat in vec4 a;
flat in vec4 b;
flat in vec4 c;

out vec4 pixel;

void main() {
    pixel = smoke_fragment(clip, a, b, c);
    // The depth is negative for a draw with no mask.
    if (block.mask_depth >= 0.0) {
        vec2 uv = clip * 0.5 + 0.5;
        pixel *= smoke_read_depth(uv) < block.mask_depth ? 0.0 : clamp(textureLod(mask, uv, 0.0).a, 0.0, 1.0);
    }
}
