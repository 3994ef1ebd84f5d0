vec4 smoke_read_scratch0(vec2 uv) { return textureLod(scratch0, uv, 0.0); }
vec4 smoke_read_scratch1(vec2 uv) { return textureLod(scratch1, uv, 0.0); }
vec4 smoke_read_scratch2(vec2 uv) { return textureLod(scratch2, uv, 0.0); }
vec4 smoke_read_scratch3(vec2 uv) { return textureLod(scratch3, uv, 0.0); }
vec4 smoke_read_image(vec2 uv) { return textureLod(picture, uv, 0.0); }
vec4 smoke_read_sheet(vec2 uv) { return textureLod(sheet, uv, 0.0); }
vec4 smoke_read_atlas(vec2 uv) { return textureLod(atlas, uv, 0.0); }
float smoke_read_depth(vec2 uv) { return textureLod(scene_depth, uv, 0.0).r; }
