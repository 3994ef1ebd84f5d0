vec4 smoke_fragment(vec2 clip, vec4 a, vec4 b, vec4 c) {
    SmokeHit hit = smoke_hit(clip, a);
    float alpha = b.a * smoke_stamp(hit.q) * hit.share;
#if defined(SMOKE_COVERAGE)
    return vec4(alpha);
#elif defined(SMOKE_SPRITE)
    return vec4(b.rgb, 1.0) * alpha;
#elif defined(SMOKE_FLASH)
    float square = hit.q * hit.q;
    return vec4(SMOKE_COLOR0 + square * (SMOKE_COLOR1 + square * SMOKE_COLOR2), 0.0) * alpha;
#endif
}
