description: A larger GPU, a larger system cache or better cooling? The phone's game after 30 minutes
extends: phone
duration: 30 min
sweep:
  design:
    cases:
      stock: {}
      larger GPU: {platform.devices.gpu.cores: 18}
      no system cache: {platform.caches.system.size: 0}
      larger system cache: {platform.caches.system.size: 16 MiB}
      vapour chamber: {platform.thermal.links.package-frame.resistance: 1.25 K/W}
      larger surface: {platform.thermal.links.skin-air.resistance: 3.2 K/W}
  ambient: [25 C, 30 C]
  per: ambient
