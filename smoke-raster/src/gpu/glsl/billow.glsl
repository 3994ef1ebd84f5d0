// a: the ball. b: its colour and strength. c: its turn, variant, age and heat.
vec4 smoke_fragment(vec2 clip, vec4 a, vec4 b, vec4 c) {
    SmokeHit hit = smoke_hit(clip, a);
    SmokeTexel texel = smoke_texel(hit, a, c, 1.0);
    float shown = texel.thickness * hit.share / SMOKE_RANGE;
    float strength = b.a * SMOKE_THICKNESS;
#ifdef SMOKE_TINGE
    float alpha = 1.0 - exp(-SMOKE_OPACITY * shown * SMOKE_RANGE * strength);
    // A wisp may fall between the pixels of a smaller layer, and must still find its colour there.
    if (SMOKE_OVERREACH > 0.0 && hit.q > 0.0) alpha = max(alpha, 0.004 * min(strength, 1.0) * hit.share);
    return vec4(clamp(b.rgb, 0.0, 1.0) * smoke_flat_light(clip, hit), 1.0) * alpha;
#else
    float heat = max(c.w, 0.0) * SMOKE_HEAT_GAIN * texel.hollowness;
    vec2 light = SMOKE_RELIEF_LIGHT;
#ifdef SMOKE_DETAILED
    if (SMOKE_IS_LIT > 0.5) light = SMOKE_TOWARDS_LIGHT.xy;
#endif
    float prominence = mix(SMOKE_LEAST_PROMINENCE, 1.0, floor(c.y + 0.5) / (SMOKE_VARIANTS - 1.0));
    float relief = strength * prominence * prominence * smoke_facing(texel, hit.spot, light, 1.0, SMOKE_LAYER_TONES);
    // A target of bytes holds no sign, so light and shadow have a channel each.
    return vec4(strength, heat * texel.thickness, max(relief, 0.0), max(-relief, 0.0)) * shown;
#endif
}
