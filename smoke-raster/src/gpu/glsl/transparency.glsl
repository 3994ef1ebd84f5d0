// `whole` is a pixel of all the smoke, and `near` of that before the nearest transparent thing. Both are premultiplied.

// In rgb, the straight colour of the smoke behind that thing, which the things are drawn over once more.
// In a, how much of the result shows. Light that is brighter than the target's `ceiling` counts as covering more.
vec4 smoke_backdrop(vec4 whole, vec4 near, float ceiling) {
    vec4 behind = max(whole - near, 0.0);
    float share = max(max(behind.a, 1e-4), max(behind.r, max(behind.g, behind.b)) / ceiling);
    return vec4(behind.rgb / share, share);
}

// The value of the depth buffer that those things are tested against: things before it count as in front of the
// backdrop. `depths` is a pixel of the smoke's depths, with their `range`, and the last two are the depth buffer's
// values at the nearest transparent thing and at the solid scene.
float smoke_backdrop_depth(vec4 depths, vec2 range, float nearest, float solid) {
    if (depths.a < 0.002) return solid;
    vec2 moments = depths.rg / depths.a;
    float spread = sqrt(max(moments.y - moments.x * moments.x, 0.0004));
    vec2 nearness = (vec2(nearest, solid) - range.x) / (range.y - range.x);
    float chosen = min(moments.x, nearness.x - spread);
    return chosen > nearness.y ? mix(range.x, range.y, chosen) : solid;
}

// What to lay on the frame in place of `whole`, once `seen` has been drawn over the backdrop.
vec4 smoke_rejoined(vec4 whole, vec4 backdrop, vec3 seen) {
    return vec4(max(whole.rgb + backdrop.a * (seen - backdrop.rgb), 0.0), whole.a);
}
