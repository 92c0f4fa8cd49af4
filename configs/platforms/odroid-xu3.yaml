description: Odroid-XU3 with its fan, under the stock 3.10 kernel, which throttles at 95 C
validation: {level: power and heat, note: "Fitted to rail logs, and checked on logs left out of the fit"}
extends: [exynos5422, os/hardkernel-3.10]
# The SoC file's package and board are this board's, with its fan at rest.
thermal:
  links:
    fan:
      between: [package, ambient]
      resistance:  # One for each fan level. The XU4 has the same fan and heat sink.
        - {assumed: 1000 K/W, source: a fan at rest moves no air}
        - {fitted: 6.87 K/W, error: 2.9 K/W, source: xu4-fan-idle}
        - {fitted: 5.28 K/W, error: 2.2 K/W, source: xu4-fan-idle}
        - {fitted: 4.33 K/W, error: 1.8 K/W, source: xu4-fan-idle}
  fan_duty: {published: [0.01, 0.51, 0.71, 0.91], source: odroid_fan.c}
  zones:
    fan:
      sensors: [big0, big1, big2, big3, gpu]
      policy: threshold
      interrupts: {published: false, source: odroid_fan.c}
      polling: {assumed: 2 s, source: "odroid_fan.c waits 2 s at the lowest level, and 10 s at the others"}
      trips:
        published:
          fan-low: {temperature: 57 C, states: {fan: 1}}
          fan-middle: {temperature: 63 C, states: {fan: 2}}
          fan-high: {temperature: 68 C, states: {fan: 3}}
        source: odroid_fan.c
environment:
  ambient: {fitted: 29.34 C, error: 0.97 K, source: xu3-blanco-rails and xu3-parboil-gpu}
calibration:
  load_activity:
    big: {fitted: 0.9425, error: 0.16, source: xu3-powmon and xu3-blanco-rails}
