description: Breadth-first search of a random graph, as eight runs of a middle level
sizes:
  nodes: {assumed: 1048576, source: "about the million of Zhang et al., Table I"}
iterations: {assumed: 8}
source: bfs.cl
buffers:
  degrees: {type: uint, count: nodes, init: random}
  edges: {type: uint, count: 10*nodes, init: random}
  levels: {type: uint, count: nodes, init: random}
  reached: {type: int, count: nodes}
  distance: {type: int, count: nodes}
launches:
  - kernel: bfs_expand
    global: [nodes]
    local: [256]
    args: [degrees, edges, levels, reached, {uint: nodes}, {uint: 3}]
    demand:  # from soctwin profile
      flops: 0
      integer_ops: 9.854
      divisions: 0.7471
      accesses:
        - {loads: 1, item_stride: [1]}
        - {loads: 0.1248, item_stride: [1]}
        - {loads: 0.1248, item_stride: [10], loops: [5.988], loop_stride: [1]}
        - {loads: 0.1248, item_stride: [16], loops: [5.988], loop_stride: [16], footprint_bytes: 4*nodes, reuse: [0.0002389, 0.0008123, 0.003775, 0.01582, 0.06374]}
        - {stores: 0.06225, item_stride: [16], loops: [5.988], loop_stride: [16], footprint_bytes: 4*nodes, reuse: [0.0004773, 0.0007637, 0.004009, 0.0169, 0.06615]}
  - kernel: bfs_advance
    global: [nodes]
    local: [256]
    args: [reached, distance, {uint: 3}]
    disjoint: true
    demand:  # from soctwin profile
      flops: 0
      integer_ops: 4
      accesses:
        - {loads: 1, stores: 1, item_stride: [1]}
        - {loads: 1, stores: 1, item_stride: [1]}
