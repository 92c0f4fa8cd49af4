description: A hypothetical phone of about 2024, with three CPU clusters, an NPU, a system cache, a display and a skin limit
validation: {level: none, note: "It is hypothetical. No such phone exists, and every value is assumed"}
devices:
  little: {extends: cortex-a520, heats: little}
  mid: {extends: cortex-a720, cores: {assumed: 3}, heats: mid}
  big: {extends: cortex-x4, heats: big}
  gpu: {extends: mali-g720, heats: gpu}
  npu: {extends: mobile-npu, heats: npu}
  dram: {extends: lpddr5, heats: package}
caches:
  l3:
    shared_by: cpus
    size: {assumed: 8 MiB}
    latency: {assumed: 20 ns}
    power: {assumed: 30 mW}
    at_size: {assumed: 8 MiB}
  system:
    shared_by: all
    size: {assumed: 6 MiB}
    latency: {assumed: 60 ns}
    power: {assumed: 24 mW}
    at_size: {assumed: 6 MiB}
masters:
  display: {bandwidth: {assumed: 1.25 GB/s, source: "two layers of 2400 x 1080 pixels at 60 Hz"}}
thermal:
  nodes:
    little: {capacitance: {assumed: 5 mJ/K}}
    mid: {capacitance: {assumed: 10 mJ/K}}
    big: {capacitance: {assumed: 8 mJ/K}}
    gpu: {capacitance: {assumed: 50 mJ/K}}
    npu: {capacitance: {assumed: 10 mJ/K}}
    package: {capacitance: {assumed: 1.5 J/K}}
    frame:  # The board, the vapour chamber and the metal frame
      capacitance: {assumed: 45 J/K}
      background: {assumed: 0.15 W, source: the modem and the rest of the board}
      supply_loss: {assumed: 10 %}
    battery: {capacitance: {assumed: 70 J/K, source: 70 g at 1 J/g/K}}
    skin:
      capacitance: {assumed: 45 J/K}
      background: {assumed: 0.5 W, source: "the panel, which is on no rail"}
  links:
    little-package: {between: [little, package], resistance: {assumed: 12 K/W}}
    mid-package: {between: [mid, package], resistance: {assumed: 6 K/W}}
    big-package: {between: [big, package], resistance: {assumed: 8 K/W}}
    gpu-package: {between: [gpu, package], resistance: {assumed: 2 K/W}}
    npu-package: {between: [npu, package], resistance: {assumed: 6 K/W}}
    package-frame: {between: [package, frame], resistance: {assumed: 2.5 K/W}}
    frame-battery: {between: [frame, battery], resistance: {assumed: 1.5 K/W}}
    frame-skin: {between: [frame, skin], resistance: {assumed: 0.6 K/W}}
    battery-skin: {between: [battery, skin], resistance: {assumed: 2 K/W}}
    skin-air:
      between: [skin, ambient]
      resistance: {assumed: 3.8 K/W, source: "240 cm2 at 11 W/m2/K, by convection and radiation"}
  fitted_die:  # The areas that those values stand for, so that a resized device cools as it should
    other_area: {assumed: 75.2 mm2}
    regions:
      little: {nodes: [little], area: {assumed: 2 mm2}}
      mid: {nodes: [mid], area: {assumed: 4.5 mm2}}
      big: {nodes: [big], area: {assumed: 3.3 mm2}}
      gpu: {nodes: [gpu], area: {assumed: 24 mm2}}
      npu: {nodes: [npu], area: {assumed: 4.8 mm2}}
  sensing: {assumed: {period: 50 ms, step: 0.1 K}}
  sensors:
    little: {node: little}
    mid: {node: mid}
    big: {node: big}
    gpu: {node: gpu}
    npu: {node: npu}
    battery: {node: battery, period: {assumed: 1 s}}
    skin: {node: skin, period: {assumed: 1 s}, step: {assumed: 0.01 K}}
  zones:
    die:
      sensors: [little, mid, big, gpu, npu]
      policy: step_wise_6_12
      trips:
        assumed:
          hot: {temperature: 95 C, hysteresis: 3 K, throttle: all}
          critical: {temperature: 120 C, critical: true}
    skin:
      sensors: [skin]
      policy: power_allocator
      sustainable_power: {assumed: 3 W}
      k_po: {assumed: 2}
      k_pu: {assumed: 1.5}
      contribution: {assumed: {little: 4096, mid: 4096, big: 4096, gpu: 1024, npu: 1024}, source: "a frame waits for the CPUs, which draw little"}
      polling: {assumed: 1 s}
      trips:
        assumed:
          warm: {temperature: 38 C, passive: true}
          limit: {temperature: 43 C, throttle: all}
runtime:
  host: mid
  devices: [mid, big, gpu, npu]
  enqueue_cycles: {assumed: 100000}
