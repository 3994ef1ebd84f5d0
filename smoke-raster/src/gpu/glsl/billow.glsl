// a: the ball. b: its colour and strength. c: its turn, variant, age and heat.
vec4 smoke_fragment(vec2 clip, vec4 a, vec4 b, vec4 c) {
    SmokeHit hit = smoke_hit(clip, a);
    float angle = 6.2831853 * fract(c.x);
    mat2 turn = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * SMOKE_AXES;
    float variant = floor(c.y + 0.5);
    float row = floor((variant + 0.5) / SMOKE_CELLS.x);
    vec2 cell = vec2(variant - row * SMOKE_CELLS.x, row);
    vec4 texel = smoke_read_atlas((cell + clamp(turn * hit.spot, -1.0, 1.0) * 0.5 + 0.5) / SMOKE_CELLS);

    float age = clamp(c.z, 0.0, 1.0);
    float radius = a.w / (smoke_pixel() * smoke_spread(max(a.z, SMOKE_NEAR)));
    float grain = clamp((radius - SMOKE_PLAIN_RADIUS) / (SMOKE_GRAINY_RADIUS - SMOKE_PLAIN_RADIUS), 0.0, 1.0);
    float thickness = max(mix(smoke_stamp(hit.q) / SMOKE_THICKNESS, texel.x, grain) - SMOKE_EROSION * age * age, 0.0);
    float shown = thickness * hit.share / SMOKE_RANGE;
    float strength = b.a * SMOKE_THICKNESS;
#ifdef SMOKE_COLOR
    return vec4(b.rgb, 1.0) * (shown * strength);
#else
    vec3 shape = (texel.yzw - 0.5) * grain;
    float heat = max(c.w, 0.0) * min((b.a - SMOKE_MIN_STRENGTH) / SMOKE_HEAT_FADE, 1.0);
    heat *= SMOKE_HEAT_GAIN * (1.0 - shape.z * SMOKE_HOLLOW_HEAT);
    float facing = dot(shape, vec3(turn * SMOKE_DIRECTION * 2.0, SMOKE_OCCLUSION)) * (1.0 - SMOKE_SOFTENING * age);
    float prominence = mix(SMOKE_LEAST_PROMINENCE, 1.0, variant / (SMOKE_VARIANTS - 1.0));
    float relief = strength * prominence * prominence * (facing + SMOKE_DOME * dot(hit.spot, SMOKE_DIRECTION));
    // A target of bytes holds no sign, so light and shadow have a channel each.
    return vec4(strength, heat * thickness, max(relief, 0.0), max(-relief, 0.0)) * shown;
#endif
}
