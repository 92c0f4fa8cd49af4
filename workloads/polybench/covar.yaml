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
    demand:  # from soctwin profile
      flops: n + 1
      integer_ops: 3*n + 3
      divisions: 1
      toggle_rate: 0.43
      accesses:
        - {loads: 1, item_stride: [1], loops: [n], loop_stride: [n]}
        - {stores: 1, item_stride: [1]}
  # data[i][j] -= mean[j]; work-item (j, i)
  - kernel: covar_centre
    global: [n, n]
    local: [32, 8]
    args: [mean, data, {int: n}]
    disjoint: true
    demand:  # from soctwin profile
      flops: 1
      integer_ops: 2
      toggle_rate: 0.44
      accesses:
        - {loads: 1, item_stride: [1, 0]}
        - {loads: 1, stores: 1, item_stride: [1, n]}
  # cov[j][k] = cov[k][j] = sum over i of data[i][j]*data[i][k], for k from j; work-item j
  - kernel: covar_products
    global: [n]
    local: [16]
    args: [data, cov, {int: n}]
    disjoint: true
    demand:  # from soctwin profile
      flops: 1.001*n^2
      integer_ops: 1.502*n^2
      toggle_rate: 0.46
      cost_profile: [2, 0]
      accesses:
        - {loads: 1, item_stride: [1], loops: [0.5005*n, n], loop_stride: [0, n]}
        - {loads: 1, item_stride: [1], loops: [0.5005*n, n], loop_stride: [1, n]}
        - {stores: 1, item_stride: [n + 1], loops: [0.5005*n], loop_stride: [1]}
        - {stores: 1, item_stride: [n + 1], loops: [0.5005*n], loop_stride: [n]}
corrections:
  optic-2018:
    cpu: {fitted: {compute: 0.7927, stall: 0.1304, traffic: 0.1304}, source: OPTiC Table IV}
    gpu: {fitted: {compute: 1.025, stall: 1.119, traffic: 1.119}, source: OPTiC Table IV}
