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
    args: [A, B, {int: n}]
    disjoint: true
    demand:
      flops: 29
      integer_ops: 24
      loops: [3, 3]
      accesses:
        - {loads: 15/9, item_stride: [1, n, n*n], loop_stride: [n*n, n]}  # A[i + u][j + v][k + w]
        - {stores: 1, item_stride: [1, n, n*n]}                           # B[i][j][k]
corrections:
  optic-2018:
    cpu: {assumed: {compute: 9.173, stall: 1.091, traffic: 1.091}, source: those of 2DCONV}
    gpu: {assumed: {compute: 0.9538, stall: 0.9912, traffic: 0.9912}, source: those of 2DCONV}
