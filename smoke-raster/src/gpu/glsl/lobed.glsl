#define SMOKE_HAS_LOBES

// A premultiplied colour as a share of the lobes that lobes.glsl left for this pixel changes it.
vec4 smoke_lobed(vec4 color, vec2 clip, float share) {
    vec4 lobes = smoke_read_scratch4(clip * 0.5 + 0.5) * share;
    float clear = max(1.0 - color.a, 1e-6);
    float alpha = 1.0 - min(pow(clear, 1.0 + 2.0 * lobes.z - lobes.w), SMOKE_MOST_CLEARING * clear);
    float gain = (alpha + 1e-4) / (color.a + 1e-4);
    return vec4(color.rgb * gain * (1.0 + (lobes.x - lobes.y) * SMOKE_LOBE_TINT), alpha);
}
