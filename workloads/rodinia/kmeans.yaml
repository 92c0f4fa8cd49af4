description: The assignment step of k-means clustering
sizes:
  points: {assumed: 494080, source: "the KDD Cup set that Zhang et al. use, in 1,930 work-groups"}
  features: {assumed: 34, source: as that set}
  clusters: {assumed: 5}
iterations: {assumed: 20}
source: kmeans.cl
buffers:
  coordinates: {type: float, count: points*features, init: random}
  centres: {type: float, count: clusters*features, init: random}
  nearest: {type: int, count: points}
launches:
  - kernel: kmeans_assign
    global: [points]
    local: [256]
    args: [coordinates, centres, nearest, {int: points}, {int: features}, {int: clusters}]
    disjoint: true
    demand:  # from soctwin profile
      flops: 3.029*clusters*features
      integer_ops: 3.218*clusters*features
      toggle_rate: 0.51
      accesses:
        - {loads: 1, item_stride: [1], loops: [clusters, features], loop_stride: [0, points]}
        - {loads: 1, item_stride: [0], loops: [clusters, features], loop_stride: [features, 1]}
        - {stores: 1, item_stride: [1]}
