description: M. Blanco's logger on an Odroid-XU3, with the four INA231 rails
extends: blanco-board
recognise: [time, w_big, w_little, usage_c0, temp4]
columns:
  total_watts: {kind: power, name: board, unit: W}
  w_big: {kind: power, name: big, unit: W}
  w_little: {kind: power, name: little, unit: W}
  w_gpu: {kind: power, name: gpu, unit: W}
  w_mem: {kind: power, name: dram, unit: W}
# Some versions of the logger write the little cluster's clock in freq_big_cluster. These pairs are one
# chip's, from the logs whose clock is right. 0.9 V also serves slower clocks; there it is the throttle's.
clock_from_voltage:
  big:
    published:
      - {voltage: 0.9 V, frequency: 900 MHz}
      - {voltage: 0.925 V, frequency: 1000 MHz}
      - {voltage: 1.0375 V, frequency: 1500 MHz}
      - {voltage: 1.275 V, frequency: 2000 MHz}
    source: MaiaBlanco/userland_dvfs_gov, xu3_dataset_V2.csv; 1500 MHz from its corrected copy in novialife/ECE361E
