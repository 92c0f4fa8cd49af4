description: Three-dimensional stencil of 15 terms
sizes: {n: {published: 256, source: Polybench/GPU default}}
iterations: {assumed: 100, source: as 2DCONV}
source: 3dconv.cl
reference: polybench
buffers:
  A: {type: float, count: n*n*n, init: random}
  B: {type: float, count: n*n*n, init: 0}
launches:
  # B[i][j][k] = 15 weighted terms from the 3 x 3 rows around A[i][j][k]; work-item (k, j, i)
  - kernel: conv3d
    global: [n, n, n]
    local: [32, 8, 1]
    sliced: true  # PolyBench/GPU enqueues one plane at a time.
    args: [A, B, {int: n}]
    disjoint: true
    demand:  # from soctwin profile
      flops: 28.34
      integer_ops: 19.76
      toggle_rate: 0.54
      accesses:
        - {loads: 0.9773, item_stride: [1, n, n^2], loops: [3, 3, 1.667], loop_stride: [n^2, n, 1]}
        - {stores: 0.9773, item_stride: [1, n, n^2]}
corrections:
  optic-2018:
    cpu: {assumed: {compute: 1.015, stall: 1, traffic: 1}, source: as 2DCONV}
    gpu: {assumed: {compute: 0.8862, stall: 0.8866, traffic: 0.8866}, source: as 2DCONV}
