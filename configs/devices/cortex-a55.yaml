description: Arm Cortex-A55, in order, at 10 nm or finer
kind: cpu
cores: {assumed: 4}
area: {assumed: 0.6 mm2}
operating_points: {assumed: [[600 MHz, 0.65 V], [1000 MHz, 0.675 V], [1400 MHz, 0.76 V], [1800 MHz, 0.95 V]]}
switch_delay: {assumed: 50 us}
launch_latency: {assumed: 50 us}
core:
  assumed: {instructions_per_cycle: 1.3, memory_ops_per_cycle: 1, scalar_flops_per_cycle: 1.5, vector_flops_per_cycle: 8,
            item_cycles: 10, group_cycles: 1000, barrier_cycles: 20}
memory:
  assumed: {l1: {size: 32 KiB, ways: 4}, l2: {size: 1 MiB, ways: 16}, l1_miss_cycles: 10, miss_overlap: 3,
            stream_overlap: 12}
layers: {speed: {assumed: {fp16: 2, int8: 4}, source: it has half precision and dot products}}
power:
  assumed: {at_area: 0.6 mm2, capacitance: 150 pF, idle_capacitance: 8 pF, stalled_activity: 0.5,
            leakage: {power: 8 mW, voltage_exponent: 3}}
format_1: {assumed: {miss_overlap: 1.5}}
