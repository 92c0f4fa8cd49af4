description: Arm Cortex-A520, in order, at 4 nm
kind: cpu
cores: {assumed: 4}
area: {assumed: 0.5 mm2}
operating_points:
  assumed: [[400 MHz, 0.55 V], [700 MHz, 0.57 V], [1000 MHz, 0.61 V], [1300 MHz, 0.67 V], [1600 MHz, 0.74 V],
            [1800 MHz, 0.8 V], [2000 MHz, 0.87 V]]
switch_delay: {assumed: 10 us}
launch_latency: {assumed: 50 us}
core:
  assumed: {instructions_per_cycle: 1.5, memory_ops_per_cycle: 2, scalar_flops_per_cycle: 2, vector_flops_per_cycle: 8,
            item_cycles: 10, group_cycles: 1000, barrier_cycles: 20}
memory:
  assumed: {l1: {size: 32 KiB, ways: 4}, l2: {size: 128 KiB, ways: 8, private: true},
            l1_miss_cycles: 10, miss_overlap: 4, stream_overlap: 16}
layers: {speed: {assumed: {fp16: 2, int8: 4}, source: it has half precision and dot products}}
power:
  assumed: {at_area: 0.5 mm2, capacitance: 150 pF, idle_capacitance: 6 pF, stalled_activity: 0.5,
            leakage: {power: 10 mW, voltage_exponent: 3}}
idle_states:
  clock-off: {assumed: {power: 5 mW, residency: 0 s, wake_up: 1 us}}
  power-off: {assumed: {power: 0.3 mW, residency: 6.7 ms, wake_up: 750 us}, source: near Linux's sm8550.dtsi}
