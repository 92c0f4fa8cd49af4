description: Distances for a nearest-neighbour query; one very short launch
sizes:
  records: {assumed: 43008, source: about as many as Rodinia's default input}
source: nearest-neighbours.cl
buffers:
  places: {type: float, count: 2*records, init: random}
  distance: {type: float, count: records}
launches:
  - kernel: distances
    global: [records]
    local: [64]
    args: [places, distance, {float: 0.3}, {float: 0.9}]
    disjoint: true
    demand:  # from soctwin profile
      flops: 7
      integer_ops: 0
      vector_width: 1.4
      divisions: 1
      toggle_rate: 0.52
      accesses:
        - {loads: 1, element: 8 B, item_stride: [1]}
        - {stores: 1, item_stride: [1]}
