# Runs of Polybench on an Odroid-XU3's Mali at each of its seven clocks: the data set xu3-polybench-opencl.
citation: D. Wahast da Costa, UFPel, github.com/dwahast/Analise-Polybench

# Those that are among the bundled workloads and that run long enough for the rail monitor.
programs: [2mm, corr, covar, syr2k]
problem_size: 2048

# Where the fit of the GPU's power starts. These two have no prior.
start: {capacitance: 500 pF, leakage: 10 mW}

# These are assumed. Each prior is normal, and is cut off at `least` and `most`.
priors:
  # It is a share, and nothing more is known of it.
  stalled_activity: {mean: 0.5, spread: 0.5, least: 0, most: 1}
  # The logarithm of a program's activity over the typical one.
  log_activity: {mean: 0, spread: 0.3, least: -2, most: 2}
