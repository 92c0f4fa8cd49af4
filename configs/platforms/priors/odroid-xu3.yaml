# What is believed of the XU3 before its logs are seen: round figures, and four equal cores. Every fit of
# them starts here, so that no held-out log reaches a prediction through the shipped values.
devices:
  little:
    power: {capacitance: 80 pF, idle_capacitance: 10 pF, leakage: {power: 10 mW}}
  big:
    power:
      capacitance: 400 pF
      idle_capacitance: 50 pF
      stalled_activity: 0.5
      leakage: {power: 50 mW, doubling: 30 K, voltage_exponent: 3}
  dram:
    power: {base: 50 mW}
thermal:
  nodes:
    big0: {capacitance: 30 mJ/K}
    big1: {capacitance: 30 mJ/K}
    big2: {capacitance: 30 mJ/K}
    big3: {capacitance: 30 mJ/K}
    big_die: {capacitance: 100 mJ/K}
    gpu: {capacitance: 100 mJ/K}
    package: {capacitance: 3 J/K}
    board: {capacitance: 30 J/K, background: 2 W, supply_loss: 0.2}
  links:
    big0-die: {resistance: 20 K/W}
    big1-die: {resistance: 20 K/W}
    big2-die: {resistance: 20 K/W}
    big3-die: {resistance: 20 K/W}
    big0-big1: {resistance: 50 K/W}
    big1-big2: {resistance: 50 K/W}
    big2-big3: {resistance: 50 K/W}
    big0-big3: {resistance: 50 K/W}
    big0-gpu: {resistance: 50 K/W}
    die-gpu: {resistance: 10 K/W}
    die-package: {resistance: 5 K/W}
    gpu-package: {resistance: 10 K/W}
    package-board: {resistance: 2 K/W}
    board-air: {resistance: 5 K/W}
  sensors:
    big0: {offset: 0 K}
    big1: {offset: 0 K}
    big2: {offset: 0 K}
    big3: {offset: 0 K}
    gpu: {offset: 0 K}
environment: {ambient: 25 C}
