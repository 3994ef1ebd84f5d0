void main() {
    COLOR = vec4(0.0);
    DEPTH = READ(first, 0).r;
}
