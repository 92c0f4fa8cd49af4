description: A larger GPU, a larger system cache or better cooling? The phone's game after 30 minutes
# The skin's limit fixes the power, so a design gains by spending less on a frame or by shedding more heat. A larger
# GPU helps most in a mild room, and more surface in a warm one. A vapour chamber cools only the die, and gains
# nothing. Every number of the phone and the game is assumed, and the cache's gain follows from the game's stated
# reuse.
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
