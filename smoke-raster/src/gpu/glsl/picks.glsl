// The place of one pixel in a square of them.
vec2 smoke_nth_pixel(int index, float side) {
    float row = floor((float(index) + 0.5) / side);
    return vec2(float(index) - row * side, row);
}

// Whether one of the four blocks beside this one has a pixel that is at a depth, or one that is not.
bool smoke_is_beside(vec2 center, float depth, bool is_apart) {
    float count = SMOKE_DIVISOR * SMOKE_DIVISOR;
    bool is_found = false;
    for (int index = 0; index < 256; index++) {
        float side = floor((float(index) + 0.5) / count);
        if (is_found || side > 3.5 || depth < 0.0) break;
        vec2 other = center + (side < 1.5 ? vec2(2.0 * side - 1.0, 0.0) : vec2(0.0, 2.0 * side - 5.0)) / SMOKE_LAYER_SIZE;
        vec2 pixel = smoke_nth_pixel(index, SMOKE_DIVISOR) - vec2(0.0, side * SMOKE_DIVISOR);
        bool differs = smoke_gap(smoke_limited(smoke_depth_in_block(other, pixel)), depth) > 1.0;
        if (min(other.x, other.y) > 0.0 && max(other.x, other.y) < 1.0) is_found = differs == is_apart;
    }
    return is_found;
}

// In x and y, which of the frame's pixels gives its depth to a block. Those that hold an outline take their nearest and
// their farthest in turn, like a chessboard's squares, unless none of the four beside them has the other.
// In z, whether an outline runs through the block, or between it and the next.
// In w, whether it takes the mean of that pixel and the one across its middle.
vec4 smoke_fragment(vec2 clip, vec4 a, vec4 b, vec4 c) {
    vec2 center = smoke_block_center(clip * 0.5 + 0.5);
    vec3 nearest = vec3(0.0, 0.0, SMOKE_FAR);
    vec3 farthest = vec3(0.0, 0.0, -SMOKE_FAR);
    float before = smoke_limited(smoke_depth_in_block(center, vec2(0.0)));
    float row_start = before;
    float widest = 0.0;
    for (int index = 0; index < 81; index++) {
        vec2 pixel = smoke_nth_pixel(index, SMOKE_DIVISOR + 1.0);
        if (pixel.y > SMOKE_DIVISOR + 0.5) break;
        float depth = smoke_limited(smoke_depth_in_block(center, pixel));
        widest = max(widest, smoke_gap(depth, pixel.x < 0.5 ? row_start : before));
        before = depth;
        if (pixel.x < 0.5) row_start = depth;
        if (max(pixel.x, pixel.y) < SMOKE_DIVISOR - 0.5) {
            if (depth < nearest.z) nearest = vec3(pixel, depth);
            if (depth > farthest.z) farthest = vec3(pixel, depth);
        }
    }
    bool has_both = min(widest, smoke_gap(nearest.z, farthest.z)) > 1.0;
    vec2 place = floor(center * SMOKE_LAYER_SIZE);
    bool takes_nearest = mod(place.x + place.y + 0.5, 2.0) < 1.0;
    bool has_other = smoke_is_beside(center, has_both ? nearest.z : -1.0, takes_nearest);
    vec2 pick = has_both ? (takes_nearest == has_other ? nearest.xy : farthest.xy) : vec2(0.5 * SMOKE_DIVISOR - 1.0);
    return vec4(pick / 7.0, widest > 1.0 ? 1.0 : 0.0, has_both ? 0.0 : 1.0);
}
