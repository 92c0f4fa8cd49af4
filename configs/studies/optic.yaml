# Measurements on a fanless Odroid-XU3, and the priors of the fits to them. The GPU is at 600 MHz throughout.
citation: >-
  S. Wang, G. Ananthanarayanan and T. Mitra, "OPTiC: Optimizing Collaborative CPU-GPU Computing on Mobile Devices with
  Thermal Constraints", IEEE TCAD

# Tables IV, V and VI.
#   cpu_alone      On four A15 cores at their best clock, throttling included.
#   optimum        The best setting that the authors found by trying them all.
#   optics_choice  The setting that the paper's model chose.
#   top_clock      Its share is not published. The checks take the one that balances the two single-device times.
#   governed       Table VI, which was measured under another Linux kernel than the other two. `optics_choice` ran under
#                  the performance governor, `alone` is the better device alone, and `together` is both devices.
#   gpu_traffic    Not the paper's. Another lab metered the DRAM while the GPU ran this kernel at this size. This is the
#                  traffic that it shows, over the twin's.
# Four kernels have only their single-device times here.
kernels:
  2dconv:
    cpu_alone: 100.92 s
    gpu_alone: 7.98 s
    co_runs:
      optimum: {cpu_clock: 1600 MHz, cpu_share: 6.15%, time: 7.54 s}
      optics_choice: {cpu_clock: 1500 MHz, cpu_share: 6.82%, time: 7.95 s}
      top_clock: {cpu_clock: 2000 MHz, time: 10.61 s}
  2mm:
    cpu_alone: 22.41 s
    gpu_alone: 14.68 s
    co_runs:
      optimum: {cpu_clock: 1700 MHz, cpu_share: 39.06%, time: 9.16 s}
      optics_choice: {cpu_clock: 1700 MHz, cpu_share: 37.60%, time: 9.52 s}
      top_clock: {cpu_clock: 2000 MHz, time: 11.76 s}
    governed:
      optics_choice: 11.09 s
      interactive: {alone: 17.78 s, together: 12.44 s}
      miser-style: {alone: 17.65 s, together: 11.51 s}
  3mm:
    cpu_alone: 30.72 s
    gpu_alone: 11.05 s
  atax:
    cpu_alone: 41.57 s
    gpu_alone: 12.48 s
    co_runs:
      optimum: {cpu_clock: 1800 MHz, cpu_share: 15.23%, time: 11.69 s}
      optics_choice: {cpu_clock: 1900 MHz, cpu_share: 16.05%, time: 12.27 s}
      top_clock: {cpu_clock: 2000 MHz, time: 15.32 s}
    governed:
      optics_choice: 12.09 s
      interactive: {alone: 12.33 s, together: 12.85 s}
      miser-style: {alone: 11.85 s, together: 12.97 s}
  bicg:
    cpu_alone: 32.87 s
    gpu_alone: 9.95 s
  corr:
    cpu_alone: 53.18 s
    gpu_alone: 129.01 s
    gpu_traffic: {fitted: 0.924, source: xu3-polybench-opencl}
    co_runs:
      optimum: {cpu_clock: 1700 MHz, cpu_share: 66.92%, time: 40.58 s}
      optics_choice: {cpu_clock: 1700 MHz, cpu_share: 66.21%, time: 41.93 s}
      top_clock: {cpu_clock: 2000 MHz, time: 50.64 s}
  covar:
    cpu_alone: 47.63 s
    gpu_alone: 99.57 s
    gpu_traffic: {fitted: 0.92, source: xu3-polybench-opencl}
  gemm:
    cpu_alone: 86.19 s
    gpu_alone: 9.97 s
    co_runs:
      optimum: {cpu_clock: 1900 MHz, cpu_share: 10.35%, time: 9.00 s}
      optics_choice: {cpu_clock: 1600 MHz, cpu_share: 10.38%, time: 9.13 s}
      top_clock: {cpu_clock: 2000 MHz, time: 9.75 s}
    governed:
      optics_choice: 11.39 s
      interactive: {alone: 12.69 s, together: 11.35 s}
      miser-style: {alone: 12.55 s, together: 11.53 s}
  gesummv:
    cpu_alone: 21.53 s
    gpu_alone: 73.84 s
    co_runs:
      optimum: {cpu_clock: 1700 MHz, cpu_share: 78.10%, time: 19.88 s}
      optics_choice: {cpu_clock: 1700 MHz, cpu_share: 72.97%, time: 21.32 s}
      top_clock: {cpu_clock: 2000 MHz, time: 21.95 s}
    governed:
      optics_choice: 22.23 s
      interactive: {alone: 20.86 s, together: 24.99 s}
      miser-style: {alone: 22.61 s, together: 22.95 s}
  mvt:
    cpu_alone: 29.29 s
    gpu_alone: 11.26 s
    co_runs:
      optimum: {cpu_clock: 1700 MHz, cpu_share: 25.10%, time: 8.91 s}
      optics_choice: {cpu_clock: 2000 MHz, cpu_share: 26.72%, time: 9.42 s}
      top_clock: {cpu_clock: 2000 MHz, time: 9.60 s}
    governed:
      optics_choice: 9.58 s
      interactive: {alone: 11.48 s, together: 10.86 s}
      miser-style: {alone: 11.42 s, together: 10.18 s}
  syr2k:
    cpu_alone: 29.75 s
    gpu_alone: 58.63 s
    gpu_traffic: {fitted: 1.45, source: xu3-polybench-opencl}
  syrk:
    cpu_alone: 31.63 s
    gpu_alone: 56.81 s  # The paper's text has 58.61 s. This is its table's figure.
    co_runs:
      optimum: {cpu_clock: 1500 MHz, cpu_share: 63.67%, time: 21.43 s}
      optics_choice: {cpu_clock: 1500 MHz, cpu_share: 63.12%, time: 21.98 s}
      top_clock: {cpu_clock: 2000 MHz, time: 28.80 s}
    governed:
      optics_choice: 23.90 s
      interactive: {alone: 31.95 s, together: 27.23 s}
      miser-style: {alone: 32.67 s, together: 25.00 s}

# Table IV: the mean gain over the top clock with a split that ignores heat.
gain_over_top_clock: 13.68%

# What sections I and II say of SYRK.
syrk:
  # Alone, the CPU is as slow at the higher clock as at the lower one, because it throttles.
  equally_slow: {low_clock: 1400 MHz, high_clock: 1900 MHz, time: 34.3 s}
  best_split_at_top_clock: 24.61 s
  trip: 75 C
  gpu_sensor: 67 C

# These are assumed, and are not the paper's. Each prior is log-normal, and each grid is symmetric about it.
priors:
  # A small board in still air.
  cooling: {median: 4 K/W, log_spread: 0.25, grid_points: 11}
  # A plain queue.
  dram_queueing: {median: 1, log_spread: 1, grid_points: 5}
  # OPTiC finds that the CPU does not slow the GPU, and Prakash that it does.
  lower_priority_delay: {median: 0.22, log_spread: 0.6, grid_points: 5}
