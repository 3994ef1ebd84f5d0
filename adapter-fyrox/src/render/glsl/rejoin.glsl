void main() {
    pixel = here(WHOLE);
    if (here(NEAREST).r < here(scene_depth).r && pixel != vec4(0.0)) {
        pixel = smoke_rejoined(pixel, smoke_backdrop(pixel, here(NEAR), CEILING), tone_mapped(max(here(SEEN).rgb, 0.0), exposure()));
    }
}
