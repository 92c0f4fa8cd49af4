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
    demand:
      flops: 17
      integer_ops: 14
      loops: [3, 3]
      accesses:
        - {loads: 1, item_stride: [1, n], loop_stride: [n, 1]}  # A[i + u][j + v]
        - {stores: 1, item_stride: [1, n]}                      # B[i][j]
corrections:
  optic-2018:
    cpu: {fitted: {compute: 9.173, stall: 1.091, traffic: 1.091}, source: OPTiC Table IV}
    gpu: {fitted: {compute: 0.9538, stall: 0.9912, traffic: 0.9912}, source: OPTiC Table IV}
