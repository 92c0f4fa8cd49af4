description: All that calibration needs from an Odroid-XU3 or XU4, in under 30 minutes
platform: odroid-xu3
period: 100 ms
stop_at: 100 C
host_cpus: 0-3
defaults:
  # Clocks at which the board does not throttle with its fan on. The memory runs at its top, if the kernel lets it be set.
  frequency: {little: 1400 MHz, big: 1400 MHz, gpu: 543 MHz}
  fan: 100%
  duration: 3 s
experiments:
  # Leakage and idle power at each operating point.
  - {name: idle-little, load: idle, duration: 2 s, each: {frequency.little: all}}
  - {name: idle-big, load: idle, duration: 2 s, each: {frequency.big: all}}
  - {name: idle-gpu, load: idle, duration: 2 s, each: {frequency.gpu: all}}

  # Arithmetic rate and dynamic power.
  - {name: arithmetic-little, load: arithmetic, devices: little, each: {frequency.little: [600 MHz, 1000 MHz, 1400 MHz]}}
  - {name: arithmetic-big, load: arithmetic, devices: big, each: {frequency.big: [600 MHz, 1000 MHz, 1400 MHz, 1700 MHz]}}
  - {name: arithmetic-gpu, load: arithmetic, devices: gpu, each: {frequency.gpu: all}}
  - {name: toggle, load: toggle, each: {devices: [little, big, gpu], sizes.random_bits: [0, 23]}}
  - {name: launch, load: launch, duration: 1 s, each: {devices: [big, gpu, gpu2]}}

  # Each cache level and DRAM; then each master's bandwidth alone, and as they contend.
  - {name: latency, load: latency, duration: 1 s, each: {devices: [little0, big0], sizes.bytes: [8192, 131072, 67108864]}}
  - {name: stream, load: stream, each: {devices: [little0, little, big0, big, gpu, [little, gpu], [big, gpu]]}}
  - {name: latency-beside, load: latency, devices: big0, duration: 1 s, beside: {load: stream}, each: {beside.devices: [little, gpu]}}

  # The programs of the checks on each device alone. Two clocks tell cycles from stalls.
  - name: syrk-big
    <<: &syrk {workload: polybench/syrk, iterations: 4, lead: 8 s, duration: 15 s, rest: 1 s}
    split: {big: 1}
    each: &big-clocks {frequency.big: [800 MHz, 1400 MHz]}
  - {name: syrk-gpu, <<: *syrk, split: {gpu: 1}, each: &gpu-clocks {frequency.gpu: [350 MHz, 543 MHz]}}
  - name: 2mm-big
    <<: &2mm {workload: polybench/2mm, iterations: 10, lead: 8 s, duration: 20 s, rest: 1 s}
    split: {big: 1}
    each: *big-clocks
  - {name: 2mm-gpu, <<: *2mm, split: {gpu: 1}, duration: 10 s, each: *gpu-clocks}

  # Heat steps: each core alone, then each device.
  - name: heat-core
    load: heat
    frequency: {big: 2000 MHz}
    <<: &step {lead: 3 s, duration: 20 s, rest: 15 s}
    each: {devices: [big0, big1, big2, big3]}
  - {name: heat, load: heat, <<: *step, each: {devices: [little, big, gpu]}}

  # The path to the air at each of the fan's levels. The heat sink needs minutes, and most of them in still air.
  - name: fan
    <<: &soak {load: heat, devices: [big, gpu], lead: 2 s}
    duration: 90 s
    rest: 20 s
    each: {fan: [91%, 71%, 51%]}
  - {name: fan-0, <<: *soak, fan: 0%, duration: 200 s, rest: 100 s}

  # Leakage and throttling, at the temperatures of the checks.
  - {name: hot, load: heat, devices: [big, gpu], frequency: {big: 2000 MHz}, fan: 0%, lead: 2 s, duration: 60 s, rest: 10 s}

  # Co-runs that throttle, kept out of the fit to check it. Their durations are estimates, above the twin's.
  # The lead shows how warm the board is. A cool-down would void a check in a room too warm for it.
  - name: check-syrk
    role: check
    workload: polybench/syrk
    split: {big: 0.64}
    iterations: 60
    <<: &check {frequency: {big: 2000 MHz}, fan: 0%, lead: 20 s, duration: 120 s}
  - {name: check-2mm, role: check, workload: polybench/2mm, split: {big: 0.5}, iterations: 120, <<: *check}
