// Under TAA the scene's depth jitters, and with it the smoke's edge along each outline. There alone, frames are averaged.

@group(0) @binding(3) var picture: texture_2d<f32>;
@group(0) @binding(4) var last: texture_2d<f32>;
@group(0) @binding(5) var solid: texture_2d<f32>;
@group(0) @binding(6) var nearest: texture_2d<f32>;

const OUTLINE_GAP = 0.05;
const NEW_SHARE = 0.1;

@fragment
fn fragment(corner: Corner) -> @location(0) vec4<f32> {
    let smoke = at(picture, corner.uv);
    let own = vec2(at(solid, corner.uv).r, at(nearest, corner.uv).r);
    var least = smoke;
    var most = smoke;
    var widest = 0.0;
    for (var index = 0; index < 9; index++) {
        let step = nth_step(index);
        least = min(least, beside(picture, corner.uv, step));
        most = max(most, beside(picture, corner.uv, step));
        widest = max(widest, gap(beside(solid, corner.uv, step).r, own.x));
        widest = max(widest, gap(beside(nearest, corner.uv, step).r, own.y));
    }
    return mix(clamp(at(last, corner.uv), least, most), smoke, select(1.0, NEW_SHARE, widest > OUTLINE_GAP));
}
