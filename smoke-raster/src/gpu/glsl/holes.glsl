// a: one end of a hole, and its radius. c: the other end.
//
// Blending cannot keep a list, so a pixel gets one stretch: the mean of its own, in which the longest counts by far the
// most. The channels hold the weight, and that times where the stretch starts and ends.
vec4 smoke_fragment(vec2 clip, vec4 a, vec4 b, vec4 c) {
    vec2 ray = smoke_ray(clip);
    float len = distance(a.xyz, c.xyz);
    vec3 axis = (c.xyz - a.xyz) / len;
    vec3 offset = vec3(ray * (1.0 - SMOKE_PERSPECTIVE), 0.0) - a.xyz;
    vec3 direction = vec3(ray * SMOKE_PERSPECTIVE, 1.0);
    float along = dot(offset, axis);
    float pace = dot(direction, axis);
    vec3 aside = offset - axis * along;
    vec3 drift = direction - axis * pace;
    float speed = max(dot(drift, drift), 1e-12);
    float nearest = -dot(aside, drift) / speed;
    vec3 gap = aside + drift * nearest;
    float reach = sqrt(max(a.w * a.w - dot(gap, gap), 0.0) / speed);
    vec2 caps = vec2(-along, len - along) / (abs(pace) > 1e-12 ? pace : 1e-12);
    float enters = max(max(nearest - reach, min(caps.x, caps.y)), SMOKE_HOLE_DEPTHS.x);
    float leaves = min(min(nearest + reach, max(caps.x, caps.y)), SMOKE_HOLE_DEPTHS.y);
    if (enters >= leaves) return vec4(0.0);
    if (SMOKE_IS_3D < 0.5) return vec4(1.0);

    float share = min((leaves - enters) / SMOKE_LONGEST_HOLE, 1.0);
    float weight = SMOKE_RANGE > 1.5 ? 0.5 * share : 400.0 * share * share * share;
    vec2 ends = (vec2(enters, leaves) - SMOKE_HOLE_DEPTHS.x) / (SMOKE_HOLE_DEPTHS.y - SMOKE_HOLE_DEPTHS.x);
    return vec4(1.0, ends, 0.0) * weight;
}
