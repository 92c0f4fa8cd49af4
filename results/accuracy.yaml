# Written by 'soctwin validate --update-baseline'.
published/single-device: {error: 0.00044, unit: fraction}
published/coexecution: {error: 0.04878, unit: fraction}
published/syrk-time-to-trip: {error: 0.97000, unit: s}
published/syrk-holds-trip: {error: 2.00000, unit: K}
published/syrk-gpu-sensor:
  error: 4.00000
  unit: K
  signed: {gpu: -4.00000}
published/syrk-cpu-1400:
  error: 0.00075
  unit: fraction
  signed: {time: -0.00075}
published/syrk-cpu-1900:
  error: 0.04369
  unit: fraction
  signed: {time: 0.04369}
published/syrk-best-clock: {error: 0.92318, unit: fraction}
published/syrk-split-1500:
  error: 0.00406
  unit: fraction
  signed: {time: 0.00406}
published/syrk-1500-over-2000: {error: 0.83107, unit: fraction}
published/syrk-best-split-2000:
  error: 0.00384
  unit: fraction
  signed: {time: -0.00384}
coexecution/time:
  error: 0.05360
  baseline: 0.06571
  unit: fraction
  signed: {mean: -0.01495}
coexecution/share-published: {error: 0.05036, baseline: 0.05286, unit: fraction}
coexecution/share-inferred: {error: 0.06006, baseline: 0.09141, unit: fraction}
coexecution/given-one-run: {error: 0.04743, baseline: 0.07060, unit: fraction}
mali/time:
  error: 0.01529
  baseline: 0.01619
  unit: fraction
  signed: {mean: -0.00724}
mali/power:
  error: 0.00842
  baseline: 0.00379
  unit: fraction
  signed: {mean: 0.00520}
counters/a15-power: {error: 0.02136, baseline: 0.03922, unit: fraction}
xu3/temperature: {error: 0.78361, baseline: 0.89880, unit: K}
xu3/shipped: {error: 0.68659, unit: K}
xu4/clock: {error: 0.02497, baseline: 0.07765, unit: fraction}
xu4/temperature: {error: 1.79592, baseline: 9.84736, unit: K}
xu4/busy-temperature: {error: 1.36631, baseline: 5.78914, unit: K}
xu4/first-throttle: {error: 0.38500, baseline: 22.42167, unit: s}
governors/interactive-alone: {error: 0.06786, baseline: 0.16355, unit: fraction}
governors/interactive-together: {error: 0.08334, baseline: 0.08696, unit: fraction}
governors/miser-style-alone: {error: 0.03507, baseline: 0.15512, unit: fraction}
governors/miser-style-together: {error: 0.06573, baseline: 0.04180, unit: fraction}
pi/cool-down-flirc: {error: 0.57703, baseline: 1.83803, unit: K}
pi/cool-down-acrylic: {error: 1.40988, baseline: 4.90254, unit: K}
pi/cool-down-fasttech: {error: 0.61186, baseline: 0.99796, unit: K}
pi/cool-down-naked: {error: 1.23335, baseline: 5.37160, unit: K}
threads/other-counts: {error: 0.05883, baseline: 0.24380, unit: fraction}
threads/other-counts-worst: {error: 0.24365, baseline: 0.98338, unit: fraction}
threads/rucl-ranking: {error: 0.00000, unit: fraction}
a10/corun-classes: {error: 0.50000, baseline: 0.66667, unit: fraction}
optimum/share: {error: 0.01591, baseline: 0.02172, unit: fraction}
optimum/clock: {error: 175.00000, baseline: 75.00000, unit: MHz}
gains/ed2-share: {error: 0.10982, baseline: 0.20269, unit: fraction}
gains/ed2-clock: {error: 230.76923, baseline: 287.17949, unit: MHz}
gains/over-top-clock: {error: 0.03146, unit: fraction}
gains/over-one-device: {error: 0.00496, unit: fraction}
gains/energy: {error: 0.05491, unit: fraction}
source/time:
  error: 0.15202
  baseline: 0.94012
  unit: fraction
  signed: {mean: 0.15294}
source/faster-device: {error: 0.00000, baseline: 0.41667, unit: fraction}
coexecution/outside-interval: {error: 0.08333, unit: fraction}
coexecution/half-width: {error: 0.09634, baseline: 0.20383, unit: fraction}
gains/ed2-any-clock: {error: 469.23077, baseline: 287.17949, unit: MHz}
source/worst: {error: 1.79126, baseline: 252.24126, unit: fraction}
rails/mali:
  error: 0.02035
  baseline: 0.39421
  unit: fraction
  signed: {mean: -0.00046}
rails/a15:
  error: 0.12635
  baseline: 0.26307
  unit: fraction
  signed: {mean: 0.12635}
rails/a7:
  error: 0.06133
  baseline: 0.35088
  unit: fraction
  signed: {mean: 0.01230}
rails/dram:
  error: 0.28552
  baseline: 0.75344
  unit: fraction
  signed: {mean: 0.11096}
rails/sum:
  error: 0.08693
  baseline: 0.16459
  unit: fraction
  signed: {mean: 0.05507}
clocks/from-one-run:
  error: 0.04889
  baseline: 0.19058
  unit: fraction
  signed: {mean: 0.03665}
clocks/xu3-time: {error: 0.01944, baseline: 0.02483, unit: fraction}
clocks/orin-time: {error: 0.05752, baseline: 0.05533, unit: fraction}
clocks/orin-co-run: {error: 0.04749, baseline: 0.13951, unit: fraction}
clocks/xavier-time: {error: 0.03587, baseline: 0.06072, unit: fraction}
clocks/xavier-energy: {error: 0.02948, baseline: 0.09527, unit: fraction}
servers/cpu-and-gpu:
  error: 0.05801
  baseline: 0.12663
  unit: fraction
  signed: {mean: -0.01455}
servers/cpu-halves:
  error: 0.17435
  baseline: 0.16271
  unit: fraction
  signed: {mean: -0.05975}
