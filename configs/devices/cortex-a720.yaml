description: Arm Cortex-A720, out of order, at 4 nm
kind: cpu
cores: {assumed: 4}
area: {assumed: 1.5 mm2}
operating_points:
  assumed: [[500 MHz, 0.55 V], [800 MHz, 0.56 V], [1100 MHz, 0.59 V], [1400 MHz, 0.63 V], [1700 MHz, 0.68 V],
            [2000 MHz, 0.74 V], [2300 MHz, 0.8 V], [2600 MHz, 0.88 V], [2900 MHz, 0.96 V]]
switch_delay: {assumed: 10 us}
launch_latency: {assumed: 50 us}
core:
  assumed: {instructions_per_cycle: 3.5, memory_ops_per_cycle: 3, scalar_flops_per_cycle: 4, vector_flops_per_cycle: 16,
            item_cycles: 10, group_cycles: 1000, barrier_cycles: 20}
memory:
  assumed: {l1: {size: 64 KiB, ways: 4}, l2: {size: 512 KiB, ways: 8, private: true},
            l1_miss_cycles: 5, miss_overlap: 10, stream_overlap: 40, overlap: 3}
layers: {speed: {assumed: {fp16: 2, int8: 4}, source: it has half precision and dot products}}
power:
  assumed: {at_area: 1.5 mm2, capacitance: 520 pF, idle_capacitance: 21 pF, stalled_activity: 0.5,
            leakage: {power: 45 mW, voltage_exponent: 3}}
idle_states:
  clock-off: {assumed: {power: 20 mW, residency: 0 s, wake_up: 1 us}}
  power-off: {assumed: {power: 1 mW, residency: 8 ms, wake_up: 1300 us}, source: near Linux's sm8550.dtsi}
