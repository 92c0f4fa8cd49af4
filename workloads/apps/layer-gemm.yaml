description: A convolution layer as a product of rectangular matrices
sizes: {filters: 256, depth: 1152, pixels: 704}
source: layer-gemm.cl
buffers:
  weights: {type: float, count: filters*depth, init: random}
  patches: {type: float, count: depth*pixels, init: random}
  output: {type: float, count: filters*pixels}
launches:
  - kernel: layer_gemm
    global: [pixels, filters]
    local: [32, 8]
    args: [weights, patches, output, {int: depth}, {int: pixels}]
    disjoint: true
    demand:  # from soctwin profile
      flops: 2*depth
      integer_ops: 3*depth + 5
      toggle_rate: 0.46
      accesses:
        - {loads: 1, item_stride: [0, depth], loops: [depth], loop_stride: [1]}
        - {loads: 1, item_stride: [1, 0], loops: [depth], loop_stride: [pixels]}
        - {stores: 1, item_stride: [1, pixels]}
