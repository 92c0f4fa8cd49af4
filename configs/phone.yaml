description: A game on the hypothetical phone, under Linux's energy-aware scheduler
platform: phone
governor: {little: schedutil, mid: schedutil, big: schedutil}
workload:
  name: game
  description: A synthetic 3D game at up to 60 frames a second, with 16 threads beside the GPU
  sizes: {width: 2400, height: 1080}
  applications:
    game:
      frames: 600
      rate: 60 Hz
      in_flight: 2
      when_late: skip
      tasks:
        logic: {host_cycles: 10e6, on: [mid, big]}
        draw-calls: {host_cycles: 6e6, on: [mid, big], after: logic}
        render:
          on: gpu
          after: draw-calls
          workload:
            sizes: {width: 2400, height: 1080}
            launches:
              - kernel: shade
                global: [width, height]
                local: [8, 8]
                demand:
                  flops: 11000
                  accesses:
                    - {stores: 1, element: 16, item_stride: [1, width]}
                    # Texels, of which a cache of 1 MiB holds 55 %, one of 4 MiB 70 % and one of 16 MiB 92 %.
                    - {loads: 5, element: 16, footprint_bytes: 40e6, reuse: [0.2, 0.3, 0.4, 0.45, 0.5, 0.55, 0.7, 0.92]}
          sizes: {width: width, height: height}
  programs:
    jobs:
      description: Physics, animation and culling
      threads: 12
      rate: 30 Hz
      repeat: 300
      footprint: 12 MiB
      phases:
        - {instructions: 4e6, ipc: {little: 0.9, mid: 2, big: 2.6}, dram_bytes: 1 MB, scattered: 30 %, barrier: true}
    audio:
      cpus: [little]
      rate: 25 Hz
      repeat: 250
      phases: [{instructions: 1e6}]
    network:
      cpus: [little]
      repeat: 100
      phases: [{instructions: 5e5, sleep: 99 ms}]
