// a: one end of a tunnel, and its greater radius. b: its radius at each end. c: the other end.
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

    if (b.x != b.y) {
        // The ray against the cone, from the middle of the stretch so that no digits are lost.
        float middle = 0.5 * (enters + leaves);
        float taper = (b.y - b.x) / len;
        float radius = b.x + taper * (along + pace * middle);
        float widening = taper * pace;
        vec3 start = aside + drift * middle;
        float square = speed - widening * widening;
        float slope = dot(start, drift) - radius * widening;
        float outside = dot(start, start) - radius * radius;
        float discriminant = slope * slope - square * outside;
        if (discriminant <= 0.0 && square > 0.0) return vec4(0.0);
        float q = -slope - (slope < 0.0 ? -1.0 : 1.0) * max(sqrt(max(discriminant, 0.0)), 1e-12);
        vec2 roots = middle + vec2(q / (abs(square) > 1e-12 ? square : 1e-12), outside / q);
        vec2 inside = vec2(min(roots.x, roots.y), max(roots.x, roots.y));
        if (square < -1e-12) inside = widening > 0.0 ? vec2(inside.y, leaves) : vec2(enters, inside.x);
        enters = max(enters, inside.x);
        leaves = min(leaves, inside.y);
        if (enters >= leaves) return vec4(0.0);
    }

    float share = min((leaves - enters) / SMOKE_LONGEST_HOLE, 1.0);
    float weight = SMOKE_RANGE > 1.5 ? 0.5 * share : 400.0 * share * share * share;
    vec2 ends = (vec2(enters, leaves) - SMOKE_HOLE_DEPTHS.x) / (SMOKE_HOLE_DEPTHS.y - SMOKE_HOLE_DEPTHS.x);
    return vec4(1.0, ends, 0.0) * weight;
}
