extends: fragment
description: Filtered reads of a texture of noise, which is larger than a GPU's caches
measure: {experiment: texture, rate: {fragments_per_s: ~, texture_reads_per_s: pixels^2*draws*steps}}
sizes: {steps: 4, texels: 2048}
graphics:
  texels: texels
  fragment: |
    precision highp float;
    uniform sampler2D noise;
    varying vec2 place;
    void main() {
        vec4 sum = vec4(0.0);
        for (int i = 0; i < STEPS; ++i) sum += texture2D(noise, place / 2.0 + 0.137 * float(i));
        gl_FragColor = sum / float(STEPS);
    }
