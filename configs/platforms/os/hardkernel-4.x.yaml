description: The thermal trips of Hardkernel's Linux 4.x for a board with a fan, under step_wise
linux:
  version: {assumed: "6.1", source: the nearest kernel whose governors the twin has}
thermal:
  zones:
    cpu:
      sensors: [big0, big1, big2, big3]
      policy: step_wise
      polling: {published: 1 s, source: exynos5422-odroidxu3-trip-points.dtsi}
      passive_polling: {published: 250 ms, source: exynos5422-odroidxu3-trip-points.dtsi}
      trips:
        published:
          fan-low: {temperature: 60 C, hysteresis: 10 K, states: {fan: [0, 1]}}
          fan-middle: {temperature: 70 C, hysteresis: 10 K, states: {fan: [1, 2]}}
          fan-high: {temperature: 80 C, hysteresis: 10 K, states: {fan: [2, 3]}}
          hot: {temperature: 85 C, hysteresis: 3 K, states: {big: [0, 4]}}
          hotter: {temperature: 90 C, hysteresis: 3 K, states: {big: [2, 8]}}
          hottest: {temperature: 95 C, hysteresis: 3 K, states: {big: [5, 14], little: [0, 2]}}
          critical: {temperature: 115 C, critical: true}
        source: exynos5422-odroidxu3-trip-points.dtsi
