description: Powmon's table of an Odroid-XU3 (M. Walker et al.), with the means of one run to a row
recognise: [Workload Name, Frequency A15, Voltage A15, Power A15]
workload: Workload Name
time: {duration: Workload Duration, unit: s}
columns:
  Power A7: {kind: power, name: little, unit: W}
  Power A15: {kind: power, name: big, unit: W}
  Power Memory: {kind: power, name: dram, unit: W}
  Power GPU: {kind: power, name: gpu, unit: W}
  Voltage A7: {kind: voltage, name: little, unit: V}
  Voltage A15: {kind: voltage, name: big, unit: V}
  Voltage Memory: {kind: voltage, name: dram, unit: V}
  Voltage GPU: {kind: voltage, name: gpu, unit: V}
  Frequency A7: {kind: frequency, name: little, unit: MHz}
  Frequency A15: {kind: frequency, name: big, unit: MHz}
  Temperature C4: {kind: temperature, name: big0, unit: C}
  Temperature C5: {kind: temperature, name: big1, unit: C}
  Temperature C6: {kind: temperature, name: big2, unit: C}
  Temperature C7: {kind: temperature, name: big3, unit: C}
  Core 0 Utilisation: {kind: utilization, name: little0, unit: percent}
  Core 1 Utilisation: {kind: utilization, name: little1, unit: percent}
  Core 2 Utilisation: {kind: utilization, name: little2, unit: percent}
  Core 3 Utilisation: {kind: utilization, name: little3, unit: percent}
  Core 4 Utilisation: {kind: utilization, name: big0, unit: percent}
  Core 5 Utilisation: {kind: utilization, name: big1, unit: percent}
  Core 6 Utilisation: {kind: utilization, name: big2, unit: percent}
  Core 7 Utilisation: {kind: utilization, name: big3, unit: percent}
  Core 0 CycleCount: {kind: counter, name: little0.cycles, unit: 1/s}
  Core 0 Event *: {kind: counter, name: little0.*, unit: 1/s}
  Core 1 CycleCount: {kind: counter, name: little1.cycles, unit: 1/s}
  Core 1 Event *: {kind: counter, name: little1.*, unit: 1/s}
  Core 2 CycleCount: {kind: counter, name: little2.cycles, unit: 1/s}
  Core 2 Event *: {kind: counter, name: little2.*, unit: 1/s}
  Core 3 CycleCount: {kind: counter, name: little3.cycles, unit: 1/s}
  Core 3 Event *: {kind: counter, name: little3.*, unit: 1/s}
  Core 4 CycleCount: {kind: counter, name: big0.cycles, unit: 1/s}
  Core 4 Event *: {kind: counter, name: big0.*, unit: 1/s}
  Core 5 CycleCount: {kind: counter, name: big1.cycles, unit: 1/s}
  Core 5 Event *: {kind: counter, name: big1.*, unit: 1/s}
  Core 6 CycleCount: {kind: counter, name: big2.cycles, unit: 1/s}
  Core 6 Event *: {kind: counter, name: big2.*, unit: 1/s}
  Core 7 CycleCount: {kind: counter, name: big3.cycles, unit: 1/s}
  Core 7 Event *: {kind: counter, name: big3.*, unit: 1/s}
ignore: [Workload ID, Core Mask, Number of Iterations, Samples Averaged, Status, Average *, '* Average Utilisation',
         'Unnamed *']
