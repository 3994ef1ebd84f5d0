#ifdef SMOKE_DETAILED
// The light at an offset from a spot, and how far inside its cone that is.
// fading: one over the square of its range. cone: its direction, and the cosine at its edge.
vec2 smoke_spot_at(vec3 offset, vec3 normal, float fading, vec4 cone, float sharpness) {
    float square = dot(offset, offset);
    float per_length = inversesqrt(max(square, 1e-12));
    float ahead = dot(offset, cone.xyz);
    float strength = max(1.0 - square * fading, 0.0) * smoke_smooth((ahead * per_length - cone.w) * sharpness);
    float inside = ahead * sqrt(max(1.0 - cone.w * cone.w, 0.0)) - sqrt(max(square - ahead * ahead, 0.0)) * cone.w;
    return vec2(strength * strength * (SMOKE_SPOT_SHARE - dot(offset, normal) * per_length * SMOKE_SPOT_RELIEF), inside);
}

float smoke_spot_between(vec2 first, vec2 last) {
    float inside = (max(first.y, 0.0) + max(last.y, 0.0)) / (abs(first.y) + abs(last.y) + 1e-20);
    return (first.x + last.x) * inside * (1.0 - 0.5 * inside);
}

// Samples would show a cone as a row of discs. So the chord is split where it is nearest to the cone's axis, as the lamp
// sees it, and each part counts as far as it lies in the cone.
vec3 smoke_spot(float share, vec3 middle, vec3 spread, vec3 normal, vec4 place, vec4 cone, vec4 color) {
    if (share <= 0.0) return vec3(0.0);
    vec3 first = middle - spread - place.xyz;
    vec3 run = 2.0 * spread;
    float ahead = dot(first, cone.xyz);
    float pace = dot(run, cone.xyz);
    float lead = dot(first, run);
    float turning = pace * lead - ahead * dot(run, run);
    float split = clamp((ahead * lead - pace * dot(first, first)) / (abs(turning) > 1e-20 ? turning : 1e-20), 0.0, 1.0);
    vec2 nearest = smoke_spot_at(first + run * split, normal, place.w, cone, color.w);
    float before = smoke_spot_between(smoke_spot_at(first, normal, place.w, cone, color.w), nearest);
    float behind = smoke_spot_between(nearest, smoke_spot_at(first + run, normal, place.w, cone, color.w));
    return color.rgb * (mix(behind, before, split) * share);
}

// The light of the nearest spots along a chord. A normal shorter than 1 gives less relief.
vec3 smoke_spots(vec2 clip, vec2 ends, vec3 normal) {
    vec2 ray = smoke_ray(clip);
    float depth = 0.5 * (ends.x + ends.y);
    vec3 middle = vec3(ray * smoke_spread(depth), depth);
    vec3 spread = vec3(ray * SMOKE_PERSPECTIVE, 1.0) * ((ends.y - ends.x) * SMOKE_SPOT_SPREAD);
    return smoke_spot(SMOKE_SPOT_SHARES.x, middle, spread, normal, SMOKE_SPOTS(0), SMOKE_SPOTS(1), SMOKE_SPOTS(2))
        + smoke_spot(SMOKE_SPOT_SHARES.y, middle, spread, normal, SMOKE_SPOTS(3), SMOKE_SPOTS(4), SMOKE_SPOTS(5))
        + smoke_spot(SMOKE_SPOT_SHARES.z, middle, spread, normal, SMOKE_SPOTS(6), SMOKE_SPOTS(7), SMOKE_SPOTS(8))
        + smoke_spot(SMOKE_SPOT_SHARES.w, middle, spread, normal, SMOKE_SPOTS(9), SMOKE_SPOTS(10), SMOKE_SPOTS(11));
}
#endif

// What the lights make of the colour of a stamp with no relief of its own.
vec3 smoke_flat_light(vec2 clip, SmokeHit hit) {
#ifdef SMOKE_DETAILED
    if (SMOKE_IS_LIT > 0.5) return sqrt(SMOKE_AMBIENT + smoke_spots(clip, hit.ends, vec3(0.0)));
#endif
    return vec3(1.0);
}
