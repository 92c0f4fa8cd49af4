description: Arm Mali-G57 to G710 shader cores, at 8 nm
kind: gpu
model: simt
cores: {assumed: 4}
area: {assumed: 3 mm2}
operating_points: {assumed: [[300 MHz, 0.675 V], [600 MHz, 0.675 V], [800 MHz, 0.75 V], [1000 MHz, 0.85 V]]}
switch_delay: {assumed: 100 us}
launch_latency: {assumed: 200 us}
bus_priority: {assumed: 1}
core:
  assumed: {lanes: 64, wavefront: 16, wavefronts: 64, wavefronts_to_fill: 8,
            memory_lanes: 8, local_lanes: 8, task_cycles: 20}
memory:
  assumed: {l1: {size: 16 KiB}, l2: {size: 1 MiB}, l1_miss_cycles: 4, miss_overlap: 16, stream_overlap: 48, overlap: 3}
layers: {speed: {assumed: {int8: 4}, source: it has dot products}}
power:
  assumed: {at_area: 3 mm2, capacitance: 750 pF, idle_capacitance: 19 pF, stalled_activity: 0.7,
            leakage: {power: 20 mW}}
