// How lit a relief is, from 0 to 1.
float smoke_relief_light(float relief, float density) {
    float deepened = relief * SMOKE_CONTRAST;
    return SMOKE_LEVEL_LIGHT + 0.5 * deepened * inversesqrt(deepened * deepened + density + SMOKE_LEAST_DENSITY);
}

// The nearest of this many even steps from 0 to 1. With none it is as it was.
float smoke_in_tones(float value, float tones) {
    float steps = max(tones - 1.0, 1.0);
    return tones < 0.5 ? value : tones < 1.5 ? 0.5 : floor(clamp(value, 0.0, 1.0) * steps + 0.5) / steps;
}

#ifdef SMOKE_PALETTE
// A stamp's own colours are a row of the image: five steps of fire, and a flash's rim, body and core.
// The first alpha is the number of its tones.
vec4 smoke_own(float column) {
    return smoke_read_image(vec2((column + 0.5) / 8.0, (SMOKE_PALETTE - 0.5) / SMOKE_PALETTES));
}
#endif

vec3 smoke_fire(float glow) {
#ifdef SMOKE_PALETTE
    if (SMOKE_PALETTE > 0.5) return smoke_own(4.0 * glow).rgb;
#endif
    vec4 steps = clamp(glow * 4.0 - vec4(0.0, 1.0, 2.0, 3.0), 0.0, 1.0);
    vec3 warm = mix(mix(SMOKE_FIRE(0).rgb, SMOKE_FIRE(1).rgb, steps.x), SMOKE_FIRE(2).rgb, steps.y);
    return mix(mix(warm, SMOKE_FIRE(3).rgb, steps.z), SMOKE_FIRE(4).rgb, steps.w);
}

// Adds fire to a premultiplied colour. Where its smoke hides nothing, it gives the share `own` of its shine.
vec4 smoke_burn(vec4 color, float own, float heat, float light, float tones) {
    float glow = min((1.0 - exp(-heat * (SMOKE_SHADED_HEAT + light))) * (SMOKE_SHADED_GLOW + SMOKE_GLOW_RELIEF * light), 1.0);
    if (tones > 0.5) {
        glow = smoke_in_tones(glow, tones + 1.0);
        own = 0.0;
    }
    vec3 fire = smoke_fire(glow);
    // Whatever the ramp starts with, cold smoke gives no light.
    if (glow < 0.125) fire -= smoke_fire(0.0) * ((1.0 - 4.0 * glow) * (1.0 - 8.0 * glow));
    vec3 smoke = (1.0 - fire) * color.rgb * max(1.0 - glow * SMOKE_OUTSHINE, 0.0);
    return vec4(fire * (SMOKE_GLOW_GAIN * mix(glow * glow * SMOKE_THIN_SHINE * own, 1.0, color.a)) + smoke, color.a);
}
