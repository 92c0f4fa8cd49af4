description: The cheapest path down a grid by dynamic programming, with barriers at each row
sizes:
  groups: {assumed: 464, source: "about the 100,000 columns of Zhang et al., Table I"}
  rows: {published: 20, source: "Zhang et al., Table I"}
  columns: groups*(256 - 2*rows)
iterations: {published: 5, source: "Zhang et al., Table I: 100 rows"}
source: pathfinder.cl
buffers:
  grid: {type: int, count: rows*columns, init: random}
  start: {type: int, count: columns}
  cost: {type: int, count: columns}
launches:
  - kernel: pathfinder
    global: [groups*256]
    local: [256]
    args: [grid, start, cost, {int: columns}, {int: rows}]
    disjoint: true
    demand:  # from soctwin profile
      flops: 0
      integer_ops: 7*rows + 23
      barriers: 2*rows
      local_accesses: 3*rows
      local_bytes: 1024
      accesses:
        - {loads: 1, item_stride: [1]}
        - {loads: 1, item_stride: [1], loops: [rows], loop_stride: [318.9*groups*rows^(-0.13)]}
        - {stores: 1.246*rows^(-0.13), item_stride: [1]}
