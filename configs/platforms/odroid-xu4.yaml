description: Odroid-XU4 under Hardkernel's 4.x kernel, with a fan and step_wise from 85 C
validation: {level: heat and throttling, note: "Fitted to whole-board logs, and checked on logs left out of the fit"}
extends: [exynos5422, os/hardkernel-4.x]
devices:
  big:
    operating_points:
      published: [[200 MHz, 0.9 V], [300 MHz, 0.9 V], [400 MHz, 0.9 V], [500 MHz, 0.9 V], [600 MHz, 0.9 V],
                  [700 MHz, 0.9 V], [800 MHz, 0.925 V], [900 MHz, 0.95 V], [1000 MHz, 0.975 V], [1100 MHz, 1 V],
                  [1200 MHz, 1.025 V], [1300 MHz, 1.05 V], [1400 MHz, 1.0625 V], [1500 MHz, 1.0875 V],
                  [1600 MHz, 1.125 V], [1700 MHz, 1.1625 V], [1800 MHz, 1.2 V], [1900 MHz, 1.25 V],
                  [2000 MHz, 1.3125 V]]
      source: one chip's regulator in xu4-blanco-throttle
    power:
      idle_capacitance: {fitted: 14.56 pF, error: 12 pF, source: xu4-blanco-throttle}
      leakage:
        power: {fitted: 35.87 mW, error: 14 mW, source: xu4-blanco-throttle}
thermal:
  nodes:
    package:
      capacitance: {fitted: 55.17 J/K, error: 7.9 J/K, source: xu4-blanco-throttle}
    board:
      capacitance: {fitted: 17.18 J/K, error: 7.7 J/K, source: xu4-blanco-throttle}
      background: {fitted: 2.601 W, error: 56 mW, source: xu4-blanco-throttle}
  links:
    package-board:
      resistance: {assumed: 0.5 K/W, source: the heat sink and the board warm as one}
    board-air:
      resistance:  # One for each fan level.
        - {fitted: 7.563 K/W, error: 0.35 K/W, source: xu4-blanco-throttle}
        - {fitted: 7.413 K/W, error: 0.42 K/W, source: xu4-blanco-throttle}
        - {fitted: 7.352 K/W, error: 0.42 K/W, source: xu4-blanco-throttle}
        - {fitted: 7.294 K/W, error: 0.42 K/W, source: xu4-blanco-throttle}
  fan_duty: {published: [0, 0.51, 0.667, 0.902], source: Linux device tree}
  sensors:
    big0:
      offset: {fitted: -2.611 K, error: 1.3 K, source: xu4-blanco-throttle}
    big1:
      offset: {fitted: 0.6427 K, error: 1.3 K, source: xu4-blanco-throttle}
    big2:
      offset: {fitted: -0.04107 K, error: 1.3 K, source: xu4-blanco-throttle}
    big3:
      offset: {fitted: -1.181 K, error: 1.3 K, source: xu4-blanco-throttle}
    gpu:
      offset: {fitted: -2.498 K, error: 1.3 K, source: xu4-blanco-throttle}
environment:
  ambient: {assumed: 25 C, source: the logs state none}
calibration:
  load_activity:
    big: {fitted: 0.794, error: 0.13, source: xu4-blanco-throttle}
