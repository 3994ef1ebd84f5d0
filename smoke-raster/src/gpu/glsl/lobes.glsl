// This draw has no spots, and their rows hold the phases.
#define SMOKE_PHASES(index) SMOKE_SPOTS(index)

// billow/lobes.rs says how it works.

// How far out of its lobe a place on a lattice is: from -0.15 at the lobe's centre to about 0.15 in a crease.
float smoke_crease(vec3 place) {
    vec3 aside = abs(fract(place) - 0.5);
    float nearer = 0.75 - aside.x - aside.y - aside.z;
    return dot(aside, aside) + 0.5 * (nearer - sqrt(nearer * nearer + SMOKE_CREASE_ROUNDING)) - 0.15;
}

// That, and how much it grows towards the light, which is how far the lobe faces the light.
vec2 smoke_lobe(vec3 place, vec3 light) {
    float here = smoke_crease(place);
    return vec2(here, smoke_crease(place + light * SMOKE_LIGHT_STEP) - here);
}

// Detail fades before it is too fine for a pixel that covers this many metres.
float smoke_resolved(float size, float footprint) {
    return clamp(size / (SMOKE_PIXELS_PER_WAVE * footprint) - 0.5, 0.0, 1.0);
}

// The wisps at a point, in w, and how they bend the lobes.
vec4 smoke_wisps(vec3 point, float footprint) {
    vec3 place = point / SMOKE_LARGEST_WISP;
    vec4 sum = vec4(0.0);
    float weight = 1.0;
    float size = SMOKE_LARGEST_WISP;
    for (int octave = 0; octave < int(SMOKE_WISP_OCTAVES); octave++) {
        vec3 waves = smoke_waves(place + SMOKE_PHASES(4 + octave).xyz);
        if (octave == 0) sum.xyz = waves.yzx * SMOKE_LOBE_BENDING;
        sum.w += (waves.x * waves.y + 0.5 * waves.z) * weight * smoke_resolved(size, footprint);
        place = 2.0 * smoke_turned(place + waves.yzx * SMOKE_WISP_BENDING);
        weight *= SMOKE_WISP_PERSISTENCE;
        size *= 0.5;
    }
    return sum;
}

// Steps along a ray through the two large lattices, until their lobes hide the rest. It gives how deep in a crease what
// is seen lies, how far that faces the light, and how many metres past the point it is. The small
// lobes have `sunk` the surface by so many.
vec3 smoke_large_lobes(vec3 point, vec3 way, vec3 light, float sunk, float reach) {
    vec3 first = point / SMOKE_LARGEST_LOBE + SMOKE_PHASES(0).xyz;
    vec3 second = smoke_turned(point) / SMOKE_LARGE_LOBE + SMOKE_PHASES(1).xyz;
    vec3 second_way = smoke_turned(way) / SMOKE_LARGE_LOBE;
    vec3 second_light = smoke_turned(light);
    vec3 seen = vec3(0.0);
    float clear = 1.0;
    for (int index = 0; index < int(SMOKE_LOBE_STEPS); index++) {
        float past = (float(index) * (2.0 / (SMOKE_LOBE_STEPS - 1.0)) - 1.0) * reach;
        vec2 largest = smoke_lobe(first + way * (past / SMOKE_LARGEST_LOBE), light);
        vec2 large = smoke_lobe(second + second_way * past, second_light);
        float inside = past - sunk - (largest.x + large.x * SMOKE_LARGE_SHARE) * SMOKE_LOBE_HEIGHT;
        float hidden = clear * (index + 1 < int(SMOKE_LOBE_STEPS) ? smoke_smooth(inside * SMOKE_LOBE_EDGE + 0.5) : 1.0);
        seen += vec3(largest + large * SMOKE_LARGE_RELIEF, past) * hidden;
        clear -= hidden;
    }
    return seen;
}

// What multiplies an optical depth. A thin rim is torn into lobes, and thicker smoke only comes and goes a little.
float smoke_thickening(float depth, float bulge) {
    float alpha = 1.0 - exp(-depth);
    float torn = mix(alpha, smoke_smooth((alpha - 0.5 + bulge) * SMOKE_RIM_EDGE + 0.5), min(4.0 * alpha, 1.0));
    float at_rim = clamp(-log(1.0 - min(torn, 0.998)) / max(depth, 1e-4), SMOKE_THINNEST, SMOKE_THICKEST);
    return mix(at_rim, 1.0 + clamp(bulge, -SMOKE_STREAKING, SMOKE_STREAKING) * smoke_smooth(0.25 * (SMOKE_OPAQUE_DEPTH - depth)), smoke_smooth(0.5 * depth - 1.0));
}

// a: a cell of the surface. The other twelve vectors are the nodes at its corners.
// The channels are how much lighter and darker the smoke gets, and how much thicker and thinner.
vec4 smoke_fragment(vec2 clip, vec4 a, vec4 b, vec4 c) {
    vec2 within = clamp((clip - a.xy) / (a.zw - a.xy), 0.0, 1.0);
    vec4 weights = vec4(1.0 - within.x, within.x, 1.0 - within.x, within.x) * vec4(vec2(1.0 - within.y), within.yy);
    vec4 shares = smoke_details[0] * weights.x + smoke_details[3] * weights.y + smoke_details[6] * weights.z + smoke_details[9] * weights.w;
    vec4 light = c * weights.x + smoke_details[2] * weights.y + smoke_details[5] * weights.z + smoke_details[8] * weights.w;
    vec4 place = b * weights.x + smoke_details[1] * weights.y + smoke_details[4] * weights.z + smoke_details[7] * weights.w;
    float per_known = 1.0 / max(shares.w, 1e-4);
    shares.yz *= per_known;
    place *= per_known;
    light.xyz *= per_known;
    float footprint = max(shares.z, 1e-6);

    vec2 ray = smoke_ray(clip);
    vec3 way = smoke_on_lattice(normalize(vec3(ray * SMOKE_PERSPECTIVE, 1.0)));
    vec3 point = smoke_on_lattice(vec3(ray * ((1.0 - SMOKE_PERSPECTIVE) * SMOKE_PER_METRE), 0.0)) + way * place.w + place.xyz;
    float closeness = SMOKE_PERSPECTIVE * smoke_smooth(0.4 * (SMOKE_ARMS_LENGTH - place.w));
    vec4 wisps = smoke_wisps(point, footprint);
    point += wisps.xyz;

    vec3 frayed = smoke_turned(smoke_turned(point + vec3(wisps.w * SMOKE_LOBE_FRAYING)));
    vec3 towards = smoke_turned(smoke_turned(light.xyz));
    vec2 relief = smoke_lobe(frayed / SMOKE_SMALL_LOBE + SMOKE_PHASES(2).xyz, towards)
        * (SMOKE_SMALL_RELIEF * smoke_resolved(0.5 * SMOKE_SMALL_LOBE, footprint));
    relief += smoke_lobe(smoke_turned(frayed) / SMOKE_SMALLEST_LOBE + SMOKE_PHASES(3).xyz, smoke_turned(towards))
        * (SMOKE_SMALLEST_RELIEF * smoke_resolved(0.5 * SMOKE_SMALLEST_LOBE, footprint));

    float sunk = relief.x * SMOKE_SMALL_HEIGHT - wisps.w * SMOKE_WISP_HEIGHT;
    vec3 large = smoke_large_lobes(point, way, light.xyz, sunk, SMOKE_LOBE_REACH * (1.0 - 0.55 * closeness));
    relief += large.xy;
    float shade = relief.y * SMOKE_LOBE_LIGHT - relief.x * SMOKE_CREASE_SHADE - large.z * SMOKE_DEPTH_SHADE;
    shade = shade * mix(SMOKE_HAZE_RELIEF, 1.0, shares.y) + wisps.w * mix(SMOKE_FAR_WISPS, SMOKE_CLOSE_WISPS, closeness);
    shade = max(shade - SMOKE_MEAN_SHADE, -SMOKE_DEEPEST_SHADE);
    shade /= 1.0 + max(shade, 0.0) * SMOKE_ROLL_OFF;
    float thicker = smoke_thickening(light.w, wisps.w * SMOKE_RIM_WISPS - relief.x * SMOKE_RIM_LOBES - SMOKE_RIM_BIAS) - 1.0;
    thicker *= mix(SMOKE_HAZE_TEARING, 1.0, shares.y * shares.y);
    return max(vec4(shade, -shade, 0.5 * thicker, -thicker), 0.0) * shares.x;
}
