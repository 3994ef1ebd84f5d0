// The depth of the nearest transparent thing in each pixel. Where none shows it is the near plane's, so that no smoke is
// drawn there a second time.

@group(0) @binding(3) var solid: texture_2d<f32>;

@fragment
fn fragment(corner: Corner) -> @location(0) vec4<f32> {
    let scene = at(solid, corner.uv).r;
    var nearest = scene;
    for (var index = 0u; index < depth_samples(); index++) {
        let value = depth_at(corner.uv, index);
        nearest = select(min(nearest, value), max(nearest, value), near_value() > 0.5);
    }
    return vec4(select(nearest, near_value(), nearest == scene));
}
