description: The inference logs of UT Austin's ECE361E, on a Raspberry Pi with a whole-board meter
recognise: [Timestamp (s), Power (W), Temperature (°C), Inference Time (s)]
time: {column: Timestamp (s), unit: s}
columns:
  Power (W): {kind: power, name: board, unit: W}
  Temperature (°C): {kind: temperature, name: soc, unit: C}
ignore: [Memory (MB), Inference Time (s)]
