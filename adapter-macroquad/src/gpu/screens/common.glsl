// What every pass over a viewport has. `VARYING`, `COLOR` and `DEPTH` are spelled as the driver's GLSL has them.
uniform vec4 values[2];
uniform highp sampler2D first;
uniform highp sampler2D second;
uniform highp sampler2D third;
uniform highp sampler2D fourth;
uniform highp sampler2D fifth;
// For each texture, the scale and the offset from the viewport to the part of it that is in use.
uniform vec4 windows[5];

VARYING vec2 uv;

#define READ(name, index) texture2D(name, uv * windows[index].xy + windows[index].zw)
