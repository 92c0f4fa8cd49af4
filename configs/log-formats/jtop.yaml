description: The CSV logger of jetson-stats (jtop), versions 3 and 4
recognise: [[jetson_clocks, nvp model, Power TOT, power cur], [uptime, CPU1, Temp *]]
time: {column: time, unit: clock}
columns:
  Power TOT: {kind: power, name: board, unit: mW}
  power cur: {kind: power, name: board, unit: mW}
  Power *: {kind: power, name: '{*}', unit: mW}
  Temp *: {kind: temperature, name: '{*}', unit: C}
  CPU*: {kind: utilization, name: cpu*, unit: percent}
  GPU: {kind: utilization, name: gpu, unit: percent}
  GPU1: {kind: utilization, name: gpu, unit: percent}
  fan: {kind: utilization, name: fan, unit: percent}
  Fan *: {kind: utilization, name: fan, unit: percent, fallback: true}
rename:
  power: {vdd_cpu: cpu, vdd_sys_cpu: cpu, pom_5v_cpu: cpu, vdd_gpu: gpu, vdd_sys_gpu: gpu, pom_5v_gpu: gpu,
          vdd_ddr: dram, vdd_sys_ddr: dram, vddrq: dram}
  # jtop counts cores from 1.
  utilization: {cpu1: cpu0, cpu2: cpu1, cpu3: cpu2, cpu4: cpu3, cpu5: cpu4, cpu6: cpu5, cpu7: cpu6, cpu8: cpu7,
                cpu9: cpu8, cpu10: cpu9, cpu11: cpu10, cpu12: cpu11, cpu13: cpu12, cpu14: cpu13}
ignore: [power avg, Temp PMIC, Power NC, uptime, jetson_clocks, nvp model, RAM, SWAP, IRAM, EMC, MTS *, APE, CVNAS, DLA*,
         MSENC, NVDEC, NVDEC*, NVENC, NVENC*, NVJPG, NVJPG*, OFA, PVA*, SE, VIC]
sensor_off: -256
drop_outs: false
