description: Odroid-XU3 under the stock 3.10 kernel, which throttles at 95 C
extends: [exynos5422, os/hardkernel-3.10]
thermal:
  nodes:
    board: {capacitance: {assumed: 20 J/K}, background: {assumed: 2.2 W}}
  links:
    board-air: {resistance: {assumed: 8 K/W}}
