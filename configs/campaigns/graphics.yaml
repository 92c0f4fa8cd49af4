description: Vertex, fragment and texture loads at each of the GPU's clocks, to fit its power
platform: odroid-xu3
defaults: {duration: 3 s, lead: 1 s}
experiments:
  - {name: idle, load: idle, each: {frequency.gpu: all}}
  - {name: draw, devices: gpu, each: {load: [vertex, fragment, texture], frequency.gpu: all, sizes.frames_per_s: [0, 30]}}
