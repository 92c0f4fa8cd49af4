description: NVIDIA's streaming multiprocessors, from Maxwell on
kind: gpu
model: simt
cores: {assumed: 8}
area: {assumed: 4 mm2}
operating_points: {assumed: [[300 MHz, 0.65 V], [1000 MHz, 0.8 V], [1900 MHz, 1 V]]}
launch_latency: {assumed: 20 us}
core:
  assumed: {lanes: 128, wavefront: 32, wavefronts: 64, groups: 32, wavefronts_to_fill: 8,
            memory_lanes: 32, local_lanes: 32, task_cycles: 20}
memory:
  assumed: {l1: {size: 128 KiB, line: 128 B}, l2: {size: 4 MiB, line: 128 B}, l1_miss_cycles: 2, miss_overlap: 64,
            stream_overlap: 64, overlap: 3}
power:
  assumed: {at_area: 4 mm2, capacitance: 1.3 nF, idle_capacitance: 30 pF, stalled_activity: 0.7,
            leakage: {power: 100 mW}}
