description: Arm Cortex-A76, out of order, at 8 nm
kind: cpu
cores: {assumed: 4}
area: {assumed: 2 mm2}
operating_points: {assumed: [[600 MHz, 0.675 V], [1200 MHz, 0.675 V], [1600 MHz, 0.76 V], [2000 MHz, 0.925 V], [2400 MHz, 1 V]]}
switch_delay: {assumed: 50 us}
launch_latency: {assumed: 50 us}
core:
  assumed: {instructions_per_cycle: 3, memory_ops_per_cycle: 2, scalar_flops_per_cycle: 4, vector_flops_per_cycle: 16,
            item_cycles: 10, group_cycles: 1000, barrier_cycles: 20}
memory:
  assumed: {l1: {size: 64 KiB, ways: 4}, l2: {size: 2 MiB, ways: 16}, l1_miss_cycles: 6, miss_overlap: 6,
            stream_overlap: 25, overlap: 3}
layers: {speed: {assumed: {fp16: 2, int8: 4}, source: it has half precision and dot products}}
power:
  assumed: {at_area: 2 mm2, capacitance: 416 pF, idle_capacitance: 21 pF, stalled_activity: 0.5,
            leakage: {power: 25 mW, voltage_exponent: 3}}
