description: The 1,680 settings of SYRK that the OPTiC paper ran on its board, 12 x 7 x 20
extends: exynos5422
sweep:
  frequency.big: 900 MHz:2000 MHz
  frequency.gpu: all
  split.big: 0.05:1:0.05
