description: NVIDIA Jetson AGX Xavier, with the rails that its GPU, CPU, DRAM and 5 V meters cover
validation: {level: time and power, note: "Power is fitted to two PyTorch training steps over all clocks. Heat is not modelled"}

devices:
  cpu:
    extends: cortex-a76
    description: Eight Carmel cores, modelled on the bundled cortex-a76
    cores: {published: 8, source: NVIDIA's data sheet}
    operating_points:
      assumed: [[115.2 MHz, 0.65 V], [192 MHz, 0.65 V], [268.8 MHz, 0.65 V], [345.6 MHz, 0.65 V],
                [422.4 MHz, 0.65 V], [499.2 MHz, 0.65 V], [576 MHz, 0.65 V], [652.8 MHz, 0.65 V],
                [729.6 MHz, 0.65 V], [806.4 MHz, 0.65 V], [883.2 MHz, 0.65 V], [960 MHz, 0.65 V],
                [1036.8 MHz, 0.65 V], [1113.6 MHz, 0.65 V], [1190.4 MHz, 0.65 V], [1267.2 MHz, 0.675 V],
                [1344 MHz, 0.7 V], [1420.8 MHz, 0.725 V], [1497.6 MHz, 0.75 V], [1574.4 MHz, 0.775 V],
                [1651.2 MHz, 0.8 V], [1728 MHz, 0.825 V], [1804.8 MHz, 0.85 V], [1881.6 MHz, 0.875 V],
                [1958.4 MHz, 0.9 V], [2035.2 MHz, 0.925 V], [2112 MHz, 0.95 V], [2188.8 MHz, 0.975 V],
                [2265.6 MHz, 1 V]]
      source: "The clocks are those of jetson-bofl-dvfs. No voltage is published"
    memory:
      l2: {size: {published: 8 MiB, source: NVIDIA's data sheet}}
    power:
      capacitance: {fitted: 505 pF, error: 459 pF, source: jetson-bofl-dvfs}
      idle_capacitance: {fitted: 57.3 pF, error: 8.7 pF, source: jetson-bofl-dvfs}
  gpu:
    extends: nvidia-sm
    description: Volta, 512 lanes
    cores: {published: 8, source: NVIDIA's data sheet}
    operating_points:
      assumed: [[114.75 MHz, 0.65 V], [216.75 MHz, 0.65 V], [318.75 MHz, 0.65 V], [420.75 MHz, 0.65 V],
                [522.75 MHz, 0.65 V], [624.75 MHz, 0.65 V], [675.75 MHz, 0.65 V], [828.75 MHz, 0.705 V],
                [905.25 MHz, 0.732 V], [1032.75 MHz, 0.777 V], [1198.5 MHz, 0.836 V], [1236.75 MHz, 0.85 V],
                [1338.75 MHz, 0.886 V], [1377 MHz, 0.9 V]]
      source: "The clocks are those of jetson-bofl-dvfs. No voltage is published"
    core: {lanes: {published: 64, source: NVIDIA's data sheet}}
    operations: {double: {assumed: 32, source: as the earlier Jetsons}}
    memory:
      l2: {size: {published: 512 KiB, source: NVIDIA's data sheet}}
      stream_overlap: {assumed: 256, source: enough to fill the bus}
    power:
      capacitance: {fitted: 1.63 nF, error: 113 pF, source: jetson-bofl-dvfs}
      idle_capacitance: {fitted: 62.9 pF, error: 30 pF, source: jetson-bofl-dvfs}
      stalled_activity: {fitted: 0.202, error: 0.028, source: jetson-bofl-dvfs}
  dram:
    extends: lpddr4
    description: 256 bits of LPDDR4X
    operating_points:
      assumed: [[204 MHz, 1 V], [800 MHz, 1 V], [1333 MHz, 1 V], [1600 MHz, 1 V], [1866 MHz, 1 V], [2133 MHz, 1 V]]
      source: "The clocks are those of jetson-bofl-dvfs. No voltage is published"
    bandwidth: {assumed: 120 GB/s, source: the pins allow 137 GB/s}
    arbitration: {assumed: fair, source: as jetson-orin-nano}
    queueing: {assumed: 0.1}
    power:
      base: {fitted: 4.64 W, error: 126 mW, source: jetson-bofl-dvfs}
      clocked_base: {fitted: 0.277, error: 0.027, source: jetson-bofl-dvfs}
      transfer_energy: {fitted: 44 pJ/B, error: 10 pJ/B, source: jetson-bofl-dvfs}

runtime:
  host: cpu
  devices: [cpu, gpu]
  enqueue_cycles: {assumed: 20000}
  background: {assumed: 25 MHz, source: chosen with the slowest CPU clocks of jetson-bofl-dvfs in view}

calibration:
  intervals:
    needs: {device: gpu, runs: {assumed: 8, source: the corners of its three clocks}}
    alone:
      time: {fitted: 7.1 %, source: clocks/xavier-time}
      energy: {fitted: 7.0 %, source: clocks/xavier-energy}
