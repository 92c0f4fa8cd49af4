description: NVIDIA Jetson Orin Nano Super with 8 GB
validation: {level: time, note: "Checked on GPU times over its GPU and DRAM clocks. Power is assumed, and heat is not modelled"}

devices:
  cpu:
    extends: cortex-a76
    description: Six Cortex-A78AE cores, modelled on the bundled cortex-a76
    cores: {published: 6, source: NVIDIA's data sheet}
    operating_points:
      assumed: [[115.2 MHz, 0.65 V], [192 MHz, 0.65 V], [268.8 MHz, 0.65 V], [345.6 MHz, 0.65 V],
                [422.4 MHz, 0.65 V], [499.2 MHz, 0.65 V], [576 MHz, 0.65 V], [652.8 MHz, 0.65 V],
                [729.6 MHz, 0.65 V], [806.4 MHz, 0.669 V], [883.2 MHz, 0.688 V], [960 MHz, 0.708 V],
                [1036.8 MHz, 0.727 V], [1113.6 MHz, 0.746 V], [1190.4 MHz, 0.765 V], [1267.2 MHz, 0.785 V],
                [1344 MHz, 0.804 V], [1420.8 MHz, 0.823 V], [1497.6 MHz, 0.842 V], [1574.4 MHz, 0.862 V],
                [1651.2 MHz, 0.881 V], [1728 MHz, 0.9 V]]
      source: "The clocks are those of its cpufreq driver. No voltage is published"
    memory:
      l2: {size: {published: 4 MiB, source: "NVIDIA's data sheet, for the L3"}}
  gpu:
    extends: nvidia-sm
    description: Ampere, 1024 lanes
    cores: {published: 8, source: NVIDIA's data sheet}
    operating_points:
      assumed: [[306 MHz, 0.65 V], [408 MHz, 0.65 V], [510 MHz, 0.65 V], [612 MHz, 0.7 V], [714 MHz, 0.75 V],
                [816 MHz, 0.8 V], [918 MHz, 0.85 V], [1020 MHz, 0.9 V]]
      source: "The clocks are those of orin-nano-emc-corun. No voltage is published"
    operations: {double: {assumed: 64, source: as NVIDIA's other Ampere graphics chips}}
    memory:
      l2: {size: {assumed: 2 MiB}}
      stream_overlap: {assumed: 256, source: enough to fill the bus}
  dram:
    extends: lpddr4
    description: 128 bits of LPDDR5
    operating_points:
      assumed: [[204 MHz, 0.8 V], [665.6 MHz, 0.8 V], [2133 MHz, 0.8 V], [3199 MHz, 0.95 V]]
      source: "The clocks are those of orin-nano-emc-corun. No voltage is published"
    bandwidth: {published: 92 GB/s, source: "orin-nano-emc-corun: 403 MB in 6.56 ms at 2133 MHz"}
    arbitration: {assumed: fair, source: CPU traffic slows the GPU}
    queueing: {assumed: 0.1}
    write_cost: {fitted: 0.793, error: 0.027, source: orin-nano-emc-corun}
    power:
      base: {assumed: 2.4 W, source: the SoC rail of orin-nano-emc-corun}
      clocked_base: {assumed: 0.55}

runtime:
  host: cpu
  devices: [cpu, gpu]
  enqueue_cycles: {assumed: 20000}

calibration:
  intervals:
    needs: {device: gpu, runs: {assumed: 4, source: the corners of its two clocks}}
    alone:
      time: {fitted: 13.4 %, source: clocks/orin-time}
