description: SYRK on four Cortex-A15 cores and the Mali of a fanless Odroid-XU3
platform: odroid-xu3-fanless
workload: polybench/syrk
split: {big: 0.64}  # gpu takes the rest; or: balanced, dynamic, guided
frequency: {big: 1500 MHz, gpu: 600 MHz}
governor: {big: performance}
ambient: 25 C
start: idle
trace: {period: 10 ms}
