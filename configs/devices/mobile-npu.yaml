description: A made-up accelerator for networks, at 4 nm. Its model has not been validated
kind: npu
cores: {assumed: 4}
area: {assumed: 1.2 mm2}
operating_points: {assumed: [[300 MHz, 0.55 V], [500 MHz, 0.6 V], [700 MHz, 0.66 V], [850 MHz, 0.72 V], [1000 MHz, 0.8 V]]}
switch_delay: {assumed: 50 us}
core:
  assumed: {rows: 64, columns: 32, vector_lanes: 64, scratchpad: 512 KiB, at_multipliers: 2048}
layers:
  assumed:
    speed: {int8: 1, fp16: 0.5}
    latency: 10 us
    hand_over: 200 us
    unsupported: [LRN, TopK, ArgMax, ArgMin, CumSum, Einsum, GatherND, GatherElements,
                  ScatterND, ScatterElements, LSTM, GRU, RNN]
power:
  assumed: {at_area: 1.2 mm2, capacitance: 1.2 nF, stalled_activity: 0.2, leakage: {power: 2 mW, voltage_exponent: 3}}
