description: NVIDIA's tegrastats, from the Jetson TX1 to Thor
# Power is the number before the slash, and the input rail is named board.
layout: cells
recognise: ['... RAM {}/{}MB (lfb']
time:
  format: '%m-%d-%Y %T'
  period: {assumed: 1 s, source: the default of --interval}
patterns:
  - 'RAM {}/{}'
  - 'SWAP {}/{}'
  - 'IRAM {}/{}'
  - 'CPU [{cores}]'
  - 'cpu [{cores}]@{cpu_clock}'
  - 'cpu [{cores}]'
  - 'EMC_FREQ {dram_load}%@{dram_clock}'
  - 'EMC_FREQ {dram_load}%'
  - 'EMC_FREQ @{dram_clock}'
  - 'EMC {dram_load}%@{dram_clock}'
  - 'EMC {dram_load}%'
  - 'GR3D_FREQ {gpu_load}%@[{gpu_clocks}]'
  - 'GR3D_FREQ {gpu_load}%@{gpu_clock}'
  - 'GR3D_FREQ {gpu_load}%'
  - 'GR3D_FREQ @[{gpu_clocks}]'
  - 'GR3D {gpu_load}%@{gpu_clock}'
  - 'GR3D {gpu_load}%'
  # What follows a slash is a running mean or a peak.
  - '{@sensor}@{temperature}C'
  - '{@rail} {power}/{}'
  - '{@sensor}@{temperature}C/{}'
items:
  cores: ['{core_load}%@{core_clock}', '{core_load}%']
  gpu_clocks: '{cluster_clock}'
columns:
  power: {kind: power, name: '{rail}', unit: mW}
  temperature: {kind: temperature, name: '{sensor}', unit: C}
  core_load: {kind: utilization, name: 'cpu{position}', unit: percent}
  core_clock: {kind: frequency, name: 'cpu{position}', unit: MHz}
  cpu_clock: {kind: frequency, name: cpu, unit: MHz}
  gpu_load: {kind: utilization, name: gpu, unit: percent}
  gpu_clock: {kind: frequency, name: gpu, unit: MHz}
  cluster_clock: {kind: frequency, name: 'gpu{position}', unit: MHz}
  dram_load: {kind: utilization, name: dram, unit: percent}
  dram_clock: {kind: frequency, name: dram, unit: MHz}
rename:
  power: {vdd_in: board, pom_5v_in: board, vin: board, vdd_cpu: cpu, vdd_sys_cpu: cpu, pom_5v_cpu: cpu,
          vdd_gpu: gpu, vdd_sys_gpu: gpu, pom_5v_gpu: gpu, vdd_ddr: dram, vdd_sys_ddr: dram, vddrq: dram}
  frequency: {cpu0: cpu, gpu0: gpu}
# The PMIC's zone reports a constant, and NC is an input that is not connected.
ignore: [pmic, nc]
sensor_off: -256
drop_outs: false
