float smoke_bayer(vec2 cell) {
    vec2 odd = floor(2.0 * fract(0.5 * cell + 0.25));
    return 2.0 * odd.x + 3.0 * odd.y - 4.0 * odd.x * odd.y;
}

vec3 smoke_flat_tone(vec3 color) {
    float least = min(color.r, min(color.g, color.b));
    float most = max(color.r, max(color.g, color.b));
    float value = (min(floor(most * SMOKE_TONES), SMOKE_TONES - 1.0) + SMOKE_DARKEST_TONE) / (SMOKE_TONES - 1.0 + SMOKE_DARKEST_TONE);
    float saturation = floor((most - least) / max(most, 1e-6) * SMOKE_SATURATIONS + SMOKE_SATURATION_BIAS) / SMOKE_SATURATIONS;
    vec3 hue = floor((color - least) / max(most - least, 1e-6) * SMOKE_HUES + 0.5) / SMOKE_HUES;
    return (1.0 - saturation * (1.0 - hue)) * value;
}

vec3 smoke_nearest_color(vec3 color) {
    vec4 nearest = vec4(color, SMOKE_FAR);
    for (int index = 0; index < 64; index++) {
        if (float(index) > SMOKE_PIXEL_COLORS - 0.5) break;
        vec3 other = smoke_read_image(vec2((float(index) + 0.5) / SMOKE_MOST_PIXEL_COLORS, 0.5)).rgb;
        float apart = dot(other - color, other - color);
        if (apart < nearest.w) nearest = vec4(other, apart);
    }
    return nearest.rgb;
}

// The opaque colour that stands for a premultiplied one in a cell of the game's grid, if it shows there.
vec4 smoke_flatten(vec4 color, vec2 cell) {
    float cover = max(max(color.r, color.g), max(color.b, color.a));
    float dither = (4.0 * smoke_bayer(cell) + smoke_bayer(floor(0.5 * cell + 0.25)) + 0.5) / 16.0;
    if (color.a < (SMOKE_PIXEL_EDGE > 0.0 ? SMOKE_PIXEL_EDGE : dither) && cover - color.a < SMOKE_LIGHT_EDGE) return vec4(0.0);
    return vec4(SMOKE_PIXEL_COLORS > 0.5 ? smoke_nearest_color(color.rgb / cover) : smoke_flat_tone(color.rgb / cover), 1.0);
}

vec4 smoke_fragment(vec2 clip, vec4 a, vec4 b, vec4 c) {
    vec2 place = vec2(dot(SMOKE_TO_GRID_X, vec3(clip, 1.0)), dot(SMOKE_TO_GRID_Y, vec3(clip, 1.0)));
    vec2 aside = floor(place) + 0.5 - place;
    vec4 color = smoke_composite(clip + SMOKE_FROM_GRID.xy * aside.x + SMOKE_FROM_GRID.zw * aside.y);
    if (SMOKE_TONES > 0.5) return smoke_flatten(color, floor(place));
    return color;
}
