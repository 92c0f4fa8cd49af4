description: Four 16-bit channels of LPDDR5-6400
kind: memory
operating_points: {assumed: [[800 MHz, 0.6 V], [1600 MHz, 0.66 V], [2400 MHz, 0.73 V], [3200 MHz, 0.8 V]]}
bandwidth: {assumed: 41 GB/s, source: "four fifths of the pins' 51.2 GB/s"}
latency: {assumed: 140 ns}
clocked_latency: {assumed: 0.5}
queueing: {assumed: 1}
lower_priority_delay: {assumed: 0.1}
power: {assumed: {base: 160 mW, clocked_base: 0.8, transfer_energy: 50 pJ/B}}
