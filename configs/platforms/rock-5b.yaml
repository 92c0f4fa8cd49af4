description: Radxa ROCK 5B (RK3588) with its fan, from its Linux 6.12 device tree; three clusters, a Mali-G610 and an NPU
validation: {level: none, note: "Clocks, voltages, power coefficients and trips are the device tree's. Timing, heat and the NPU are assumed"}
extends: generic-soc

devices:
  little:
    description: Cortex-A55 cluster
    cores: {published: 4, source: Linux device tree}
    operating_points:
      published: [[1008 MHz, 0.675 V], [1200 MHz, 0.7125 V], [1416 MHz, 0.7625 V], [1608 MHz, 0.85 V], [1800 MHz, 0.95 V]]
      source: Linux device tree
    switch_delay: {published: 40 us, source: Linux device tree}
    memory:  # Four private L2 caches as one. The 3 MiB of L3 are not modelled.
      l2: {published: {size: 512 KiB, ways: 4}, source: Linux device tree}
    power:
      capacitance: {published: 228 pF, source: Linux device tree}
  big:
    description: Cortex-A76, first pair
    cores: {published: 2, source: Linux device tree}
    operating_points:
      published: [[1200 MHz, 0.675 V], [1416 MHz, 0.725 V], [1608 MHz, 0.7625 V], [1800 MHz, 0.85 V], [2016 MHz, 0.925 V],
                  [2208 MHz, 0.9875 V], [2400 MHz, 1 V]]
      source: Linux device tree
    switch_delay: {published: 40 us, source: Linux device tree}
    memory:
      l2: {published: {size: 1 MiB, ways: 8}, source: Linux device tree}
    power:
      capacitance: {published: 416 pF, source: Linux device tree}
  big-b:
    description: Cortex-A76, second pair
    like: big
  gpu:
    description: Mali-G610 MP4
    operating_points:
      published: [[300 MHz, 0.675 V], [400 MHz, 0.675 V], [500 MHz, 0.675 V], [600 MHz, 0.675 V], [700 MHz, 0.7 V],
                  [800 MHz, 0.75 V], [900 MHz, 0.8 V], [1000 MHz, 0.85 V]]
      source: Linux device tree
    power:
      capacitance: {published: 745.5 pF, source: "Linux device tree: 2982 pF for the four cores"}
  npu:
    extends: mobile-npu
    description: Three cores, sized for Rockchip's stated 6 TOPS. It has not been validated
    cores: {assumed: 3}
    area: {assumed: 1.5 mm2}
    operating_points: {assumed: [[300 MHz, 0.675 V], [600 MHz, 0.7 V], [800 MHz, 0.75 V], [1000 MHz, 0.85 V]]}
    core: {assumed: {rows: 32, columns: 32, vector_lanes: 16, scratchpad: 384 KiB, at_multipliers: 1024}}
    power: {assumed: {at_area: 1.5 mm2, capacitance: 1.1 nF}}
  dram:
    description: LPDDR4X
    operating_points: {assumed: [[528 MHz, 0.675 V], [1068 MHz, 0.725 V], [1560 MHz, 0.8 V], [2112 MHz, 0.875 V]]}
    bandwidth: {assumed: 25 GB/s, source: "sbc-bench: one core copies 10.8 GB/s and fills 29.2 GB/s"}
    latency: {published: 119 ns, source: sbc-bench}

thermal:
  floorplan:
    other_area: {assumed: 55.5 mm2}
  package:
    convection: {assumed: [8 K/W, 3.37 K/W, 3.16 K/W, 2.98 K/W, 2.84 K/W, 2.72 K/W, 2.67 K/W], source: by fan level}
  fan_duty: {published: [0, 0.471, 0.588, 0.706, 0.824, 0.941, 1], source: Linux device tree}
  zones:
    soc: ~
    package:
      sensors: all
      policy: step_wise_6_12
      polling: {published: 1 s, source: Linux device tree}
      trips:
        published:
          fan0: {temperature: 55 C, hysteresis: 2 K, states: {fan: [0, 1]}}
          fan1: {temperature: 65 C, hysteresis: 2 K, states: {fan: [2, 6]}}
          critical: {temperature: 115 C, critical: true}
        source: Linux device tree
    littlecore:
      sensors: little
      policy: step_wise_6_12
      passive_polling: {published: 100 ms, source: Linux device tree}
      trips:
        alert: {published: {temperature: 85 C, hysteresis: 2 K, throttle: little}, source: Linux device tree}
    bigcore0:
      sensors: big
      policy: step_wise_6_12
      passive_polling: {published: 100 ms, source: Linux device tree}
      trips:
        alert: {published: {temperature: 85 C, hysteresis: 2 K, throttle: big}, source: Linux device tree}
    bigcore2:
      sensors: big-b
      policy: step_wise_6_12
      passive_polling: {published: 100 ms, source: Linux device tree}
      trips:
        alert: {published: {temperature: 85 C, hysteresis: 2 K, throttle: big-b}, source: Linux device tree}
    gpu:
      sensors: gpu
      policy: step_wise_6_12
      passive_polling: {published: 100 ms, source: Linux device tree}
      trips:
        alert: {published: {temperature: 85 C, hysteresis: 2 K, throttle: gpu}, source: Linux device tree}

runtime:
  host: little
