citation: T. Miyazaki et al., "Evaluation of the RuCL Framework on Raspberry Pi"

# The paper's fastest L. The fastest method is in-the-loop for all three programs.
best_threads: {monte-carlo: 128, black-scholes: 4, linear-search: 16}
