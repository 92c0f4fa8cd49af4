description: A matrix and its transpose times a vector, y = A' (A x)
sizes: {n: {published: 4096, source: OPTiC Table III}}
iterations: {published: 75, source: OPTiC Table III}
source: atax.cl
reference: polybench
buffers:
  A: {type: float, count: n*n, init: random}
  x: {type: float, count: n, init: random}
  tmp: {type: float, count: n, init: 0}
  y: {type: float, count: n, init: 0}
launches:
  # tmp[i] = sum over k of A[i][k]*x[k]; work-item i
  - kernel: atax_rows
    global: [n]
    local: [16]
    args: [A, x, tmp, {int: n}]
    disjoint: true
    demand:  # from soctwin profile
      flops: 2*n
      integer_ops: 3*n + 3
      toggle_rate: 0.46
      accesses:
        - {stores: 1, item_stride: [1]}
        - {loads: 1, item_stride: [n], loops: [n], loop_stride: [1]}
        - {loads: 1, item_stride: [0], loops: [n], loop_stride: [1]}
        - {stores: 1, item_stride: [1], loops: [n], loop_stride: [0]}
  # y[i] = sum over k of A[k][i]*tmp[k]; work-item i
  - kernel: atax_columns
    global: [n]
    local: [16]
    args: [A, tmp, y, {int: n}]
    disjoint: true
    demand:  # from soctwin profile
      flops: 2*n
      integer_ops: 3*n + 2
      toggle_rate: 0.45
      accesses:
        - {stores: 1, item_stride: [1]}
        - {loads: 1, item_stride: [1], loops: [n], loop_stride: [n]}
        - {loads: 1, item_stride: [0], loops: [n], loop_stride: [1]}
        - {stores: 1, item_stride: [1], loops: [n], loop_stride: [0]}
corrections:
  optic-2018:
    cpu: {fitted: {compute: 1.056, stall: 1.135, traffic: 1.135}, source: OPTiC's single-device times}
    gpu: {fitted: {compute: 0.9769, stall: 0.9769, traffic: 0.9769}, source: OPTiC's single-device times}
