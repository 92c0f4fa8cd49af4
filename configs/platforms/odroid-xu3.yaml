description: Odroid-XU3 under the stock 3.10 kernel, which throttles at 95 C
extends: [exynos5422, os/hardkernel-3.10]
# The SoC file's package and board are this board's. Its logs state no room temperature.
environment:
  ambient: {assumed: 30 C}
