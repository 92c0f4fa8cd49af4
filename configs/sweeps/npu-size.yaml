description: How large an NPU is worth having, at a given DRAM bandwidth and skin limit
# No doubling buys twice the rate. With slow DRAM the gain ends at 16 cores; with fast DRAM the skin's limit holds a
# large NPU back. Every number is assumed, and the NPU's model has not been validated.
platform: phone
workload: {extends: nets/resnet-50, precision: int8, sizes: {batch: 8}}
split: {npu: 1}
duration: 15 min
start: 38 C
sweep:
  platform.devices.npu.cores: [2, 4, 8, 16, 32]
  platform.devices.dram.bandwidth: [12 GB/s, 48 GB/s]
  platform.thermal.zones.skin.trips.limit.temperature: [40 C, 46 C]
