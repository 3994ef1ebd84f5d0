// With MSAA, a pixel on an outline has found a depth between its two sides. That could put what lies behind smoke in front
// of it, so it takes the farther side's.
// values[1]: the size of a pixel.
float beyond_outline(float steps, vec2 across) {
    vec2 sides = vec2(steps_found(uv - across), steps_found(uv + across));
    float farther = max(sides.x, sides.y);
    return min(steps - min(sides.x, sides.y), farther - steps) > 16.0 ? farther : steps;
}

void main() {
    float steps = steps_found(uv);
    steps = max(beyond_outline(steps, vec2(values[1].x, 0.0)), beyond_outline(steps, vec2(0.0, values[1].y)));
    COLOR = vec4(0.0);
    DEPTH = steps > 4094.5 ? 1.0 : value_at(steps + 0.5);
}
