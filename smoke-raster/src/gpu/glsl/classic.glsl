// a: the ball. b: its colour and strength.
vec4 smoke_fragment(vec2 clip, vec4 a, vec4 b, vec4 c) {
    SmokeHit hit = smoke_hit(clip, a);
    float alpha = b.a * SMOKE_PEAK * hit.q * hit.q * (SMOKE_POWER > 2.5 ? hit.q : 1.0) * hit.share;
#if defined(SMOKE_COVERAGE)
    return vec4(alpha);
#elif defined(SMOKE_TINGE)
    return vec4(smoke_flat_light(clip, hit), 1.0) * alpha;
#elif defined(SMOKE_SPRITE)
    return vec4(b.rgb * smoke_flat_light(clip, hit), 1.0) * alpha;
#elif defined(SMOKE_FLASH)
    return vec4(smoke_flash(hit.q), 0.0) * alpha;
#endif
}
