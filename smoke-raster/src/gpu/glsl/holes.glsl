// What multiplies a hole's radius in the direction `outwards`, this many waves along it.
float smoke_frayed(vec3 outwards, float waves) {
    vec3 place = smoke_on_lattice(outwards);
    vec3 wide = smoke_waves(place * 0.6 + waves * vec3(0.63, -1.07, 0.83));
    vec3 fine = smoke_waves(smoke_turned(place) * 1.9 + waves * vec3(1.91, 2.53, -3.17));
    return max(1.0 + dot(wide + fine * SMOKE_FINE_FRAYING, vec3(SMOKE_FRAYING)), SMOKE_FRAYED_CORE);
}

// a: one end of a tunnel, and how far it may reach from its axis. c: the other end, and how far its wall has turned.
// b: its radius at each end, and the phase and the pace of the waves along it. With no pace it is round.
//
// Under a 2D camera the channels are how much it clears of classic smoke, and how much of billows.
//
// Blending cannot keep a list, so a pixel gets one stretch: the mean of its own, in which the longest counts by far the
// most. The channels hold the weight, and that times where the stretch starts and ends, and how far it has got
// towards a soft wall.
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
    if (SMOKE_IS_3D < 0.5) {
        float offset = length(aside);
        float scale = smoke_frayed(aside / max(offset, 1e-12), (along + dot(a.xyz, axis)) * b.w + b.z);
        float pixel = 2.0 * abs(SMOKE_LENS.x) / SMOKE_LAYER_SIZE.x;
        float wall = b.x * (1.0 + max(scale - 1.0, 0.0) * SMOKE_HOLE_BITES);
        float kept = clamp((offset - wall) / (SMOKE_HOLE_FEATHER * b.x + pixel), 0.0, 1.0);
        return vec4(clamp((b.x - offset) / pixel + 0.5, 0.0, 1.0), 1.0 - kept * kept, 0.0, 0.0);
    }

    if (b.w > 0.0) {
        // The wall is felt where the ray would leave a round hole.
        float widest = max(b.x, b.y);
        float exit = min(nearest + sqrt(max(widest * widest - dot(gap, gap), 0.0) / speed), max(caps.x, caps.y));
        exit = clamp(exit, SMOKE_HOLE_DEPTHS.x, SMOKE_HOLE_DEPTHS.y);
        vec3 wall = aside + drift * exit;
        float waves = (along + pace * exit + dot(a.xyz, axis)) * b.w + b.z;
        vec3 turn = smoke_waves(waves * SMOKE_RIFLING + c.w + vec3(0.0, 0.25, 0.0));
        vec3 outwards = (wall * turn.y + cross(axis, wall) * turn.x) * inversesqrt(max(dot(wall, wall), 1e-12));
        b.xy *= min(smoke_frayed(outwards, waves) * SMOKE_SOFT_WIDENING, SMOKE_FRAYED_REACH);
        widest = max(b.x, b.y);
        reach = sqrt(max(widest * widest - dot(gap, gap), 0.0) / speed);
        enters = max(enters, nearest - reach);
        leaves = min(leaves, nearest + reach);
        if (enters >= leaves) return vec4(0.0);
    }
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
    // In bytes, a short stretch needs enough weight to keep the digits of its ends.
    float weight = SMOKE_RANGE > 1.5 ? 0.5 * sqrt(share) : 400.0 * share * share * share;
    vec2 ends = (vec2(enters, leaves) - SMOKE_HOLE_DEPTHS.x) / (SMOKE_HOLE_DEPTHS.y - SMOKE_HOLE_DEPTHS.x);
    float outwards = length(aside + drift * leaves) / mix(b.x, b.y, clamp((along + pace * leaves) / len, 0.0, 1.0));
    return vec4(1.0, ends, b.w > 0.0 ? min(outwards, 1.0) : 0.0) * weight;
}
