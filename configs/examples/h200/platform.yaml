description: A virtual machine with 16 Xeon cores under PoCL and an NVIDIA H200, before calibration
# The twin has one memory. It stands for the GPU's here; the CPU's own limit comes from its stream_overlap.
devices:
  cpu:
    kind: cpu
    # NVIDIA's driver spins on a core while it waits, so two are left to the host.
    bridge: {assumed: {cpus: 2-15}}
    cores: {assumed: 14, source: those given to PoCL}
    operating_points: {assumed: [[3 GHz, 1 V]], source: a virtual machine shows neither}
    launch_latency: {assumed: 50 us}
    core: {assumed: {instructions_per_cycle: 4, memory_ops_per_cycle: 2, scalar_flops_per_cycle: 2, vector_flops_per_cycle: 16}}
    memory:
      l1: {published: {size: 48 KiB}, source: lscpu}
      l2: {published: {size: 28 MiB}, source: "lscpu: 2 MiB a core"}
      stream_overlap: {assumed: 16}
      miss_overlap: {assumed: 8}
  gpu:
    kind: gpu
    bridge: {assumed: {cpus: 0}}
    cores: {published: 132, source: soctwin-bridge probe}
    operating_points: [[{published: 1980 MHz, source: soctwin-bridge probe}, {assumed: 1 V}]]
    launch_latency: {assumed: 50 us}
    core: {assumed: {arithmetic_pipes: 128, scalar_flops_per_cycle: 2, threads: 2048, groups: 32}}
    memory: {assumed: {l1: {size: 256 KiB, line: 128 B}, l2: {size: 50 MiB, line: 128 B}, stream_overlap: 100, miss_overlap: 100}}
    power: {assumed: {capacitance: 1.5 nF, base: 100 W}}
    heats: gpu
  dram:
    kind: memory
    operating_points: [[{published: 3201 MHz, source: soctwin-bridge probe}, {assumed: 1 V}]]
    bandwidth: {assumed: 4000 GB/s}
    latency: {assumed: 200 ns}
    arbitration: fair
thermal:
  nodes:
    gpu: {capacitance: {assumed: 20 J/K}}
    sink: {capacitance: {assumed: 400 J/K}}
  links:
    gpu-sink: {between: [gpu, sink], resistance: {assumed: 0.04 K/W}}
    sink-air: {between: [sink, ambient], resistance: {assumed: 0.04 K/W}}
  sensing: {assumed: {period: 100 ms, step: 1 K}}
  sensors:
    gpu: {node: gpu}
environment: {ambient: {assumed: 30 C}}
runtime: {setup: pocl-nvidia}
