// The scene's depth, in world units.
float smoke_depth(vec2 uv) {
    if (SMOKE_HAS_DEPTH < 0.5) return SMOKE_FAR;
    float value = smoke_read_depth(uv);
    vec4 decoding = SMOKE_DEPTH_DECODING;
    bool is_reversed = decoding.x * decoding.w < decoding.y * decoding.z;
    if (is_reversed ? value <= 0.0 : value >= 1.0) return SMOKE_FAR;
    return (decoding.x * value + decoding.y) / (decoding.z * value + decoding.w);
}

// A block is the frame's pixels that one of a smaller layer's stands for.
vec2 smoke_block_center(vec2 uv) {
    return (clamp(floor(uv * SMOKE_LAYER_SIZE), vec2(0.0), SMOKE_LAYER_SIZE - 1.0) + 0.5) / SMOKE_LAYER_SIZE;
}

// The depth of one of its pixels.
float smoke_depth_in_block(vec2 center, vec2 pixel) {
    return smoke_depth(center + (pixel + 0.5 - 0.5 * SMOKE_DIVISOR) / SMOKE_FRAME_SIZE);
}

// The depth that one of the layer's pixels sees.
float smoke_layer_depth(vec2 uv) {
    if (SMOKE_DIVISOR * SMOKE_HAS_DEPTH > 1.5) {
        vec2 center = smoke_block_center(uv);
        vec4 pick = floor(smoke_read_scratch3(center) * vec4(7.0, 7.0, 1.0, 1.0) + 0.5);
        return 0.5 * (smoke_depth_in_block(center, pick.xy) + smoke_depth_in_block(center, pick.xy + pick.w));
    }
    return smoke_depth(uv);
}

// A depth, as far as it matters to the smoke of the smaller layers.
float smoke_limited(float depth) {
    return clamp(depth, SMOKE_OUTLINE_DEPTHS.x, SMOKE_OUTLINE_DEPTHS.y);
}

// How far apart two of those are. From 1 on, they belong to different things.
float smoke_gap(float first, float second) {
    return min(abs(first - second) / (SMOKE_OUTLINE_GAP * smoke_spread(min(first, second))), SMOKE_WIDEST_GAP);
}
