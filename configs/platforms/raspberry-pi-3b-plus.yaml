description: Raspberry Pi 3 B+ in a FLIRC aluminium case, with its firmware's throttling
validation: {level: heat, note: "Fitted to one stressberry curve. Power and timing are assumed, and throttling is as published"}

devices:
  cpu:
    extends: cortex-a53
    description: Cortex-A53 cluster of the BCM2837B0
    cores: {published: 4, source: Linux device tree}
    operating_points:
      # The firmware gives the two ends, and Linux fills in steps of 100 MHz.
      - {assumed: [600 MHz, 1.2 V], source: the firmware's lowest voltage}
      - {assumed: [700 MHz, 1.2 V]}
      - {assumed: [800 MHz, 1.2 V]}
      - {assumed: [900 MHz, 1.2 V]}
      - {assumed: [1000 MHz, 1.2 V]}
      - {assumed: [1100 MHz, 1.21 V]}
      - {published: [1200 MHz, 1.231 V], source: one chip in sbc-bench}
      - {assumed: [1300 MHz, 1.28 V]}
      - {published: [1400 MHz, 1.325 V], source: one chip in sbc-bench}
    area: {assumed: 2.5 mm2, source: 40 nm}
    memory:
      l1: {published: {size: 32 KiB, line: 64 B, ways: 4}, source: Linux device tree}
      l2: {published: {size: 512 KiB, line: 64 B, ways: 16}, source: Linux device tree}
      stream_overlap: {published: 5.8, source: "sbc-bench: 2068 MB/s read by one core"}
    power:
      at_area: {assumed: 2.5 mm2}
      capacitance: {assumed: 280 pF, source: about 3 W more at full load than at idle}
      idle_capacitance: {assumed: 15 pF}
      base: {assumed: 300 mW, source: the rest of the SoC}
      leakage: {assumed: {power: 15 mW, voltage_exponent: 3}}
    heats: soc

  dram:
    kind: memory
    description: 1 GiB of LPDDR2
    operating_points: {assumed: [[400 MHz, 1.2 V], [500 MHz, 1.2 V]], source: the firmware's range of clocks}
    bandwidth: {assumed: 2.5 GB/s, source: "sbc-bench: one core copies 1118 MB/s"}
    latency: {published: 180 ns, source: sbc-bench}
    clocked_latency: {assumed: 0.5}
    queueing: {assumed: 1}
    power: {assumed: {base: 30 mW, clocked_base: 0.7, transfer_energy: 80 pJ/B}}
    heats: board

thermal:
  fitted_die:
    other_area: {assumed: 40 mm2}
    regions:
      cpu: {nodes: [soc], area: {assumed: 10 mm2}}
  # The curve has no power, so these values are only as right as the assumed watts.
  nodes:
    soc:
      capacitance: {fitted: 1.08 J/K, error: 178 mJ/K, source: rpi-stressberry}
    board:
      capacitance: {fitted: 27.6 J/K, error: 4.9 J/K, source: rpi-stressberry}
      background: {assumed: 1.6 W, source: "the USB hub, Ethernet and regulators, of about 2 W at idle"}
    case:
      capacitance: {fitted: 131 J/K, error: 13 J/K, source: rpi-stressberry}
  links:
    soc-board:
      between: [soc, board]
      resistance: {fitted: 2.63 K/W, error: 0.13 K/W, source: rpi-stressberry}
    board-case:
      between: [board, case]
      resistance: {fitted: 2.23 K/W, error: 0.17 K/W, source: rpi-stressberry}
    case-air:
      between: [case, ambient]
      resistance: {fitted: 7.65 K/W, error: 1.4 K/W, source: rpi-stressberry}
  sensors:
    soc: {node: soc, step: {published: 0.538 K, source: the steps in the stressberry logs}}
  zones:
    # cpufreq does not see these caps. The documentation gives the temperatures, but no hysteresis and no curve.
    firmware:
      sensors: [soc]
      policy: threshold
      trips:
        soft:
          temperature: {published: 60 C, source: "Raspberry Pi documentation, temp_soft_limit"}
          cap: {cpu: {published: 1200 MHz, source: Raspberry Pi documentation}}
        warm:
          temperature: {published: 80 C, source: Raspberry Pi documentation}
          cap: {cpu: {assumed: 1100 MHz}}
        warmer: {assumed: {temperature: 82 C, cap: {cpu: 900 MHz}}}
        hot: {assumed: {temperature: 84 C, cap: {cpu: 700 MHz}}}
        limit:
          temperature: {published: 85 C, source: Raspberry Pi documentation}
          cap: {cpu: {assumed: 600 MHz}}
    kernel:
      sensors: [soc]
      polling: {published: 1 s, source: Linux device tree}
      trips:
        critical: {published: {temperature: 90 C, critical: true}, source: Linux device tree}

environment:
  ambient: {assumed: 22 C, source: the room of the fit}

runtime:
  host: cpu
  enqueue_cycles: {assumed: 100000}
  threads:
    assumed: {create_cycles: 60000, fresh_stack_cycles: 60000, wake: 20 us, claim_cycles: 100, cached_stacks: 4}

calibration:
  data:
    - log: rpi3b+-flirc.dat
      sha256: be1fd6bd9bba585986b0ded88dcaacd312b1b65f346bac1ad3f596b8044afff4
      values_sha256: 7c6ef0887eae773ef8f68e8ac3d449993c77d6b0202facdab2f1f4a29133f0a1
