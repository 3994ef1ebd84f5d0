void main() {
    COLOR = READ(first, 0) * values[0];
}
