# What is believed of the XU4 before its logs are seen. Every fit of them starts here, so that no
# held-out log reaches a prediction through the shipped values.
devices:
  big:
    power: {idle_capacitance: 40 pF, leakage: {power: 40 mW}}
thermal:
  nodes:
    package:
      capacitance: 3 J/K
    board:
      capacitance: 40 J/K
      background: 2 W
  links:
    big0-die: {resistance: 20 K/W}
    big1-die: {resistance: 20 K/W}
    big2-die: {resistance: 20 K/W}
    board-air:
      resistance:  # One for each fan level.
        - 6 K/W
        - 5 K/W
        - 4.5 K/W
        - 4 K/W
  sensors:
    big0:
      offset: 0 K
    big1:
      offset: 0 K
    big2:
      offset: 0 K
    big3:
      offset: 0 K
    gpu:
      offset: 0 K
calibration:
  load_activity:
    big: 1
