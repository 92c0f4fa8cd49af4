description: Gaussian elimination, as n - 1 runs of the step that has the mean work
sizes:
  n: {published: 1024, source: "Zhang et al., Table I"}
  # A third of the matrix is left at this step.
  pivot: n*27/64
iterations: n - 1
source: gaussian.cl
buffers:
  matrix: {type: float, count: n*n, init: random}
  multipliers: {type: float, count: n}
launches:
  - kernel: gaussian_multipliers
    global: [n - pivot]
    local: [8]
    args: [matrix, multipliers, {int: n}, {int: pivot}]
    disjoint: true
    demand:  # from soctwin profile
      flops: 0.9983
      integer_ops: 7.993
      divisions: 0.9983
      toggle_rate: 0.39
      accesses:
        - {loads: 0.9983, item_stride: [n]}
        - {loads: 0.9983, item_stride: [0]}
        - {stores: 0.9983, item_stride: [1]}
  - kernel: gaussian_eliminate
    global: [n - pivot, n - pivot]
    local: [8, 8]
    args: [matrix, multipliers, {int: n}, {int: pivot}]
    demand:  # from soctwin profile
      flops: 1.997
      integer_ops: 8.993
      toggle_rate: 0.45
      accesses:
        - {loads: 0.9983, item_stride: [0, 1]}
        - {loads: 0.9983, item_stride: [1, 0]}
        - {loads: 0.9983, stores: 0.9983, item_stride: [1, n]}
