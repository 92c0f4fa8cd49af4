description: Covariance matrix of a table's columns
sizes: {n: {published: 2048, source: OPTiC Table III}}
iterations: {published: 1, source: OPTiC Table III}
# The last loop nest is triangular, yet OPTiC's times are linear in the share: its shares are shares of work.
layout: interleaved
source: covar.cl
reference: polybench
buffers:
  data: {type: float, count: n*(n + 1), init: random}
  mean: {type: float, count: n, init: 0}
  cov: {type: float, count: n*(n + 1), init: 0}
launches:
  # mean[j] = (sum over i of data[i][j]) / n; work-item j
  - kernel: covar_mean
    global: [n]
    local: [16]
    args: [data, mean, {int: n}]
    disjoint: true
    demand:  # from soctwin profile
      flops: n + 1
      integer_ops: 3*n + 4
      divisions: 1
      toggle_rate: 0.44
      accesses:
        - {stores: 2, item_stride: [1]}
        - {loads: 1, item_stride: [1], loops: [n], loop_stride: [n + 1]}
        - {stores: 1, item_stride: [1], loops: [n], loop_stride: [0]}
  # data[i][j] -= mean[j]; work-item (j, i)
  - kernel: covar_centre
    global: [n, n]
    local: [32, 8]
    args: [mean, data, {int: n}]
    disjoint: true
    demand:  # from soctwin profile
      flops: 1
      integer_ops: 3
      toggle_rate: 0.46
      accesses:
        - {loads: 1, item_stride: [1, 0]}
        - {loads: 1, stores: 1, item_stride: [1, n + 1]}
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
        - {stores: 1, item_stride: [n + 2], loops: [0.5005*n], loop_stride: [1]}
        - {loads: 1, item_stride: [1], loops: [0.5005*n, n], loop_stride: [0, n + 1]}
        - {loads: 1, item_stride: [1], loops: [0.5005*n, n], loop_stride: [1, n + 1]}
        - {stores: 1, item_stride: [n + 2], loops: [0.5005*n, n], loop_stride: [1, 0]}
        - {stores: 1, item_stride: [n + 2], loops: [0.5005*n], loop_stride: [n + 1]}
corrections:
  optic-2018:
    cpu: {fitted: {compute: 0.8392, stall: 0.8392, traffic: 0.8392}, source: OPTiC's single-device times and the DRAM rail of xu3-polybench-opencl}
    gpu: {fitted: {compute: 0.5943, stall: 0.5943, traffic: 0.5467}, source: OPTiC's single-device times and the DRAM rail of xu3-polybench-opencl}
