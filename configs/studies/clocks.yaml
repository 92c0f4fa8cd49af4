# The priors of the fits to the Jetsons' runs. They are assumed and log-normal.
citation: H. Guo et al., github.com/hongpeng-guo/BoFL; D. Kang, github.com/dankang21/jetson-latency-lab

xavier_power:
  cpu:
    power.capacitance: {median: 1 nF, log_spread: 1}
    power.idle_capacitance: {median: 50 pF, log_spread: 1}
  gpu:
    power.capacitance: {median: 1.5 nF, log_spread: 1}
    power.idle_capacitance: {median: 100 pF, log_spread: 1}
    power.stalled_activity: {median: 0.2, log_spread: 0.8}
  dram:
    power.base: {median: 3 W, log_spread: 1}
    power.clocked_base: {median: 0.2, log_spread: 0.8}
    power.transfer_energy: {median: 50 pJ/B, log_spread: 1}

orin_write_cost: {median: 1, log_spread: 0.5}
