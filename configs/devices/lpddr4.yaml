description: Two 32-bit channels of LPDDR4
kind: memory
operating_points: {assumed: [[400 MHz, 0.8 V], [800 MHz, 0.85 V], [1200 MHz, 0.9 V], [1600 MHz, 0.95 V]]}
bandwidth: {assumed: 14 GB/s}
latency: {assumed: 150 ns}
clocked_latency: {assumed: 0.5}
queueing: {assumed: 1}
lower_priority_delay: {assumed: 0.1}
power: {assumed: {base: 100 mW, clocked_base: 0.7, transfer_energy: 50 pJ/B}}
