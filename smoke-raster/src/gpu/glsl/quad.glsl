#ifdef SMOKE_DETAILED
// As a ray sees them: the way from the middle of a quad's end to the ray, and the way across that end.
vec4 smoke_end(vec2 ray, vec3 middle, vec3 across) {
    return vec4(ray * smoke_spread(middle.z) - middle.xy, across.xy - ray * (SMOKE_PERSPECTIVE * across.z));
}

// The premultiplied colour of a sprite, or of a piece of a ribbon.
// a: its left end, and whether it glows. b: its colour there. c: its right end, and whether texels are squares.
vec4 smoke_quad(vec2 clip, vec4 a, vec4 b, vec4 c) {
    // Neighbours must agree to the bit on where a pixel is, and each interpolates `clip` in its own way.
    vec2 ray = smoke_ray(smoke_block_center(clip * 0.5 + 0.5) * 2.0 - 1.0);
    vec4 first = smoke_end(ray, a.xyz, SMOKE_LEFT_ACROSS);
    vec4 last = smoke_end(ray, c.xyz, SMOKE_RIGHT_ACROSS);
    float before = first.x * first.w - first.y * first.z;
    float after = last.x * last.w - last.y * last.z;
    if ((before >= 0.0) == (after >= 0.0)) return vec4(0.0);

    float along = before / (before - after);
    vec4 line = mix(first, last, along);
    float across = dot(line.xy, line.zw) / max(dot(line.zw, line.zw), 1e-30);
    float depth = mix(a.z, c.z, along) + across * mix(SMOKE_LEFT_ACROSS.z, SMOKE_RIGHT_ACROSS.z, along);
    if (abs(across) >= 1.0 || (SMOKE_IS_3D > 0.5 && depth < SMOKE_NEAR)) return vec4(0.0);

    vec4 gaps = vec4(SMOKE_CUT(0).w, SMOKE_CUT(1).w, SMOKE_CUT(2).w, SMOKE_CUT(3).w) - smoke_across_cuts(vec3(ray * smoke_spread(depth), depth));
    vec4 kept = smoothstep(vec4(0.0), vec4(1.0), gaps);
    float room = min(smoke_layer_depth(clip * 0.5 + 0.5) - depth + SMOKE_LEAD, SMOKE_QUAD_SOFTNESS);
    float share = kept.x * kept.y * kept.z * kept.w * max(room, 0.0) / SMOKE_QUAD_SOFTNESS;

    vec2 texel = clamp(mix(SMOKE_EDGES.xy, SMOKE_EDGES.zw, vec2(along, 0.5 * across + 0.5)), SMOKE_LIMITS.xy, SMOKE_LIMITS.zw);
    if (c.w > 0.5) texel = floor(texel) + 0.5;
    vec4 color = smoke_read_sheet(texel / SMOKE_SHEET_SIDE) * mix(b, SMOKE_RIGHT_COLOR, along) * share;
    if (a.w > 0.5) color.a = (max(color.r, max(color.g, color.b)) - min(color.r, min(color.g, color.b))) * SMOKE_GLOW_COVER;
    float gain = a.w > 0.5 ? SMOKE_GLOW_GAIN : 1.0;
#ifdef SMOKE_SUN_SHADOW
    gain *= 1.0 - SMOKE_QUAD_SUNLIGHT;
#endif
    return smoke_fogged(vec4(color.rgb * gain, color.a), vec3(ray * smoke_spread(depth), depth));
}
#endif
