description: Radxa ROCK Pi 4 (RK3399), from its SoC's Linux 6.12 device tree; two clusters and a Mali-T860
validation: {level: time and power, note: "Networks' time and the board's power are fitted to three networks. Kernels' timing and heat are assumed"}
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
    layers:
      efficiency: {fitted: 0.496, error: 0.031, source: rk3399-cnn-dvfs}
      depthwise_efficiency: {fitted: 0.138, error: 0.038, source: rk3399-cnn-dvfs}
      operation_cost: {fitted: 11.1, error: 3.2, source: rk3399-cnn-dvfs}
      copy_cost: {fitted: 79.2, error: 28, source: rk3399-cnn-dvfs}
      weight_cost: {fitted: 3.8, error: 1.5, source: rk3399-cnn-dvfs}
      stall: {fitted: 1.64, error: 0.27, source: rk3399-cnn-dvfs}
      latency: {fitted: 152 us, error: 23 us, source: rk3399-cnn-dvfs}
      activity: {fitted: 2.28, error: 0.28, source: rk3399-cnn-dvfs}
      hand_over: {fitted: 2.61 ms, error: 1.2 ms, source: rk3399-cnn-dvfs}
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
      idle_capacitance: {fitted: 50.3 pF, error: 16 pF, source: rk3399-cnn-dvfs}
    layers:
      efficiency: {fitted: 0.663, error: 0.04, source: rk3399-cnn-dvfs}
      depthwise_efficiency: {fitted: 0.181, error: 0.05, source: rk3399-cnn-dvfs}
      operation_cost: {fitted: 9.23, error: 2.7, source: rk3399-cnn-dvfs}
      copy_cost: {fitted: 71.5, error: 24, source: rk3399-cnn-dvfs}
      weight_cost: {fitted: 4.24, error: 1.6, source: rk3399-cnn-dvfs}
      stall: {fitted: 1.8, error: 0.37, source: rk3399-cnn-dvfs}
      latency: {fitted: 150 us, error: 22 us, source: rk3399-cnn-dvfs}
      activity: {fitted: 1.2, error: 0.092, source: rk3399-cnn-dvfs}
      hand_over: {fitted: 1.95 ms, error: 1 ms, source: rk3399-cnn-dvfs}
  gpu:
    extends: mali-midgard
    description: Mali-T860 MP4
    operating_points:
      published: [[200 MHz, 0.825 V], [300 MHz, 0.825 V], [400 MHz, 0.825 V], [500 MHz, 0.875 V], [600 MHz, 0.925 V],
                  [800 MHz, 1.1 V]]
      source: Linux device tree, but 300 MHz as in rk3399-cnn-dvfs where the tree has 297
    power:
      capacitance: {published: 660 pF, source: "Linux device tree: 2640 pF for the four cores"}
    layers:
      efficiency: {fitted: 0.322, error: 0.016, source: rk3399-cnn-dvfs}
      depthwise_efficiency: {fitted: 0.131, error: 0.037, source: rk3399-cnn-dvfs}
      operation_cost: {fitted: 4.82, error: 1.4, source: rk3399-cnn-dvfs}
      copy_cost: {fitted: 11.3, error: 4.5, source: rk3399-cnn-dvfs}
      weight_cost: {fitted: 5.91, error: 2.1, source: rk3399-cnn-dvfs}
      stall: {fitted: 2.69, error: 0.76, source: rk3399-cnn-dvfs}
      latency: {fitted: 322 us, error: 48 us, source: rk3399-cnn-dvfs}
      activity: {fitted: 0.843, error: 0.051, source: rk3399-cnn-dvfs}
      hand_over: {fitted: 1.74 ms, error: 848 us, source: rk3399-cnn-dvfs}
  dram:
    operating_points: {assumed: [[400 MHz, 0.9 V], [800 MHz, 0.9 V]]}
    bandwidth: {assumed: 9 GB/s, source: "the pins allow 12.8 GB/s, and the Mali reads over 7 in rk3399-cnn-dvfs"}
    queueing: {assumed: 0.2}
    power:  # Only the whole board's was measured, so this rail has the rest of the board.
      base: {fitted: 3.3 W, error: 56 mW, source: rk3399-cnn-dvfs}
      transfer_energy: {fitted: 193 pJ/B, error: 45 pJ/B, source: rk3399-cnn-dvfs}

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

calibration:
  time_error:
    network: {fitted: 9.7 %, source: networks/time}
  intervals:
    network:
      time: {fitted: 31.3 %, source: networks/time}
      energy: {fitted: 38.2 %, source: networks/energy}
