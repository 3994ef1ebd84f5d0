const float SMOKE_FAR = 1e18;

// The scene's depth, in world units. The centre of a smaller layer's pixel lies between two of the frame's, so a nudge
// settles which one it reads.
float smoke_depth(vec2 uv) {
    if (!SMOKE_HAS_DEPTH) return SMOKE_FAR;
    float value = smoke_read_depth(uv - 0.25 / SMOKE_FRAME_SIZE);
    vec4 decoding = SMOKE_DEPTH_DECODING;
    bool is_reversed = decoding.x * decoding.w < decoding.y * decoding.z;
    if (is_reversed ? value <= 0.0 : value >= 1.0) return SMOKE_FAR;
    return (decoding.x * value + decoding.y) / (decoding.z * value + decoding.w);
}
