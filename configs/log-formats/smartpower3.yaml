description: The serial or Wi-Fi log of Hardkernel's SmartPower 3, which has no header
layout: lines
recognise:
  - - '{##########},{#####},{####},{#####},{#},{#####},{####},{#####},{#},{},{#####},{####},{#####},{#},{}'
    # As a spreadsheet saves it, without the leading zeros.
    - '{},{#####},{},{},{#},{####},{},{},{#},{#},{},{},{},{#},{#},{},{}'
time: {column: time, unit: ms}
# The input's mV, mA, mW and switch; then the same and some flags for each output. Later firmware adds two checksums.
patterns: ['{time},{},{},{},{#},{voltage0},{},{power0},{#},{},{voltage1},{},{power1},{#},{}']
columns:
  power0: {kind: power, name: channel0, unit: mW}
  power1: {kind: power, name: channel1, unit: mW}
  voltage0: {kind: voltage, name: channel0, unit: mV}
  voltage1: {kind: voltage, name: channel1, unit: mV}
only_rail: board
drop_outs: false
