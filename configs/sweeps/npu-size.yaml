description: How large an NPU is worth having, at a given DRAM bandwidth and skin limit
platform: phone
workload: {extends: nets/resnet-50, precision: int8, sizes: {batch: 8}}
split: {npu: 1}
duration: 15 min
start: 38 C
sweep:
  platform.devices.npu.cores: [2, 4, 8, 16, 32]
  platform.devices.dram.bandwidth: [12 GB/s, 48 GB/s]
  platform.thermal.zones.skin.trips.limit.temperature: [40 C, 46 C]
