description: Qualcomm Adreno 600 shader processors, at 10 nm
kind: gpu
model: simt
cores: {assumed: 2}
area: {assumed: 5 mm2}
operating_points: {assumed: [[250 MHz, 0.6 V], [500 MHz, 0.72 V], [700 MHz, 0.85 V]]}
switch_delay: {assumed: 100 us}
launch_latency: {assumed: 200 us}
bus_priority: {assumed: 1}
core:
  assumed: {lanes: 256, wavefront: 64, wavefronts: 32, wavefronts_to_fill: 8,
            memory_lanes: 16, local_lanes: 32, task_cycles: 20}
memory:
  assumed: {l1: {size: 16 KiB}, l2: {size: 1 MiB}, l1_miss_cycles: 4, miss_overlap: 32, stream_overlap: 96, overlap: 3}
layers: {speed: {assumed: {int8: 4}, source: it has dot products}}
power:
  assumed: {at_area: 5 mm2, capacitance: 2500 pF, idle_capacitance: 62 pF, stalled_activity: 0.7,
            leakage: {power: 40 mW}}
