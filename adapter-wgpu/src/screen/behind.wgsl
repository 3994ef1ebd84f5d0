// The smoke that `near` must be laid over to give `whole`, in the target's colour space.
// `own` says whether the target is multisampled.

@group(0) @binding(3) var whole: texture_2d<f32>;
@group(0) @binding(4) var near: texture_2d<f32>;
@group(0) @binding(5) var solid: texture_2d<f32>;
@group(0) @binding(6) var glass: texture_2d<f32>;

// Where `near` lets less than about this through, what lies behind it cannot be told, and is taken to be all of the smoke.
const LEAST_SHOWN = 0.004;

// A pixel that is part frame and part pane may have the frame's depth, and so no smoke. It takes the pane's beside it.
fn step_to_pane(uv: vec2<f32>) -> vec2<i32> {
    let own = decoded(at(solid, uv).r);
    var step = vec2(0);
    for (var index = 0; index < 9 * i32(uniforms.own.x); index++) {
        let pane = beside(glass, uv, nth_step(index)).r;
        if pane != near_value() && own < 1.1 * decoded(pane) && beside(whole, uv, nth_step(index)).a > beside(whole, uv, step).a {
            step = nth_step(index);
        }
    }
    return step;
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4<f32> {
    let step = step_to_pane(corner.uv);
    let smoke = beside(whole, corner.uv, step);
    if all(smoke == vec4(0.0)) {
        return smoke;
    }
    let all_of_it = converted(smoke);
    let front = converted(beside(near, corner.uv, step));
    let doubt = LEAST_SHOWN * front.a;
    let behind = (max(all_of_it - front, vec4(0.0)) + doubt * all_of_it) / (1.0 - front.a + doubt);
    return vec4(behind.rgb, min(behind.a, 1.0));
}
