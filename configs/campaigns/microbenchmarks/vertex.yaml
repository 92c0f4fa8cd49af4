description: Arithmetic in the vertex shader, for triangles that are smaller than a pixel
measure: {experiment: vertex, rate: {vertices_per_s: 6*cells^2*draws}}
sizes: {cells: 256, draws: 2, steps: 16, frames_per_s: 0}
graphics:
  pixels: 64
  cells: cells
  draws: draws
  frames_per_s: frames_per_s
  vertex: |
    attribute vec2 position;
    void main() {
        vec4 value = position.xyyx * vec4(1.0, 0.9, 0.8, 0.7);
        for (int i = 0; i < STEPS; ++i) value = value * value - 1.9;
        gl_Position = vec4(position + 0.001 * (value.xy + value.zw), 0.0, 1.0);
    }
  fragment: |
    precision mediump float;
    void main() { gl_FragColor = vec4(0.5); }
