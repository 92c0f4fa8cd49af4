description: A desktop's or a server's x86 core, out of order
kind: cpu
cores: {assumed: 4}
area: {assumed: 7 mm2}
operating_points: {assumed: [[800 MHz, 0.7 V], [2000 MHz, 0.85 V], [3000 MHz, 1 V]]}
switch_delay: {assumed: 20 us}
launch_latency: {assumed: 50 us}
dealing: {assumed: blocks, source: as PoCL does}
core:
  assumed: {instructions_per_cycle: 4, memory_ops_per_cycle: 2, scalar_flops_per_cycle: 4, vector_flops_per_cycle: 16,
            item_cycles: 5, group_cycles: 1000, barrier_cycles: 20, vector_register: 32 B}
memory:
  assumed: {l1: {size: 32 KiB, ways: 8}, l2: {size: 8 MiB, ways: 16}, l1_miss_cycles: 2, miss_overlap: 8,
            stream_overlap: 16, overlap: 3}
power:
  assumed: {at_area: 7 mm2, capacitance: 2 nF, idle_capacitance: 100 pF, stalled_activity: 0.6,
            leakage: {power: 300 mW, voltage_exponent: 3}}
