citation: T. Miyazaki et al., "Evaluation of the RuCL Framework on Raspberry Pi"

# `best_threads` is the paper's fastest L. The fastest method is in-the-loop for all three programs.
programs:
  monte-carlo: {best_threads: 128, runs_all_at_a_time: true}
  black-scholes: {best_threads: 4, runs_all_at_a_time: false}
  linear-search: {best_threads: 16, runs_all_at_a_time: false}
