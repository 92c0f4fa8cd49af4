description: Arm Cortex-A72, out of order, at 28 nm
kind: cpu
cores: {assumed: 4}
area: {assumed: 3.5 mm2}
operating_points: {assumed: [[600 MHz, 0.825 V], [1000 MHz, 0.875 V], [1400 MHz, 1.025 V], [1800 MHz, 1.2 V]]}
switch_delay: {assumed: 50 us}
launch_latency: {assumed: 50 us}
core:
  assumed: {instructions_per_cycle: 2.2, memory_ops_per_cycle: 1, scalar_flops_per_cycle: 2, vector_flops_per_cycle: 8,
            item_cycles: 10, group_cycles: 1000, barrier_cycles: 20}
memory:
  assumed: {l1: {size: 32 KiB, ways: 4}, l2: {size: 1 MiB, ways: 16}, l1_miss_cycles: 11, miss_overlap: 3,
            stream_overlap: 12, overlap: 3}
power:
  assumed: {at_area: 3.5 mm2, capacitance: 430 pF, idle_capacitance: 22 pF, stalled_activity: 0.5,
            leakage: {power: 35 mW, voltage_exponent: 3}}
