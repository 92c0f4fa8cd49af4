description: Radxa ROCK Pi 4 (RK3399), from its SoC's Linux 6.12 device tree; two clusters and a Mali-T860
validation: {level: none, note: "Clocks, voltages, power coefficients and trips are the device tree's. Timing and heat are assumed"}
extends: generic-soc

devices:
  little:
    extends: cortex-a53
    cores: {published: 4, source: Linux device tree}
    operating_points:
      published: [[408 MHz, 0.825 V], [600 MHz, 0.825 V], [816 MHz, 0.85 V], [1008 MHz, 0.925 V], [1200 MHz, 1 V],
                  [1416 MHz, 1.125 V]]
      source: Linux device tree
    switch_delay: {published: 40 us, source: Linux device tree}
    power:
      capacitance: {published: 100 pF, source: Linux device tree}
  big:
    extends: cortex-a72
    cores: {published: 2, source: Linux device tree}
    operating_points:
      published: [[408 MHz, 0.825 V], [600 MHz, 0.825 V], [816 MHz, 0.825 V], [1008 MHz, 0.875 V], [1200 MHz, 0.95 V],
                  [1416 MHz, 1.025 V], [1608 MHz, 1.1 V], [1800 MHz, 1.2 V]]
      source: Linux device tree
    switch_delay: {published: 40 us, source: Linux device tree}
    memory:
      l1: {ways: {published: 2, source: Linux device tree}}
    power:
      capacitance: {published: 436 pF, source: Linux device tree}
  gpu:
    extends: mali-midgard
    description: Mali-T860 MP4
    operating_points:
      published: [[200 MHz, 0.825 V], [300 MHz, 0.825 V], [400 MHz, 0.825 V], [500 MHz, 0.875 V], [600 MHz, 0.925 V],
                  [800 MHz, 1.1 V]]
      source: Linux device tree, but 300 MHz as in rk3399-cnn-dvfs where the tree has 297
    power:
      capacitance: {published: 660 pF, source: "Linux device tree: 2640 pF for the four cores"}
  dram:
    operating_points: {assumed: [[400 MHz, 0.9 V], [800 MHz, 0.9 V]]}
    bandwidth: {assumed: 7 GB/s, source: the pins allow 12.8 GB/s}
    queueing: {assumed: 0.2}

thermal:
  zones:
    soc: ~
    cpu:
      sensors: [little, big]
      policy: step_wise_6_12
      polling: {published: 1 s, source: Linux device tree}
      passive_polling: {published: 100 ms, source: Linux device tree}
      trips:
        published:
          alert0: {temperature: 70 C, hysteresis: 2 K, throttle: big}
          alert1: {temperature: 75 C, hysteresis: 2 K, throttle: [little, big]}
          critical: {temperature: 95 C, critical: true}
        source: Linux device tree
    gpu:
      sensors: gpu
      policy: step_wise_6_12
      polling: {published: 1 s, source: Linux device tree}
      passive_polling: {published: 100 ms, source: Linux device tree}
      trips:
        published:
          alert0: {temperature: 75 C, hysteresis: 2 K, throttle: gpu}
          critical: {temperature: 95 C, critical: true}
        source: Linux device tree

runtime:
  host: big
