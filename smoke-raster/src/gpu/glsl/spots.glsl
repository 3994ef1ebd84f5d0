#ifdef SMOKE_DETAILED
// place: its position, and one over the square of its range. cone: its direction, and the cosine at its edge.
float smoke_spot_at(vec3 point, vec3 normal, vec4 place, vec4 cone, float sharpness) {
    vec3 offset = point - place.xyz;
    float square = dot(offset, offset);
    vec3 way = offset * inversesqrt(max(square, 1e-12));
    float fade = max(1.0 - square * place.w, 0.0);
    float within = smoke_smooth((dot(way, cone.xyz) - cone.w) * sharpness);
    return fade * fade * within * within * (SMOKE_SPOT_SHARE - dot(way, normal) * SMOKE_SPOT_RELIEF);
}

vec3 smoke_spot(float share, vec3 middle, vec3 spread, vec3 normal, vec4 place, vec4 cone, vec4 color) {
    if (share <= 0.0) return vec3(0.0);
    float taken = smoke_spot_at(middle - spread, normal, place, cone, color.w)
        + smoke_spot_at(middle, normal, place, cone, color.w)
        + smoke_spot_at(middle + spread, normal, place, cone, color.w);
    return color.rgb * (taken * share / 3.0);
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
