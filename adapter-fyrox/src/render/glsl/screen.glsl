// What the passes that put forward nodes among the smoke share. They read the scratch targets under these names.
#define WHOLE scratch0
#define NEAR scratch1
#define DEPTHS scratch2
#define SEEN scratch2
#define HDR_FRAME scratch3
#define NEAREST mask

in vec2 clip;

out vec4 pixel;

// Just under what the tone mapper can give.
const float CEILING = 0.99;
const vec3 LUMA = vec3(0.2126729, 0.7151522, 0.0721750);

vec4 here(sampler2D picture) {
    return textureLod(picture, clip * 0.5 + 0.5, 0.0);
}

// Fyrox's automatic exposure is out of reach, so this is the one that it is adapting to.
float exposure() {
    if (block.exposure.x > 0.0) return block.exposure.x;
    float mean = 0.0;
    for (int tap = 0; tap < 25; tap++) {
        mean += dot(textureLod(HDR_FRAME, (vec2(tap % 5, tap / 5) + 0.5) / 5.0, 0.0).rgb, LUMA) / 25.0;
    }
    return 1.0 / (9.6 * clamp(mean, block.exposure.y, block.exposure.z) + 0.0001);
}

// Fyrox maps luminance by Narkowicz's fit of the ACES curve.
vec3 tone_mapped(vec3 light, float gain) {
    float x = max(dot(light, LUMA) * gain, 1e-9);
    vec3 linear = light * gain * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14);
    return min(S_LinearToSRGB(vec4(linear, 1.0)).rgb, 1.0);
}

vec3 before_tone_mapping(vec3 color, float gain) {
    vec3 linear = S_SRGBToLinear(vec4(color, 1.0)).rgb;
    float y = max(dot(linear, LUMA), 1e-9);
    float square = 2.51 - 2.43 * y;
    float slope = 0.59 * y - 0.03;
    float x = (slope + sqrt(slope * slope + 0.56 * y * square)) / (2.0 * square);
    return linear * (x / (y * gain));
}
