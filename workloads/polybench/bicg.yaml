description: The two products of a BiCGStab step, q = A p and s = A' r
sizes: {n: {published: 4096, source: OPTiC Table III}}
iterations: {published: 60, source: OPTiC Table III}
source: bicg.cl
reference: polybench
buffers:
  A: {type: float, count: n*n, init: random}
  p: {type: float, count: n, init: random}
  r: {type: float, count: n, init: random}
  q: {type: float, count: n, init: 0}
  s: {type: float, count: n, init: 0}
launches:
  # q[i] = sum over k of A[i][k]*p[k]; work-item i
  - kernel: bicg_rows
    global: [n]
    local: [16]
    args: [A, p, q, {int: n}]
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
  # s[i] = sum over k of A[k][i]*r[k]; work-item i
  - kernel: bicg_columns
    global: [n]
    local: [16]
    args: [A, r, s, {int: n}]
    disjoint: true
    demand:  # from soctwin profile
      flops: 2*n
      integer_ops: 3*n + 2
      toggle_rate: 0.46
      accesses:
        - {stores: 1, item_stride: [1]}
        - {loads: 1, item_stride: [1], loops: [n], loop_stride: [n]}
        - {loads: 1, item_stride: [0], loops: [n], loop_stride: [1]}
        - {stores: 1, item_stride: [1], loops: [n], loop_stride: [0]}
corrections:
  optic-2018:
    cpu: {fitted: {compute: 1.051, stall: 1.122, traffic: 1.122}, source: OPTiC's single-device times}
    gpu: {fitted: {compute: 0.9735, stall: 0.9736, traffic: 0.9736}, source: OPTiC's single-device times}
