description: Option prices by the Black-Scholes formula; millions of short work-items
sizes:
  items: {published: 10485760, source: "Miyazaki et al., Fig. 4"}
source: black-scholes.cl
buffers:
  spots: {type: float, count: items, init: random}
  strikes: {type: float, count: items, init: random}
  terms: {type: float, count: items, init: random}
  call: {type: float, count: items}
  put: {type: float, count: items}
launches:
  - kernel: black_scholes
    global: [items]
    local: [64]
    args: [spots, strikes, terms, call, put, {float: 0.02}, {float: 0.3}]
    disjoint: true
    demand:  # from soctwin profile
      flops: 61
      integer_ops: 4
      divisions: 5
      functions: 4
      toggle_rate: 0.50
      accesses:
        - {loads: 1, item_stride: [1]}
        - {loads: 1, item_stride: [1]}
        - {loads: 1, item_stride: [1]}
        - {stores: 1, item_stride: [1]}
        - {stores: 1, item_stride: [1]}
