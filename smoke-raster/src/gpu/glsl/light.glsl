vec3 smoke_fire(float glow) {
    vec4 steps = clamp(glow * 4.0 - vec4(0.0, 1.0, 2.0, 3.0), 0.0, 1.0);
    vec3 warm = mix(mix(SMOKE_FIRE(0), SMOKE_FIRE(1), steps.x), SMOKE_FIRE(2), steps.y);
    return mix(mix(warm, SMOKE_FIRE(3), steps.z), SMOKE_FIRE(4), steps.w);
}

vec4 smoke_fragment(vec2 clip, vec4 a, vec4 b, vec4 c) {
    vec2 uv = smoke_upscale(clip * 0.5 + 0.5);
    vec4 sums = smoke_read_scratch0(uv) * SMOKE_RANGE;
    float density = sums.x;
    if (density + sums.y <= 0.0) return vec4(0.0);

    float relief = (sums.z - sums.w) * SMOKE_CONTRAST;
    float light = SMOKE_LEVEL_LIGHT + 0.5 * relief * inversesqrt(relief * relief + density + 0.05);
    vec3 color = mix(SMOKE_COLOR0, SMOKE_COLOR1, light);
    if (SMOKE_HAS_COLOR) {
        vec4 own = smoke_read_scratch1(uv);
        color *= own.rgb / max(own.a, 1e-6);
    }
    float alpha = 1.0 - exp(-SMOKE_OPACITY * density);
    float glow = min((1.0 - exp(-sums.y * (0.4 + light))) * (SMOKE_SHADED_GLOW + SMOKE_GLOW_RELIEF * light), 1.0);
    vec3 fire = smoke_fire(glow);
    vec3 smoke = (1.0 - fire) * clamp(color, 0.0, 1.0) * max(1.0 - glow * SMOKE_OUTSHINE, 0.0);
    return vec4(fire * mix(glow * glow * SMOKE_THIN_SHINE, 1.0, alpha) + smoke * alpha, alpha);
}
