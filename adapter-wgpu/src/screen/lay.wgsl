// Lays finished smoke on the camera's target. One of the `lay_` files beside this has the entry point.

@group(0) @binding(3) var picture: texture_2d<f32>;
@group(0) @binding(4) var solid: texture_2d<f32>;

fn laid(smoke: vec4<f32>) -> vec4<f32> {
    let color = converted(smoke);
    if DIMS {
        // The most that the target may hold behind it. A lamp a thousand times as bright as white would else show
        // through smoke that hides all else.
        let square = max(color.a * color.a, 0.004);
        return vec4(1.0 / (square * square));
    }
    return color;
}
