description: Planned by 'soctwin-bridge campaign auto'
budget: 420 s
left_out:
  - "other clocks of cpu: the kernel has no driver for it"
  - "other clocks of gpu: the kernel has no driver for it"
  - "other clocks of dram: the kernel has no driver for it"
  - "throttling: the kernel shows no trip that slows a clock"
  - "the fan: none can be set"
  - "50 % of the long experiments and repeats: over the budget"
host_cpus: 0-1
order: rounds
defaults: {frequency: {}, duration: 3 s}
experiments:
  - {name: idle-cpu, load: idle, duration: 2 s, each: {}}
  - name: arithmetic-cpu
    load: arithmetic
    devices: cpu
    sizes: {items: 540672, rounds: 8192}
    lead: 0.5 s
    each: {}
  - name: toggle-cpu
    load: toggle
    devices: cpu
    sizes: {items: 540672, rounds: 8192}
    lead: 0.5 s
    each:
      sizes.random_bits: [0, 23]
  - name: arithmetic-gpu
    load: arithmetic
    devices: gpu
    sizes: {items: 540672, rounds: 8192}
    lead: 0.5 s
    each: {}
  - name: toggle-gpu
    load: toggle
    devices: gpu
    sizes: {items: 540672, rounds: 8192}
    lead: 0.5 s
    each:
      sizes.random_bits: [0, 23]
  - {name: launch-cpu, load: launch, devices: cpu, duration: 1 s}
  - {name: launch-gpu, load: launch, devices: gpu, duration: 1 s}
  - name: stream-cpu
    load: stream
    devices: cpu
    sizes: {n: 268435456}
    lead: 0.5 s
  - name: stream-cpu0
    load: stream
    devices: cpu0
    sizes: {n: 268435456}
    duration: 1 s
  - name: latency-cpu
    load: latency
    devices: cpu0
    duration: 1 s
    each:
      sizes.bytes: [12288, 196608, 2147483648]
  - name: stream-gpu
    load: stream
    devices: gpu
    sizes: {n: 67108864}
    lead: 0.5 s
  - name: latency-beside-cpu
    load: latency
    devices: cpu0
    sizes: {bytes: 2147483648}
    duration: 1 s
    beside:
      load: stream
      devices: [cpu1, cpu2, cpu3, cpu4, cpu5, cpu6, cpu7, cpu8, cpu9, cpu10, cpu11, cpu12, cpu13]
      sizes: {n: 268435456}
  - name: exchange
    workload: micro/exchange
    split: {cpu: 0.5, gpu: 0.5}
    iterations: 10
    duration: 1 s
    each:
      sizes.n: [4096, 1048576]
      layout: [contiguous, interleaved]
  - name: syrk-cpu
    workload: polybench/syrk
    sizes: {n: 1504}
    iterations: 7
    warm_up: 1
    lead: 1 s
    repeats: 3
    split: {cpu: 1}
    duration: 3 s
    each: {}
    rest: 1 s
  - name: syrk-gpu
    workload: polybench/syrk
    sizes: {n: 1504}
    iterations: 198
    warm_up: 1
    lead: 1 s
    repeats: 3
    split: {gpu: 1}
    duration: 3 s
    each: {}
    rest: 1 s
  - name: gesummv-cpu
    workload: polybench/gesummv
    sizes: {n: 12000}
    iterations: 63
    warm_up: 1
    lead: 1 s
    repeats: 3
    split: {cpu: 1}
    duration: 3 s
    each: {}
    rest: 1 s
  - name: gesummv-gpu
    workload: polybench/gesummv
    sizes: {n: 12000}
    iterations: 1268
    warm_up: 1
    lead: 1 s
    repeats: 3
    split: {gpu: 1}
    duration: 3 s
    each: {}
    rest: 1 s
  - name: heat
    load: heat
    sizes: {items: 540672, rounds: 8192}
    lead: 2 s
    duration: 10 s
    rest: 10 s
    each:
      devices: [cpu, gpu]
  - name: soak
    load: heat
    sizes: {items: 540672, rounds: 8192}
    devices: [cpu, gpu]
    lead: 2 s
    duration: 55 s
    rest: 10 s
  - name: check-syrk-0.0335
    role: check
    frequency: {}
    duration: 4 s
    workload: polybench/syrk
    sizes: {n: 1504}
    iterations: 205
    warm_up: 1
    lead: 2 s
    repeats: 3
    split: {cpu: 0.0335, gpu: 0.9665}
  - name: check-syrk-0.0503
    role: check
    frequency: {}
    duration: 4 s
    workload: polybench/syrk
    sizes: {n: 1504}
    iterations: 137
    warm_up: 1
    lead: 2 s
    repeats: 3
    split: {cpu: 0.0503, gpu: 0.9497}
  - name: check-gesummv-0.0468
    role: check
    frequency: {}
    duration: 4 s
    workload: polybench/gesummv
    sizes: {n: 12000}
    iterations: 1330
    warm_up: 1
    lead: 2 s
    repeats: 3
    split: {cpu: 0.0468, gpu: 0.9532}
  - name: check-gesummv-0.0702
    role: check
    frequency: {}
    duration: 4 s
    workload: polybench/gesummv
    sizes: {n: 12000}
    iterations: 887
    warm_up: 1
    lead: 2 s
    repeats: 3
    split: {cpu: 0.0702, gpu: 0.9298}
captures: 47
platform: probed.yaml
