vec4 smoke_composite(vec2 clip) {
    vec2 uv = clip * 0.5 + 0.5;
    vec4 sums = smoke_read_scratch0(uv) * SMOKE_RANGE;
    float density = sums.x;
    if (density + sums.y <= 0.0) return vec4(0.0);

    float light = smoke_relief_light(sums.z - sums.w, density);
    vec3 color = clamp(mix(SMOKE_COLOR0, SMOKE_COLOR1, smoke_in_tones(light, SMOKE_LAYER_TONES)) * smoke_own_color(uv), 0.0, 1.0);
    float depth = SMOKE_OPACITY * density;
    float alpha = SMOKE_LAYER_TONES > 0.5 ? clamp((depth - SMOKE_CEL_DEPTH) * SMOKE_CEL_EDGE + 0.5, 0.0, 1.0) : 1.0 - exp(-depth);
    return smoke_burn(vec4(color, 1.0) * alpha, 1.0, sums.y, light, SMOKE_LAYER_TONES);
}
