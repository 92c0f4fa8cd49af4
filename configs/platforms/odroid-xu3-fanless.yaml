description: Odroid-XU3 with no fan, as in the OPTiC paper; at 75 C the A15 drops to 900 MHz
validation: {level: time and throttling, note: "Fitted to the OPTiC paper's times, and checked with each kernel left out"}
extends: exynos5422
devices:
  big:
    operating_points:
      - {assumed: [200 MHz, 0.9125 V]}
      - {assumed: [300 MHz, 0.9125 V]}
      - {assumed: [400 MHz, 0.9125 V]}
      - {assumed: [500 MHz, 0.9125 V]}
      - {assumed: [600 MHz, 0.9125 V]}
      - {assumed: [700 MHz, 0.9125 V]}
      - {assumed: [800 MHz, 0.9125 V]}
      - {published: [900 MHz, 0.9325 V], source: OPTiC Table I}
      - {published: [1000 MHz, 0.9588 V], source: OPTiC Table I}
      - {published: [1100 MHz, 0.985 V], source: OPTiC Table I}
      - {published: [1200 MHz, 1.0125 V], source: OPTiC Table I}
      - {published: [1300 MHz, 1.0388 V], source: OPTiC Table I}
      - {published: [1400 MHz, 1.0525 V], source: OPTiC Table I}
      - {published: [1500 MHz, 1.08 V], source: OPTiC Table I}
      - {published: [1600 MHz, 1.1087 V], source: OPTiC Table I}
      - {published: [1700 MHz, 1.1475 V], source: OPTiC Table I}
      - {published: [1800 MHz, 1.1862 V], source: OPTiC Table I}
      - {published: [1900 MHz, 1.2375 V], source: OPTiC Table I}
      - {published: [2000 MHz, 1.315 V], source: OPTiC Table I}
thermal:
  links:
    board-air:
      resistance: {fitted: 3.77 K/W, error: 0.24 K/W, source: OPTiC's times}
  zones:
    cpu:
      sensors: [big0, big1, big2, big3]
      policy: threshold  # It runs at every reading, since the paper sees the temperature stay within 1 K of the trip.
      trips:
        hot:
          temperature: {published: 75 C, source: OPTiC section IV-B}
          cap: {big: {published: 900 MHz, source: OPTiC section IV-B}}
runtime:
  waits: {assumed: as-stated, source: the paper ran PolyBench/GPU's own host programs}
calibration:
  time_error:
    measured: {fitted: 4.7 %, source: coexecution/time}
