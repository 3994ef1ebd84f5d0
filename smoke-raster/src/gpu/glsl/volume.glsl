// All the parts of a colour, laid over each other, are exactly the whole.
vec4 smoke_part(vec4 whole, vec2 span) {
    return whole * ((span.y - span.x) / max(1.0 - whole.a * span.x, 1e-6));
}

// A stamp's colour, with the lobes of its gas if this draw takes them.
vec4 smoke_with_lobes(vec4 color, vec2 clip) {
#if defined(SMOKE_DETAILED) && defined(SMOKE_HAS_LOBES)
    if (SMOKE_LOBE_TINT.x * SMOKE_UNDER_LOBES > 0.001) return smoke_lobed(color, clip, SMOKE_UNDER_LOBES);
#endif
    return color;
}

#ifdef SMOKE_ONLY_SMOKE
vec4 smoke_fragment(vec2 clip, vec4 a, vec4 b, vec4 c) {
    SmokeHit hit = smoke_hit(clip, a, SMOKE_SHARE);
    if (hit.q * hit.share <= 0.0) return vec4(0.0);
    return smoke_part(smoke_with_lobes(smoke_fogged(smoke_billow(clip, hit, a, b, c), a.xyz), clip), SMOKE_SPAN);
}
#else
vec3 smoke_own_flash(float q) {
    if (SMOKE_PALETTE < 0.5) return smoke_flash(q);
    return (smoke_own(5.0) + q * q * (smoke_own(6.0) + q * q * smoke_own(7.0))).rgb * SMOKE_GLOW_GAIN;
}

// The premultiplied colour of a whole stamp, whose strength, colour and heat hold those of its layer.
vec4 smoke_stamp(vec2 clip, vec4 a, vec4 b, vec4 c) {
    float kind = SMOKE_KIND;
    bool is_tight = kind > SMOKE_CLASSIC_SPRITE && kind < SMOKE_BILLOW_BOTTOM;
    SmokeHit hit = smoke_hit(clip, a, is_tight ? SMOKE_TIGHT_SHARE : SMOKE_SHARE);
    if (hit.q * hit.share <= 0.0) return vec4(0.0);
    if (kind > SMOKE_BILLOW_BOTTOM) return smoke_billow(clip, hit, a, b, c);

    float alpha = b.a * hit.q * hit.q * (is_tight ? hit.q : 1.0) * hit.share;
    if (kind > SMOKE_FLASH_KIND) return vec4(smoke_own_flash(hit.q), 0.0) * alpha;
    return vec4(min(b.rgb * smoke_flat_light(clip, hit), 1.0), 1.0) * alpha;
}

vec4 smoke_fragment(vec2 clip, vec4 a, vec4 b, vec4 c) {
    float kind = SMOKE_KIND;
    vec2 span = SMOKE_SPAN;
    vec4 whole;
#ifdef SMOKE_DETAILED
    if (kind > SMOKE_QUAD_KIND) {
        whole = smoke_quad(clip, a, b, c);
    } else
#else
    if (kind > SMOKE_QUAD_KIND) return vec4(0.0);
#endif
    if (kind > SMOKE_BEAM_KIND) {
        vec2 stroke = smoke_stroke(clip, a, b, c, smoke_layer_depth(clip * 0.5 + 0.5));
        bool is_here = stroke.x >= span.x && (stroke.x < span.y || span.y > 0.999999);
        whole = smoke_fogged(vec4(b.rgb * SMOKE_GLOW_GAIN, 1.0), mix(a.xyz, c.xyz, stroke.x)) * (is_here ? stroke.y : 0.0);
        span = vec2(0.0, 1.0);
    } else {
        whole = smoke_with_lobes(smoke_fogged(smoke_stamp(clip, a, b, c), a.xyz), clip);
    }
    vec4 part = smoke_part(whole, span);
#ifdef SMOKE_TOTALS
    // What the classic bottom and top layers add up to, and the optical depth of all else.
    float added = whole.a * (span.y - span.x);
    if (kind < SMOKE_CLASSIC_SPRITE) return vec4(added, 0.0, 0.0, 0.0);
    if (kind > SMOKE_CLASSIC_TOP && kind < SMOKE_FLASH_KIND) return vec4(0.0, added, 0.0, 0.0);
    return vec4(0.0, 0.0, -log(max(1.0 - part.a, 1e-4)) / SMOKE_RANGE, 0.0);
#else
    return part * smoke_beside_windows(clip);
#endif
}
#endif
