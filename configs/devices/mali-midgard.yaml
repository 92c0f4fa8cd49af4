description: Arm Mali-T600 to T800 shader cores, at 28 nm
kind: gpu
model: tripipe
cores: {assumed: 4}
area: {assumed: 5 mm2}
operating_points: {assumed: [[200 MHz, 0.825 V], [400 MHz, 0.875 V], [600 MHz, 0.975 V]]}
switch_delay: {assumed: 100 us}
launch_latency: {assumed: 200 us}
bus_priority: {assumed: 1}
core:
  assumed: {arithmetic_pipes: 2, scalar_flops_per_cycle: 3.6, vector_flops_per_cycle: 7,
            thread_cycles: 1, task_cycles: 20}
memory:
  assumed: {l1: {size: 16 KiB}, l2: {size: 256 KiB}, l1_miss_cycles: 4, miss_overlap: 4, stream_overlap: 16, overlap: 3}
power:
  assumed: {at_area: 5 mm2, capacitance: 480 pF, idle_capacitance: 12 pF, stalled_activity: 0.7,
            leakage: {power: 19 mW}}
