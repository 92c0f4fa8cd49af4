description: Dependent loads at random in a working set, whose size must be a power of two on a GPU
measure: {experiment: latency, native: chase, interval: {latency_s: steps}, attributes: {working_set_bytes: bytes}}
sizes: {bytes: 2^26, steps: 100000}
source: latency.cl
buffers:
  zeros: {type: uint, count: bytes/4}
  position: {type: uint, count: 1}
launches:
  - {kernel: chase, global: [1], local: [1], args: [zeros, position, {uint: bytes/64}, {int: steps}]}
