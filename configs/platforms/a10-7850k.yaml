description: AMD A10-7850K (Kaveri), the desktop chip of Zhang et al., with a SIMT GPU
validation: {level: none, note: "Peak rates are clpeak's. Power and heat are assumed, and turbo is not modelled"}

devices:
  cpu:
    kind: cpu
    description: Two Steamroller modules
    cores: {published: 4, source: AMD's specification}
    area: {assumed: 15 mm2}
    operating_points:
      assumed: [[1700 MHz, 0.9 V], [2400 MHz, 1.05 V], [3000 MHz, 1.15 V], [3500 MHz, 1.25 V], [3700 MHz, 1.3 V]]
      source: only the base clock of 3700 MHz is published
    switch_delay: {assumed: 50 us}
    launch_latency: {published: 12 us, source: clpeak}
    core:
      instructions_per_cycle: {assumed: 2}
      memory_ops_per_cycle: {assumed: 2}
      scalar_flops_per_cycle: {assumed: 1, source: "clpeak's one dependent chain reaches 0.21"}
      vector_flops_per_cycle: {published: 2.97, source: "clpeak: 44.0 GFLOPS"}
      item_cycles: {assumed: 10}
      group_cycles: {assumed: 1000}
      barrier_cycles: {assumed: 40, source: a switch of fibres for each work-item}
    memory:
      l1: {assumed: {size: 16 KiB, ways: 4}}
      l2: {published: {size: 4 MiB}, source: AMD's specification}
      l1_miss_cycles: {assumed: 10}
      miss_overlap: {assumed: 4}
      stream_overlap: {published: 5.1, source: "clpeak: 14.4 GB/s by four cores, at the assumed latency"}
    power:
      assumed: {at_area: 15 mm2, capacitance: 1.6 nF, idle_capacitance: 100 pF, stalled_activity: 0.5, base: 4 W,
                leakage: {power: 0.8 W, voltage_exponent: 3}}

  gpu:
    kind: gpu
    description: Radeon R7, eight GCN compute units
    model: simt
    cores: {published: 8, source: clpeak}
    area: {assumed: 12 mm2}
    operating_points: {assumed: [[350 MHz, 0.9 V], [720 MHz, 1.1 V]], source: only the 720 MHz is published}
    switch_delay: {assumed: 100 us}
    launch_latency: {published: 34 us, source: clpeak}
    bus_priority: {assumed: 1}
    core:
      lanes: {published: 64, source: 512 lanes in all}
      flops_per_lane: {published: 1.99, source: "clpeak: 733 GFLOPS"}
      wavefront: {assumed: 64, source: as other GCN parts}
      wavefronts: {assumed: 40, source: as other GCN parts}
      wavefronts_to_fill: {assumed: 4, source: one for each 16 lanes}
      memory_lanes: {assumed: 16}
      local_lanes: {assumed: 32}
      local_memory: {assumed: 64 KiB, source: as other GCN parts}
      barrier_cycles: {assumed: 4}
      task_cycles: {assumed: 20}
    memory:
      assumed: {l1: {size: 16 KiB}, l2: {size: 512 KiB}, l1_miss_cycles: 2, miss_overlap: 32, stream_overlap: 64}
    power:
      assumed: {at_area: 12 mm2, capacitance: 3.5 nF, idle_capacitance: 100 pF, stalled_activity: 0.6,
                leakage: {power: 0.4 W}}

  dram:
    kind: memory
    description: Two channels of DDR3-2133
    operating_points: {assumed: [[1067 MHz, 1.5 V]]}
    bandwidth: {published: 28.1 GB/s, source: the most that clpeak sustains}
    latency: {assumed: 90 ns}
    queueing: {assumed: 1}
    lower_priority_delay: {assumed: 0.1}
    power: {assumed: {base: 1.5 W, transfer_energy: 200 pJ/B}}

thermal:
  floorplan:
    other_area: {assumed: 89 mm2, source: a die of 245 mm2}
  package:
    assumed:
      chip: {thickness: 0.5 mm}
      interface: {thickness: 0.1 mm, conductivity: 4 W/m/K}
      spreader: {side: 37 mm, thickness: 2 mm, conductivity: 400 W/m/K, heat_capacity: 3.55 J/cm3/K}
      sink: {side: 70 mm, thickness: 7 mm}
      convection: 0.3 K/W
      convection_capacitance: 600 J/K
    source: a boxed cooler
  zones:
    die:
      sensors: all
      policy: step_wise
      trips:
        assumed:
          hot: {temperature: 95 C, throttle: all}
          critical: {temperature: 110 C, critical: true}

runtime:
  host: cpu
  enqueue_cycles: {assumed: 20000}
