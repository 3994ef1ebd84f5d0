vec4 smoke_composite(vec2 clip) {
    vec2 uv = clip * 0.5 + 0.5;
#if defined(SMOKE_UPSCALE) || defined(SMOKE_SCALE)
    SmokeSums layer = smoke_upscale(uv);
#else
    SmokeSums layer = smoke_sums(uv);
#endif
    vec4 sums = layer.colors;
#if defined(SMOKE_TINT)
    vec3 tint = min(mix(SMOKE_COLOR0, SMOKE_COLOR1, 0.5 + dot(clip, SMOKE_TINT_SLOPE)) * smoke_own_color(uv), 1.0);
    return vec4(tint, 1.0) * (min(sums.r, 1.0) * SMOKE_OPACITY);
#else
#ifdef SMOKE_SCALE
    // Classic stamps were laid over each other like any others, but their layers hide only so much.
    vec3 totals = layer.totals * vec3(1.0, 1.0, SMOKE_RANGE);
    vec2 clear = 1.0 - min(totals.xy, SMOKE_CEILINGS);
    float total = 1.0 - clear.x * clear.y * exp(-totals.z);
    sums = vec4(sums.rgb * ((total + SMOKE_LEAST_HIDDEN) / (sums.a + SMOKE_LEAST_HIDDEN)), total);
#endif
    if (SMOKE_LOBE_TINT.x > 0.0) sums = smoke_lobed(sums, clip, 1.0);
    return min(sums, vec4(vec3(max(SMOKE_GLOW_GAIN, 1.0)), 1.0)) * smoke_beside_windows(clip);
#endif
}
