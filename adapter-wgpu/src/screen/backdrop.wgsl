// Fills the target that transparent things are drawn over once more.
// `own` has the range of the smoke's depths, the brightest colour that the target holds, and whether there are depths.

@group(0) @binding(3) var whole: texture_2d<f32>;
@group(0) @binding(4) var near: texture_2d<f32>;
@group(0) @binding(5) var nearest: texture_2d<f32>;
@group(0) @binding(6) var solid: texture_2d<f32>;
@group(0) @binding(7) var depths: texture_2d<f32>;

struct Backdrop {
    @location(0) color: vec4<f32>,
    @builtin(frag_depth) depth: f32,
}

@fragment
fn fragment(corner: Corner) -> Backdrop {
    let thing = at(nearest, corner.uv).r;
    let smoke = at(whole, corner.uv);
    if thing == near_value() || all(smoke == vec4(0.0)) {
        return Backdrop(vec4(0.0), near_value());
    }
    let color = smoke_backdrop(converted(smoke), converted(at(near, corner.uv)), uniforms.own.z);
    let scene = at(solid, corner.uv).r;
    var depth = encoded(min(decoded(thing) * 1.01, decoded(scene)));
    if uniforms.own.w > 0.5 {
        depth = smoke_backdrop_depth(filtered(depths, corner.uv), uniforms.own.xy, thing, scene);
    }
    return Backdrop(vec4(color.rgb, 1.0), depth);
}
