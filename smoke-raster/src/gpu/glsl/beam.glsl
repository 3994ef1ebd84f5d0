vec4 smoke_fragment(vec2 clip, vec4 a, vec4 b, vec4 c) {
    vec2 stroke = smoke_stroke(clip, a, b, c, smoke_depth(clip * 0.5 + 0.5));
    return smoke_fogged(vec4(b.rgb * SMOKE_GLOW_GAIN, 1.0), mix(a.xyz, c.xyz, stroke.x)) * stroke.y;
}
