// It reads all the smoke, its near part, and the things over the backdrop. Where there is no thing the first two are alike.
void main() {
    vec4 whole = READ(first, 0);
    COLOR = smoke_rejoined(whole, smoke_backdrop(whole, READ(second, 1), 1.0), READ(third, 2).rgb);
}
