vec4 smoke_fragment(vec2 clip, vec4 a, vec4 b, vec4 c) {
    float depth = SMOKE_IS_3D > 0.5 ? smoke_depth(clip * 0.5 + 0.5) : 0.0;
    if (depth >= SMOKE_FAR) return vec4(0.0);
    vec4 point = vec4(smoke_ray(clip) * smoke_spread(depth), depth, 1.0);
    vec3 place = vec3(dot(point, SMOKE_TO_SHADOW_MAP(0)), dot(point, SMOKE_TO_SHADOW_MAP(1)), dot(point, SMOKE_TO_SHADOW_MAP(2)));
    if (min(place.x, place.y) <= 0.0 || max(place.x, place.y) >= 1.0) return vec4(0.0);

    // How much of the sun a column hides, and the depths at which its smoke starts and ends.
    vec3 column = smoke_read_image(place.xy).rgb;
    float passed = smoke_smooth((place.z - column.g) / max(column.b - column.g, SMOKE_THINNEST_SHADE));
    return vec4(0.0, 0.0, 0.0, column.r * passed * SMOKE_DARKNESS);
}
