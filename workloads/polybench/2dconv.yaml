description: 3 x 3 convolution of an image
sizes: {n: {published: 4096, source: OPTiC Table III}}
iterations: {published: 100, source: OPTiC Table III}
source: 2dconv.cl
reference: polybench
buffers:
  A: {type: float, count: n*n, init: random}
  B: {type: float, count: n*n, init: 0}
launches:
  # B[i][j] = weighted sum of the 3 x 3 neighbours of A[i][j]; work-item (j, i)
  - kernel: conv2d
    global: [n, n]
    local: [32, 8]
    args: [A, B, {int: n}]
    disjoint: true
    demand:  # from soctwin profile
      flops: 16.98
      integer_ops: 18.99
      toggle_rate: 0.52
      accesses:
        - {loads: 0.9991, item_stride: [1, n], loops: [3, 3], loop_stride: [n, 1]}
        - {stores: 0.9991, item_stride: [1, n]}
corrections:
  optic-2018:
    cpu: {fitted: {compute: 1.015, stall: 1, traffic: 1}, source: OPTiC's single-device times}
    gpu: {fitted: {compute: 0.8862, stall: 0.8866, traffic: 0.8866}, source: OPTiC's single-device times}
