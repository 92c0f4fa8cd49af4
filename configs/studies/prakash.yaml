# Measurements on a cooled Odroid-XU3.
citation: >-
  A. Prakash, S. Wang, A. E. Irimiea and T. Mitra, "Energy-Efficient Execution of Data-Parallel Applications on
  Heterogeneous Mobile Platforms", ICCD 2015

# Table II: the setting with the best ED². The A7 is at 1400 MHz and the GPU at 600 MHz throughout, and the share is
# that of both clusters together.
best_ed2:
  2dconv: {big_clock: 1000 MHz, cpu_share: 0.21}
  2mm: {big_clock: 1600 MHz, cpu_share: 0.37}
  3dconv: {big_clock: 1400 MHz, cpu_share: 0.29}
  3mm: {big_clock: 1400 MHz, cpu_share: 0.28}
  atax: {big_clock: 1200 MHz, cpu_share: 0.20}
  bicg: {big_clock: 1000 MHz, cpu_share: 0.22}
  corr: {big_clock: 1800 MHz, cpu_share: 0.52}
  covar: {big_clock: 1800 MHz, cpu_share: 0.52}
  gemm: {big_clock: 1000 MHz, cpu_share: 0.12}
  gesummv: {big_clock: 1600 MHz, cpu_share: 0.77}
  mvt: {big_clock: 1000 MHz, cpu_share: 0.30}
  syr2k: {big_clock: 1600 MHz, cpu_share: 0.71}
  syrk: {big_clock: 1600 MHz, cpu_share: 0.70}

# Section IV gives these as the A15's clocks in its plots of the design space, and section V-C searches that space.
big_clocks: [800 MHz, 1000 MHz, 1200 MHz, 1400 MHz, 1600 MHz, 1800 MHz, 2000 MHz]

# The mean time that splitting saves at the top clocks, over the better of the CPU and the GPU.
time_gain: 19%
# The mean energy that the best ED² setting saves over that split.
energy_gain: 36%
