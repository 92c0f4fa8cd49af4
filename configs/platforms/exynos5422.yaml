description: The Samsung Exynos 5422 alone, on a generic board with no thermal trips
validation: {level: power and heat, note: "Fitted to an Odroid-XU3's rail logs"}
# Each number is {published: ...}, {fitted: ...} or {assumed: ...}. "Linux" is the 6.12 source;
# docs/papers.md credits the measurements.

linux:
  hz: {published: 100, source: "Linux exynos_defconfig, which keeps the default"}

devices:
  little:
    kind: cpu
    description: Cortex-A7 cluster
    bridge: {published: {cpus: 0-3}, source: Linux device tree}
    capacity_dmips_mhz: {published: 539, source: Linux exynos5422-cpus.dtsi}
    cores: {published: 4, source: Linux device tree}
    operating_points:
      published: [[200 MHz, 0.9 V], [300 MHz, 0.9 V], [400 MHz, 0.9 V], [500 MHz, 0.9 V], [600 MHz, 0.9 V],
                  [700 MHz, 0.9125 V], [800 MHz, 0.95 V], [900 MHz, 0.9875 V], [1000 MHz, 1.025 V],
                  [1100 MHz, 1.0625 V], [1200 MHz, 1.1 V], [1300 MHz, 1.15 V], [1400 MHz, 1.2 V]]
      source: "Linux exynos5422-asv.c, the middle voltage group"
    switch_delay: {published: 140 us, source: Linux device tree}
    launch_latency: {assumed: 50 us, source: waking a thread pool}
    core:
      instructions_per_cycle: {fitted: 0.5, error: 0.094, source: xu3-polybench-opencl and OPTiC's single-device times}
      memory_ops_per_cycle: {published: 1, source: gem5 ex5_LITTLE}
      scalar_flops_per_cycle: {assumed: 0.5, source: a dependent chain at 4 cycles an addition}
      vector_flops_per_cycle: {assumed: 2}
      item_cycles: {assumed: 10}
      group_cycles: {assumed: 1000}
    call_cycles: {assumed: 360, source: as the A15}
    memory:
      l1: {published: {size: 32 KiB, line: 64 B, ways: 4}, source: pytorch/cpuinfo}
      l2: {published: {size: 512 KiB, line: 64 B, ways: 8}, source: pytorch/cpuinfo}
      l1_miss_cycles: {published: 17, source: "sbc-bench: 14.6 ns against 2.15 ns at 1400 MHz"}
      l2_miss_cycles: {fitted: 11.7, error: 10, source: xu3-polybench-opencl and OPTiC's single-device times}
      tlb:
        entries: {published: 256, source: Cortex-A7 Technical Reference Manual}
        miss_cycles: {fitted: 9.83, error: 8.8, source: xu3-polybench-opencl and OPTiC's single-device times}
      overlap: {assumed: 1, source: an in-order core}
      miss_overlap: {fitted: 1.93, error: 0.38, source: xu3-polybench-opencl and OPTiC's single-device times}
      stream_overlap: {published: 1.35, source: "sbc-bench: 492 MB/s read by one core"}
    power:
      at_area: {assumed: 1 mm2}
      capacitance: {fitted: 91.54 pF, error: 11 pF, source: xu3-sumner-web and xu3-blanco-rails}
      idle_capacitance: {fitted: 1.67 pF, error: 0.95 pF, source: xu3-sumner-web and xu3-blanco-rails}
      stalled_activity: {fitted: 0.37, error: 0.048, source: xu3-polybench-opencl}
      data_dependence: {assumed: 0.39, source: "LPGPU2 saw 65 % between data sets on another GPU"}
      leakage:
        power: {fitted: 6.537 mW, error: 433 uW, source: xu3-sumner-web and xu3-blanco-rails}
        doubling: {assumed: 30 K}
        voltage_exponent: {assumed: 3}
    format_1: {assumed: {instructions_per_cycle: 0.8, miss_overlap: 1}}
    heats: little
    area: {assumed: 1 mm2, source: a core and its share of the L2 at 28 nm}

  big:
    kind: cpu
    description: Cortex-A15 cluster
    bridge: {published: {cpus: 4-7}, source: Linux device tree}
    capacity_dmips_mhz: {published: 1024, source: Linux exynos5422-cpus.dtsi}
    cores: {published: 4, source: Linux device tree}
    operating_points:
      published: [[200 MHz, 0.9 V], [300 MHz, 0.9 V], [400 MHz, 0.9 V], [500 MHz, 0.9 V], [600 MHz, 0.9 V],
                  [700 MHz, 0.9 V], [800 MHz, 0.9 V], [900 MHz, 0.9 V], [1000 MHz, 0.9 V], [1100 MHz, 0.925 V],
                  [1200 MHz, 0.95 V], [1300 MHz, 0.975 V], [1400 MHz, 1 V], [1500 MHz, 1.025 V],
                  [1600 MHz, 1.0625 V], [1700 MHz, 1.1 V], [1800 MHz, 1.1375 V], [1900 MHz, 1.1875 V],
                  [2000 MHz, 1.25 V]]
      source: "Linux exynos5422-asv.c, the middle voltage group"
    switch_delay: {published: 140 us, source: Linux device tree}
    launch_latency: {assumed: 50 us, source: waking a thread pool}
    core:
      instructions_per_cycle: {assumed: 2, source: out of order and at most 3 a cycle}
      memory_ops_per_cycle: {published: 1, source: "gem5 ex5_big: one load unit"}
      scalar_flops_per_cycle: {published: 2, source: "gem5 ex5_big: two floating-point units"}
      vector_flops_per_cycle: {published: 8, source: 4-wide NEON multiply-add}
      item_cycles: {assumed: 10}
      group_cycles: {assumed: 1000}
    call_cycles: {fitted: 333, error: 74, source: xu3-polybench-opencl and OPTiC's single-device times}
    memory:
      l1: {published: {size: 32 KiB, line: 64 B, ways: 2}, source: pytorch/cpuinfo}
      l2: {published: {size: 2 MiB, line: 64 B, ways: 16}, source: pytorch/cpuinfo}
      l1_miss_cycles: {fitted: 21.9, error: 3.3, source: xu3-polybench-opencl and OPTiC's single-device times}
      l2_miss_cycles: {fitted: 39.2, error: 24, source: xu3-polybench-opencl and OPTiC's single-device times}
      tlb:
        entries: {published: 512, source: Cortex-A15 Technical Reference Manual}
        miss_cycles: {fitted: 17.5, error: 5.4, source: xu3-polybench-opencl and OPTiC's single-device times}
      overlap: {assumed: 3, source: "an out-of-order core; chosen with xu3-partsim-dvfs in view"}
      miss_overlap: {fitted: 1.6, error: 0.22, source: xu3-polybench-opencl and OPTiC's single-device times}
      stream_overlap: {published: 9.7, source: "sbc-bench: 3566 MB/s read by one core"}
    power:
      at_area: {assumed: 4.5 mm2}
      capacitance: {fitted: 511.4 pF, error: 5.4 pF, source: xu3-powmon and xu3-blanco-rails}
      idle_capacitance: {fitted: 44.06 pF, error: 0.84 pF, source: xu3-powmon and xu3-blanco-rails}
      stalled_activity: {fitted: 0.3707, error: 0.0081, source: xu3-powmon and xu3-blanco-rails}
      data_dependence: {assumed: 0.39, source: "LPGPU2 saw 65 % between data sets on another GPU"}
      counter_model: exynos5422-a15
      leakage:
        power: {fitted: 40.07 mW, error: 1.1 mW, source: xu3-powmon and xu3-blanco-rails}
        doubling: {fitted: 22.42 K, error: 1.3 K, source: xu3-powmon and xu3-blanco-rails}
        voltage_exponent: {fitted: 4.728, error: 0.096, source: xu3-powmon and xu3-blanco-rails}
    format_1: {assumed: {l1_miss_cycles: 14, miss_overlap: 1.5}}
    heats: [big0, big1, big2, big3]
    area: {assumed: 4.5 mm2, source: a core and its share of the L2 at 28 nm}

  gpu:
    kind: gpu
    description: Mali-T628, first core group
    # Both groups are named Mali-T628, so their compute units tell them apart.
    bridge: {opencl: {published: {compute_units: 4}, source: clpeak}, cpus: {assumed: 0-3, source: as runtime.host}}
    cores: {published: 4, source: clpeak}
    operating_points:
      # Both papers print 975 mV at 266 MHz, between 762.5 and 850 mV. We take that as a misprint of 775.
      - {published: [177 MHz, 0.7625 V], source: OPTiC Table II}
      - {assumed: [266 MHz, 0.775 V], source: OPTiC Table II with its misprint corrected}
      - {published: [350 MHz, 0.85 V], source: OPTiC Table II}
      - {published: [420 MHz, 0.875 V], source: OPTiC Table II}
      - {published: [480 MHz, 0.9125 V], source: OPTiC Table II}
      - {published: [543 MHz, 0.9625 V], source: OPTiC Table II}
      - {published: [600 MHz, 0.975 V], source: OPTiC Table II}
    switch_delay: {assumed: 140 us, source: as the CPUs}
    launch_latency: {published: 233 us, source: clpeak}
    bus_priority: {published: 1, source: "OPTiC: the GPU is served first"}
    core:
      arithmetic_pipes: {published: 2, source: Arm's Midgard guide}
      scalar_flops_per_cycle: {published: 3.58, source: "clpeak: 17.2 GFLOPS"}
      vector_flops_per_cycle: {published: 7.08, source: "clpeak: 34.0 GFLOPS"}
      threads: {published: 256, source: the Mali kernel driver}
      threads_to_fill: {assumed: 128, source: half of them}
      groups: {assumed: 3, source: chosen with the measured times in view}
      thread_cycles: {assumed: 1}
      task_cycles: {assumed: 20}
    link:
      bandwidth: {published: 2.28 GB/s, source: "sbc-bench: memcpy, which is how a mapped buffer is filled"}
      latency: {assumed: 200 us, source: mapping costs about as much as a launch}
    memory:
      l1: {published: {size: 16 KiB, line: 64 B}, source: Prakash et al. 2015}
      l2: {published: {size: 128 KiB, line: 64 B, at_cores: 4}, source: Prakash et al. 2015}
      l1_miss_cycles: {fitted: 3.77, error: 3.5, source: xu3-polybench-opencl and OPTiC's single-device times}
      miss_overlap: {fitted: 13.4, error: 13, source: xu3-polybench-opencl and OPTiC's single-device times}
      stream_overlap: {assumed: 64, source: one line for every four threads}
      l2_miss_cycles: {fitted: 3.75, error: 3.5, source: xu3-polybench-opencl and OPTiC's single-device times}
      store_cost: {fitted: 2.04, error: 0.33, source: xu3-polybench-opencl and OPTiC's single-device times}
      tlb:
        entries: {assumed: 48, source: chosen with the single-device times in view}
        miss_cycles: {fitted: 14.7, error: 3.6, source: xu3-polybench-opencl and OPTiC's single-device times}
        miss_reads: {assumed: 0.5}
      overlap: {assumed: 3, source: as the A15}
    power:
      at_area: {assumed: 5 mm2}
      capacitance: {fitted: 639 pF, error: 35 pF, source: xu3-polybench-opencl}
      idle_capacitance: {assumed: 12 pF, source: the rail idles near 0.1 W at 600 MHz}
      stalled_activity: {fitted: 0.58, error: 0.035, source: xu3-polybench-opencl}
      data_dependence: {assumed: 0.39, source: "LPGPU2 saw 65 % between data sets on another GPU"}
      leakage:
        power: {fitted: 18.5 mW, error: 1.3 mW, source: xu3-polybench-opencl}
        doubling: {assumed: 30 K}
    format_1: {assumed: {groups: 16, l1_miss_cycles: 4, miss_overlap: 4, stream_overlap: 16, page_walk: 2.35 us}}
    heats: gpu
    tunables:
      simple_ondemand: {published: {upthreshold: 45, polling_interval: 50 ms}, source: Linux panfrost_devfreq.c}
    area: {assumed: 5 mm2, source: a shader core and its share of the L2 at 28 nm}

  gpu2:
    description: Mali-T628, second core group
    bridge: {opencl: {published: {compute_units: 2}, source: clpeak}, cpus: {assumed: 0-3, source: as runtime.host}}
    group_of: gpu
    cores: {published: 2, source: clpeak}
    launch_latency: {published: 206 us, source: clpeak}

  dram:
    kind: memory
    description: 2 GiB of LPDDR3
    operating_points:
      published: [[165 MHz, 0.875 V], [206 MHz, 0.875 V], [275 MHz, 0.875 V], [413 MHz, 0.8875 V],
                  [543 MHz, 0.9375 V], [633 MHz, 1.0125 V], [728 MHz, 1.0375 V], [825 MHz, 1.05 V]]
      source: Linux device tree
    bandwidth: {published: 6.85 GB/s, source: the most that clpeak sustains; the pins allow 13.2 GB/s}
    latency: {published: 175 ns, source: sbc-bench}
    clocked_latency: {assumed: 0.5}
    arbitration: priority
    banks: {published: 8, source: each channel of LPDDR3 in JEDEC JESD209-3}
    queueing: {fitted: 1.33, error: 1.4, source: OPTiC's times}
    write_cost: {published: 1.4, source: "sbc-bench: memset reaches 4906 MB/s"}
    lower_priority_delay: {fitted: 0.216, error: 0.13, source: OPTiC's times}
    power:
      clocked_base: {assumed: 0.7}
      base: {fitted: 105 mW, error: 18 mW, source: xu3-polybench-opencl}
      transfer_energy: {fitted: 84.5 pJ/B, error: 19 pJ/B, source: xu3-polybench-opencl}
    heats: package
    tunables:
      simple_ondemand: {published: {upthreshold: 10, polling_interval: 100 ms}, source: Linux exynos5422-dmc.c}

thermal:
  # The die that the nodes below describe. Other core counts or areas rescale them: docs/models/thermal.md.
  fitted_die:
    other_area: {assumed: 70 mm2}
    regions:
      little: {nodes: [little], area: {assumed: 4 mm2}}
      big: {nodes: [big0, big1, big2, big3, big_die], area: {assumed: 18 mm2}}
      gpu: {nodes: [gpu], area: {assumed: 30 mm2}}
  nodes:
    big0:
      capacitance: {fitted: 18.8 mJ/K, error: 4.1 mJ/K, source: xu3-blanco-rails and xu3-parboil-gpu}
    big1:
      capacitance: {fitted: 36.04 mJ/K, error: 3.6 mJ/K, source: xu3-blanco-rails and xu3-parboil-gpu}
    big2:
      capacitance: {fitted: 35.17 mJ/K, error: 3.2 mJ/K, source: xu3-blanco-rails and xu3-parboil-gpu}
    big3:
      capacitance: {fitted: 33.31 mJ/K, error: 4.9 mJ/K, source: xu3-blanco-rails and xu3-parboil-gpu}
    big_die:
      capacitance: {assumed: 100 mJ/K, source: the logs do not determine it}
    little:
      capacitance: {assumed: 20 mJ/K, source: the logs do not determine it}
    gpu:
      capacitance: {fitted: 227.9 mJ/K, error: 22 mJ/K, source: xu3-blanco-rails and xu3-parboil-gpu}
    package:
      capacitance: {fitted: 7.923 J/K, error: 804 mJ/K, source: xu3-blanco-rails and xu3-parboil-gpu}
    board:
      capacitance: {fitted: 39.29 J/K, error: 1.2 J/K, source: xu3-blanco-rails and xu3-parboil-gpu}
      background: {fitted: 2.132 W, error: 16 mW, source: xu3-blanco-rails and xu3-parboil-gpu}
      supply_loss: {fitted: 0.2963, error: 0.015, source: xu3-blanco-rails and xu3-parboil-gpu}
  links:
    big0-die:
      between: [big0, big_die]
      resistance: {assumed: 20 K/W, source: "the prior of all four cores; the logs hardly tell it from big0-gpu"}
    big1-die:
      between: [big1, big_die]
      resistance: {fitted: 14.27 K/W, error: 0.62 K/W, source: xu3-blanco-rails and xu3-parboil-gpu}
    big2-die:
      between: [big2, big_die]
      resistance: {fitted: 17.05 K/W, error: 1.3 K/W, source: xu3-blanco-rails and xu3-parboil-gpu}
    big3-die:
      between: [big3, big_die]
      resistance: {fitted: 7.167 K/W, error: 0.4 K/W, source: xu3-blanco-rails and xu3-parboil-gpu}
    big0-big1:
      between: [big0, big1]
      resistance: {fitted: 51.9 K/W, error: 4.5 K/W, source: xu3-blanco-rails and xu3-parboil-gpu}
    big1-big2:
      between: [big1, big2]
      resistance: {fitted: 39.68 K/W, error: 4.7 K/W, source: xu3-blanco-rails and xu3-parboil-gpu}
    big2-big3:
      between: [big2, big3]
      resistance: {fitted: 79.29 K/W, error: 14 K/W, source: xu3-blanco-rails and xu3-parboil-gpu}
    big0-big3:
      between: [big0, big3]
      resistance: {fitted: 239.4 K/W, error: 75 K/W, source: xu3-blanco-rails and xu3-parboil-gpu}
    big0-gpu:
      between: [big0, gpu]
      resistance: {fitted: 18.28 K/W, error: 0.97 K/W, source: xu3-blanco-rails and xu3-parboil-gpu}
    die-gpu:
      between: [big_die, gpu]
      resistance: {fitted: 6.52 K/W, error: 0.96 K/W, source: xu3-blanco-rails and xu3-parboil-gpu}
    die-package:
      between: [big_die, package]
      resistance: {fitted: 4.781 K/W, error: 0.46 K/W, source: xu3-blanco-rails and xu3-parboil-gpu}
    gpu-package:
      between: [gpu, package]
      resistance: {fitted: 15.89 K/W, error: 2.4 K/W, source: xu3-blanco-rails and xu3-parboil-gpu}
    little-package:
      between: [little, package]
      resistance: {assumed: 8 K/W, source: the logs do not determine it}
    package-board:
      between: [package, board]
      resistance: {fitted: 1.917 K/W, error: 0.085 K/W, source: xu3-blanco-rails and xu3-parboil-gpu}
    board-air:
      between: [board, ambient]
      resistance: {fitted: 6.209 K/W, error: 0.12 K/W, source: xu3-blanco-rails and xu3-parboil-gpu}
  sensing:
    period: {assumed: 10 ms}
    step: {published: 1 K, source: Linux exynos_tmu.c}
  sensors:
    big0:
      node: big0
      offset: {fitted: -1.135 K, error: 0.89 K, source: xu3-blanco-rails and xu3-parboil-gpu}
    big1:
      node: big1
      offset: {fitted: 2.063 K, error: 0.9 K, source: xu3-blanco-rails and xu3-parboil-gpu}
    big2:
      node: big2
      offset: {fitted: 1.673 K, error: 0.89 K, source: xu3-blanco-rails and xu3-parboil-gpu}
    big3:
      node: big3
      offset: {fitted: -0.939 K, error: 0.89 K, source: xu3-blanco-rails and xu3-parboil-gpu}
    gpu:
      node: gpu
      offset: {fitted: -1.644 K, error: 0.89 K, source: xu3-blanco-rails and xu3-parboil-gpu}

runtime:
  setup: optic-2018  # FreeOCL on the CPU and Arm's OpenCL 1.1 driver, as in the OPTiC paper
  host: little
  enqueue_cycles: {assumed: 100000}
  merge_rate: {assumed: 2 GB/s}
  devices: [big, gpu]

calibration:
  # From the checks of docs/accuracy.md that each value names.
  time_error:
    source: {fitted: 17.1 %, source: source/time}
  intervals:
    alone:
      time: {fitted: 10.5 %, source: clocks/from-one-run}
      energy: {fitted: 17.9 %, source: clocks/from-one-run and rails/sum}
    split:
      time: {fitted: 13.2 %, source: coexecution/time}
      energy: {fitted: 19.8 %, source: coexecution/time and rails/sum}
    source:
      time: {fitted: 108.2 %, source: source/time}
      energy: {fitted: 110.7 %, source: source/time and rails/sum}
  range:  # What the measurements cover. A result from outside it says so.
    ambient: [15 C, 35 C]  # No log states its room temperature; all were taken indoors.
    peak: [20 C, 100 C]
    frequency.dram: [825 MHz, 825 MHz]
    devices.big.cores: [1, 4]
    devices.little.cores: [4, 4]
    devices.gpu.cores: [4, 4]
  data:
    - log: xu3_dataset_V2.csv
      sha256: e302fecf1bf080c16521a8c0487b146d023d75bd9239f39d84da711c29b88a89
      values_sha256: 4fc5777d87f352d7fd2d419a789e12d54e25c16b69ccde782af8305b0829ce02
    - log: xu3_power_log.csv
      sha256: bca64537a3a6c0c1824a70199133e99a8cfb6b53474873714e33c92b61c42b58
      values_sha256: 6c3cdfd7b88a3365b3bce95a976fbe3ea36c6ebb8780ff02ce29b74c04a80311
    - log: xu3_power_blackscholes_log.csv
      sha256: c5ee22c84b4d0ed41c292fc9dbab0f6cbb436609aee0a2568f2198b50c19b392
      values_sha256: 7eae9f1ad2be71d9eeb3eb07fb42a6911d6e32e57b9f709133bdbf97b3feab4d
    - log: all_bench.csv
      sha256: 865edfe01453ea7aa7c7fff64058b4e92f0981586d9ea8c788d5d7a698e886a1
      values_sha256: 1e41829e60d4d7fb6ca0ce96cbe559e020e7a5e387ed4d359ed53206e80a75b4
    - log: parboil_stencil_opencl_run.csv
      sha256: 127a051705ffe1b0793933e4f2daad2228575027a64605abf0b92ba58c050997
      values_sha256: f6d291969ce434cb5f306d10d0d7dc30644e3966ab9234d826643536f7791ece
    - log: parboil_working_bench_data.csv
      sha256: d044011e133b90001c6c011fc47d8242b16a60d68662468d691d4b679eda127c
      values_sha256: ad59c708d663aa7288516cfeeef1352d6bd6a0a72562dc7610f0a308867ed1e3
    - log: biggest-0l-4b-ii-KbmQYyUu
      sha256: 421128b829f9f278d7ac6b975f7675c7b91c4ad374e573f10a937cb55c845e49
      values_sha256: 5bdd7b0bfc97389aa7c8a7ce62a08111f34e1400cddfa2b0651840217916b106
    - log: biggest-4l-0b-ii-8eV5dIiW
      sha256: 1e2c55f6eba97a76dfd6ccdc3158d22db6bd6fe9267e8553c4bc9a103b03f588
      values_sha256: 3ce0b61ae1a86ceff8377cb6fed7f19df93c8cbc6822db7c2df4547ac0101a6a
    - log: biggest-4l-2b-ii-zDKq7xTt
      sha256: 4dff2d4131421d910c641f71456ec68fa60ae2ca6a46a04f673c9c244a933eac
      values_sha256: a1fe630eff2fd8310c9a894c8592e59a1730f165445488c39ae0933df5b2132e
    - log: sim-data-2l-0b-ii-nTL4e9u1
      sha256: 5882a391c1ea574864689ff6061f1403022b628ea914687b2747370654a4ca8a
      values_sha256: 24afd5befce3c2437a7967c728580d9e6edf0405a8012cdd8a635962c50d12cb
    - log: asrtpm-A15-powmon-data.csv
      sha256: 35675f2217ef2d5648056e171fbbbda0986fd3fc5308624aeeb1af4bb1928674
    - log: derived_energy_runs.csv
      sha256: 22d68e3eb5b8c008ae08992cd1ee9c00bc8918375e35f51b8089c73294bbdcf9
    - log: 3.csv
      sha256: 06ea36db25eecf9c2d371ab318f8556b15cee837e02f2c63b2e8664886b3c14e
    - log: 4.csv
      sha256: 9302d442bd8312e9cd26bdb79115708467c8ac415dd52bf7d323b4e325d0e97c
    - log: 7.csv
      sha256: 30aa0d1a59deaf424c7233ac24dfcc87ce882087c3ecd71df00b4750937661e4
    - log: 11.csv
      sha256: ac08f8523c4e441d3bcfd46c0e1145f6a9d61bc476ad885bd798c88f756a7a7a
    - log: 12.csv
      sha256: c331f1a6265e0b679fd4b9f720a5b783e4863e631c8e4505bcbfd4132ba799dd
    - log: 13.csv
      sha256: 5af9b418bd762b1c24d95fb220605323c931ddd5c1d3a8a735379adf022361b9
    - log: 14.csv
      sha256: 7b1d540dc8b925696e0bb5b65c9a3a63b5bad715ae3588d235876c17803fe3dd
