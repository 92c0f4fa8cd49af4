description: STREAM's triad on three arrays of n floats
measure: {experiment: stream, native: triad, rate: {bandwidth_bytes_per_s: 12*n}}
sizes: {n: 2^23}
source: stream.cl
buffers:
  a: {type: float, count: n}
  b: {type: float, count: n, init: 1}
  c: {type: float, count: n, init: 2}
launches:
  - {kernel: triad, global: [n/4], local: [64], args: [a, b, c]}
