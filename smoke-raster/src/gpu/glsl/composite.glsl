vec4 smoke_composite(vec2 clip) {
    vec2 uv = smoke_upscale(clip * 0.5 + 0.5);
    vec4 sums = smoke_read_scratch0(uv);
#if defined(SMOKE_TINT)
    vec3 tint = min(mix(SMOKE_COLOR0, SMOKE_COLOR1, 0.5 + dot(clip, SMOKE_TINT_SLOPE)) * smoke_own_color(uv), 1.0);
    return vec4(tint, 1.0) * (min(sums.r, 1.0) * SMOKE_OPACITY);
#else
#ifdef SMOKE_SCALE
    // Classic stamps were laid over each other like any others, but their layers hide only so much.
    vec3 totals = smoke_read_scratch1(uv).xyz * vec3(1.0, 1.0, SMOKE_RANGE);
    vec2 clear = 1.0 - min(totals.xy, SMOKE_CEILINGS);
    float total = 1.0 - clear.x * clear.y * exp(-totals.z);
    sums = vec4(sums.rgb * ((total + SMOKE_LEAST_HIDDEN) / (sums.a + SMOKE_LEAST_HIDDEN)), total);
#endif
    return min(sums, vec4(vec3(max(SMOKE_GLOW_GAIN, 1.0)), 1.0));
#endif
}
