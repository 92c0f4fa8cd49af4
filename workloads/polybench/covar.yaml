description: Covariance matrix of a table's columns
sizes: {n: {published: 2048, source: OPTiC Table III}}
iterations: {published: 1, source: OPTiC Table III}
# The last loop nest is triangular, yet OPTiC's times are linear in the share: its shares are shares of work.
layout: interleaved
source: covar.cl
reference: polybench
buffers:
  data: {type: float, count: n*n, init: random}
  mean: {type: float, count: n, init: 0}
  cov: {type: float, count: n*n, init: 0}
launches:
  # mean[j] = (sum over i of data[i][j]) / n; work-item j
  - kernel: covar_mean
    global: [n]
    local: [16]
    args: [data, mean, {int: n}]
    disjoint: true
    demand:
      flops: n + 1
      integer_ops: 3*n
      loops: [n]
      accesses:
        - {loads: 1, item_stride: [1], loop_stride: [n]}  # data[i][j]
        - {stores: 1, item_stride: [1]}                   # mean[j]
  # data[i][j] -= mean[j]; work-item (j, i)
  - kernel: covar_centre
    global: [n, n]
    local: [32, 8]
    args: [mean, data, {int: n}]
    disjoint: true
    demand:
      flops: 1
      integer_ops: 4
      accesses:
        - {loads: 1, stores: 1, item_stride: [1, n]}  # data[i][j]
        - {loads: 1, item_stride: [1, 0]}             # mean[j]
  # cov[j][k] = cov[k][j] = sum over i of data[i][j]*data[i][k], for k from j; work-item j
  - kernel: covar_products
    global: [n]
    local: [16]
    args: [data, cov, {int: n}]
    disjoint: true
    demand:
      flops: 2*n*(n + 1)/2
      integer_ops: 3*n*(n + 1)/2
      loops: [(n + 1)/2, n]
      cost_profile: [2, 0]
      accesses:
        - {loads: 1, item_stride: [1], loop_stride: [0, n]}    # data[i][j]
        - {loads: 1, item_stride: [1], loop_stride: [1, n]}    # data[i][k]
        - {stores: 1, item_stride: [n + 1], loop_stride: [1]}  # cov[j][k]
        - {stores: 1, item_stride: [n + 1], loop_stride: [n]}  # cov[k][j]
corrections:
  optic-2018:
    cpu: {fitted: {compute: 0.8046, stall: 0.1328, traffic: 0.1328}, source: OPTiC Table IV}
    gpu: {fitted: {compute: 1.021, stall: 1.102, traffic: 1.102}, source: OPTiC Table IV}
