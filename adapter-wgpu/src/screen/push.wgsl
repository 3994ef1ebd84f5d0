// Brings the scene's depth forward to the smoke's, by as much as that hides.
// `own` has the range of the smoke's depths, and the farthest depth that matters.

@group(0) @binding(3) var picture: texture_2d<f32>;
@group(0) @binding(4) var solid: texture_2d<f32>;
@group(0) @binding(5) var depths: texture_2d<f32>;

@fragment
fn fragment(corner: Corner) -> @builtin(frag_depth) f32 {
    let moments = filtered(depths, corner.uv);
    let hidden = at(picture, corner.uv).a;
    if min(moments.a, hidden) < 0.002 {
        discard;
    }
    let smoke = decoded(mix(uniforms.own.x, uniforms.own.y, moments.r / moments.a));
    return encoded(mix(min(decoded(at(solid, corner.uv).r), max(smoke, uniforms.own.z)), smoke, min(hidden, 1.0)));
}
