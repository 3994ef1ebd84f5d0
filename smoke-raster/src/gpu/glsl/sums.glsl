// What a layer holds at one place.
struct SmokeSums {
    vec4 colors;
    // With classic bottom or top stamps: what each of those layers adds up to, and the optical depth of all else.
    vec3 totals;
};

SmokeSums smoke_sums(vec2 uv) {
#ifdef SMOKE_SCALE
    return SmokeSums(smoke_read_scratch0(uv), smoke_read_scratch1(uv).xyz);
#else
    return SmokeSums(smoke_read_scratch0(uv), vec3(0.0));
#endif
}

// The colour that a layer's stamps brought, if they differ in it.
vec3 smoke_own_color(vec2 uv) {
    if (SMOKE_HAS_COLORS < 0.5) return vec3(1.0);
    vec4 own = smoke_read_scratch1(uv);
    return own.rgb / max(own.a, 1e-6);
}
