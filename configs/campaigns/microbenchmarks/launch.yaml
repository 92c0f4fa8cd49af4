description: An empty kernel, from its enqueue to its end
measure: {experiment: launch, interval: {launch_s: 1}}
source: launch.cl
buffers:
  unused: {type: int, count: 1}
launches:
  - {kernel: nothing, global: [1], local: [1], args: [unused]}
