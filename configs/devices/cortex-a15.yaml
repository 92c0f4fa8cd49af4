description: Arm Cortex-A15, out of order, at 28 nm
kind: cpu
cores: {assumed: 4}
area: {assumed: 4.5 mm2}
operating_points: {assumed: [[200 MHz, 0.9 V], [1000 MHz, 0.9 V], [1400 MHz, 1 V], [1800 MHz, 1.15 V], [2000 MHz, 1.25 V]]}
switch_delay: {assumed: 50 us}
launch_latency: {assumed: 50 us}
core:
  assumed: {instructions_per_cycle: 2, memory_ops_per_cycle: 1, scalar_flops_per_cycle: 2, vector_flops_per_cycle: 8,
            item_cycles: 10, group_cycles: 1000, barrier_cycles: 20}
memory:
  assumed: {l1: {size: 32 KiB, ways: 4}, l2: {size: 2 MiB, ways: 16}, l1_miss_cycles: 14, miss_overlap: 2,
            stream_overlap: 9.7, overlap: 3}
power:
  assumed: {at_area: 4.5 mm2, capacitance: 310 pF, idle_capacitance: 16 pF, stalled_activity: 0.5,
            leakage: {power: 39 mW, voltage_exponent: 3}}
format_1: {assumed: {miss_overlap: 1.5}}
