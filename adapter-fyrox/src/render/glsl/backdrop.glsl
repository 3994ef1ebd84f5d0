void main() {
    float solid = here(scene_depth).r;
    float nearest = here(NEAREST).r;
    bool is_needed = nearest < solid && here(WHOLE) != vec4(0.0);
    pixel = vec4(0.0);
    gl_FragDepth = 0.0;
    if (is_needed) {
        pixel = vec4(before_tone_mapping(smoke_backdrop(here(WHOLE), here(NEAR), CEILING).rgb, exposure()), 1.0);
        gl_FragDepth = smoke_backdrop_depth(here(DEPTHS) * block.range.z, block.range.xy, nearest, solid);
    }
}
