description: Arm Cortex-A53, in order, at 28 nm
kind: cpu
cores: {assumed: 4}
area: {assumed: 1.3 mm2}
operating_points: {assumed: [[600 MHz, 0.85 V], [800 MHz, 0.875 V], [1000 MHz, 0.925 V], [1200 MHz, 1 V], [1400 MHz, 1.125 V]]}
switch_delay: {assumed: 50 us}
launch_latency: {assumed: 50 us}
core:
  assumed: {instructions_per_cycle: 1.1, memory_ops_per_cycle: 1, scalar_flops_per_cycle: 1, vector_flops_per_cycle: 8,
            item_cycles: 10, group_cycles: 1000, barrier_cycles: 20}
memory:
  assumed: {l1: {size: 32 KiB, ways: 4}, l2: {size: 512 KiB, ways: 16}, l1_miss_cycles: 14, miss_overlap: 2.5,
            stream_overlap: 5.5}
power:
  assumed: {at_area: 1.3 mm2, capacitance: 110 pF, idle_capacitance: 6 pF, stalled_activity: 0.5,
            leakage: {power: 10 mW, voltage_exponent: 3}}
format_1: {assumed: {miss_overlap: 1.2}}
