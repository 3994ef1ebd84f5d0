(
    name: "Overlay",
    resources: [
        (name: "pixels", kind: Texture(kind: Sampler2D, fallback: White), binding: 0),
        (name: "depth", kind: Texture(kind: Sampler2D, fallback: White), binding: 1),
        (name: "properties", kind: PropertyGroup([(name: "projection", kind: Matrix4())]), binding: 0),
    ],
    passes: [(
        name: "Primary",
        draw_parameters: DrawParameters(
            cull_face: None,
            color_write: ColorMask(red: true, green: true, blue: true, alpha: true),
            depth_write: true,
            stencil_test: None,
            depth_test: Some(Always),
            blend: Some(BlendParameters(
                func: BlendFunc(sfactor: One, dfactor: OneMinusSrcAlpha, alpha_sfactor: One, alpha_dfactor: OneMinusSrcAlpha),
                equation: BlendEquation(rgb: Add, alpha: Add),
            )),
            stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
            scissor_box: None,
        ),
        vertex_shader: r#"
            layout(location = 0) in vec3 corner;
            out vec2 uv;

            void main() {
                uv = vec2(corner.x, 1.0 - corner.y);
                gl_Position = vec4(corner.xy * 2.0 - 1.0, 0.0, 1.0);
            }
        "#,
        fragment_shader: r#"
            in vec2 uv;
            out vec4 pixel;

            void main() {
                pixel = texture(pixels, uv);
                vec4 clip = properties.projection * vec4(0.0, 0.0, -min(texture(depth, uv).r, 1e9), 1.0);
                gl_FragDepth = clamp(clip.z / clip.w * 0.5 + 0.5, 0.0, 1.0);
            }
        "#,
    )],
)
