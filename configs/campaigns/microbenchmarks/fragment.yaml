description: Arithmetic in the fragment shader, over the whole picture
measure: {experiment: fragment, rate: {fragments_per_s: pixels^2*draws}}
sizes: {pixels: 1024, draws: 2, steps: 16, frames_per_s: 0}
graphics:
  pixels: pixels
  draws: draws
  frames_per_s: frames_per_s
  vertex: |
    attribute vec2 position;
    varying vec2 place;
    void main() {
        place = position;
        gl_Position = vec4(position, 0.0, 1.0);
    }
  fragment: |
    precision mediump float;
    varying vec2 place;
    void main() {
        vec4 value = place.xyyx * vec4(1.0, 0.9, 0.8, 0.7);
        for (int i = 0; i < STEPS; ++i) value = value * value - 1.9;
        gl_FragColor = vec4(fract(value.xy + value.zw), 0.5, 0.5);
    }
