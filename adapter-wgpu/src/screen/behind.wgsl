// The smoke that `near` must be laid over to give `whole`, in the target's colour space.

@group(0) @binding(3) var whole: texture_2d<f32>;
@group(0) @binding(4) var near: texture_2d<f32>;

// Where `near` lets less than about this through, what lies behind it cannot be told, and is taken to be all of the smoke.
const LEAST_SHOWN = 0.004;

@fragment
fn fragment(corner: Corner) -> @location(0) vec4<f32> {
    let smoke = at(whole, corner.uv);
    if all(smoke == vec4(0.0)) {
        return smoke;
    }
    let all_of_it = converted(smoke);
    let front = converted(at(near, corner.uv));
    let doubt = LEAST_SHOWN * front.a;
    let behind = (max(all_of_it - front, vec4(0.0)) + doubt * all_of_it) / (1.0 - front.a + doubt);
    return vec4(behind.rgb, min(behind.a, 1.0));
}
