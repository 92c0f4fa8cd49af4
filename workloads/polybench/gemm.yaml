description: Matrix product, C = alpha A B + beta C
sizes: {n: {published: 1024, source: OPTiC Table III}}
iterations: {published: 5, source: OPTiC Table III}
source: gemm.cl
reference: polybench
buffers:
  A: {type: float, count: n*n, init: random}
  B: {type: float, count: n*n, init: random}
  C: {type: float, count: n*n, init: random}
launches:
  # C[i][j] = beta*C[i][j] + sum over k of alpha*A[i][k]*B[k][j]; work-item (j, i)
  - kernel: gemm
    global: [n, n]
    local: [32, 8]
    args: [{float: 1.5}, {float: 0.5}, A, B, C, {int: n}]
    disjoint: true
    demand:  # from soctwin profile
      flops: 3*n + 1
      integer_ops: 3*n + 4
      toggle_rate: 0.48
      accesses:
        - {loads: 1, stores: 1, item_stride: [1, n]}
        - {loads: 1, item_stride: [0, n], loops: [n], loop_stride: [1]}
        - {loads: 1, item_stride: [1, 0], loops: [n], loop_stride: [n]}
        - {stores: 1, item_stride: [1, n], loops: [n], loop_stride: [0]}
corrections:
  optic-2018:
    cpu: {fitted: {compute: 0.5683, stall: 0.5683, traffic: 0.5683}, source: OPTiC's single-device times}
    gpu: {fitted: {compute: 1.061, stall: 1, traffic: 1}, source: OPTiC's single-device times}
