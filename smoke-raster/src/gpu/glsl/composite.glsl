// Where to read a smaller layer. Of the four pixels around, those at another depth than this one count for little,
// which keeps the outlines of solid things sharp.
vec2 smoke_upscale(vec2 uv) {
    if (!SMOKE_HAS_DEPTH || SMOKE_LAYER_SIZE.x == SMOKE_FRAME_SIZE.x) return uv;
    vec2 place = uv * SMOKE_LAYER_SIZE - 0.5;
    vec2 low = (floor(place) + 0.5) / SMOKE_LAYER_SIZE;
    vec2 high = low + 1.0 / SMOKE_LAYER_SIZE;
    float depth = smoke_depth(uv);
    vec4 around = vec4(smoke_depth(low), smoke_depth(vec2(high.x, low.y)), smoke_depth(vec2(low.x, high.y)), smoke_depth(high));
    vec4 gap = abs(around - depth) / (min(around, depth) + 1e-6);
    if (max(max(gap.x, gap.y), max(gap.z, gap.w)) < 0.04) return uv;
    float least = min(min(gap.x, gap.y), min(gap.z, gap.w));
    return gap.x == least ? low : gap.y == least ? vec2(high.x, low.y) : gap.z == least ? vec2(low.x, high.y) : high;
}

vec4 smoke_fragment(vec2 clip, vec4 a, vec4 b, vec4 c) {
    vec2 uv = smoke_upscale(clip * 0.5 + 0.5);
    vec4 sums = smoke_read_scratch0(uv);
#if defined(SMOKE_COPY)
    return min(sums, 1.0);
#elif defined(SMOKE_TINT)
    vec3 tint = mix(SMOKE_COLOR0, SMOKE_COLOR1, 0.5 + dot(clip, SMOKE_DIRECTION));
    return vec4(tint, 1.0) * (min(sums.r, 1.0) * SMOKE_OPACITY);
#elif defined(SMOKE_LIGHT)
    sums *= SMOKE_RANGE;
    vec3 color = mix(SMOKE_COLOR0, SMOKE_COLOR1, sums.z / max(sums.w, 1e-6));
    if (SMOKE_HAS_COLOR) {
        vec4 own = smoke_read_scratch1(uv);
        color *= own.rgb / max(own.a, 1e-6);
    }
    return vec4(color, 1.0) * (1.0 - exp(-SMOKE_OPACITY * sums.x));
#endif
}
