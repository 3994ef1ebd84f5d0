const float SMOKE_ENDLESS = 1e9;

// The slope of the line from the eye that touches a circle on one side.
float smoke_tangent(float across, float ahead, float radius, float side) {
    float reach = sqrt(max(across * across + ahead * ahead - radius * radius, 0.0));
    float run = ahead * reach - across * side * radius;
    return reach > 0.0 && run > 0.0 ? (across * reach + ahead * side * radius) / run : side * SMOKE_ENDLESS;
}

// The ray through a corner of the box around a ball.
vec2 smoke_corner(vec2 corner, vec3 center, float radius) {
    if (SMOKE_PERSPECTIVE < 0.5) return center.xy + corner * radius;
    return vec2(smoke_tangent(center.x, center.z, radius, corner.x), smoke_tangent(center.y, center.z, radius, corner.y));
}

vec2 smoke_clip(vec2 ray) {
    return (ray - SMOKE_LENS.zw) / SMOKE_LENS.xy;
}

// A corner of a box along a stroke, wide enough for either cap and a soft edge.
vec2 smoke_stroke_corner(vec2 corner, vec3 from, vec3 to, float radius) {
    vec4 first = vec4(smoke_corner(vec2(-1.0), from, radius), smoke_corner(vec2(1.0), from, radius));
    vec4 last = vec4(smoke_corner(vec2(-1.0), to, radius), smoke_corner(vec2(1.0), to, radius));
    float reach = 0.5 * max(distance(first.xy, first.zw), distance(last.xy, last.zw)) + 2.0 * smoke_pixel();
    if (reach > length(SMOKE_LENS.xy)) return corner;
    vec2 start = 0.5 * (first.xy + first.zw);
    vec2 end = 0.5 * (last.xy + last.zw);
    vec2 along = distance(start, end) > 0.01 * smoke_pixel() ? normalize(end - start) : vec2(1.0, 0.0);
    return smoke_clip((corner.x < 0.0 ? start : end) + reach * (corner.x * along + corner.y * vec2(-along.y, along.x)));
}

vec2 smoke_vertex(vec2 corner, vec4 a, vec4 b, vec4 c) {
#if defined(SMOKE_FRAME)
    return corner;
#elif defined(SMOKE_BEAM)
    return smoke_stroke_corner(corner, a.xyz, c.xyz, a.w);
#else
#ifdef SMOKE_VOLUME
    if (SMOKE_MATERIAL > SMOKE_BEAM_MATERIAL) {
        return smoke_stroke_corner(corner, mix(a.xyz, c.xyz, SMOKE_SPAN.x), mix(a.xyz, c.xyz, SMOKE_SPAN.y), a.w);
    }
#endif
    return clamp(smoke_clip(smoke_corner(corner, a.xyz, a.w)), -1.0, 1.0);
#endif
}
