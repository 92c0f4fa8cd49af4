description: Symmetric rank-k update, C = alpha A A' + beta C
sizes: {n: {published: 1024, source: OPTiC Table III}}
iterations: {published: 30, source: OPTiC Table III}
source: syrk.cl
reference: polybench
buffers:
  A: {type: float, count: n*n, init: random}
  C: {type: float, count: n*n, init: random}
launches:
  # C[i][j] = beta*C[i][j] + sum over k of alpha*A[i][k]*A[j][k]; work-item (j, i)
  - kernel: syrk
    global: [n, n]
    local: [32, 8]
    args: [{float: 1.5}, {float: 0.5}, A, C, {int: n}]
    disjoint: true
    demand:  # from soctwin profile
      flops: 3*n + 1
      integer_ops: 3*n + 5
      toggle_rate: 0.48
      accesses:
        - {loads: 1, stores: 1, item_stride: [1, n]}
        - {loads: 1, item_stride: [0, n], loops: [n], loop_stride: [1]}
        - {loads: 1, item_stride: [n, 0], loops: [n], loop_stride: [1]}
        - {stores: 1, item_stride: [1, n], loops: [n], loop_stride: [0]}
corrections:
  optic-2018:
    cpu: {fitted: {compute: 0.9043, stall: 0.9043, traffic: 0.9043}, source: OPTiC's single-device times}
    gpu: {fitted: {compute: 0.9897, stall: 0.9897, traffic: 0.9897}, source: OPTiC's single-device times}
