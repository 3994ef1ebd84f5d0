// It reads all the smoke, its near part, its depths, and the depths of the nearest thing and of the solid scene.
// values[0]: the range of the smoke's depths, and whether there are any.
void main() {
    float nearest = READ(fourth, 3).r;
    float solid = READ(fifth, 4).r;
    // Beside the things it is all of the smoke, for a material that reads the screen there.
    vec4 near = nearest < solid - 2e-7 ? READ(second, 1) : vec4(0.0);
    COLOR = vec4(smoke_backdrop(READ(first, 0), near, 1.0).rgb, 1.0);
    DEPTH = smoke_backdrop_depth(READ(third, 2) * values[0].z, values[0].xy, nearest, solid);
}
