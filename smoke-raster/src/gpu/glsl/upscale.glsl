// Where to read a smaller layer. Of the four pixels around, those at another depth than this one count for little,
// which keeps the outlines of solid things sharp.
vec2 smoke_upscale(vec2 uv) {
    if (!SMOKE_HAS_DEPTH || SMOKE_LAYER_SIZE.x == SMOKE_FRAME_SIZE.x) return uv;
    vec2 place = uv * SMOKE_LAYER_SIZE - 0.5;
    vec2 low = (floor(place) + 0.5) / SMOKE_LAYER_SIZE;
    vec2 high = low + 1.0 / SMOKE_LAYER_SIZE;
    float depth = smoke_depth(uv);
    vec4 around = vec4(smoke_depth(low), smoke_depth(vec2(high.x, low.y)), smoke_depth(vec2(low.x, high.y)), smoke_depth(high));
    vec4 gap = abs(around - depth);
    if (max(max(gap.x, gap.y), max(gap.z, gap.w)) <= 0.04 * depth) return uv;
    float least = min(min(gap.x, gap.y), min(gap.z, gap.w));
    return gap.x == least ? low : gap.y == least ? vec2(high.x, low.y) : gap.z == least ? vec2(low.x, high.y) : high;
}
