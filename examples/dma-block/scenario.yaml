description: A made-up SoC whose round numbers can be worked through by hand, and a kernel that reads 1 GB
# Worked by hand, with a DRAM of 1 GB/s and 100 ns, and an engine that reads 1,000 B at a time:
# - Beside an engine that takes 250 MB/s first, the kernel's 1 s becomes 1 / (1 - 0.25) = 1.333 s.
# - Alone, the engine reads 1,000 B / (1 us + 100 ns) = 909 MB/s.
# - Beside a GPU that takes 600 MB/s first, it reads 1,000 B / (2.5 us + 100 ns) = 385 MB/s.
# - 2 W for 1 s, on a die of 0.1 J/K behind 10 K/W, give 20 C + 20 K x (1 - 1 / e) = 32.64 C.
platform:
  devices:
    cpu:  # It could read 8 GB/s.
      kind: cpu
      cores: 1
      operating_points: [[10 GHz, 1 V]]
      core: {instructions_per_cycle: 2, scalar_flops_per_cycle: 1, item_cycles: 0, group_cycles: 0}
      memory: &memory
        l1: {size: 4 KiB}
        l2: {size: 64 KiB}
        l1_miss_cycles: 0
        stream_overlap: 10000
      power: {capacitance: 0 F}
    gpu:  # Its arithmetic holds it to 600 MB/s, and it goes first on the bus.
      kind: gpu
      cores: 1
      operating_points: [[750 MHz, 1 V]]
      bus_priority: 1
      core: {arithmetic_pipes: 1, scalar_flops_per_cycle: 1, thread_cycles: 0, task_cycles: 0}
      memory: *memory
      power: {capacitance: 0 F}
    dram:
      kind: memory
      operating_points: [[800 MHz, 1 V]]
      bandwidth: 1 GB/s
      latency: 100 ns
  thermal:  # One time constant of 1 s.
    nodes:
      die: {capacitance: 0.1 J/K}
    links:
      air: {between: [die, ambient], resistance: 10 K/W}
    sensors:
      die: {node: die, period: 1 ms, step: 0}
  environment: {ambient: 20 C, start: ambient}
workload:
  launches:
    - kernel: stream
      global: [62500000]
      local: [250]
      demand: {flops: 20, accesses: [{loads: 1, element: 16 B, item_stride: [1]}]}
