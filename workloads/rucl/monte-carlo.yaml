description: An option's price from random paths; few work-items, each with much arithmetic
sizes:
  items: {published: 128, source: "Miyazaki et al., Fig. 3"}
  paths: {assumed: 65536}
source: monte-carlo.cl
buffers:
  price: {type: float, count: items}
launches:
  - kernel: monte_carlo
    global: [items]
    local: [4]
    args: [price, {float: 100}, {float: 105}, {float: 0.02}, {float: 0.3}, {int: paths}]
    disjoint: true
    demand:  # from soctwin profile
      flops: 15*paths + 6
      integer_ops: 21*paths + 6
      divisions: paths + 1
      functions: 3*paths + 1
      toggle_rate: 0.49
      accesses:
        - {stores: 1, item_stride: [1]}
