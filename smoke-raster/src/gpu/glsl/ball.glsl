// The share of a chord's smoke between two places on it, each from -1 to 1.
float smoke_share(vec4 profile, vec2 places) {
    vec2 square = places * places;
    vec2 shares = places * (profile.x + square * (profile.y + square * (profile.z + square * profile.w)));
    return shares.y - shares.x;
}

SmokeHit smoke_hit(vec2 clip, vec4 ball, vec4 profile) {
    vec2 ray = smoke_ray(clip);
    vec2 level = (ray * smoke_spread(ball.z) - ball.xy) / ball.w;

    // A ray that leans passes nearer to the centre than it is at the centre's depth.
    vec2 lean = ray * SMOKE_PERSPECTIVE;
    float secant = sqrt(1.0 + dot(lean, lean));
    float past = dot(level, lean) / secant;
    vec2 spot = level - lean * (past / (secant + 1.0));
    float q = max(1.0 - dot(spot, spot), 0.0);
#ifdef SMOKE_THROUGH_SCENE
    float scene = q > 0.0 ? SMOKE_FAR : -SMOKE_FAR;
#else
    float scene = q > 0.0 ? smoke_layer_depth(clip * 0.5 + 0.5) : -SMOKE_FAR;
#endif
    if (scene <= ball.z - ball.w) return SmokeHit(spot, 0.0, 0.0, vec2(0.0), 0.0);
    float middle = ball.z - ball.w * past / secant;
    float half_chord = sqrt(max(q, 1e-12));
    float depth_per_half = ball.w * half_chord / secant;

    // Places on the chord are in halves of it, from its middle.
    vec2 ends = vec2(-1.0, 1.0);
    float weight = 1.0;
#ifdef SMOKE_DETAILED
    vec4 paces = smoke_across_cuts(vec3(lean, 1.0) / secant);
    vec4 gaps = 1.0 - smoke_across_cuts(vec3(level, 0.0)) + past * paces;
    vec4 approaches = paces * half_chord;
    vec4 reaches = clamp(gaps / max(abs(approaches), 1e-12), -2.0, 2.0);
    vec4 is_ahead = step(0.0, approaches);
    vec4 fars = mix(vec4(1.0), reaches, is_ahead);
    vec4 nears = mix(-reaches, vec4(-1.0), is_ahead);
    ends.x = max(max(max(nears.x, nears.y), max(nears.z, nears.w)), -1.0);
    ends.y = min(min(min(fars.x, fars.y), min(fars.z, fars.w)), 1.0);
    weight = smoke_kept(gaps - approaches * (0.5 * (ends.x + ends.y)));
#endif
    ends.x = min(max(ends.x, (SMOKE_NEAR - middle) / depth_per_half), 1.0);
    ends.y = max(min(ends.y, (scene - middle) / depth_per_half), ends.x);
    float share = smoke_share(profile, ends);
    float cleared = 0.0;
#ifdef SMOKE_DETAILED
    vec4 holes = smoke_holes(clip);
    if (holes.x > 0.0) {
        vec2 stretch = SMOKE_HOLE_DEPTHS.x + (SMOKE_HOLE_DEPTHS.y - SMOKE_HOLE_DEPTHS.x) * holes.yz / holes.x;
        float outwards = holes.w / holes.x * clamp((middle - stretch.x) / max(stretch.y - stretch.x, 1e-12), 0.0, 1.0);
        cleared = smoke_share(profile, clamp((stretch - middle) / depth_per_half, ends.x, ends.y));
        cleared *= 1.0 - SMOKE_SOFT_SMOKE * smoke_smooth((outwards - SMOKE_SOFT_WALL) / (1.0 - SMOKE_SOFT_WALL));
    }
#endif
    return SmokeHit(spot, q, max((share - cleared) * weight, 0.0), middle + ends * depth_per_half, cleared);
}
