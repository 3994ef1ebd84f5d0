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

float smoke_inset(vec2 clip, vec4 box) {
    vec2 insets = min(clip - box.xy, box.zw - clip);
    return min(insets.x, insets.y);
}

// 0 where another pass draws all the smoke, and 1 elsewhere.
float smoke_beside_windows(vec2 clip) {
    float first = max(smoke_inset(clip, SMOKE_WINDOWS(0)), smoke_inset(clip, SMOKE_WINDOWS(1)));
    return max(first, max(smoke_inset(clip, SMOKE_WINDOWS(2)), smoke_inset(clip, SMOKE_WINDOWS(3)))) > 0.0 ? 0.0 : 1.0;
}

float smoke_smooth(float share) {
    return smoothstep(0.0, 1.0, share);
}

// A premultiplied colour at a point in view space, as the fog leaves it.
vec4 smoke_fogged(vec4 color, vec3 point) {
    if (SMOKE_FOG_OPACITY <= 0.0) return color;
    float depth = clamp((length(point) - SMOKE_FOG_CURVE.x) * SMOKE_FOG_CURVE.y, 0.0, 30.0);
    float share = SMOKE_FOG_CURVE.z < 0.5 ? min(depth, 1.0) : 1.0 - exp(-depth * (SMOKE_FOG_CURVE.z < 1.5 ? 1.0 : depth));
    vec3 fog = SMOKE_FOG_COLOR * color.a;
    return vec4(sqrt(mix(color.rgb * color.rgb, fog * fog, share * SMOKE_FOG_OPACITY)), color.a);
}

vec3 smoke_flash(float q) {
    float square = q * q;
    return (SMOKE_COLOR0 + square * (SMOKE_COLOR1 + square * SMOKE_COLOR2)) * SMOKE_GLOW_GAIN;
}
