description: Correlation matrix of a table's columns
sizes: {n: {published: 2048, source: OPTiC Table III}}
iterations: {published: 1, source: OPTiC Table III}
# The last loop nest is triangular, yet OPTiC's times are linear in the share: its shares are shares of work.
layout: interleaved
source: corr.cl
reference: polybench
buffers:
  data: {type: float, count: n*n, init: random}
  mean: {type: float, count: n, init: 0}
  deviation: {type: float, count: n, init: 0}
  corr: {type: float, count: n*n, init: 0}
launches:
  # mean[j] = (sum over i of data[i][j]) / n; work-item j
  - kernel: corr_mean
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
  # deviation[j] = root of (sum over i of (data[i][j] - mean[j])^2) / n; work-item j
  - kernel: corr_deviation
    global: [n]
    local: [16]
    args: [data, mean, deviation, {int: n}]
    disjoint: true
    demand:
      flops: 3*n + 2
      integer_ops: 3*n
      loops: [n]
      accesses:
        - {loads: 1, item_stride: [1], loop_stride: [n]}  # data[i][j]
        - {loads: 1, item_stride: [1]}                    # mean[j]
        - {stores: 1, item_stride: [1]}                   # deviation[j]
  # data[i][j] = (data[i][j] - mean[j]) / (root of n * deviation[j]); work-item (j, i)
  - kernel: corr_normalise
    global: [n, n]
    local: [32, 8]
    args: [mean, deviation, data, {int: n}]
    disjoint: true
    demand:
      flops: 4
      integer_ops: 4
      accesses:
        - {loads: 1, stores: 1, item_stride: [1, n]}  # data[i][j]
        - {loads: 1, item_stride: [1, 0]}             # mean[j]
        - {loads: 1, item_stride: [1, 0]}             # deviation[j]
  # corr[j][k] = corr[k][j] = sum over i of data[i][j]*data[i][k], for k from j + 1; work-item j
  - kernel: corr_products
    global: [n]
    local: [16]
    args: [data, corr, {int: n}]
    disjoint: true
    demand:
      flops: 2*n*(n - 1)/2
      integer_ops: 3*n*(n - 1)/2
      loops: [(n - 1)/2, n]
      cost_profile: [2, 0]
      accesses:
        - {loads: 1, item_stride: [1], loop_stride: [0, n]}    # data[i][j]
        - {loads: 1, item_stride: [1], loop_stride: [1, n]}    # data[i][k]
        - {stores: 1, item_stride: [n + 1], loop_stride: [1]}  # corr[j][k]
        - {stores: 1, item_stride: [n + 1], loop_stride: [n]}  # corr[k][j]
corrections:
  optic-2018:
    cpu: {fitted: {compute: 0.8336, stall: 0.1529, traffic: 0.1529}, source: OPTiC Table IV}
    gpu: {fitted: {compute: 1.092, stall: 1.441, traffic: 1.441}, source: OPTiC Table IV}
