// A depth is one of 4096 steps, of which six bits are in red and six in green. They are even in its logarithm.
// values[0]: the depths of the near plane and the far one, and whether there is perspective.
float steps_found(vec2 at) {
    vec2 digits = floor(texture2D(first, at).rg * (255.0 / 4.0) + 0.5);
    return digits.x * 64.0 + digits.y;
}

float value_at(float steps) {
    float share = steps / 4096.0;
    float ratio = values[0].x / values[0].y;
    return values[0].z > 0.5 ? (1.0 - pow(ratio, share)) / (1.0 - ratio) : share;
}
