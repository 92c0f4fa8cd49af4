description: Correlation matrix of a table's columns
sizes: {n: {published: 2048, source: OPTiC Table III}}
iterations: {published: 1, source: OPTiC Table III}
# The last loop nest is triangular, yet OPTiC's times are linear in the share: its shares are shares of work.
layout: interleaved
source: corr.cl
reference: polybench
buffers:
  data: {type: float, count: n*(n + 1), init: random}
  mean: {type: float, count: n, init: 0}
  deviation: {type: float, count: n, init: 0}
  corr: {type: float, count: n*(n + 1), init: 0}
launches:
  # mean[j] = (sum over i of data[i][j]) / n; work-item j
  - kernel: corr_mean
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
  # deviation[j] = root of (sum over i of (data[i][j] - mean[j])^2) / n; work-item j
  - kernel: corr_deviation
    global: [n]
    local: [16]
    args: [data, mean, deviation, {int: n}]
    disjoint: true
    demand:  # from soctwin profile
      flops: 3*n + 2
      integer_ops: 3*n + 6
      divisions: 2
      toggle_rate: 0.49
      accesses:
        - {stores: 2, item_stride: [1]}
        - {loads: 1, item_stride: [1], loops: [n], loop_stride: [n + 1]}
        - {loads: 1, item_stride: [1], loops: [n], loop_stride: [0]}
        - {stores: 1, item_stride: [1], loops: [n], loop_stride: [0]}
  # data[i][j] = (data[i][j] - mean[j]) / (root of n * deviation[j]); work-item (j, i)
  - kernel: corr_normalise
    global: [n, n]
    local: [32, 8]
    args: [mean, deviation, data, {int: n}]
    disjoint: true
    demand:  # from soctwin profile
      flops: 4
      integer_ops: 4
      divisions: 2
      toggle_rate: 0.56
      accesses:
        - {loads: 1, stores: 1, item_stride: [1, n + 1]}
        - {loads: 1, item_stride: [1, 0]}
        - {loads: 1, item_stride: [1, 0]}
  # corr[j][k] = corr[k][j] = sum over i of data[i][j]*data[i][k], for k from j + 1; work-item j
  - kernel: corr_products
    global: [n]
    local: [16]
    args: [data, corr, {int: n}]
    disjoint: true
    demand:  # from soctwin profile
      flops: 0.9995*n^2
      integer_ops: 1.501*n^2
      toggle_rate: 0.47
      cost_profile: [2, 0]
      accesses:
        - {stores: 1.001, item_stride: [n + 2], loops: [0.5*n], loop_stride: [n + 1]}
        - {stores: 1, item_stride: [n + 2], loops: [0.5*n], loop_stride: [1]}
        - {loads: 1, item_stride: [1], loops: [0.5*n, n], loop_stride: [0, n + 1]}
        - {loads: 1, item_stride: [1], loops: [0.5*n, n], loop_stride: [1, n + 1]}
        - {stores: 1, item_stride: [n + 2], loops: [0.5*n, n], loop_stride: [1, 0]}
corrections:
  optic-2018:
    cpu: {fitted: {compute: 0.9308, stall: 0.9308, traffic: 0.9308}, source: OPTiC's single-device times and the DRAM rail of xu3-polybench-opencl}
    gpu: {fitted: {compute: 0.7701, stall: 0.7701, traffic: 0.7116}, source: OPTiC's single-device times and the DRAM rail of xu3-polybench-opencl}
