# Written by 'soctwin validate --update-baseline'.
published/single-device: {error: 0.00050, unit: fraction}
published/coexecution: {error: 0.04641, unit: fraction}
published/syrk-time-to-trip: {error: 0.97000, unit: s}
published/syrk-holds-trip: {error: 1.00000, unit: K}
published/syrk-gpu-sensor:
  error: 3.00000
  unit: K
  signed: {gpu: -3.00000}
published/syrk-cpu-1400:
  error: 0.00363
  unit: fraction
  signed: {time: -0.00363}
published/syrk-cpu-1900:
  error: 0.04526
  unit: fraction
  signed: {time: 0.04526}
published/syrk-best-clock: {error: 0.92598, unit: fraction}
published/syrk-split-1500:
  error: 0.01037
  unit: fraction
  signed: {time: 0.01037}
published/syrk-1500-over-2000: {error: 0.83123, unit: fraction}
published/syrk-best-split-2000:
  error: 0.00029
  unit: fraction
  signed: {time: 0.00029}
coexecution/time:
  error: 0.04724
  baseline: 0.06571
  unit: fraction
  signed: {mean: -0.03196}
coexecution/share-published: {error: 0.03510, baseline: 0.05286, unit: fraction}
coexecution/share-inferred: {error: 0.07153, baseline: 0.09141, unit: fraction}
coexecution/given-one-run: {error: 0.04642, baseline: 0.07060, unit: fraction}
mali/time:
  error: 0.01528
  baseline: 0.01619
  unit: fraction
  signed: {mean: -0.00724}
mali/power:
  error: 0.00827
  baseline: 0.00379
  unit: fraction
  signed: {mean: 0.00503}
counters/a15-power: {error: 0.02136, baseline: 0.03922, unit: fraction}
xu3/temperature: {error: 0.76756, baseline: 0.89880, unit: K}
xu3/shipped: {error: 0.72983, unit: K}
xu4/clock: {error: 0.02056, baseline: 0.07765, unit: fraction}
xu4/temperature: {error: 1.64490, baseline: 9.84736, unit: K}
xu4/busy-temperature: {error: 1.30259, baseline: 5.78914, unit: K}
xu4/first-throttle: {error: 0.43500, baseline: 22.42167, unit: s}
governors/interactive-alone: {error: 0.06047, baseline: 0.16355, unit: fraction}
governors/interactive-together: {error: 0.08881, baseline: 0.08696, unit: fraction}
governors/miser-style-alone: {error: 0.03917, baseline: 0.15512, unit: fraction}
governors/miser-style-together: {error: 0.06676, baseline: 0.04180, unit: fraction}
pi/cool-down-flirc: {error: 0.57220, baseline: 1.83803, unit: K}
pi/cool-down-acrylic: {error: 1.51525, baseline: 4.90254, unit: K}
pi/cool-down-fasttech: {error: 0.62229, baseline: 0.99796, unit: K}
pi/cool-down-naked: {error: 1.41123, baseline: 5.37160, unit: K}
threads/other-counts: {error: 0.05883, baseline: 0.24380, unit: fraction}
threads/other-counts-worst: {error: 0.24365, baseline: 0.98338, unit: fraction}
a10/corun-classes: {error: 0.50000, baseline: 0.66667, unit: fraction}
optimum/share: {error: 0.01393, baseline: 0.02172, unit: fraction}
optimum/clock: {error: 175.00000, baseline: 75.00000, unit: MHz}
gains/ed2-share: {error: 0.10533, baseline: 0.20269, unit: fraction}
gains/ed2-clock: {error: 230.76923, baseline: 287.17949, unit: MHz}
gains/over-top-clock: {error: 0.02545, unit: fraction}
gains/over-one-device: {error: 0.03938, unit: fraction}
gains/energy: {error: 0.04739, unit: fraction}
source/time:
  error: 0.17087
  baseline: 0.94012
  unit: fraction
  signed: {mean: 0.11335}
source/faster-device: {error: 0.00000, baseline: 0.41667, unit: fraction}
coexecution/outside-interval: {error: 0.12500, unit: fraction}
coexecution/half-width: {error: 0.13199, baseline: 0.20383, unit: fraction}
gains/ed2-any-clock: {error: 400.00000, baseline: 287.17949, unit: MHz}
source/worst: {error: 1.76985, baseline: 252.24126, unit: fraction}
rails/mali:
  error: 0.01555
  baseline: 0.39421
  unit: fraction
  signed: {mean: -0.00005}
rails/a15:
  error: 0.12620
  baseline: 0.26307
  unit: fraction
  signed: {mean: 0.12620}
rails/a7:
  error: 0.07326
  baseline: 0.35088
  unit: fraction
  signed: {mean: 0.00096}
rails/dram:
  error: 0.28521
  baseline: 0.75344
  unit: fraction
  signed: {mean: 0.11045}
rails/sum:
  error: 0.08704
  baseline: 0.16459
  unit: fraction
  signed: {mean: 0.05501}
clocks/from-one-run:
  error: 0.04933
  baseline: 0.19058
  unit: fraction
  signed: {mean: 0.04144}
clocks/xu3-time:
  error: 0.01944
  baseline: 0.02483
  unit: fraction
  signed: {mean: 0.01618}
clocks/orin-time:
  error: 0.03834
  baseline: 0.03844
  unit: fraction
  signed: {mean: 0.02559}
clocks/orin-co-run: {error: 0.01971, baseline: 0.13951, unit: fraction}
clocks/xavier-time:
  error: 0.02981
  baseline: 0.05926
  unit: fraction
  signed: {mean: 0.01400}
clocks/xavier-energy:
  error: 0.03140
  baseline: 0.09527
  unit: fraction
  signed: {mean: 0.01674}
servers/cpu-and-gpu:
  error: 0.05746
  baseline: 0.12663
  unit: fraction
  signed: {mean: -0.01502}
servers/cpu-halves:
  error: 0.09904
  baseline: 0.13178
  unit: fraction
  signed: {mean: -0.08192}
servers/busy-host:
  error: 0.13942
  baseline: 0.21077
  unit: fraction
  signed: {mean: -0.13610}
xu4/fan: {error: 2.11405, baseline: 2.97286, unit: K}
threads/rucl-best-count: {error: 3.00000, baseline: 4.03968, unit: fraction}
servers/later-host:
  error: 0.14794
  baseline: 0.21450
  unit: fraction
  signed: {mean: -0.12388}
servers/later-halves:
  error: 0.15039
  baseline: 0.20043
  unit: fraction
  signed: {mean: -0.07940}
xu4/program-temperature: {error: 2.63515, baseline: 3.48473, unit: K}
xu4/program-unpinned: {error: 3.63997, baseline: 3.48473, unit: K}
xu4/program-hottest: {error: 2.38829, baseline: 4.10775, unit: K}
xu4/program-time: {error: 0.01873, baseline: 0.01878, unit: fraction}
scheduler/finishing-time: {error: 0.05043, baseline: 0.08921, unit: fraction}
scheduler/worst-thread: {error: 0.23935, baseline: 0.40020, unit: fraction}
networks/time:
  error: 0.09708
  baseline: 0.30149
  unit: fraction
  signed: {mean: 0.01445}
networks/time-a53: {error: 0.03372, baseline: 0.35213, unit: fraction}
networks/time-a72: {error: 0.08206, baseline: 0.28435, unit: fraction}
networks/time-mali: {error: 0.17547, baseline: 0.26798, unit: fraction}
networks/energy:
  error: 0.13385
  baseline: 0.27362
  unit: fraction
  signed: {mean: 0.04025}
networks/mixed: {error: 0.05999, baseline: 0.05973, unit: fraction}
