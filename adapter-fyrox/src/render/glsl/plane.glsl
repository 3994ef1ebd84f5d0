in vec2 clip;

out vec4 pixel;

void main() {
    bool is_covered = textureLod(scene_depth, clip * 0.5 + 0.5, 0.0).r < block.depth;
    pixel = vec4(0.0, 0.0, 0.0, is_covered ? 0.0 : block.uncovered);
    gl_FragDepth = block.depth;
}
