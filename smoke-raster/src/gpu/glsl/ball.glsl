// Where a pixel's ray meets a ball.
struct SmokeHit {
    // The ray's nearest point, in radii from the centre.
    vec2 spot;
    // 1 - r², or 0 for a miss.
    float q;
    // The share of the smoke along the ray that lies between the near plane and the scene.
    float share;
};

float smoke_share_to(float chords) {
    float s = clamp(chords, -1.0, 1.0);
    float square = s * s;
    return s * (SMOKE_SHARE.x + square * (SMOKE_SHARE.y + square * (SMOKE_SHARE.z + square * SMOKE_SHARE.w)));
}

SmokeHit smoke_hit(vec2 clip, vec4 ball) {
    vec2 ray = smoke_ray(clip);
    vec2 spot = (ray * smoke_spread(ball.z) - ball.xy) / ball.w;
    if (!SMOKE_IS_3D) return SmokeHit(spot, max(1.0 - dot(spot, spot), 0.0), 1.0);

    // A ray that leans passes nearer to the centre than it is at the centre's depth.
    vec2 lean = ray * SMOKE_PERSPECTIVE;
    float secant = sqrt(1.0 + dot(lean, lean));
    float past = dot(spot, lean) / secant;
    spot -= lean * (past / (secant + 1.0));
    float q = max(1.0 - dot(spot, spot), 0.0);
    float middle = ball.z - ball.w * past / secant;
    float per_depth = secant / (ball.w * sqrt(max(q, 1e-12)));
    float share = smoke_share_to((smoke_depth(clip * 0.5 + 0.5) - middle) * per_depth)
        - smoke_share_to((SMOKE_NEAR - middle) * per_depth);
    return SmokeHit(spot, q, max(share, 0.0));
}

float smoke_stamp(float q) {
    return SMOKE_PEAK * q * (SMOKE_POWER > 1.5 ? q : 1.0) * (SMOKE_POWER > 2.5 ? q : 1.0);
}
