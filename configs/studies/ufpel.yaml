# Runs of PolyBench/GPU on an Odroid-XU3, on one device at a time: the data set xu3-polybench-opencl.
citation: D. Wahast da Costa, UFPel, github.com/dwahast/Analise-Polybench

# The bundled programs that ran long enough, with the lab's problem size and the number of its table in sim2019_tables.
# Only those with `metered` ran long enough for the rail monitor. A program is left out together with its `kin`.
programs:
  2mm: {size: 2048, table: 3, metered: true}
  3mm: {size: 512, table: 4}
  corr: {size: 2048, table: 13, metered: true, kin: covar}
  covar: {size: 2048, table: 14, metered: true, kin: corr}
  gemm: {size: 512, table: 7}
  syr2k: {size: 2048, table: 11, metered: true}
  syrk: {size: 1024, table: 12}

# Of a one-dimensional launch, as PolyBench/GPU sets it.
work_group: 256
# Measured rail power is linear in the Mali's clock, so this board did not scale the voltage.
gpu_voltage: 0.975 V

# These are assumed. Each prior is log-normal, and the search stays within two spreads of its median.
timing_priors:
  little:
    core.instructions_per_cycle: {median: 0.8, log_spread: 0.5}
    memory.l2_miss_cycles: {median: 20, log_spread: 1}
    memory.tlb.miss_cycles: {median: 20, log_spread: 1}
    memory.miss_overlap: {median: 1, log_spread: 0.5}
  big:
    call_cycles: {median: 100, log_spread: 1.5}
    memory.l1_miss_cycles: {median: 20, log_spread: 1}
    memory.l2_miss_cycles: {median: 20, log_spread: 1}
    memory.tlb.miss_cycles: {median: 20, log_spread: 1}
    memory.miss_overlap: {median: 1.5, log_spread: 0.5}
  gpu:
    memory.store_cost: {median: 1, log_spread: 1}
    memory.l1_miss_cycles: {median: 4, log_spread: 1}
    memory.l2_miss_cycles: {median: 4, log_spread: 1}
    memory.tlb.miss_cycles: {median: 10, log_spread: 1}
    memory.miss_overlap: {median: 4, log_spread: 1}
power_priors:
  little:
    power.stalled_activity: {median: 0.4, log_spread: 0.45}
  gpu:
    power.capacitance: {median: 500 pF, log_spread: 1}
    power.stalled_activity: {median: 0.5, log_spread: 0.34}
    power.leakage.power: {median: 10 mW, log_spread: 1}
  dram:
    power.base: {median: 50 mW, log_spread: 1}
    power.transfer_energy: {median: 63 pJ/B, log_spread: 1}
