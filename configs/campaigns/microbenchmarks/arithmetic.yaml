description: Single-precision multiply-adds in vectors of four, with no memory traffic
measure: {experiment: arithmetic, native: arithmetic, rate: {flops_per_s: 32*rounds*items}}
sizes: {items: 16384, rounds: 1024, random_bits: 23}
source: arithmetic.cl
buffers:
  random: {type: float, count: 4096, init: random}
  sums: {type: float, count: items}
launches:
  - {kernel: arithmetic, global: [items], local: [64], args: [random, sums, {int: rounds}, {int: random_bits}]}
