description: A heat stencil with tiles in local memory, two time steps an iteration
sizes:
  n: {published: 512, source: "Zhang et al., Table I"}
iterations: {published: 500, source: "Zhang et al., Table I: 1000 steps"}
source: hotspot.cl
buffers:
  power: {type: float, count: n*n, init: random}
  even: {type: float, count: n*n, init: random}
  odd: {type: float, count: n*n}
launches:
  - kernel: hotspot_step
    global: [n, n]
    local: [16, 16]
    args: [power, even, odd, {int: n}]
    disjoint: true
    demand:  # from soctwin profile
      flops: 10
      integer_ops: 14.75
      barriers: 1
      local_accesses: 5.25
      local_bytes: 1296
      toggle_rate: 0.54
      accesses:
        - {loads: 1, item_stride: [1, n]}
        - {loads: 0.125, item_stride: [-1, n]}
        - {loads: 0.125, item_stride: [1, -1*n]}
        - {loads: 1, item_stride: [1, n]}
        - {stores: 1, item_stride: [1, n]}
  - kernel: hotspot_step
    global: [n, n]
    local: [16, 16]
    args: [power, odd, even, {int: n}]
    disjoint: true
    demand:  # from soctwin profile
      flops: 10
      integer_ops: 14.75
      barriers: 1
      local_accesses: 5.25
      local_bytes: 1296
      toggle_rate: 0.54
      accesses:
        - {loads: 1, item_stride: [1, n]}
        - {loads: 0.125, item_stride: [-1, n]}
        - {loads: 0.125, item_stride: [1, -1*n]}
        - {loads: 1, item_stride: [1, n]}
        - {stores: 1, item_stride: [1, n]}
