vec4 smoke_fragment(vec2 clip, vec4 a, vec4 b, vec4 c) {
    return vec4(b.rgb * SMOKE_GLOW_GAIN, 1.0) * smoke_stroke(clip, a, b, c, smoke_depth(clip * 0.5 + 0.5)).y;
}
