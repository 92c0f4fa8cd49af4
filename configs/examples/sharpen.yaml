sizes: {n: 1024}
source: sharpen.cl
buffers:
  image: {type: float, count: n*n, init: random}
  result: {type: float, count: n*n}
launches:
  - kernel: sharpen
    global: [n, n]
    local: [16, 16]
    args: [image, result, {int: n}, {float: 0.8}]
iterations: 1000
