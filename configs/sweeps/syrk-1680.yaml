description: The 1,680 settings of SYRK that the OPTiC paper ran on its board, 12 x 7 x 20
# The fastest setting lies far below the top clock, which throttles. Time depends most on the share and the GPU's
# clock. The board was fitted to the paper's best run, so agreeing with it is no prediction.
extends: exynos5422
sweep:
  frequency.big: 900 MHz:2000 MHz
  frequency.gpu: all
  split.big: 0.05:1:0.05
