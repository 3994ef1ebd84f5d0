// Where to read a smaller layer. Of the four pixels around, those at another depth than this one count for little,
// which keeps the outlines of solid things sharp.
vec2 smoke_upscale(vec2 uv) {
    if (SMOKE_HAS_DEPTH < 0.5 || SMOKE_LAYER_SIZE.x + SMOKE_LAYER_SIZE.y == SMOKE_FRAME_SIZE.x + SMOKE_FRAME_SIZE.y) return uv;
    vec2 place = uv * SMOKE_LAYER_SIZE - 0.5;
    vec2 low = (floor(place) + 0.5) / SMOKE_LAYER_SIZE;
    vec2 high = low + 1.0 / SMOKE_LAYER_SIZE;
    float depth = smoke_depth(uv);
    vec4 around = vec4(smoke_layer_depth(low), smoke_layer_depth(vec2(high.x, low.y)),
        smoke_layer_depth(vec2(low.x, high.y)), smoke_layer_depth(high));
    vec4 gap = abs(around - depth);
    if (max(max(gap.x, gap.y), max(gap.z, gap.w)) <= SMOKE_DEPTH_EDGE * depth) return uv;
    // picks.glsl sees to it that this pixel's block, or one of the four beside it, saw what this pixel sees.
    vec2 center = smoke_block_center(uv);
    vec3 best = vec3(center, abs(smoke_layer_depth(center) - depth));
    for (int side = 0; side < 4; side++) {
        vec2 other = center + smoke_beside(side);
        float off = abs(smoke_layer_depth(other) - depth);
        if (off < best.z) best = vec3(other, off);
    }
    return best.xy;
}

// The colour that a layer's stamps brought, if they differ in it.
vec3 smoke_own_color(vec2 uv) {
    if (SMOKE_HAS_COLORS < 0.5) return vec3(1.0);
    vec4 own = smoke_read_scratch1(uv);
    return own.rgb / max(own.a, 1e-6);
}
