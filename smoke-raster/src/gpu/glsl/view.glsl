// The names of the uniforms, in the order of uniforms.rs.
#define SMOKE_LENS smoke_uniforms[0]
#define SMOKE_PERSPECTIVE smoke_uniforms[1].x
#define SMOKE_NEAR smoke_uniforms[1].y
#define SMOKE_IS_3D (smoke_uniforms[1].z > 0.5)
#define SMOKE_HAS_DEPTH (smoke_uniforms[1].w > 0.5)
#define SMOKE_DEPTH_DECODING smoke_uniforms[2]
#define SMOKE_LAYER_SIZE smoke_uniforms[3].xy
#define SMOKE_FRAME_SIZE smoke_uniforms[3].zw
#define SMOKE_SHARE smoke_uniforms[4]
#define SMOKE_PEAK smoke_uniforms[5].x
#define SMOKE_POWER smoke_uniforms[5].y
#define SMOKE_OPACITY smoke_uniforms[5].z
#define SMOKE_RANGE smoke_uniforms[5].w
#define SMOKE_COLOR0 smoke_uniforms[6].rgb
#define SMOKE_COLOR1 smoke_uniforms[7].rgb
#define SMOKE_HEAT_GAIN smoke_uniforms[7].w
#define SMOKE_COLOR2 smoke_uniforms[8].rgb
#define SMOKE_DIRECTION smoke_uniforms[8].xy
#define SMOKE_HAS_COLOR (smoke_uniforms[8].z > 0.5)
#define SMOKE_THICKNESS smoke_uniforms[8].w
#define SMOKE_AXES mat2(smoke_uniforms[9].xy, smoke_uniforms[9].zw)
#define SMOKE_FIRE(stop) smoke_uniforms[10 + stop].rgb
#define SMOKE_CELLS smoke_uniforms[15].xy
#define SMOKE_VARIANTS smoke_uniforms[15].z
#define SMOKE_MIN_STRENGTH smoke_uniforms[15].w

// Where a pixel's ray is in view space, at a depth of 1.
vec2 smoke_ray(vec2 clip) {
    return clip * SMOKE_LENS.xy + SMOKE_LENS.zw;
}

// How much wider the picture is at a depth than at the depth 1.
float smoke_spread(float depth) {
    return SMOKE_PERSPECTIVE > 0.5 ? depth : 1.0;
}

// The size of one of the layer's pixels, at a depth of 1.
float smoke_pixel() {
    vec2 size = 2.0 * abs(SMOKE_LENS.xy) / SMOKE_LAYER_SIZE;
    return min(size.x, size.y);
}
