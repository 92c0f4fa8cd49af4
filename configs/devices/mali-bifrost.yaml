description: Arm Mali-G31 to G76 shader cores, at 16 nm
kind: gpu
model: simt
cores: {assumed: 6}
area: {assumed: 2 mm2}
operating_points: {assumed: [[200 MHz, 0.7 V], [500 MHz, 0.8 V], [800 MHz, 0.9 V]]}
switch_delay: {assumed: 100 us}
launch_latency: {assumed: 200 us}
bus_priority: {assumed: 1}
core:
  assumed: {lanes: 12, wavefront: 4, wavefronts: 96, wavefronts_to_fill: 12,
            memory_lanes: 2, local_lanes: 2, task_cycles: 20}
memory:
  assumed: {l1: {size: 16 KiB}, l2: {size: 256 KiB}, l1_miss_cycles: 4, miss_overlap: 8, stream_overlap: 24, overlap: 3}
power:
  assumed: {at_area: 2 mm2, capacitance: 600 pF, idle_capacitance: 15 pF, stalled_activity: 0.7,
            leakage: {power: 15 mW}}
