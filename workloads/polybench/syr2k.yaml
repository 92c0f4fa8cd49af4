description: Symmetric rank-2k update, C = alpha (A B' + B A') + beta C
sizes: {n: {published: 2048, source: OPTiC Table III}}
iterations: {published: 1, source: OPTiC Table III}
source: syr2k.cl
reference: polybench
buffers:
  A: {type: float, count: n*n, init: random}
  B: {type: float, count: n*n, init: random}
  C: {type: float, count: n*n, init: random}
launches:
  # C[i][j] = beta*C[i][j] + sum over k of alpha*A[i][k]*B[j][k] + alpha*B[i][k]*A[j][k]; work-item (j, i)
  - kernel: syr2k
    global: [n, n]
    local: [32, 8]
    args: [{float: 1.5}, {float: 0.5}, A, B, C, {int: n}]
    disjoint: true
    demand:  # from soctwin profile
      flops: 6*n + 1
      integer_ops: 3*n + 5
      toggle_rate: 0.50
      accesses:
        - {loads: 1, stores: 1, item_stride: [1, n]}
        - {loads: 1, item_stride: [0, n], loops: [n], loop_stride: [1]}
        - {loads: 1, item_stride: [n, 0], loops: [n], loop_stride: [1]}
        - {loads: 1, item_stride: [0, n], loops: [n], loop_stride: [1]}
        - {loads: 1, item_stride: [n, 0], loops: [n], loop_stride: [1]}
        - {stores: 1, item_stride: [1, n], loops: [n], loop_stride: [0]}
corrections:
  optic-2018:
    cpu: {fitted: {compute: 0.9044, stall: 0.9044, traffic: 0.9044}, source: OPTiC's single-device times and the DRAM rail of xu3-polybench-opencl}
    gpu: {fitted: {compute: 0.6448, stall: 0.6448, traffic: 0.935}, source: OPTiC's single-device times and the DRAM rail of xu3-polybench-opencl}
