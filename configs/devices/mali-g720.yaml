description: Arm Mali-G720 and Immortalis-G720 shader cores, at 4 nm
kind: gpu
model: simt
cores: {assumed: 10}
area: {assumed: 2.4 mm2}
operating_points:
  assumed: [[250 MHz, 0.55 V], [330 MHz, 0.56 V], [410 MHz, 0.58 V], [490 MHz, 0.6 V], [570 MHz, 0.63 V],
            [650 MHz, 0.66 V], [730 MHz, 0.7 V], [820 MHz, 0.74 V], [910 MHz, 0.79 V], [1000 MHz, 0.85 V]]
switch_delay: {assumed: 50 us}
launch_latency: {assumed: 100 us}
bus_priority: {assumed: 1}
core:
  assumed: {lanes: 128, wavefront: 16, wavefronts: 128, groups: 32, wavefronts_to_fill: 16,
            memory_lanes: 16, local_lanes: 16, task_cycles: 20}
memory:
  assumed: {l1: {size: 32 KiB}, l2: {size: 2 MiB}, l1_miss_cycles: 2, miss_overlap: 64, stream_overlap: 96, overlap: 3}
layers: {speed: {assumed: {int8: 4}, source: it has dot products}}
power:
  assumed: {at_area: 2.4 mm2, capacitance: 850 pF, idle_capacitance: 10 pF, stalled_activity: 0.6,
            leakage: {power: 25 mW, voltage_exponent: 3}}
