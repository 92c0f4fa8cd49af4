description: M. Blanco's logger on an Odroid-XU4 or MC1, with whole-board power from a SmartPower2
recognise: [time, [watts, W], usage_c0, temp4]
time: {column: time, unit: s}
columns:
  watts: {kind: power, name: board, unit: W}
  W: {kind: power, name: board, unit: W}
  usage_c0: {kind: utilization, name: little0, unit: fraction}
  usage_c1: {kind: utilization, name: little1, unit: fraction}
  usage_c2: {kind: utilization, name: little2, unit: fraction}
  usage_c3: {kind: utilization, name: little3, unit: fraction}
  usage_c4: {kind: utilization, name: big0, unit: fraction}
  usage_c5: {kind: utilization, name: big1, unit: fraction}
  usage_c6: {kind: utilization, name: big2, unit: fraction}
  usage_c7: {kind: utilization, name: big3, unit: fraction}
  # The logger has already put the sensors in the order of the cores.
  temp4: {kind: temperature, name: big0, unit: C}
  temp5: {kind: temperature, name: big1, unit: C}
  temp6: {kind: temperature, name: big2, unit: C}
  temp7: {kind: temperature, name: big3, unit: C}
  temp_gpu: {kind: temperature, name: gpu, unit: C}
  freq_little_cluster: {kind: frequency, name: little, unit: Hz}
  freq_big_cluster: {kind: frequency, name: big, unit: Hz}
  freq_gpu: {kind: frequency, name: gpu, unit: Hz}
  freq_mem: {kind: frequency, name: dram, unit: Hz}
  volts_little_cluster: {kind: voltage, name: little, unit: V}
  volts_big_cluster: {kind: voltage, name: big, unit: V}
  volts_gpu: {kind: voltage, name: gpu, unit: V}
  volts_mem: {kind: voltage, name: dram, unit: V}
# The output of the logger's own power model, not measurements.
ignore: [w_leak, w_dyn, w_periph]
# The logger does not record the fan. Its public logs heat and cool as if none turned, and the MC1 has none.
fan: {assumed: 0}
