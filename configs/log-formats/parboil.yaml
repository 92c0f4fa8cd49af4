description: S. Karandikar's shell logger from odroid-xu3-bench, used with Parboil
recognise: [A15 CPU0 Freq, A15 CPU0 Temp, A15 Power, GPU Power]
time:
  period: {assumed: 0.45 s, source: a kernel that Parboil timed at 9.0 s spans about 20 rows}
columns:
  A7 Power: {kind: power, name: little, unit: W}
  A15 Power: {kind: power, name: big, unit: W}
  Mem Power: {kind: power, name: dram, unit: W}
  GPU Power: {kind: power, name: gpu, unit: W}
  A7 Volt: {kind: voltage, name: little, unit: V}
  A15 Volt: {kind: voltage, name: big, unit: V}
  Mem Volt: {kind: voltage, name: dram, unit: V}
  GPU Volt: {kind: voltage, name: gpu, unit: V}
  A7 CPU0 Freq: {kind: frequency, name: little, unit: MHz}
  A15 CPU0 Freq: {kind: frequency, name: big, unit: MHz}
  GPU Freq: {kind: frequency, name: gpu, unit: MHz}
  # In the kernel's order, where sensors 1 and 3 sit on each other's cores.
  A15 CPU0 Temp: {kind: temperature, name: big0, unit: C}
  A15 CPU1 Temp: {kind: temperature, name: big3, unit: C}
  A15 CPU2 Temp: {kind: temperature, name: big2, unit: C}
  A15 CPU3 Temp: {kind: temperature, name: big1, unit: C}
  GPU Temp: {kind: temperature, name: gpu, unit: C}
# A cluster's cores share one clock.
ignore: ['* CPU1 Freq', '* CPU2 Freq', '* CPU3 Freq', '* Current', GPU Curr]
