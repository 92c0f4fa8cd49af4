#version 450
layout(push_constant) uniform Frame { int steps; int number; };
layout(location = 0) out vec4 colour;
void main() {
    vec4 v = fract(gl_FragCoord.xyxy * vec4(0.011, 0.013, 0.017, 0.019) + 0.01 * number);
    for (int i = 0; i < steps; ++i) v = v * v - 1.9;
    colour = fract(v);
}
