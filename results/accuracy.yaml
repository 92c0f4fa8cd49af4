# Written by 'soctwin validate --update-baseline'.
published/single-device: {error: 0.00039, unit: fraction}
published/coexecution: {error: 0.05733, unit: fraction}
published/syrk-time-to-trip: {error: 0.98000, unit: s}
published/syrk-holds-trip: {error: 1.00000, unit: K}
published/syrk-gpu-sensor:
  error: 1.00000
  unit: K
  signed: {gpu: -1.00000}
published/syrk-cpu-1400:
  error: 0.01001
  unit: fraction
  signed: {time: 0.01001}
published/syrk-cpu-1900:
  error: 0.04198
  unit: fraction
  signed: {time: 0.04198}
published/syrk-best-clock: {error: 0.91282, unit: fraction}
published/syrk-split-1500:
  error: 0.05370
  unit: fraction
  signed: {time: 0.05370}
published/syrk-1500-over-2000: {error: 0.83937, unit: fraction}
published/syrk-best-split-2000:
  error: 0.03277
  unit: fraction
  signed: {time: 0.03277}
coexecution/time:
  error: 0.06079
  baseline: 0.06571
  unit: fraction
  signed: {mean: -0.03215}
coexecution/share-published: {error: 0.04723, baseline: 0.05286, unit: fraction}
coexecution/share-inferred: {error: 0.08793, baseline: 0.09141, unit: fraction}
coexecution/given-one-run: {error: 0.05446, baseline: 0.07060, unit: fraction}
mali/time: {error: 0.01446, baseline: 0.01620, unit: fraction}
mali/power:
  error: 0.00458
  baseline: 0.00369
  unit: fraction
  signed: {mean: 0.00149}
counters/a15-power: {error: 0.02136, baseline: 0.03922, unit: fraction}
xu3/temperature: {error: 0.78493, baseline: 0.89880, unit: K}
xu3/shipped: {error: 0.68659, unit: K}
xu4/clock: {error: 0.02510, baseline: 0.07765, unit: fraction}
xu4/temperature: {error: 1.79324, baseline: 9.84736, unit: K}
xu4/busy-temperature: {error: 1.37039, baseline: 5.78914, unit: K}
xu4/first-throttle: {error: 0.38500, baseline: 22.42167, unit: s}
governors/interactive-alone: {error: 0.07356, baseline: 0.16355, unit: fraction}
governors/interactive-together: {error: 0.06796, baseline: 0.08696, unit: fraction}
governors/miser-style-alone: {error: 0.05534, baseline: 0.15512, unit: fraction}
governors/miser-style-together: {error: 0.05909, baseline: 0.04180, unit: fraction}
pi/cool-down-flirc: {error: 0.57703, baseline: 1.83803, unit: K}
pi/cool-down-acrylic: {error: 1.40988, baseline: 4.90254, unit: K}
pi/cool-down-fasttech: {error: 0.61186, baseline: 0.99796, unit: K}
pi/cool-down-naked: {error: 1.23335, baseline: 5.37160, unit: K}
threads/other-counts: {error: 0.05883, baseline: 0.24380, unit: fraction}
threads/other-counts-worst: {error: 0.24365, baseline: 0.98338, unit: fraction}
threads/rucl-ranking: {error: 0.00000, unit: fraction}
a10/corun-classes: {error: 0.50000, baseline: 0.66667, unit: fraction}
optimum/share: {error: 0.01496, baseline: 0.02172, unit: fraction}
optimum/clock: {error: 87.50000, baseline: 75.00000, unit: MHz}
gains/ed2-share: {error: 0.11787, baseline: 0.20269, unit: fraction}
gains/ed2-clock: {error: 715.38462, baseline: 287.17949, unit: MHz}
gains/over-top-clock: {error: 0.00078, unit: fraction}
gains/over-one-device: {error: 0.03963, unit: fraction}
gains/energy: {error: 0.21102, unit: fraction}
source/time: {error: 0.30250, baseline: 0.94012, unit: fraction}
source/faster-device: {error: 0.16667, baseline: 0.41667, unit: fraction}
