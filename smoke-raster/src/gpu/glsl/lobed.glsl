// A premultiplied colour as the lobes that lobes.glsl left for this pixel change it.
vec4 smoke_lobed(vec4 color, vec2 clip) {
    vec4 lobes = smoke_read_scratch4(clip * 0.5 + 0.5);
    float clear = max(1.0 - color.a, 1e-6);
    float alpha = 1.0 - min(pow(clear, 1.0 + 2.0 * lobes.z - lobes.w), SMOKE_MOST_CLEARING * clear);
    vec3 thickened = color.rgb * ((alpha + 1e-4) / (color.a + 1e-4));
    return vec4(min(thickened * (1.0 + (lobes.x - lobes.y) * SMOKE_LOBE_TINT), max(thickened, vec3(alpha))), alpha);
}
