description: Arm Cortex-X4, wide and out of order, at 4 nm
kind: cpu
cores: {assumed: 1}
area: {assumed: 3.3 mm2}
operating_points:
  assumed: [[600 MHz, 0.56 V], [900 MHz, 0.57 V], [1200 MHz, 0.6 V], [1500 MHz, 0.63 V], [1800 MHz, 0.67 V],
            [2100 MHz, 0.72 V], [2400 MHz, 0.78 V], [2700 MHz, 0.85 V], [3000 MHz, 0.93 V], [3300 MHz, 1.02 V]]
switch_delay: {assumed: 10 us}
launch_latency: {assumed: 50 us}
core:
  assumed: {instructions_per_cycle: 5, memory_ops_per_cycle: 4, scalar_flops_per_cycle: 8, vector_flops_per_cycle: 32,
            item_cycles: 10, group_cycles: 1000, barrier_cycles: 20}
memory:
  assumed: {l1: {size: 64 KiB, ways: 4}, l2: {size: 2 MiB, ways: 8, private: true},
            l1_miss_cycles: 4, miss_overlap: 16, stream_overlap: 60, overlap: 3}
layers: {speed: {assumed: {fp16: 2, int8: 4}, source: it has half precision and dot products}}
power:
  assumed: {at_area: 3.3 mm2, capacitance: 1200 pF, idle_capacitance: 48 pF, stalled_activity: 0.5,
            leakage: {power: 110 mW, voltage_exponent: 3}}
idle_states:
  clock-off: {assumed: {power: 45 mW, residency: 0 s, wake_up: 1 us}}
  power-off: {assumed: {power: 2 mW, residency: 7.5 ms, wake_up: 1350 us}, source: near Linux's sm8550.dtsi}
