// Adds to a digit where the scene lies beyond a guess.
// values[1]: what is added to red and green, and how many steps the guess is beyond what has been found.
void main() {
    COLOR = vec4(values[1].xy, 0.0, 0.0);
    DEPTH = value_at(steps_found(uv) + values[1].z);
}
