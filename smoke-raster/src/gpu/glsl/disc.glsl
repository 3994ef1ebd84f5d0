// Under a 2D camera a ball is a disc.
SmokeHit smoke_hit(vec2 clip, vec4 ball) {
    vec2 spot = (smoke_ray(clip) - ball.xy) / ball.w;
    float share = 1.0;
#ifdef SMOKE_DETAILED
    vec4 beyond = (abs(smoke_across_cuts(vec3(1.0, 0.0, 0.0))) + abs(smoke_across_cuts(vec3(0.0, 1.0, 0.0)))) * (SMOKE_OVERREACH / ball.w);
    vec4 holes = smoke_holes(clip);
    share = max(1.0 - (SMOKE_FRAYS_HOLES > 0.5 ? holes.y : holes.x), 0.0) * smoke_kept(1.0 + beyond - smoke_across_cuts(vec3(spot, 0.0)));
#endif
    return SmokeHit(spot, max(1.0 - dot(spot, spot), 0.0), share, vec2(0.0), 0.0);
}
