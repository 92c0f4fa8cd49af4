description: Arm Cortex-A73, out of order, at 16 nm
kind: cpu
cores: {assumed: 4}
area: {assumed: 1.8 mm2}
operating_points: {assumed: [[900 MHz, 0.7 V], [1400 MHz, 0.8 V], [1800 MHz, 0.9 V], [2100 MHz, 1 V], [2400 MHz, 1.1 V]]}
switch_delay: {assumed: 50 us}
launch_latency: {assumed: 50 us}
core:
  assumed: {instructions_per_cycle: 1.8, memory_ops_per_cycle: 2, scalar_flops_per_cycle: 2, vector_flops_per_cycle: 8,
            item_cycles: 10, group_cycles: 1000, barrier_cycles: 20}
memory:
  assumed: {l1: {size: 64 KiB, ways: 4}, l2: {size: 2 MiB, ways: 16}, l1_miss_cycles: 11, miss_overlap: 3,
            stream_overlap: 12, overlap: 3}
power:
  assumed: {at_area: 1.8 mm2, capacitance: 450 pF, idle_capacitance: 22 pF, stalled_activity: 0.5,
            leakage: {power: 25 mW, voltage_exponent: 3}}
