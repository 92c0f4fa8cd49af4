description: Split in halves, it makes two devices swap their parts of a buffer. Interleaved, it makes the host merge them
sizes: {n: 2^22}
source: exchange.cl
buffers:
  x: {type: float, count: n}
  y: {type: float, count: n}
launches:
  - {kernel: fill, global: [n], local: [64], args: [x], demand: {stores: 1}}
  - {kernel: mirror, global: [n], local: [64], args: [x, y, {int: n}], demand: {loads: 1, stores: 1}}
