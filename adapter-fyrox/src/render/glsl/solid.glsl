// The frame's depth has what the game's render passes drew, but also the forward nodes that write depth, which are not solid.
void main() {
    float frame = here(frame_depth).r;
    pixel = vec4(0.0);
    gl_FragDepth = frame < here(NEAREST).r ? frame : here(scene_depth).r;
}
