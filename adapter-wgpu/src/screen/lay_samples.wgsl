// A pixel's smoke ends at the depth of its first sample. On an outline its other samples show something else, and take
// the smoke of a neighbour that shows that. The first instance lays the pixel's own smoke, and the second the neighbour's.

struct Masked {
    @location(0) color: vec4<f32>,
    @builtin(sample_mask) samples: u32,
}

const OUTLINE_GAP = 0.008;

// The most that the depth changes within this pixel if it shows one flat surface, such as ground at a grazing angle.
fn slope(uv: vec2<f32>, own: f32) -> f32 {
    let before = vec2(beside(solid, uv, vec2(-1, 0)).r, beside(solid, uv, vec2(0, -1)).r);
    let after = vec2(beside(solid, uv, vec2(1, 0)).r, beside(solid, uv, vec2(0, 1)).r);
    return dot(min(abs(before - own), abs(after - own)), vec2(1.0));
}

@fragment
fn fragment(corner: Corner) -> Masked {
    let own = at(solid, corner.uv).r;
    var others = 0u;
    var other = own;
    for (var index = 1u; index < depth_samples(); index++) {
        let value = depth_at(corner.uv, index);
        if gap(value, own) > OUTLINE_GAP && abs(value - own) > slope(corner.uv, own) {
            others |= 1u << index;
            other = value;
        }
    }
    var step = vec2(0);
    if corner.instance == 1u {
        if others == 0u {
            discard;
        }
        var least = gap(own, other);
        for (var index = 0; index < 9; index++) {
            let apart = gap(beside(solid, corner.uv, nth_step(index)).r, other);
            if apart < least {
                least = apart;
                step = nth_step(index);
            }
        }
    }
    // Where both hide all, the neighbour's would only draw the outline of what is hidden.
    let both = mat2x4(beside(picture, corner.uv, step), at(picture, corner.uv));
    let smoke = mix(both[0], both[1], smoothstep(0.8, 0.97, min(both[0].a, both[1].a)));
    if all(smoke == vec4(0.0)) {
        discard;
    }
    return Masked(laid(smoke), select(~others, others, corner.instance == 1u));
}
