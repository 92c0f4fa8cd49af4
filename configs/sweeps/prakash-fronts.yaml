description: The energy-time fronts of 2DCONV and SYR2K over seven sets of devices, as in Fig. 4 of Prakash et al. 2015
# As in the paper, 2DCONV belongs on the GPU, all three devices together are fastest, and the A7 alone is the most
# frugal for SYR2K. At the best ED² the paper gives the CPUs 21 % of 2DCONV, where the twin gives them nothing.
platform: odroid-xu3-cooled
workload: polybench/2dconv
split: balanced
sweep:
  workload: [polybench/2dconv, polybench/syr2k]
  devices: [little, big, gpu, little+big, little+gpu, big+gpu, little+big+gpu]
  frequency.little: 200 MHz:1400 MHz:200 MHz
  frequency.big: 800 MHz:2000 MHz:200 MHz
  frequency.gpu: all
  per: [workload, devices]
