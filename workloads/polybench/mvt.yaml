description: Two matrix-vector updates, x1 += A y1 and x2 += A' y2
sizes: {n: {published: 4096, source: OPTiC Table III}}
iterations: {published: 50, source: OPTiC Table III}
waits: {assumed: iteration, source: with a wait between the kernels no model comes near OPTiC's co-runs}
source: mvt.cl
reference: polybench
buffers:
  A: {type: float, count: n*n, init: random}
  y1: {type: float, count: n, init: random}
  y2: {type: float, count: n, init: random}
  x1: {type: float, count: n, init: random}
  x2: {type: float, count: n, init: random}
launches:
  # x1[i] += sum over k of A[i][k]*y1[k]; work-item i
  - kernel: mvt_rows
    global: [n]
    local: [16]
    args: [A, y1, x1, {int: n}]
    disjoint: true
    demand:  # from soctwin profile
      flops: 2*n
      integer_ops: 3*n + 3
      toggle_rate: 0.46
      accesses:
        - {loads: 1, item_stride: [n], loops: [n], loop_stride: [1]}
        - {loads: 1, item_stride: [0], loops: [n], loop_stride: [1]}
        - {loads: 1, stores: 1, item_stride: [1], loops: [n], loop_stride: [0]}
  # x2[i] += sum over k of A[k][i]*y2[k]; work-item i
  - kernel: mvt_columns
    global: [n]
    local: [16]
    args: [A, y2, x2, {int: n}]
    disjoint: true
    demand:  # from soctwin profile
      flops: 2*n
      integer_ops: 3*n + 2
      toggle_rate: 0.46
      accesses:
        - {loads: 1, item_stride: [1], loops: [n], loop_stride: [n]}
        - {loads: 1, item_stride: [0], loops: [n], loop_stride: [1]}
        - {loads: 1, stores: 1, item_stride: [1], loops: [n], loop_stride: [0]}
corrections:
  optic-2018:
    cpu: {fitted: {compute: 1.083, stall: 1.201, traffic: 1.201}, source: OPTiC's single-device times}
    gpu: {fitted: {compute: 1.098, stall: 1, traffic: 1}, source: OPTiC's single-device times}
