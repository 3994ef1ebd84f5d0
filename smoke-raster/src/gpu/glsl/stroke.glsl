// How far along a stroke a pixel lies, from 0 to 1, and its alpha there in front of a scene at this depth.
// a: the start and the radius. b: the colour. c: the end.
vec2 smoke_stroke(vec2 clip, vec4 a, vec4 b, vec4 c, float scene) {
    vec2 ray = smoke_ray(clip);
    vec2 start = a.xy - ray * smoke_spread(a.z);
    vec2 run = c.xy - a.xy - ray * (SMOKE_PERSPECTIVE * (c.z - a.z));
    float along = clamp(-dot(start, run) / max(dot(run, run), 1e-20), 0.0, 1.0);
    float depth = mix(a.z, c.z, along);
    if (depth - a.w > scene) return vec2(along, 0.0);

    // The share of the pixel's width that lies between the stroke's two edges.
    float pixel = smoke_pixel() * smoke_spread(depth);
    float offset = length(start + run * along);
    float coverage = min((a.w - offset) / pixel, 0.5) + min((a.w + offset) / pixel, 0.5);
    return vec2(along, b.a * max(coverage, 0.0));
}
