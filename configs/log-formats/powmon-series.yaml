description: The Powmon logger's time series of an Odroid-XU3, with running totals of the counters
recognise: [Time Milliseconds, Voltage A15, Power A15]
time: {column: Time Milliseconds, unit: ms}
columns:
  Power A7: {kind: power, name: little, unit: W}
  Power A15: {kind: power, name: big, unit: W}
  Power Memory: {kind: power, name: dram, unit: W}
  Power GPU: {kind: power, name: gpu, unit: W}
  Voltage A7: {kind: voltage, name: little, unit: V}
  Voltage A15: {kind: voltage, name: big, unit: V}
  Voltage Memory: {kind: voltage, name: dram, unit: V}
  Voltage GPU: {kind: voltage, name: gpu, unit: V}
  # In the kernel's order, where sensors 1 and 3 sit on each other's cores.
  Temperature 0: {kind: temperature, name: big0, unit: mC}
  Temperature 1: {kind: temperature, name: big3, unit: mC}
  Temperature 2: {kind: temperature, name: big2, unit: mC}
  Temperature 3: {kind: temperature, name: big1, unit: mC}
  Temperature 4: {kind: temperature, name: gpu, unit: mC}
  Core 0 Raw Utilisation: {kind: utilization, name: little0, unit: proc-stat}
  Core 1 Raw Utilisation: {kind: utilization, name: little1, unit: proc-stat}
  Core 2 Raw Utilisation: {kind: utilization, name: little2, unit: proc-stat}
  Core 3 Raw Utilisation: {kind: utilization, name: little3, unit: proc-stat}
  Core 4 Raw Utilisation: {kind: utilization, name: big0, unit: proc-stat}
  Core 5 Raw Utilisation: {kind: utilization, name: big1, unit: proc-stat}
  Core 6 Raw Utilisation: {kind: utilization, name: big2, unit: proc-stat}
  Core 7 Raw Utilisation: {kind: utilization, name: big3, unit: proc-stat}
  Core 0 CycleCount: {kind: counter, name: little0.cycles, unit: running-total}
  Core 0 Event *: {kind: counter, name: little0.*, unit: running-total}
  Core 1 CycleCount: {kind: counter, name: little1.cycles, unit: running-total}
  Core 1 Event *: {kind: counter, name: little1.*, unit: running-total}
  Core 2 CycleCount: {kind: counter, name: little2.cycles, unit: running-total}
  Core 2 Event *: {kind: counter, name: little2.*, unit: running-total}
  Core 3 CycleCount: {kind: counter, name: little3.cycles, unit: running-total}
  Core 3 Event *: {kind: counter, name: little3.*, unit: running-total}
  Core 4 CycleCount: {kind: counter, name: big0.cycles, unit: running-total}
  Core 4 Event *: {kind: counter, name: big0.*, unit: running-total}
  Core 5 CycleCount: {kind: counter, name: big1.cycles, unit: running-total}
  Core 5 Event *: {kind: counter, name: big1.*, unit: running-total}
  Core 6 CycleCount: {kind: counter, name: big2.cycles, unit: running-total}
  Core 6 Event *: {kind: counter, name: big2.*, unit: running-total}
  Core 7 CycleCount: {kind: counter, name: big3.cycles, unit: running-total}
  Core 7 Event *: {kind: counter, name: big3.*, unit: running-total}
ignore: [Sample Count, Delta Time, Time Stamp, Average Utilisation]
