// Where a pixel's ray is in view space, at a depth of 1.
vec2 smoke_ray(vec2 clip) {
    return clip * SMOKE_LENS.xy + SMOKE_LENS.zw;
}

// How much wider the picture is at a depth than at the depth 1.
float smoke_spread(float depth) {
    return SMOKE_PERSPECTIVE > 0.5 ? depth : 1.0;
}

// The size of one of the layer's pixels, at a depth of 1.
float smoke_pixel() {
    vec2 size = 2.0 * abs(SMOKE_LENS.xy) / SMOKE_LAYER_SIZE;
    return min(size.x, size.y);
}

float smoke_smooth(float share) {
    return smoothstep(0.0, 1.0, share);
}

vec3 smoke_flash(float q) {
    float square = q * q;
    return (SMOKE_COLOR0 + square * (SMOKE_COLOR1 + square * SMOKE_COLOR2)) * SMOKE_GLOW_GAIN;
}
