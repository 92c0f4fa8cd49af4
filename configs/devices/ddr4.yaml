description: Two 64-bit channels of DDR4
kind: memory
operating_points: {assumed: [[1600 MHz, 1.2 V]]}
bandwidth: {assumed: 40 GB/s}
latency: {assumed: 100 ns}
arbitration: fair
queueing: {assumed: 1}
power: {assumed: {base: 1.5 W, transfer_energy: 120 pJ/B}}
