// The sun's shadow maps, for both stages. They come after the scratch targets.
#define SMOKE_SUN_SHADOW
layout(set = 0, binding = 11) uniform SmokeSun {
    mat4 smoke_world_from_view;
    mat4 smoke_cascades[4];
    // How many there are, the texels on a side of each, and which way in depth the sun lies.
    vec4 smoke_sun;
};
layout(set = 0, binding = 12) uniform samplerShadow smoke_compare;
layout(set = 0, binding = 13) uniform texture2D smoke_first_map;
layout(set = 0, binding = 14) uniform texture2D smoke_second_map;
layout(set = 0, binding = 15) uniform texture2D smoke_third_map;
layout(set = 0, binding = 16) uniform texture2D smoke_fourth_map;

// In texels: how far towards the sun a point is moved, so that a surface does not shade itself.
const float SMOKE_SUN_BIAS = 4.0;
// A ball is asked at this many points of a level disc, which has this share of its radius.
const float SMOKE_SUN_TAPS = 16.0;
const float SMOKE_SUN_DISC = 0.8;

float smoke_compared(int cascade, vec3 clip) {
    vec3 place = vec3(clip.xy * vec2(0.5, -0.5) + 0.5, clamp(clip.z, 0.0001, 0.9999));
    if (cascade == 0) return textureLod(sampler2DShadow(smoke_first_map, smoke_compare), place, 0.0);
    if (cascade == 1) return textureLod(sampler2DShadow(smoke_second_map, smoke_compare), place, 0.0);
    if (cascade == 2) return textureLod(sampler2DShadow(smoke_third_map, smoke_compare), place, 0.0);
    return textureLod(sampler2DShadow(smoke_fourth_map, smoke_compare), place, 0.0);
}

float smoke_sunlight(vec3 center, float radius) {
    vec4 middle = smoke_world_from_view * vec4(center, 1.0);
    // The first cascade that holds the point, or else the last that the sun's ray to it goes through.
    int cascade = -1;
    for (int index = 0; index < int(smoke_sun.x); index++) {
        vec3 clip = (smoke_cascades[index] * middle).xyz;
        if (max(abs(clip.x), abs(clip.y)) < 1.0) {
            cascade = index;
            if (abs(clip.z - 0.5) < 0.5) break;
        }
    }
    if (cascade < 0) return 1.0;

    mat4 matrix = smoke_cascades[cascade];
    float texel = 2.0 / (smoke_sun.y * length(vec3(matrix[0].x, matrix[1].x, matrix[2].x)));
    vec3 clip = (matrix * middle).xyz;
    clip.z += smoke_sun.z * SMOKE_SUN_BIAS * texel * length(vec3(matrix[0].z, matrix[1].z, matrix[2].z));
    float taps = radius > 0.0 ? SMOKE_SUN_TAPS : 1.0;
    float lit = 0.0;
    for (float tap = 0.0; tap < taps; tap += 1.0) {
        // A sunflower's spiral.
        vec2 aside = vec2(cos(2.4 * tap), sin(2.4 * tap)) * (SMOKE_SUN_DISC * radius * sqrt((tap + 0.5) / taps));
        lit += smoke_compared(cascade, clip + matrix[0].xyz * aside.x + matrix[2].xyz * aside.y);
    }
    return lit / taps;
}
