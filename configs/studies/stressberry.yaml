# Temperatures of Raspberry Pis that idle, run a stress test and idle again: the data set rpi-stressberry.
citation: N. Schlömer and contributors, stressberry, github.com/nschloe/stressberry

stress: {start: 150 s, length: 300 s}

# `throttles_from` is where the firmware starts to slow that model. With `misses_limit`, the twin is known to miss the
# check's limit on that curve.
curves:
  rpi3b+-flirc: {throttles_from: 60 C}
  rpi3b-acrylic: {throttles_from: 80 C, misses_limit: true}
  rpi3b-fasttech: {throttles_from: 80 C}
  rpi3b-naked: {throttles_from: 80 C}
# The bundled platform is fitted to the one curve of a 3 B+.
shipped_curve: rpi3b+-flirc

# A guess at the thermal network of a board of 45 g in still air. Each resistance leads to the next node, and the last
# to the room. These are not the bundled platform's values, because those are fitted to a cool-down.
chain:
  - {capacitance: 1 J/K, resistance: 3 K/W}   # The SoC.
  - {capacitance: 10 J/K, resistance: 2 K/W}  # The board.
  - {capacitance: 50 J/K, resistance: 6 K/W}  # The case, with the air near it.

# These are assumed. Each prior is normal, and is cut off at `least` and `most`.
priors:
  # The logarithm of each value of the chain over its guess, so the fit may move it by a factor of about e.
  log_factor: {mean: 0, spread: 1, least: -5, most: 5}
  room_c: {mean: 22, spread: 3, least: 0, most: 45}
  # How much later than `stress.start` the load begins.
  start_delay_s: {mean: 0.5, spread: 1, least: -3, most: 3}
  # The share of the load that each kelvin of throttling removes. The firmware is documented to give up about half the
  # clock within five. This prior was chosen after seeing the curves.
  throttled_share_per_k: {mean: 0.1, spread: 0.05, least: 0, most: 0.25}
