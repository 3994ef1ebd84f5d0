#if defined(SMOKE_SUN_SHADOW) && defined(SMOKE_DETAILED)
// Takes the sun's part out of an instance's light, as far as the engine's shadows cover it.
void smoke_shade(vec4 a, vec4 c) {
    if (SMOKE_KIND > SMOKE_QUAD_KIND) {
        if (SMOKE_QUAD_SUNLIGHT <= 0.0) return;
        float lit = smoke_sunlight(0.5 * (a.xyz + c.xyz), length(SMOKE_LEFT_ACROSS));
        // From here on it holds what the shade takes of the colour.
        SMOKE_QUAD_SUNLIGHT = 1.0 - sqrt(max(1.0 - SMOKE_QUAD_SUNLIGHT * (1.0 - lit), 0.0));
    } else if (SMOKE_SUN_SHARE > 0.0) {
        vec3 lost = SMOKE_SUN_COLOR * (SMOKE_SUN_SHARE * (1.0 - smoke_sunlight(a.xyz, a.w)));
        if (SMOKE_KIND < SMOKE_BILLOW_BOTTOM) {
            smoke_details[6] = vec4(max(SMOKE_AMBIENT - lost, 0.0), smoke_details[6].w);
        } else {
            vec3 direct = max(SMOKE_DIRECT - lost, 0.0);
            smoke_details[6] = vec4(SMOKE_AMBIENT, direct.x);
            smoke_details[7] = vec4(direct.yz, smoke_details[7].zw);
        }
    }
}
#endif
