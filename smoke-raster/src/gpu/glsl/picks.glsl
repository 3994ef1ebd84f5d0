vec2 smoke_nth_pixel(int index) {
    float row = floor((float(index) + 0.5) / SMOKE_DIVISOR);
    return vec2(float(index) - row * SMOKE_DIVISOR, row);
}

// Which of the frame's pixels gives its depth to a block. Those that hold an outline take their nearest and their farthest
// in turn, like a chessboard's squares, unless none of the four beside them has the other.
vec4 smoke_fragment(vec2 clip, vec4 a, vec4 b, vec4 c) {
    vec2 center = smoke_block_center(clip * 0.5 + 0.5);
    vec3 nearest = vec3(0.0, 0.0, SMOKE_FAR);
    vec3 farthest = vec3(0.0, 0.0, -SMOKE_FAR);
    for (int index = 0; index < 16; index++) {
        vec2 pixel = smoke_nth_pixel(index);
        if (pixel.y > SMOKE_DIVISOR - 0.5) break;
        float depth = smoke_depth_in_block(center, pixel);
        if (depth < nearest.z) nearest = vec3(pixel, depth);
        if (depth > farthest.z) farthest = vec3(pixel, depth);
    }
    float edge = SMOKE_DEPTH_EDGE * abs(nearest.z);
    if (farthest.z - nearest.z <= edge) return vec4(vec2(0.5 * SMOKE_DIVISOR - 1.0) / 3.0, 0.0, 0.0);

    vec2 place = floor(center * SMOKE_LAYER_SIZE);
    bool takes_nearest = mod(place.x + place.y + 0.5, 2.0) < 1.0;
    bool has_other = false;
    for (int side = 0; side < 4; side++) {
        vec2 other = center + smoke_beside(side);
        if (min(other.x, other.y) < 0.0 || max(other.x, other.y) > 1.0) continue;
        for (int index = 0; index < 16; index++) {
            vec2 pixel = smoke_nth_pixel(index);
            if (has_other || pixel.y > SMOKE_DIVISOR - 0.5) break;
            has_other = (abs(smoke_depth_in_block(other, pixel) - nearest.z) > edge) == takes_nearest;
        }
    }
    return vec4((takes_nearest == has_other ? nearest.xy : farthest.xy) / 3.0, 0.0, 0.0);
}
