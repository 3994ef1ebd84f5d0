vec4 smoke_fragment(vec2 clip, vec4 a, vec4 b, vec4 c) {
    SmokeHit hit = smoke_hit(clip, a);
    float density = b.a * smoke_stamp(hit.q) * hit.share / SMOKE_RANGE;
#ifdef SMOKE_COLOR
    return vec4(b.rgb, 1.0) * density;
#else
    return vec4(1.0, c.w, 0.5 + 0.5 * dot(hit.spot, SMOKE_DIRECTION), 1.0) * density;
#endif
}
