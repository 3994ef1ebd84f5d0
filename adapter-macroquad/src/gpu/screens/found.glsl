void main() {
    float steps = steps_found();
    COLOR = vec4(0.0);
    DEPTH = steps > 4094.5 ? 1.0 : value_at(steps + 0.5);
}
