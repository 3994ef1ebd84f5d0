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

vec2 smoke_box_corner(vec2 corner, vec4 box) {
    return vec2(corner.x < 0.0 ? box.x : box.z, corner.y < 0.0 ? box.y : box.w);
}

// A corner of a box along a stroke, wide enough for either cap and a soft edge, or of the bounds if they are smaller.
vec2 smoke_stroke_corner(vec2 corner, vec3 from, vec3 to, float radius) {
    vec4 first = vec4(smoke_corner(vec2(-1.0), from, radius), smoke_corner(vec2(1.0), from, radius));
    vec4 last = vec4(smoke_corner(vec2(-1.0), to, radius), smoke_corner(vec2(1.0), to, radius));
    float reach = 0.5 * max(distance(first.xy, first.zw), distance(last.xy, last.zw)) + 2.0 * smoke_pixel();
    vec2 start = 0.5 * (first.xy + first.zw);
    vec2 end = 0.5 * (last.xy + last.zw);
    vec2 bounds = (SMOKE_BOUNDS.zw - SMOKE_BOUNDS.xy) * SMOKE_LENS.xy;
    if (2.0 * reach * (2.0 * reach + distance(start, end)) > abs(bounds.x * bounds.y)) return smoke_box_corner(corner, SMOKE_BOUNDS);
    vec2 along = distance(start, end) > 0.01 * smoke_pixel() ? normalize(end - start) : vec2(1.0, 0.0);
    return smoke_clip((corner.x < 0.0 ? start : end) + reach * (corner.x * along + corner.y * vec2(-along.y, along.x)));
}

#if defined(SMOKE_VOLUME) && defined(SMOKE_DETAILED)
// A corner of a box along a quad, with a pixel to spare.
vec2 smoke_quad_corner(vec2 corner, vec3 from, vec3 to) {
    vec4 sides = vec4(-1.0, 1.0, -1.0, 1.0);
    vec4 x = vec4(from.xx, to.xx) + sides * vec4(SMOKE_LEFT_ACROSS.xx, SMOKE_RIGHT_ACROSS.xx);
    vec4 y = vec4(from.yy, to.yy) + sides * vec4(SMOKE_LEFT_ACROSS.yy, SMOKE_RIGHT_ACROSS.yy);
    vec4 z = vec4(from.zz, to.zz) + sides * vec4(SMOKE_LEFT_ACROSS.zz, SMOKE_RIGHT_ACROSS.zz);
    if (SMOKE_PERSPECTIVE > 0.5) {
        if (min(min(z.x, z.y), min(z.z, z.w)) < SMOKE_NEAR) return corner;
        x /= z;
        y /= z;
    }
    vec2 run = vec2(x.z + x.w - x.x - x.y, y.z + y.w - y.x - y.y);
    vec2 way = length(run) > 0.01 * smoke_pixel() ? normalize(run) : vec2(1.0, 0.0);
    vec4 along = (x * way.x + y * way.y) * corner.x;
    vec4 aside = (y * way.x - x * way.y) * corner.y;
    vec2 reach = (vec2(max(max(along.x, along.y), max(along.z, along.w)), max(max(aside.x, aside.y), max(aside.z, aside.w))) + smoke_pixel()) * corner;
    return smoke_clip(way * reach.x + vec2(-way.y, way.x) * reach.y);
}
#endif

vec2 smoke_vertex(vec2 corner, vec4 a, vec4 b, vec4 c) {
#if defined(SMOKE_FRAME)
    return smoke_box_corner(corner, a);
#elif defined(SMOKE_BEAM)
    return smoke_stroke_corner(corner, a.xyz, c.xyz, a.w);
#else
#ifdef SMOKE_VOLUME
#ifdef SMOKE_DETAILED
#ifdef SMOKE_SUN_SHADOW
    smoke_shade(a, c);
#endif
    if (SMOKE_KIND > SMOKE_QUAD_KIND) return smoke_quad_corner(corner, a.xyz, c.xyz);
#endif
    if (SMOKE_KIND > SMOKE_BEAM_KIND) {
        return smoke_stroke_corner(corner, mix(a.xyz, c.xyz, SMOKE_SPAN.x), mix(a.xyz, c.xyz, SMOKE_SPAN.y), a.w);
    }
#endif
#ifdef SMOKE_BILLOW
    corner *= SMOKE_BILLOW_REACH;
#endif
    return clamp(smoke_clip(smoke_corner(corner, a.xyz, a.w)), SMOKE_BOUNDS.xy, SMOKE_BOUNDS.zw);
#endif
}
