void main() {
    pixel = vec4(0.0);
    gl_FragDepth = here(scene_depth).r;
}
