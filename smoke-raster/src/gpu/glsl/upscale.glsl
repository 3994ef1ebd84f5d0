// Reads a smaller layer. Near the outline of a solid thing, those of the nine pixels around that saw another depth than
// this one count for next to nothing. picks.glsl sees to it that one of them saw this one.
SmokeSums smoke_upscale(vec2 uv) {
    if (SMOKE_DIVISOR * SMOKE_HAS_DEPTH < 1.5 || smoke_read_scratch3(uv).z <= 0.0) return smoke_sums(uv);
    vec2 center = smoke_block_center(uv);
    float depth = smoke_limited(smoke_depth(uv));
    SmokeSums sums = SmokeSums(vec4(0.0), vec3(0.0));
    float weights = 0.0;
    for (int tap = 0; tap < 9; tap++) {
        float row = floor((float(tap) + 0.5) / 3.0);
        vec2 other = center + vec2(float(tap) - 3.0 * row - 1.0, row - 1.0) / SMOKE_LAYER_SIZE;
        vec2 shares = max(1.0 - abs(other - uv) * SMOKE_LAYER_SIZE, 0.0);
        float likeness = 1.0 / max(smoke_gap(smoke_limited(smoke_layer_depth(other)), depth) - SMOKE_SLOPE_GAP, 1.0);
        float weight = (shares.x * shares.y + SMOKE_STRAY_WEIGHT) * likeness * likeness * likeness * likeness;
        SmokeSums own = smoke_sums(other);
        sums = SmokeSums(sums.colors + own.colors * weight, sums.totals + own.totals * weight);
        weights += weight;
    }
    return SmokeSums(sums.colors / weights, sums.totals / weights);
}
