description: Odroid-XU3 under the stock 3.10 kernel, which throttles at 95 C
validation: {level: power and heat, note: "Fitted to rail logs, and checked on logs left out of the fit"}
extends: [exynos5422, os/hardkernel-3.10]
# The SoC file's package and board are this board's.
environment:
  ambient: {fitted: 29.23 C, error: 0.96 K, source: xu3-blanco-rails and xu3-parboil-gpu}
calibration:
  load_activity:
    big: {fitted: 0.9425, error: 0.16, source: xu3-powmon and xu3-blanco-rails}
