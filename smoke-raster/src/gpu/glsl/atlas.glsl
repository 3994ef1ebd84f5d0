// One pixel of a billow stamp.
struct SmokeTexel {
    float thickness;
    // Half its slope in view space, and how far it bulges, each from -0.5 to 0.5.
    vec3 shape;
    // What multiplies its heat: the hollows are the hotter.
    float hollowness;
};

// a: the ball. c: its turn, variant, age and heat.
SmokeTexel smoke_texel(SmokeHit hit, vec4 a, vec4 c) {
    float angle = 6.2831853 * fract(c.x);
    mat2 turn = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * mat2(SMOKE_AXES.xy, SMOKE_AXES.zw);
    vec2 cells = vec2(SMOKE_ATLAS_COLUMNS, SMOKE_ATLAS_ROWS);
    float variant = floor(c.y + 0.5);
    float row = floor((variant + 0.5) / cells.x);
    vec2 cell = vec2(variant - row * cells.x, row);
    vec4 texel = smoke_read_atlas((cell + clamp(turn * hit.spot, -1.0, 1.0) * 0.5 + 0.5) / cells);

    float age = clamp(c.z, 0.0, 1.0);
    float radius = a.w / (smoke_pixel() * smoke_spread(max(a.z, SMOKE_NEAR)));
    float grain = clamp((radius - SMOKE_PLAIN_RADIUS) / (SMOKE_GRAINY_RADIUS - SMOKE_PLAIN_RADIUS), 0.0, 1.0);
    float thickness = max(mix(SMOKE_MEAN_PEAK * hit.q * hit.q, texel.x, grain) - SMOKE_EROSION * age * age, 0.0);
    vec3 shape = vec3((texel.yz - 0.5) * turn, texel.w - 0.5) * grain;
    return SmokeTexel(thickness, shape * (1.0 - SMOKE_SOFTENING * age), 1.0 - shape.z * SMOKE_HOLLOW_HEAT);
}

// How far a pixel faces a light in the picture's plane.
float smoke_facing(SmokeTexel texel, vec2 spot, vec2 light) {
    return dot(texel.shape, vec3(light * 2.0, SMOKE_OCCLUSION)) + SMOKE_DOME * dot(spot, light);
}
