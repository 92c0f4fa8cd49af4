description: More big cores, more shader cores, more bandwidth or a better heatsink? Each about doubles one thing
# More cores help on the device that already suits the kernel, even without a fan. The heatsink and the bandwidth buy
# little. All designs but the stock one lie outside the calibrated range, so read the result as a ranking.
platform: odroid-xu3-fanless
workload: polybench/syrk
sweep:
  workload: [polybench/syrk, polybench/gesummv, polybench/2dconv, polybench/atax]
  design:
    cases:
      stock: {}
      big cores: {platform.devices.big.cores: 8}
      shader cores: {platform.devices.gpu.cores: 8}
      bandwidth: {platform.devices.dram.bandwidth: 13.7 GB/s}
      heatsink:
        platform.thermal.links.package-board.resistance: 1 K/W
        platform.thermal.links.board-air.resistance: 2 K/W
  # Each design runs at the clock and split that suit it.
  frequency.big: 900 MHz:2000 MHz
  split.big: 0:1:0.025
  per: [workload, design]
