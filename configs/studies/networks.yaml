# The priors of the fits to the RK3399's networks. They are assumed and log-normal, and were chosen with all three in view.
citation: E. Aghapour, github.com/Ehsan-aghapour/LW-GA

# Each measured block is named by its first layer.
networks:
  alex: {workload: nets/alexnet, blocks: [conv1, conv2, conv3, conv4, conv5, fc6, fc7, fc8]}
  mobile:
    workload: nets/mobilenet-v1
    blocks: [conv0, dw1, dw2, dw3, dw4, dw5, dw6, dw7, dw8, dw9, dw10, dw11, dw12, dw13]
  res50:
    workload: nets/resnet-50
    blocks: [conv1, res2a_1, res2b_1, res2c_1, res3a_1, res3b_1, res3c_1, res3d_1, res4a_1,
             res4b_1, res4c_1, res4d_1, res4e_1, res4f_1, res5a_1, res5b_1, res5c_1, pool]

timing:
  little:
    layers.efficiency: {median: 0.6, log_spread: 0.25}
    layers.depthwise_efficiency: {median: 0.15, log_spread: 0.3}
    layers.operation_cost: {median: 10, log_spread: 0.3}
    layers.copy_cost: {median: 64, log_spread: 0.4}
    layers.weight_cost: {median: 4, log_spread: 0.4}
    layers.stall: {median: 1.5, log_spread: 0.6}
    layers.latency: {median: 150 us, log_spread: 0.15}
  big:
    layers.efficiency: {median: 0.6, log_spread: 0.25}
    layers.depthwise_efficiency: {median: 0.15, log_spread: 0.3}
    layers.operation_cost: {median: 10, log_spread: 0.3}
    layers.copy_cost: {median: 64, log_spread: 0.4}
    layers.weight_cost: {median: 4, log_spread: 0.4}
    layers.stall: {median: 1.5, log_spread: 0.6}
    layers.latency: {median: 150 us, log_spread: 0.15}
  gpu:
    layers.efficiency: {median: 0.4, log_spread: 0.25}
    layers.depthwise_efficiency: {median: 0.15, log_spread: 0.3}
    layers.operation_cost: {median: 5, log_spread: 0.3}
    layers.copy_cost: {median: 12, log_spread: 0.4}
    layers.weight_cost: {median: 6, log_spread: 0.4}
    layers.stall: {median: 1.5, log_spread: 0.6}
    layers.latency: {median: 300 us, log_spread: 0.15}

power:
  little:
    layers.activity: {median: 1.5, log_spread: 0.6}
  big:
    layers.activity: {median: 1.5, log_spread: 0.6}
    power.idle_capacitance: {median: 40 pF, log_spread: 0.6}
  gpu:
    layers.activity: {median: 1, log_spread: 0.6}
  dram:
    power.base: {median: 3 W, log_spread: 0.3}
    power.transfer_energy: {median: 100 pJ/B, log_spread: 0.8}

hand_over:
  little:
    layers.hand_over: {median: 2 ms, log_spread: 0.7}
  big:
    layers.hand_over: {median: 2 ms, log_spread: 0.7}
  gpu:
    layers.hand_over: {median: 2 ms, log_spread: 0.7}
clock_change: {median: 1 ms, log_spread: 0.7}
