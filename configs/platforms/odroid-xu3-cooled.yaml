description: Odroid-XU3 with added cooling, as in Prakash et al. 2015; it never throttles
validation: {level: none, note: "The XU3's fitted SoC under assumed cooling"}
extends: exynos5422
thermal:
  links:
    package-board: {resistance: {assumed: 1 K/W, source: a heat sink on the package}}
    board-air: {resistance: {assumed: 1 K/W, source: a strong fan}}
runtime:
  waits: {assumed: as-stated, source: as odroid-xu3-fanless}
