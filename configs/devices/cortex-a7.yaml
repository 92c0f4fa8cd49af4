description: Arm Cortex-A7, in order, at 28 nm
kind: cpu
cores: {assumed: 4}
area: {assumed: 1 mm2}
operating_points: {assumed: [[200 MHz, 0.9 V], [600 MHz, 0.9 V], [1000 MHz, 1.025 V], [1400 MHz, 1.2 V]]}
switch_delay: {assumed: 50 us}
launch_latency: {assumed: 50 us}
core:
  assumed: {instructions_per_cycle: 0.8, memory_ops_per_cycle: 1, scalar_flops_per_cycle: 0.5, vector_flops_per_cycle: 2,
            item_cycles: 10, group_cycles: 1000, barrier_cycles: 20}
memory:
  assumed: {l1: {size: 32 KiB, ways: 4}, l2: {size: 512 KiB, ways: 16}, l1_miss_cycles: 17, miss_overlap: 2.3,
            stream_overlap: 1.35}
power:
  assumed: {at_area: 1 mm2, capacitance: 90 pF, idle_capacitance: 4 pF, stalled_activity: 0.5,
            leakage: {power: 7 mW, voltage_exponent: 3}}
format_1: {assumed: {miss_overlap: 1}}
