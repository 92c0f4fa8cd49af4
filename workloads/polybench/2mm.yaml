description: Two matrix products, E = (A B) D
sizes: {n: {published: 512, source: OPTiC Table III}}
iterations: {published: 30, source: OPTiC Table III}
source: 2mm.cl
reference: polybench
buffers:
  A: {type: float, count: n*n, init: random}
  B: {type: float, count: n*n, init: random}
  C: {type: float, count: n*n, init: 0}
  D: {type: float, count: n*n, init: random}
  E: {type: float, count: n*n, init: 0}
launches:
  # C[i][j] = sum over k of A[i][k]*B[k][j]; work-item (j, i)
  - kernel: mm2_first
    global: [n, n]
    local: [32, 8]
    args: [A, B, C, {int: n}]
    disjoint: true
    demand:  # from soctwin profile
      flops: 2*n
      integer_ops: 3*n + 4
      toggle_rate: 0.46
      accesses:
        - {stores: 1, item_stride: [1, n]}
        - {loads: 1, item_stride: [0, n], loops: [n], loop_stride: [1]}
        - {loads: 1, item_stride: [1, 0], loops: [n], loop_stride: [n]}
        - {stores: 1, item_stride: [1, n], loops: [n], loop_stride: [0]}
  # E[i][j] = sum over k of C[i][k]*D[k][j]; work-item (j, i)
  - kernel: mm2_second
    global: [n, n]
    local: [32, 8]
    args: [C, D, E, {int: n}]
    disjoint: true
    demand:  # from soctwin profile
      flops: 2*n
      integer_ops: 3*n + 4
      toggle_rate: 0.45
      accesses:
        - {stores: 1, item_stride: [1, n]}
        - {loads: 1, item_stride: [0, n], loops: [n], loop_stride: [1]}
        - {loads: 1, item_stride: [1, 0], loops: [n], loop_stride: [n]}
        - {stores: 1, item_stride: [1, n], loops: [n], loop_stride: [0]}
corrections:
  optic-2018:
    cpu: {fitted: {compute: 0.6844, stall: 0.6845, traffic: 0.6845}, source: OPTiC's single-device times}
    gpu: {fitted: {compute: 1.051, stall: 1, traffic: 1}, source: OPTiC's single-device times}
