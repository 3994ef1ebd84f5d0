// One pixel of a billow stamp.
struct SmokeTexel {
    float thickness;
    // Half its slope in view space, and how far it bulges, each from -0.5 to 0.5.
    vec3 shape;
    // What multiplies its heat: the hollows are the hotter.
    float hollowness;
};

// In the layer's pixels.
float smoke_radius(vec4 ball) {
    return ball.w / (smoke_pixel() * smoke_spread(max(ball.z, SMOKE_NEAR)));
}

// a: the ball. c: its turn, variant, age and heat. It keeps the share `own` of its grain.
SmokeTexel smoke_texel(SmokeHit hit, vec4 a, vec4 c, float own) {
    float age = clamp(c.z, 0.0, 1.0);
    float grain = clamp((smoke_radius(a) - SMOKE_PLAIN_RADIUS) / (SMOKE_GRAINY_RADIUS - SMOKE_PLAIN_RADIUS), 0.0, 1.0) * own;
    float thickness = SMOKE_MEAN_PEAK * hit.q * hit.q;
    vec3 shape = vec3(0.0);
#ifndef SMOKE_NO_GRAIN
    if (grain > 0.001) {
        float angle = 6.2831853 * fract(c.x);
        mat2 turn = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * mat2(SMOKE_AXES.xy, SMOKE_AXES.zw);
        vec2 cells = vec2(SMOKE_ATLAS_COLUMNS, SMOKE_ATLAS_ROWS);
        float variant = floor(c.y + 0.5);
        float row = floor((variant + 0.5) / cells.x);
        vec2 cell = vec2(variant - row * cells.x, row);
        vec4 texel = smoke_read_atlas((cell + clamp(turn * hit.spot, -1.0, 1.0) * 0.5 + 0.5) / cells);
        thickness = mix(thickness, texel.x, grain);
        shape = vec3((texel.yz - 0.5) * turn, texel.w - 0.5) * grain;
    }
#endif
    thickness = max(thickness - SMOKE_EROSION * age * age, 0.0);
    return SmokeTexel(thickness, shape * (1.0 - SMOKE_SOFTENING * age), 1.0 - shape.z * SMOKE_HOLLOW_HEAT);
}

// How far a pixel faces a light in the picture's plane. Tones follow a stamp's roundness more than its relief.
float smoke_facing(SmokeTexel texel, vec2 spot, vec2 light, float own, float tones) {
    vec2 weights = tones > 0.5 ? vec2(SMOKE_CEL_RELIEF, SMOKE_CEL_DOME) : vec2(1.0, SMOKE_DOME * own);
    return dot(weights, vec2(dot(texel.shape, vec3(light * 2.0, SMOKE_OCCLUSION)), dot(spot, light)));
}
