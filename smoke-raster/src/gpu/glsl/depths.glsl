// a: the ball. b: its strength, in w. The scene hides nothing here, since a pixel stands for too many of the frame's.
vec4 smoke_fragment(vec2 clip, vec4 a, vec4 b, vec4 c) {
    SmokeHit hit = smoke_hit(clip, a, SMOKE_SHARE);
    float alpha = 1.0 - exp(-b.a * hit.q * hit.q * hit.share);
    if (alpha <= 0.0) return vec4(0.0);
    vec2 depths = mix(hit.ends.xx, hit.ends.yy, vec2(0.3, 0.7));
    vec2 nearness = clamp((SMOKE_PERSPECTIVE > 0.5 ? 1.0 / depths : depths) * SMOKE_TO_NEARNESS.x + SMOKE_TO_NEARNESS.y, 0.0, 1.0);
    return vec4(0.5 * (nearness.x + nearness.y), 0.5 * dot(nearness, nearness), 0.0, 1.0) * alpha;
}
