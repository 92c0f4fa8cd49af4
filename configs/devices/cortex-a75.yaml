description: Arm Cortex-A75, out of order, at 10 nm
kind: cpu
cores: {assumed: 4}
area: {assumed: 1.8 mm2}
operating_points: {assumed: [[800 MHz, 0.6 V], [1400 MHz, 0.7 V], [2000 MHz, 0.82 V], [2400 MHz, 0.92 V], [2800 MHz, 1.05 V]]}
switch_delay: {assumed: 50 us}
launch_latency: {assumed: 50 us}
core:
  assumed: {instructions_per_cycle: 2.4, memory_ops_per_cycle: 2, scalar_flops_per_cycle: 3, vector_flops_per_cycle: 12,
            item_cycles: 10, group_cycles: 1000, barrier_cycles: 20}
memory:
  assumed: {l1: {size: 64 KiB, ways: 4}, l2: {size: 2 MiB, ways: 16}, l1_miss_cycles: 8, miss_overlap: 4,
            stream_overlap: 18, overlap: 3}
layers: {speed: {assumed: {fp16: 2, int8: 4}, source: it has half precision and dot products}}
power:
  assumed: {at_area: 1.8 mm2, capacitance: 440 pF, idle_capacitance: 22 pF, stalled_activity: 0.5,
            leakage: {power: 25 mW, voltage_exponent: 3}}
