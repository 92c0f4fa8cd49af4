description: A search of an unsorted array; millions of work-items with one comparison each
sizes:
  items: {assumed: 10485760, source: as Black-Scholes}
source: linear-search.cl
buffers:
  values: {type: int, count: items, init: index}
  position: {type: int, count: 1, init: -1}
launches:
  - kernel: linear_search
    global: [items]
    local: [64]
    args: [values, position, {int: items/4 + 1}]
    demand:  # from soctwin profile
      flops: 0
      integer_ops: 2
      accesses:
        - {loads: 1, item_stride: [1]}
