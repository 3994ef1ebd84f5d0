@fragment
fn fragment(corner: Corner) -> @location(0) vec4<f32> {
    let smoke = at(picture, corner.uv);
    if all(smoke == vec4(0.0)) {
        discard;
    }
    return laid(smoke);
}
