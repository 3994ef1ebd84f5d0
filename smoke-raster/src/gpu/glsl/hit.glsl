// Where a pixel's ray meets a ball.
struct SmokeHit {
    // The ray's nearest point, in radii from the centre.
    vec2 spot;
    // 1 - r², or 0 for a miss.
    float q;
    // The share of the smoke along the ray that the near plane, the scene, cuts and holes leave.
    float share;
    // The depths at which that smoke starts and ends.
    vec2 ends;
    // The share of it that holes have taken.
    float cleared;
};

#ifdef SMOKE_DETAILED
// For each cut, its plane's dot product with a vector.
vec4 smoke_across_cuts(vec3 vector) {
    return vec4(dot(vector, SMOKE_CUT(0).xyz), dot(vector, SMOKE_CUT(1).xyz), dot(vector, SMOKE_CUT(2).xyz), dot(vector, SMOKE_CUT(3).xyz));
}

// The share of its density that a ball keeps, this far from its cuts.
float smoke_kept(vec4 gaps) {
    vec4 kept = smoothstep(vec4(0.0), vec4(1.0), gaps * vec4(SMOKE_CUT(0).w, SMOKE_CUT(1).w, SMOKE_CUT(2).w, SMOKE_CUT(3).w));
    return kept.x * kept.y * kept.z * kept.w;
}

// What holes.glsl left for this pixel.
vec4 smoke_holes(vec2 clip) {
    if (SMOKE_HAS_HOLES < 0.5 || !SMOKE_IS_PIERCED) return vec4(0.0);
    if (SMOKE_HOLES_IN_SECOND > 0.5) return smoke_read_scratch1(clip * 0.5 + 0.5);
    return smoke_read_scratch2(clip * 0.5 + 0.5);
}
#endif
