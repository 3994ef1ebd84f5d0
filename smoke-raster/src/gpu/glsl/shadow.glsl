// How fast the scene's depth grows for each unit that a ray leans along one axis. It is taken from whichever neighbour is
// nearer in depth, since the other may be beyond an outline.
float smoke_slope(vec2 uv, float depth, vec2 axis) {
    vec2 pixel = axis / SMOKE_FRAME_SIZE;
    vec2 steps = vec2(depth - smoke_depth(uv - pixel), smoke_depth(uv + pixel) - depth);
    bool takes_first = abs(steps.x) < abs(steps.y) && dot(uv - pixel, axis) > 0.0 || dot(uv + pixel, axis) > 1.0;
    return clamp(takes_first ? steps.x : steps.y, -1e6, 1e6) / (2.0 * dot(pixel, SMOKE_LENS.xy));
}

// 1 where the scene's surface faces the sun, and 0 where it is turned away.
float smoke_facing_the_sun(vec2 clip, float depth) {
    vec2 uv = clip * 0.5 + 0.5;
    vec2 slope = vec2(smoke_slope(uv, depth, vec2(1.0, 0.0)), smoke_slope(uv, depth, vec2(0.0, 1.0)));
    // A coarse depth buffer has terraces, which say nothing of the slope.
    if (slope == vec2(0.0)) return 1.0;
    vec3 normal = vec3(slope, SMOKE_PERSPECTIVE > 0.5 ? -(depth + dot(smoke_ray(clip), slope)) : -1.0);
    return smoke_smooth(-dot(normalize(normal), normalize(SMOKE_TO_SHADOW_MAP(2).xyz)) / SMOKE_GRAZING_SUN);
}

vec4 smoke_fragment(vec2 clip, vec4 a, vec4 b, vec4 c) {
    float depth = SMOKE_IS_3D > 0.5 ? smoke_depth(clip * 0.5 + 0.5) : 0.0;
    if (depth >= SMOKE_FAR) return vec4(0.0);
    vec4 point = vec4(smoke_ray(clip) * smoke_spread(depth), depth, 1.0);
    vec3 place = vec3(dot(point, SMOKE_TO_SHADOW_MAP(0)), dot(point, SMOKE_TO_SHADOW_MAP(1)), dot(point, SMOKE_TO_SHADOW_MAP(2)));
    if (min(place.x, place.y) <= 0.0 || max(place.x, place.y) >= 1.0) return vec4(0.0);

    // How much of the sun a column hides, and the depths at which its smoke starts and ends and a wall stops it.
    vec4 column = smoke_read_image(place.xy);
    float passed = smoke_smooth((place.z - column.g) / max(column.b - column.g, SMOKE_THINNEST_SHADE));
    float alpha = column.r * passed * SMOKE_DARKNESS;
    if (alpha <= 0.0 || column.a <= SMOKE_UNSTOPPED && place.z > column.a * SMOKE_FARTHEST_STOP) return vec4(0.0);
    if (SMOKE_IS_3D > 0.5) alpha *= smoke_facing_the_sun(clip, depth);
#ifdef SMOKE_SUN_SHADOW
    alpha *= smoke_sunlight(point.xyz, 0.0);
#endif
    return smoke_fogged(vec4(0.0, 0.0, 0.0, alpha), point.xyz);
}
