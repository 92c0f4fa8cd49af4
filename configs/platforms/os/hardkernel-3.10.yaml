description: The governors and thermal trips of Hardkernel's Linux 3.10. Unplugging the big cores from 100 C is not modelled
linux:
  version: {published: "3.10", source: "Hardkernel's kernel for the XU3"}
  hz: {published: 200, source: odroidxu3_defconfig}
  transition_latency: {published: 100 us, source: "a thousandth of its sampling_rate, 100 ms"}
devices:
  gpu:
    tunables:
      # This kernel's Mali driver takes the load to be 100 %, and climbs one point at a time.
      simple_ondemand:
        published: {upthreshold: none, up_steps: 1, polling_interval: 100 ms}
        source: gpu_dvfs_governor.c
thermal:
  zones:
    cpu:
      sensors: [big0, big1, big2, big3]
      policy: threshold
      polling: {published: 1 s, source: exynos_thermal.c}
      passive_polling: {published: 100 ms, source: exynos_thermal.c}
      trips:
        published:
          hot: {temperature: 95 C, hysteresis: 2 K, cap: {big: 900 MHz}}
          hotter: {temperature: 100 C, hysteresis: 2 K, cap: {big: 800 MHz, little: 1200 MHz}}
          critical: {temperature: 110 C, critical: true}
        source: exynos_thermal.c
    gpu:
      sensors: [gpu]
      policy: threshold
      polling: {assumed: 1 s, source: as the CPU zone}
      passive_polling: {assumed: 100 ms, source: as the CPU zone}
      trips:
        published:
          warm: {temperature: 80 C, cap: {gpu: 480 MHz}}
          hot: {temperature: 90 C, cap: {gpu: 266 MHz}}
          hotter: {temperature: 95 C, cap: {gpu: 177 MHz}}
        source: tmu.h
