vec4 smoke_fragment(vec2 clip, vec4 a, vec4 b, vec4 c) {
    vec4 sums = smoke_read_scratch0(smoke_upscale(clip * 0.5 + 0.5));
#if defined(SMOKE_COPY)
    return min(sums, 1.0);
#elif defined(SMOKE_TINT)
    vec3 tint = mix(SMOKE_COLOR0, SMOKE_COLOR1, 0.5 + dot(clip, SMOKE_DIRECTION));
    return vec4(tint, 1.0) * (min(sums.r, 1.0) * SMOKE_OPACITY);
#endif
}
