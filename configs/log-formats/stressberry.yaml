description: The YAML files of stressberry, from a Raspberry Pi
recognise: [time, temperature]
# A table with these two headers could be in any unit.
layout: lists
time: {column: time, unit: s}
columns:
  temperature: {kind: temperature, name: soc, unit: C}
  ambient: {kind: temperature, name: ambient, unit: C}
  cpu frequency: {kind: frequency, name: cpu, unit: MHz}
