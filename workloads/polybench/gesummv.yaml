description: Two matrix-vector products summed, y = alpha A x + beta B x
sizes: {n: {published: 4096, source: OPTiC Table III}}
iterations: {published: 250, source: OPTiC Table III}
source: gesummv.cl
reference: polybench
buffers:
  A: {type: float, count: n*n, init: random}
  B: {type: float, count: n*n, init: random}
  x: {type: float, count: n, init: random}
  y: {type: float, count: n, init: 0}
  tmp: {type: float, count: n, init: 0}
launches:
  # y[i] = sum over k of alpha*A[i][k]*x[k] + beta*B[i][k]*x[k]; work-item i
  - kernel: gesummv
    global: [n]
    local: [16]
    args: [{float: 1.5}, {float: 0.5}, A, B, x, y, tmp, {int: n}]
    disjoint: true
    demand:  # from soctwin profile
      flops: 4*n + 3
      integer_ops: 3*n + 3
      toggle_rate: 0.47
      accesses:
        - {loads: 1, stores: 1, item_stride: [1]}
        - {stores: 2, item_stride: [1]}
        - {loads: 1, item_stride: [n], loops: [n], loop_stride: [1]}
        - {loads: 2, item_stride: [0], loops: [n], loop_stride: [1]}
        - {loads: 1, stores: 1, item_stride: [1], loops: [n], loop_stride: [0]}
        - {loads: 1, item_stride: [n], loops: [n], loop_stride: [1]}
        - {loads: 1, stores: 1, item_stride: [1], loops: [n], loop_stride: [0]}
corrections:
  optic-2018:
    cpu: {fitted: {compute: 1.553, stall: 1.003, traffic: 1.003}, source: OPTiC's single-device times}
    gpu: {fitted: {compute: 0.7055, stall: 0.7058, traffic: 0.7058}, source: OPTiC's single-device times}
